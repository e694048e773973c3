"""The records of a collection that are to be coded, with copies counted once."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from semsieve.classify.model import Model
from semsieve.web.workspace.workspace import Workspace
from semsieve.workflows.coding import FieldFinder, Note, labels_in


class Uncoded:
    """`given` has each row's own labels. Of the other rows, `first` has each one's first copy, and `copies` how many
    a first one stands for. Records that differ only in case, width or spacing are copies.
    """

    def __init__(
        self, workspace: Workspace, collection: int | None, settings: dict[str, Any], model: Model, note: Note
    ) -> None:
        self._rows, self.given = list[dict[str, str]](), list[list[str]]()
        if collection is not None:
            name, rows = workspace.collections.get(collection).name, list(workspace.collections.records(collection))
            self._rows = list(FieldFinder(model.fill, settings["read_as"], name, note).records(rows).rows())
            # In a table that is coded in part, the coded rows teach and the others are coded.
            is_own = settings.get("training") == collection
            self.given = labels_in(rows, settings["label"], name)[1] if is_own else [[]] * len(rows)
        fold, first_of = workspace.store.lexicon.segmenter.fold, dict[str, int]()
        self.first: dict[int, int] = {}
        for row, fields in enumerate(self._rows):
            if not self.given[row]:
                key = "\n".join(" ".join(fold(text).split()) for text in fields.values())
                self.first[row] = first_of.setdefault(key, row)
        self.copies = Counter(self.first.values())

    def fields(self, row: int, characters: int | None = None) -> dict[str, str]:
        return {name: text[:characters] for name, text in self._rows[row].items()}

    def count(self, firsts: Iterable[int]) -> int:
        """The number of rows that these stand for."""
        return sum(map(self.copies.__getitem__, firsts))
