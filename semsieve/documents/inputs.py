"""From the files, folders, globs and pipes that a user names to their bytes."""

import glob
import os
import posixpath
import re
import select
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path
from typing import IO, Any, cast

from semsieve.documents.problems import Unreadable
from semsieve.documents.remote import Place, is_remote, reaching, stamp_of, without_file_scheme
from semsieve.documents.streams.compression import CHUNK_BYTES
from semsieve.errors import InputError

Source = str | os.PathLike[str]

# A read this large comes from a writer that is filling buffers, so its next one is worth a moment's wait.
_BUSY_PIPE_BYTES = 4096
_GATHER_SECONDS = 0.02
# The first read gathers more, so that whatever learns from a busy pipe starts with a fair sample of it.
_OPENING_BYTES, _OPENING_SECONDS = 8 * CHUNK_BYTES, 0.25
_LITTER = {"thumbs.db", "desktop.ini", "__macosx", "_success"}
_FIRST_WILDCARD = re.compile(r"[^/\\]*[*?[].*")


@dataclass(frozen=True, slots=True)
class Input:
    name: str
    path: Path | None  # None for standard input, and for a file that is elsewhere.
    size: int | None  # None for a pipe.
    found: bool = False  # In a folder or by a glob, as opposed to named.
    place: Place | None = None  # For a file that is elsewhere.
    stamp: str | None = None  # For such a file, as in `stamp_of`.

    def current_stamp(self) -> str | None:
        return stamp_of_path(self.path) if self.path else self.stamp

    def open(self) -> AbstractContextManager[IO[bytes]]:
        if self.place:
            # A worker outlives its jobs, and would remember a former size.
            self.place.system.invalidate_cache()
            return cast(IO[bytes], self.place.system.open(self.place.path, "rb"))
        return self.path.open("rb") if self.path else nullcontext(sys.stdin.buffer)

    def chunks(self) -> Iterator[bytes]:
        try:
            with self.open() as file:
                most, seconds = _OPENING_BYTES, _OPENING_SECONDS
                pipe = cast(BufferedReader, file) if self.size is None else None
                while chunk := _arrived(pipe, most, seconds) if pipe else file.read(CHUNK_BYTES):
                    yield chunk
                    most, seconds = CHUNK_BYTES, _GATHER_SECONDS
        except Exception as error:  # The library of a remote file system may raise anything.
            reason = getattr(error, "strerror", None) or type(error).__name__
            raise Unreadable(f"cannot be read ({reason}); check its path and permissions") from None


def find_inputs(sources: Iterable[Source | Input], *, anywhere: bool = False) -> list[Input]:
    """A file that is reached twice is read once. Only with `anywhere` may a source be an address, such as s3://a/b."""
    inputs: dict[object, Input] = {}
    for source in sources:
        if isinstance(source, Input):
            matches = [source]
        elif not isinstance(source, str | os.PathLike):
            raise InputError(f"expected a path but got {type(source).__name__}; give each path as its own argument")
        elif anywhere and is_remote(source):
            matches = _expand_remote(str(source))
        else:
            matches = _expand(without_file_scheme(os.fspath(source)))
        for found in matches:
            # Two addresses may differ only in a query, which is left out of their names.
            address = found.place.path if found.place else ""
            inputs.setdefault(os.path.normpath(found.path.absolute()) if found.path else (found.name, address), found)
    return list(inputs.values())


def before_wildcards(pattern: str) -> str:
    """The folder in which a glob starts to search, or all of what is no glob."""
    return _FIRST_WILDCARD.sub("", pattern)


def stamp_of_path(path: Source) -> str | None:
    try:
        status = Path(path).stat()
    except OSError:  # Reading it will say why.
        return None
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def is_litter(name: str) -> bool:
    """Whether a file or folder of this name is hidden, or left behind by a program."""
    return name.startswith((".", "~$")) or name.lower() in _LITTER


def _expand(source: str) -> list[Input]:
    if source == "-":
        return [Input("stdin", None, None)]
    # Unlike pathlib, os.path does not raise for a typed sentence that is too long to be a name.
    source = os.path.expanduser(source)  # noqa: PTH111
    path = Path(source)
    if not os.path.exists(source):  # noqa: PTH110
        matches = [Path(match) for match in sorted(glob.glob(source, recursive=True))]  # noqa: PTH207
        if not matches:
            raise InputError(f"{source}: no such file or folder; check the path")
    elif path.is_dir():
        matches = [path]
    else:
        return [Input(_name(path), path, path.stat().st_size if path.is_file() else None)]
    inputs = [found for match in matches for found in _walk(match, frozenset())]
    if not inputs:
        raise InputError(f"{source}: there are no files in it; check the path")
    return inputs


def _expand_remote(source: str) -> list[Input]:
    place = Place.of(source)
    system, is_glob = place.system, before_wildcards(place.name) != place.name
    with reaching(place.name):
        system.invalidate_cache()
        matches = system.glob(place.path, detail=True) if is_glob else {place.path: system.info(place.path)}
        if not is_glob and (facts := matches[place.path])["type"] != "directory":
            return [Input(place.name, None, facts["size"] or 0, False, place, stamp_of(facts))]
        files: dict[str, Any] = {}
        for path, facts in matches.items():
            files |= system.find(path, detail=True) if facts["type"] == "directory" else {path: facts}
    folder = Place(system, before_wildcards(place.path), before_wildcards(place.name).rstrip("/"))
    inputs = []
    for path in sorted(files, key=lambda path: path.split("/")):
        relative = posixpath.relpath(f"/{path}", f"/{folder.path}")
        if not path.endswith("/") and not any(map(is_litter, relative.split("/"))):
            found = Place(system, path, (folder / relative).name)
            inputs.append(Input(found.name, None, files[path]["size"] or 0, True, found, stamp_of(files[path])))
    if not inputs:
        raise InputError(f"{place.name}: there are no files in it; check the address")
    return inputs


def _walk(path: Path, above: frozenset[Path]) -> Iterator[Input]:
    """What cannot be listed is passed on as if it were a file, so that opening it reports why."""
    try:
        if path.is_file() or not path.exists():
            yield Input(_name(path), path, path.stat().st_size, found=True)
        elif path.is_dir() and (real := path.resolve()) not in above:
            for child in sorted(path.iterdir(), key=lambda child: child.name):
                if not is_litter(child.name):
                    yield from _walk(child, above | {real})
    except OSError:
        yield Input(_name(path), path, 0, found=True)


def _name(path: Path) -> str:
    """The same on every system, and printable even if the file system holds other bytes than UTF-8."""
    return os.fsencode(path.as_posix()).decode(errors="backslashreplace")


def _arrived(pipe: BufferedReader, most: int, seconds: float) -> bytes:
    """Wait for the first bytes only, unless the writer is keeping the pipe full."""
    parts = [pipe.read1(CHUNK_BYTES)]
    size, deadline = len(parts[0]), time.monotonic() + seconds
    while len(parts[-1]) >= _BUSY_PIPE_BYTES and size < most and _readable(pipe, deadline):
        parts.append(pipe.read1(CHUNK_BYTES))
        size += len(parts[-1])
    return b"".join(parts)


def _readable(pipe: BufferedReader, deadline: float) -> bool:
    try:
        return bool(select.select([pipe], [], [], max(0.0, deadline - time.monotonic()))[0])
    except (OSError, ValueError):  # Windows can only wait on sockets.
        return False
