"""Batches of bibliography records and feed items, which may repeat and may lack an abstract."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from semsieve.documents.batch import Batch, Reading
from semsieve.documents.bibliography.citations import Citation
from semsieve.documents.columns import check_named, choose_columns
from semsieve.documents.document import Document

MARKS = ("copies", "no_abstract")
NOTHING_TO_READ = "this record has no title, abstract or keywords; complete or remove it"


class Entry(NamedTuple):
    line: int
    id: str  # Empty if the record has none.
    citation: Citation
    original: Any  # Strings, lists and dicts from which the batch makes the rest of the record.


class EntryRecord(dict[str, Any]):
    """`ris` is the record as its RIS file had it, for a writer to copy."""

    ris = ""


@dataclass
class EntryBatch(Batch):
    reading: Reading
    entries: list[Entry]
    copies: Mapping[int, int] = field(default_factory=dict, kw_only=True)  # For the entries that were repeated.

    def __len__(self) -> int:
        return len(self.entries)

    @cached_property
    def texts(self) -> list[str]:  # type: ignore[override]
        if self.reading.columns:
            return [self.document(index).content for index in range(len(self))]
        citations = (entry.citation for entry in self.entries)
        return ["\n".join(filter(None, (cited.title, cited.abstract, *cited.keywords))) for cited in citations]

    def check_columns(self) -> None:
        names = dict.fromkeys(name for index in range(len(self)) for name in self.record(index))
        check_named(self.reading.name, list(names), self.reading.columns)

    def id(self, index: int) -> str:
        entry = self.entries[index]
        return entry.id or f"{self.reading.name}:{entry.line}"

    def record(self, index: int) -> dict[str, Any]:
        record = self._record(index)
        for name, mark in zip(
            MARKS, (self.copies.get(index, 1), not self.entries[index].citation.abstract), strict=True
        ):
            record.setdefault(name, mark)
        return record

    def document(self, index: int) -> Document:
        record, cited = self.record(index), self.entries[index].citation
        if self.reading.columns:
            return choose_columns(list(record), [], self.reading.columns).document(record, self.id(index))
        return Document(self.id(index), cited.title, cited.abstract, "", tuple(cited.keywords), record)

    @abstractmethod
    def _record(self, index: int) -> EntryRecord: ...

    def _with_others(self, index: int, others: Mapping[str, Any]) -> EntryRecord:
        record = EntryRecord(id=self.id(index), **self.entries[index].citation._asdict())
        record.update((name, value) for name, value in others.items() if name not in record)
        return record
