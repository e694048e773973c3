"""The records of a tagged or BibTeX file. Most of a record is parsed only if it is asked for."""

from abc import abstractmethod
from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from semsieve.documents.batch import Record, Rows, picked
from semsieve.documents.bibliography.citations import Citation
from semsieve.documents.columns import Columns, check_named, choose_columns
from semsieve.documents.context import Reading
from semsieve.documents.records import RecordBatch

MARKS = ("copies", "no_abstract")
NOTHING_TO_READ = "this record has no title, abstract or keywords; complete or remove it"
# The fields that scoring needs, and the search for records that may be repeats.
GIST = ("title", "abstract", "keywords", "doi", "url")

_COLUMNS = Columns(title=("title",), text=("abstract",), keywords=("keywords",), id=("id",))
_CITED = {field: [field] for field in Citation._fields}


class Entry(NamedTuple):
    line: int
    id: str  # Empty if the record has none.
    gist: Citation
    original: Any  # What the batch makes the whole record of.


class EntryRecord(Record):
    """A record whose lists are ours, and not the user's JSON. `ris` is its text in a RIS file, for a writer to copy."""

    ris = ""


class EntryBatch(RecordBatch):
    """The columns that the user named must be in the file's first batch."""

    def __init__(self, reading: Reading, entries: list[Entry], is_first: bool) -> None:
        super().__init__(reading, _COLUMNS, [entry.line for entry in entries])
        self._entries, self.cited = entries, None if reading.as_records else _CITED
        if reading.columns:
            names = list(dict.fromkeys(chain.from_iterable(self._all_records)))
            check_named(reading.name, names, reading.columns if is_first else ())
            self.columns = choose_columns(names, [], reading.columns)

    def cells(self, name: str) -> list[Any]:
        if name == "id":
            return [entry.id for entry in self._entries]
        if name in GIST:
            return [getattr(entry.gist, name) for entry in self._entries]
        return [record.get(name) for record in self._all_records]

    def records(self, rows: Rows = None) -> list[Record]:
        records: list[Record] = []
        for entry, id in zip(picked(self._entries, rows), picked(self.ids, rows), strict=True):
            citation, others, ris = self._parsed(entry.original)
            record = EntryRecord(zip(("id", *citation._fields), (id, *citation), strict=True))
            record.update((name, value) for name, value in others.items() if name not in record)
            record.ris = ris
            records.append(record)
        return records

    @cached_property
    def _all_records(self) -> list[Record]:
        return self.records()

    @abstractmethod
    def _parsed(self, original: Any) -> tuple[Citation, Mapping[str, Any], str]:
        """A record's whole citation, its other fields, and its `ris`."""
