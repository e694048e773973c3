"""The folder of a sharded job: a part for each shard, and a hidden receipt for each part that is finished."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass

from semsieve.documents.inputs import Input, before_wildcards
from semsieve.documents.remote import DRAFT, Place, is_remote, reaching, without_secrets
from semsieve.documents.streams.compression import COMPRESSIONS
from semsieve.documents.writing import check_suffix
from semsieve.errors import InputError
from semsieve.workflows.bulk.jobs import Tally

RECEIPT_VERSION = 1
_RECEIPTS = ".semsieve"
# Object stores have no empty folders.
_MARK = f"{_RECEIPTS}/README"
_ABOUT = b"semsieve keeps a receipt here for each finished part. Without it, the part is made again.\n"
_FORMAT_SUFFIX = re.compile(r"(?<=[^/])\.[A-Za-z]{2,8}$")


@dataclass(frozen=True)
class Parts:
    """Each part has its shard's path, and `suffix`. Without one it is JSON Lines, compressed as its shard is."""

    folder: Place
    suffix: str | None = None

    @classmethod
    def open(cls, address: str, suffix: str | None = None) -> "Parts":
        """Refuses a folder with other files in it, since a part may have the very name of its shard."""
        if suffix:
            check_suffix(f"part{(suffix := '.' + suffix.lstrip('.'))}")
        folder = Place.of(address)
        with reaching(folder.name):
            if not folder.system.exists((mark := folder / _MARK).path):
                if any(not posixpath.basename(name).startswith(".") for name in folder.files()):
                    raise InputError(f"{folder.name}: there are other files in this folder; give a new or an empty one")
                mark.make_folder_above()
                folder.system.pipe_file(mark.path, _ABOUT)
        return cls(folder, suffix)

    def name_all(self, sources: Iterable[str], inputs: Sequence[Input]) -> dict[str, Input]:
        """Each part's path in the folder, and its shard."""
        start = len(posixpath.commonpath([*map(_root, sources)]).rstrip("/")) + 1
        paths = {_location(str(found.path or found.name))[start:]: found for found in inputs}
        uses = Counter(self._name(path).lower() for path in paths)
        names = {self._name(path, uses[self._name(path).lower()] > 1): found for path, found in paths.items()}
        if len({*map(str.lower, names)}) < len(paths):
            raise InputError(f"{self.folder.name}: two shards would get a part of the same name; rename one of them")
        return names

    def finished(self, keys: dict[str, str | None]) -> dict[str, Tally]:
        """The parts that are whole and were made as their keys say."""
        with reaching(self.folder.name):
            files = self.folder.files()
            names = [name for name, key in keys.items() if key and name in files and _receipt(name) in files]
            paths = [(self.folder / _receipt(name)).path for name in names]
            receipts = self.folder.system.cat_ranges(paths, [None] * len(paths), [None] * len(paths)) if paths else []
        tallies = {}
        for name, content in zip(names, receipts, strict=True):
            with suppress(ValueError, KeyError, TypeError):
                receipt = json.loads(content)
                expected = {"version": RECEIPT_VERSION, "key": keys[name], "bytes": files[name]["size"]}
                if expected.items() <= receipt.items():
                    tallies[name] = Tally(**receipt["tally"])
        return tallies

    def begin(self, name: str) -> Place:
        """The old receipt goes first, so that it can never vouch for the new part."""
        part, receipt = self.folder / name, self.folder / _receipt(name)
        with reaching(part.name):
            self.folder.system.invalidate_cache()
            if not self.folder.system.exists((self.folder / _MARK).path):
                raise InputError(f"{self.folder.name}: a worker cannot see this folder; use storage that all share")
            with suppress(FileNotFoundError):
                receipt.system.rm_file(receipt.path)
            part.make_folder_above()
        return part

    def finish(self, name: str, key: str | None, tally: Tally) -> None:
        part, receipt = self.folder / name, self.folder / _receipt(name)
        with reaching(receipt.name):
            facts = {"version": RECEIPT_VERSION, "key": key, "bytes": part.system.size(part.path)}
            receipt.make_folder_above()
            receipt.system.pipe_file(receipt.path, json.dumps(facts | {"tally": asdict(tally)}).encode())

    def tidy(self, outdated: Container[str]) -> list[str]:
        """Removes the drafts that killed workers left and the `outdated` parts. Returns the other parts."""
        with reaching(self.folder.name):
            names = list(self.folder.files())
            for name in names:
                if name in outdated or DRAFT.fullmatch(posixpath.basename(name)):
                    self.folder.system.rm_file((self.folder / name).path)
        return [name for name in names if name not in outdated and "/." not in f"/{name}"]

    def _name(self, path: str, keeps_format: bool = False) -> str:
        stem, compression = posixpath.splitext(path)
        if compression.lower() not in COMPRESSIONS:
            stem, compression = path, ""
        if keeps_format:
            return (path if self.suffix else stem) + (self.suffix or f".jsonl{compression}")
        return _FORMAT_SUFFIX.sub("", stem) + (self.suffix or f".jsonl{compression}")


def outside(address: str, sources: Iterable[str], inputs: Iterable[Input]) -> list[Input]:
    """The inputs without the parts of a former run, which a search finds if their folder is within a source's."""
    own = _location(address).rstrip("/") + "/"
    if any(f"{_root(source)}/".startswith(own) for source in sources):
        raise InputError(f"{without_secrets(address)}: this folder holds the input; write the parts to another")
    return [found for found in inputs if not _location(str(found.path or found.name)).startswith(own)]


def _receipt(name: str) -> str:
    return f"{_RECEIPTS}/{name}.json"


def _location(source: str) -> str:
    """As an absolute POSIX path, in which a protocol or a drive is the first folder."""
    if is_remote(source):
        return posixpath.normpath("/" + re.sub("://+|::", "/", without_secrets(source)))
    return posixpath.normpath("/" + re.sub(r"^(\w):", r"\1", Place.of(source).path).lstrip("/"))


def _root(source: str) -> str:
    """The folder from which a source's shards are named, so that new shards in it leave the others' names alone."""
    place = Place.of(source)
    with reaching(place.name):
        is_glob = before_wildcards(place.name) != place.name and not (
            place.is_local and place.system.exists(place.path)
        )
        if is_glob:
            return _location(before_wildcards(place.name) or ".")
        return posixpath.dirname(_location(source)) if place.system.isfile(place.path) else _location(source)
