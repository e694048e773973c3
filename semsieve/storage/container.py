"""The file format of stores and profiles: safetensors arrays plus JSON. Nothing is pickled."""

import json
import mmap
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from semsieve.errors import InputError
from semsieve.storage.atomic import atomic_write

Arrays = dict[str, NDArray[Any]]

FORMAT_VERSION = 1
_LENGTH_BYTES = 8
_NUMPY_KINDS = {"F": "f", "I": "i", "U": "u"}


def save_container(path: str | PathLike[str], kind: str, arrays: Arrays, settings: Mapping[str, Any]) -> None:
    """`kind` says what the file is ("store", "profile"); `settings` is anything that JSON can hold."""
    from safetensors.numpy import save

    description = json.dumps({"kind": kind, "version": FORMAT_VERSION, "settings": settings})
    contiguous = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
    with atomic_write(path) as file:
        file.write(save(contiguous, metadata={"semsieve": description}))


def load_container(path: str | PathLike[str], kind: str, *, mapped: bool = True) -> tuple[Arrays, dict[str, Any]]:
    """Return the arrays and settings. Windows cannot replace a mapped file: pass `mapped=False` if it may be."""
    try:
        with Path(path).open("rb") as file:
            # Copy-on-write, because numba would compile every kernel a second time for read-only arrays.
            content = (
                mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY) if mapped else np.fromfile(file, np.uint8).data
            )
        arrays, description = _parse(memoryview(content))
        found_kind, version, settings = description["kind"], int(description["version"]), description["settings"]
    except OSError as error:
        raise InputError(f"{path}: cannot read this {kind} ({error.strerror}); check the path") from None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{path}: not a semsieve {kind}, or damaged or cut short; copy or save it again") from None
    if found_kind != kind:
        raise InputError(f"{path}: this is a {found_kind}; give a {kind} here")
    if version > FORMAT_VERSION:
        raise InputError(f"{path}: saved by a newer semsieve (format {version}); upgrade semsieve to open it")
    return arrays, settings


def nested(prefix: str, arrays: Arrays) -> Arrays:
    """Name a part's arrays so that several parts can share one container."""
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def part(prefix: str, arrays: Arrays) -> Arrays:
    """The inverse of `nested`."""
    return {name.removeprefix(f"{prefix}."): array for name, array in arrays.items() if name.startswith(f"{prefix}.")}


def _parse(content: memoryview) -> tuple[Arrays, dict[str, Any]]:
    """safetensors' own numpy loader copies every array; these are views."""
    body = _LENGTH_BYTES + int.from_bytes(content[:_LENGTH_BYTES], "little")
    if body > len(content):
        raise ValueError("the header is longer than the file")
    header = json.loads(bytes(content[_LENGTH_BYTES:body]))
    description = json.loads(header.pop("__metadata__")["semsieve"])
    if body + max((entry["data_offsets"][1] for entry in header.values()), default=0) != len(content):
        raise ValueError("bytes were added or lost")
    arrays = {}
    for name, entry in header.items():
        start, end = entry["data_offsets"]
        code = entry["dtype"]
        dtype = "?" if code == "BOOL" else f"<{_NUMPY_KINDS[code[0]]}{int(code[1:]) // 8}"
        arrays[name] = np.frombuffer(content[body + start : body + end], dtype).reshape(entry["shape"])
    return arrays, description
