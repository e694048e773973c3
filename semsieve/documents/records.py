"""Records with columns. Their texts, ids and documents are made a column at a time, which spares a call for each."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain, repeat
from typing import Any

from semsieve.documents.batch import Batch, Record, Rows
from semsieve.documents.columns import Columns, keywords_in, strings_in
from semsieve.documents.context import Reading
from semsieve.documents.document import Document, documents_of

# What Scopus puts in the place of an empty cell.
NO_ABSTRACT = "[No abstract available]"
_PROSE_ROLES = ("title", "text", "html")


class RecordBatch(Batch):
    """`numbers` are the records' lines or rows. A bibliography has `cited`: the columns of each field of a citation."""

    cited: Mapping[str, Sequence[str]] | None = None
    # A data set may have a row for each label or question about one paper, so only rows that agree are repeats.
    is_data_set = False

    def __init__(self, reading: Reading, columns: Columns, numbers: Sequence[int]) -> None:
        self.reading, self.columns, self.numbers = reading, columns, numbers

    def __len__(self) -> int:
        return len(self.numbers)

    @abstractmethod
    def records(self, rows: Rows = None) -> list[Record]: ...

    @abstractmethod
    def cells(self, name: str) -> list[Any]:
        """Each record's value in this column, or None."""

    def cells_of(self, role: str) -> list[list[Any]]:
        """The `cells` of each column with this role."""
        return [self.cells(name) for name in getattr(self.columns, role)]

    @cached_property
    def texts(self) -> list[str]:
        if self.cells_of("html"):
            return [(self.reading.whole_pages and own.html) or own.content for own in self.documents]
        keywords = (list(map("\n".join, _as_keywords(cells))) for cells in self.cells_of("keywords"))
        return self._joined([*map(as_texts, self.cells_of("title") + self.cells_of("text")), *keywords])

    @cached_property
    def ids(self) -> list[str]:
        cells, name = next(iter(self.cells_of("id")), None), self.reading.name
        return [
            f"{name}:{number}" if cell is None or cell == "" else str(cell)
            for cell, number in zip(cells or repeat(None), self.numbers, strict=False)
        ]

    @cached_property
    def documents(self) -> list[Document]:
        titles, texts, pages = (self._joined([*map(as_texts, self.cells_of(role))]) for role in _PROSE_ROLES)
        lists = list(map(_as_keywords, self.cells_of("keywords")))
        keywords = map(tuple, lists[0] if len(lists) == 1 else map(chain, *lists)) if lists else repeat(())
        return documents_of(self.ids, titles, texts, pages, keywords, self.records())

    def _joined(self, columns: list[list[str]]) -> list[str]:
        """A line for each cell that is not empty."""
        if len(columns) < 2:
            return columns[0] if columns else [""] * len(self)
        if all(map(all, columns)):
            return list(map("\n".join, zip(*columns, strict=True)))
        return ["\n".join(filter(None, cells)) for cells in zip(*columns, strict=True)]


def as_texts(cells: list[Any]) -> list[str]:
    if not set(map(type, cells)) <= {str}:
        cells = [cell if type(cell) is str else "" if cell is None else "\n".join(strings_in([cell])) for cell in cells]
    return ["" if cell == NO_ABSTRACT else cell for cell in cells] if NO_ABSTRACT in cells else cells


def _as_keywords(cells: list[Any]) -> list[list[str]]:
    if set(map(type, cells)) == {list}:
        keywords = list(chain.from_iterable(cells))
        if set(map(type, keywords)) <= {str} and all(keywords):
            return cells
    return list(map(keywords_in, cells))
