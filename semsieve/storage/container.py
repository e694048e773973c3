"""The file format of everything that is saved: safetensors arrays plus JSON. Nothing is pickled."""

import json
import mmap
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from semsieve.errors import InputError
from semsieve.storage.atomic import atomic_write

Arrays = dict[str, NDArray[Any]]

_LENGTH_BYTES = 8
_OPENING = b'{"__metadata__":{"semsieve"'
_TYPES: dict[str, np.dtype[Any]] = {
    "BOOL": np.dtype(bool),
    **{f"F{8 * size}": np.dtype(f"<f{size}") for size in (2, 4, 8)},
    **{f"{kind.upper()}{8 * size}": np.dtype(f"<{kind}{size}") for kind in "iu" for size in (1, 2, 4, 8)},
}
_CODES = {dtype: code for code, dtype in _TYPES.items()}
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_PAGE_BYTES = 4096
# Checking this much takes about 10 ms. Of a larger mapped file, only so many pages are read, evenly spread.
_WHOLLY_CHECKED_BYTES, _SAMPLED_PAGES = 64 << 20, 128


def save_container(
    path: str | os.PathLike[str], kind: str, arrays: Arrays, settings: Mapping[str, Any], *, version: int = 1
) -> None:
    """`kind` says what the file is ("store", "profile"), and `version` which layout of that kind's arrays it has.

    `settings` is anything that JSON can hold. safetensors' own writer would hold two more copies of every array.
    """
    # The widest types go first, so that every array is aligned.
    names = sorted(arrays, key=lambda name: (-arrays[name].itemsize, name))
    arrays = {name: np.ascontiguousarray(arrays[name]) for name in names}
    description = json.dumps({"kind": kind, "version": version, "settings": settings})
    checksums = {extent: _checksum(description, arrays, extent) for extent in ("whole", "sample")}
    header: dict[str, Any] = {"__metadata__": {"semsieve": description, **checksums}}
    end = 0
    for name, array in arrays.items():
        start, end = end, end + array.nbytes
        header[name] = {"dtype": _CODES[array.dtype], "shape": array.shape, "data_offsets": (start, end)}
    written = json.dumps(header, separators=(",", ":")).encode()
    written += b" " * (-len(written) % _LENGTH_BYTES)
    with atomic_write(path) as file:
        file.write(len(written).to_bytes(_LENGTH_BYTES, "little") + written)
        for array in arrays.values():
            file.write(_bytes_of(array).data)


def load_container(
    path: str | os.PathLike[str], kind: str, *, mapped: bool = True, version: int = 1
) -> tuple[Arrays, dict[str, Any]]:
    """Return the arrays and settings. Windows cannot replace a mapped file: pass `mapped=False` if it may be."""
    try:
        with Path(path).open("rb") as file:
            # Copy-on-write, because numba would compile every kernel a second time for read-only arrays.
            content = (
                mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY) if mapped else np.fromfile(file, np.uint8).data
            )
        arrays, metadata = _parse(memoryview(content))
        extent = "sample" if mapped and len(content) > _WHOLLY_CHECKED_BYTES else "whole"
        if metadata[extent] != _checksum(metadata["semsieve"], arrays, extent):
            raise ValueError("bytes were changed")
        description = json.loads(metadata["semsieve"])
        found_kind, found_version, settings = description["kind"], int(description["version"]), description["settings"]
    except OSError as error:
        raise InputError(f"{path}: cannot read this {kind} ({error.strerror}); check the path") from None
    except _MALFORMED:
        raise InputError(f"{path}: not a semsieve {kind}, or damaged or cut short; copy or save it again") from None
    if found_kind != kind:
        raise InputError(f"{path}: this is a {found_kind}; give a {kind} here")
    if found_version > version:
        raise InputError(f"{path}: saved by a newer semsieve (format {found_version}); upgrade semsieve to open it")
    if found_version < version:
        raise InputError(f"{path}: saved by an older semsieve (format {found_version}); make this {kind} again")
    return arrays, settings


def saved_kind(path: str | os.PathLike[str]) -> str | None:
    """What `save_container` called this file, whose arrays may be damaged. None for anything else."""
    return _description(path).get("kind")


def saved_settings(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Of any kind and version, and not checked. Empty for what is no saved file."""
    settings = _description(path).get("settings")
    return settings if isinstance(settings, dict) else {}


def nested(prefix: str, arrays: Arrays) -> Arrays:
    """Name a part's arrays so that several parts can share one container."""
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def part(prefix: str, arrays: Arrays) -> Arrays:
    """The inverse of `nested`."""
    return {name.removeprefix(f"{prefix}."): array for name, array in arrays.items() if name.startswith(f"{prefix}.")}


def _description(path: str | os.PathLike[str]) -> dict[str, Any]:
    if os.path.isfile(path):  # noqa: PTH113 - pathlib raises for a name that is too long
        with suppress(OSError, *_MALFORMED), Path(path).open("rb") as file:
            size = int.from_bytes(file.read(_LENGTH_BYTES), "little")
            if file.peek(1).startswith(_OPENING) and size <= os.fstat(file.fileno()).st_size:
                return dict(json.loads(json.loads(file.read(size))["__metadata__"]["semsieve"]))
    return {}


def _parse(content: memoryview) -> tuple[Arrays, dict[str, str]]:
    """safetensors' own numpy loader copies every array; these are views."""
    body = _LENGTH_BYTES + int.from_bytes(content[:_LENGTH_BYTES], "little")
    if body > len(content) or content[_LENGTH_BYTES:][: len(_OPENING)] != _OPENING:
        raise ValueError("this is no header of ours")
    header = json.loads(bytes(content[_LENGTH_BYTES:body]))
    metadata = header.pop("__metadata__")
    if body + max((entry["data_offsets"][1] for entry in header.values()), default=0) != len(content):
        raise ValueError("bytes were added or lost")
    arrays = {}
    for name, entry in header.items():
        start, end = entry["data_offsets"]
        arrays[name] = np.frombuffer(content[body + start : body + end], _TYPES[entry["dtype"]]).reshape(entry["shape"])
    return arrays, metadata


def _checksum(description: str, arrays: Arrays, extent: str) -> str:
    """A CRC of each page's sum, which numpy adds up several times faster than zlib could read the page."""
    pages = sum(array.nbytes for array in arrays.values()) // _PAGE_BYTES
    step = 1 if extent == "whole" else 1 + pages // _SAMPLED_PAGES
    crc = crc32(description.encode())
    for name, array in arrays.items():
        content, rest = _bytes_of(array), array.nbytes - array.nbytes % _PAGE_BYTES
        crc = crc32(f"{name} {_CODES[array.dtype]} {array.shape}".encode(), crc)
        if rest:
            crc = crc32(content[:rest].view("<u8").reshape(-1, _PAGE_BYTES // 8)[::step].sum(axis=1).data, crc)
        crc = crc32(content[rest:].data, crc)
    return f"{crc:08x}"


def _bytes_of(array: NDArray[Any]) -> NDArray[np.uint8]:
    return array.reshape(-1).view(np.uint8)
