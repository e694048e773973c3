"""Many records at once. Their texts, ids, own columns and documents are each made only when they are asked for."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, chain, groupby
from typing import Any, TypeVar

from semsieve.documents.document import Document

Item = TypeVar("Item")
Record = dict[str, Any]
# Places in a batch, counted from 0. None is all of them.
Rows = Sequence[int] | None


def picked(items: Sequence[Item], rows: Rows) -> list[Item]:
    return list(items if rows is None else map(items.__getitem__, rows))


class Batch(ABC):
    """`texts[i]` equals `documents[i].content`, unless that is a page left whole. Change nothing that it gives."""

    @abstractmethod
    def __len__(self) -> int: ...

    @cached_property
    @abstractmethod
    def texts(self) -> list[str]: ...

    @cached_property
    @abstractmethod
    def documents(self) -> list[Document]: ...

    @cached_property
    def ids(self) -> list[str]:
        return [document.id for document in self.documents]

    def records(self, rows: Rows = None) -> list[Record]:
        """Each one's own columns, or id, title and text if it has none."""
        return [
            dict(own.fields) or {"id": own.id, "title": own.title, "text": own.text}
            for own in picked(self.documents, rows)
        ]


class DocumentBatch(Batch):
    def __init__(self, documents: Sequence[Document], whole_pages: bool = False) -> None:
        self._documents, self._whole_pages = list(documents), whole_pages

    def __len__(self) -> int:
        return len(self._documents)

    @cached_property
    def texts(self) -> list[str]:
        return [(self._whole_pages and document.html) or document.content for document in self._documents]

    @cached_property
    def documents(self) -> list[Document]:
        return self._documents


class PickedBatch(DocumentBatch):
    """Records that were taken out of other batches, each with its text."""

    def __init__(self, taken: Sequence[tuple[Record, str]]) -> None:
        super().__init__([Document(text=text, fields=record) for record, text in taken])
        self._records = [record for record, _ in taken]

    def records(self, rows: Rows = None) -> list[Record]:
        return picked(self._records, rows)


class JoinedBatch(Batch):
    """The batches of several small files as one."""

    def __init__(self, parts: Sequence[Batch]) -> None:
        self._parts = parts
        self._starts = [0, *accumulate(map(len, parts))]

    def __len__(self) -> int:
        return self._starts[-1]

    @cached_property
    def texts(self) -> list[str]:
        return list(chain.from_iterable(part.texts for part in self._parts))

    @cached_property
    def documents(self) -> list[Document]:
        return list(chain.from_iterable(part.documents for part in self._parts))

    @cached_property
    def ids(self) -> list[str]:
        return list(chain.from_iterable(part.ids for part in self._parts))

    def records(self, rows: Rows = None) -> list[Record]:
        if rows is None:
            return list(chain.from_iterable(part.records() for part in self._parts))
        records = []
        for number, run in groupby(rows, lambda row: bisect_right(self._starts, row) - 1):
            records += self._parts[number].records([row - self._starts[number] for row in run])
        return records
