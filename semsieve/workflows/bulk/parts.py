"""The folder of a sharded job: a part for each shard, and a hidden receipt for each part that is finished."""

import json
import posixpath
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from semsieve.documents.inputs import Input
from semsieve.documents.remote import DRAFT, Place, reaching
from semsieve.documents.writing import check_suffix
from semsieve.errors import InputError
from semsieve.workflows.bulk.jobs import Tally
from semsieve.workflows.bulk.naming import address_of

_RECEIPT_VERSION = 2
_RECEIPTS = ".semsieve"
# Object stores have no empty folders.
_MARK = f"{_RECEIPTS}/README"
_ABOUT = b"semsieve keeps a receipt here for each finished part. Without it, the part is made again.\n"


class Origin(NamedTuple):
    """All that a part depends on. `recipe` is a digest of the model and the options."""

    shard: str
    stamp: str | None
    recipe: str


class Receipt(NamedTuple):
    origin: Origin
    tally: Tally
    is_whole: bool


@dataclass(frozen=True)
class Parts:
    """A part is known by its path in the `folder`."""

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

    def survey(self) -> dict[str, Receipt | None]:
        """Each file that is not hidden, with its receipt if it has a sound one."""
        with reaching(self.folder.name):
            files = self.folder.files()
            found: dict[str, Receipt | None] = dict.fromkeys(name for name in files if "/." not in f"/{name}")
            names = [name for name in found if _receipt(name) in files]
            paths, whole = [(self.folder / _receipt(name)).path for name in names], [None] * len(names)
            contents = self.folder.system.cat_ranges(paths, whole, whole, on_error="raise") if paths else []
        for name, content in zip(names, contents, strict=True):
            with suppress(ValueError, KeyError, TypeError):
                if (facts := json.loads(content))["version"] == _RECEIPT_VERSION:
                    is_whole = facts["bytes"] == files[name]["size"]
                    found[name] = Receipt(Origin(**facts["origin"]), Tally(**facts["tally"]), is_whole)
        return found

    def begin(self, name: str) -> Place:
        """Any old receipt goes first, so that it can never vouch for the new part."""
        part = self.folder / name
        with reaching(part.name):
            self.folder.system.invalidate_cache()
            if not self.folder.system.exists((self.folder / _MARK).path):
                raise InputError(f"{self.folder.name}: a worker cannot see this folder; use storage that all share")
            self.remove([_receipt(name)])
            part.make_folder_above()
        return part

    def finish(self, name: str, origin: Origin, tally: Tally) -> None:
        part, receipt = self.folder / name, self.folder / _receipt(name)
        facts: dict[str, Any] = {"version": _RECEIPT_VERSION, "origin": origin._asdict(), "tally": vars(tally)}
        with reaching(receipt.name):
            receipt.make_folder_above()
            receipt.system.pipe_file(receipt.path, json.dumps(facts | {"bytes": part.system.size(part.path)}).encode())

    def remove(self, names: Iterable[str]) -> None:
        with reaching(self.folder.name):
            for name in names:
                with suppress(FileNotFoundError):
                    self.folder.system.rm_file((self.folder / name).path)

    def remove_drafts(self) -> None:
        """Killed workers leave them."""
        with reaching(self.folder.name):
            self.remove(name for name in self.folder.files() if DRAFT.fullmatch(posixpath.basename(name)))


def without_parts(inputs: Sequence[Input]) -> list[Input]:
    """A search of a local folder may find shards and also the parts that were made from them, which repeat them."""
    searched = {found.path.parent for found in inputs if found.found and found.path}
    shard_of = {
        folder / name: receipt.origin.shard
        for folder in searched.union(*(path.parents for path in searched))
        if (folder / _MARK).exists()
        for name, receipt in Parts(Place.of(str(folder))).survey().items()
        if receipt
    }
    shards = set(map(address_of, inputs)) if shard_of else set()
    return [found for found in inputs if not (found.path and shard_of.get(found.path) in shards)]


def _receipt(name: str) -> str:
    return f"{_RECEIPTS}/{name}.json"
