"""Where a shard lies, and what its part is called."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from semsieve.documents.inputs import Input, before_wildcards
from semsieve.documents.remote import Place, is_remote, reaching, without_secrets
from semsieve.documents.streams.compression import COMPRESSIONS
from semsieve.errors import InputError

_FORMAT_SUFFIX = re.compile(r"(?<=[^/])\.[A-Za-z]{2,8}$")
# A part with such a name would be hidden, and passed over when its folder is read.
_HIDING_DOT = re.compile(r"(?<![^/])\.")


def name_parts(sources: Iterable[str], inputs: Sequence[Input], suffix: str | None) -> dict[str, Input]:
    """Each part has its shard's path below the sources. Without a `suffix` it is JSON Lines, compressed alike."""
    start = len(posixpath.commonpath([*map(_root, sources)]).rstrip("/")) + 1
    paths = [_HIDING_DOT.sub("_", _location(str(found.path or found.name))[start:]) for found in inputs]
    uses = Counter(_name(path, suffix).lower() for path in paths)
    named: dict[str, tuple[str, Input]] = {}
    for path, found in zip(paths, inputs, strict=True):
        name = _name(path, suffix, keeps_format=uses[_name(path, suffix).lower()] > 1)
        if (other := named.setdefault(name.lower(), (name, found))[1]) is not found:
            raise InputError(f"{other.name} and {found.name} would both get the part {name}; rename one of them")
    return dict(named.values())


def address_of(found: Input) -> str:
    """The same from any working folder. A file that is a link keeps its own name, since it may be pointed anew."""
    return os.path.realpath(found.path.parent) + os.sep + found.path.name if found.path else found.name


def outside(folder: str, sources: Iterable[str], inputs: Iterable[Input]) -> list[Input]:
    """The inputs that are not in the folder of parts, which a search enters if it lies within a source."""
    own = _location(folder).rstrip("/") + "/"
    if any(f"{_root(source)}/".startswith(own) for source in sources):
        raise InputError(f"{without_secrets(folder)}: this folder holds the input; write the parts to another")
    if not (others := [found for found in inputs if not _location(str(found.path or found.name)).startswith(own)]):
        raise InputError(f"{without_secrets(folder)}: all of the input is in this folder; write the parts to another")
    return others


def _name(path: str, suffix: str | None, keeps_format: bool = False) -> str:
    stem, compression = posixpath.splitext(path)
    if compression.lower() not in COMPRESSIONS:
        stem, compression = path, ""
    if keeps_format:
        return (path if suffix else stem) + (suffix or f".jsonl{compression}")
    return _FORMAT_SUFFIX.sub("", stem) + (suffix or f".jsonl{compression}")


def _location(source: str) -> str:
    """As an absolute POSIX path, in which a protocol or a drive is the first folder."""
    if is_remote(source):
        return posixpath.normpath("/" + re.sub("://+|::", "/", without_secrets(source)))
    return posixpath.normpath("/" + re.sub(r"^(\w):", r"\1", Place.of(source).path).lstrip("/"))


def _root(source: str) -> str:
    """The folder from which a source's shards are named, so that new shards in it leave the others' names alone."""
    place = Place.of(source)
    with reaching(place.name):
        start = before_wildcards(place.name)
        if start != place.name and not (place.is_local and place.system.exists(place.path)):
            return _location(start or ".")
        return posixpath.dirname(_location(source)) if place.system.isfile(place.path) else _location(source)
