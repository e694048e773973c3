"""Compile kernels with numba, and divide texts into the chunks that kernels work on."""

import inspect
import os
import tempfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba.extending
import numpy as np
from numba.core import event
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])

# Larger chunks spread each call's fixed cost further; smaller ones keep their arrays in the processor's cache.
CHUNK_CHARACTERS = 1 << 18
# What a text weighs apart from its characters, so that a flood of empty texts is divided too.
_TEXT_OVERHEAD = 16
# So few are weighed sooner without numpy.
_FEW_TEXTS = 200
# `_load` uses numba's private names. A later version loads in its own, slower way until this is raised.
_LAST_NUMBA_TRIED = (0, 68)

# glibc returns freed memory to the system beyond twice the largest block freed so far, so every chunk would pay for
# fresh pages. Freeing one larger block, never touched, lets the chunks reuse theirs.
np.empty(64 * CHUNK_CHARACTERS, np.uint8)

_kernels: set[Callable[..., Any]] = set()
_kernel_parts: set[Callable[..., Any]] = set()


def kernel(function: Function) -> Function:
    """Compile `function` on first use, keep the machine code on disk and release the GIL while it runs."""
    # numba notices changes to the function's own file only, but it names the cached code after the function.
    function.__qualname__ += f"_{_fingerprint_of_globals(function):08x}"
    _kernels.add(function)
    try:
        return cast(Function, _cached(function))
    except RuntimeError:  # Neither the installed package nor the home folder can be written.
        return cast(Function, _cached_in_temporary_folder(function))


def kernel_part(function: Function) -> Function:
    """Let kernels call `function`, which may not make arrays. Without their bookkeeping, it compiles faster."""
    function.__qualname__ += f"_{_fingerprint_of_globals(function):08x}"
    _kernel_parts.add(function)
    return cast(Function, numba.extending.register_jitable(no_cfunc_wrapper=True, _nrt=False)(function))


def on_first_compile(callback: Callable[[], object]) -> None:
    """Call `callback` once, when a kernel is next compiled rather than loaded from disk."""
    event.register("numba:compile", _FirstCompile(callback))


def chunks_of(texts: Iterable[str]) -> list[list[str]]:
    """Divide texts, in order and each whole, into lists of about CHUNK_CHARACTERS. No texts give no chunks."""
    batch = texts if isinstance(texts, list) else list(texts)
    if len(batch) < _FEW_TEXTS and sum(map(len, batch)) + _TEXT_OVERHEAD * len(batch) <= CHUNK_CHARACTERS:
        return [batch] if batch else []
    weights = lengths_of(batch) + _TEXT_OVERHEAD
    chunk_numbers = (weights.cumsum() - weights) // CHUNK_CHARACTERS
    cuts = (np.flatnonzero(chunk_numbers[1:] != chunk_numbers[:-1]) + 1).tolist()
    return [batch[start:end] for start, end in zip([0, *cuts], [*cuts, len(batch)], strict=True)]


def lengths_of(texts: Sequence[str]) -> NDArray[np.int64]:
    return np.fromiter(map(len, texts), np.int64, len(texts))


def _fingerprint_of_globals(function: Callable[..., Any]) -> int:
    """Changes with any constant or kernel that the function's module has so far imported or defined."""
    parts: list[object] = []
    for name, value in function.__globals__.items():
        if name.isupper() and _is_numeric(value):
            parts.append((name, value))
        elif numba.extending.is_jitted(value) or (inspect.isfunction(value) and value in _kernel_parts):
            code = value.__code__
            literals = [constant for constant in code.co_consts if _is_numeric(constant)]
            parts.append((value.__qualname__, code.co_code, code.co_names, literals))
    return zlib.crc32(repr(parts).encode())


def _is_numeric(value: object) -> bool:
    return all(map(_is_numeric, value)) if isinstance(value, tuple) else isinstance(value, int | float | np.number)


def _cached(function: Callable[..., Any]) -> Any:
    # Nothing calls a kernel from C, and a way in for that would add a tenth to the time to compile.
    compiled = numba.njit(cache=True, nogil=True, no_cfunc_wrapper=True)(function)
    if numba.version_info.short <= _LAST_NUMBA_TRIED and numba.extending.is_jitted(compiled):
        compiled._cache.load_overload = partial(_load, compiled._cache)
    return compiled


def _load(saved: Any, signature: Any, context: Any) -> Any:
    """numba's own way first imports the whole compiler, which is a third of a short command's time."""
    import numba.core.runtime
    import numba.cpython.hashing  # Defines a symbol that the code may refer to.

    numba.core.runtime.rtsys.initialize(context)
    with saved._guard_against_spurious_io_errors():
        return saved._load_overload(signature, context)


def _cached_in_temporary_folder(function: Callable[..., Any]) -> Any:
    usual_folder = numba.config.CACHE_DIR
    try:
        numba.config.CACHE_DIR = str(_private_temporary_folder())
        return _cached(function)
    except (OSError, RuntimeError):
        return numba.njit(nogil=True)(function)
    finally:
        numba.config.CACHE_DIR = usual_folder


def _private_temporary_folder() -> Path:
    """The cache holds code that will be run, so nobody else may be able to write to it."""
    user = os.getuid() if hasattr(os, "getuid") else None  # On Windows the temporary folder is the user's own.
    folder = Path(tempfile.gettempdir(), f"semsieve-kernels-{user}")
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if user is not None and (status.st_uid != user or status.st_mode & 0o077):
        raise PermissionError(f"{folder} is not private")
    return folder


class _FirstCompile(event.Listener):  # type: ignore[misc]
    def __init__(self, callback: Callable[[], object]) -> None:
        self._waiting = [callback]

    def on_start(self, started: Any) -> None:
        if self._waiting and started.data["dispatcher"].py_func in _kernels:
            self._waiting.pop()()

    def on_end(self, ended: Any) -> None:
        """Only the start matters, but numba requires both methods."""
