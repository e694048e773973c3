"""From the rows of any table to its records."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

from semsieve.documents.batch import Batch, Reading
from semsieve.documents.bibliography.citations import Citation, Names, citation_of, cite, names_among
from semsieve.documents.bibliography.entries import NOTHING_TO_READ, Entry, EntryBatch, EntryRecord
from semsieve.documents.columns import Columns, check_named, choose_columns
from semsieve.documents.document import Document
from semsieve.documents.problems import Unreadable
from semsieve.documents.readers.table_header import Header, unique_names

# Rows as wide as the header, and their numbers. A row is a tuple of strings, or a list of a workbook's cells.
Part = tuple[Sequence[Sequence[Any]], Sequence[int]]

_SAMPLE_ROWS = 100


class NoText(Unreadable):
    """No column of a table holds text."""


def table_batches(header: Header, parts: Iterable[Part], reading: Reading) -> Iterator[Batch]:
    names = unique_names(header.cells)
    check_named(reading.name, names, reading.columns)
    columns = cited = None
    for rows, numbers in parts:
        if columns is None:
            sample = [dict(zip(names, row, strict=True)) for row in rows[:_SAMPLE_ROWS]]
            columns = choose_columns(names, sample, reading.columns)
            if not (columns.scored or reading.as_records):
                raise NoText(f"no column holds text; name one (--column) of: {', '.join(names)}")
            if not reading.as_records and (cited := _bibliography(names, columns, reading)):
                found = (*cited["title"][:1], *cited["abstract"], *cited["keywords"])
                columns = Columns(text=found, id=columns.id)
            reading.note_columns(columns.describe() + (f", rows from line {header.end + 1}" if header.end != 1 else ""))
        batch = _TableBatch(reading, names, columns, rows, numbers)
        yield _CitedRows(reading, list(_entries(batch, cited)), names) if cited else batch


def spelled(cell: Any) -> str:
    return cell if isinstance(cell, str) else str(_plain(cell))


def _plain(cell: Any) -> Any:
    """A workbook holds whole numbers as floats, and JSON has no dates."""
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else cell
    return cell if isinstance(cell, str | int) else str(cell)


def _bibliography(names: list[str], columns: Columns, reading: Reading) -> Names | None:
    """Only a table whose rows are whole works may have them merged, so one with any other text is not taken for it."""
    cited = names_among(tuple(names))
    is_pubmed = "PMID" in names and not cited["abstract"] and not reading.columns
    is_summary = set(columns.scored) <= {*cited["title"], *cited["abstract"][:1], *cited["keywords"]}
    has_source = cited["doi"] or (cited["authors"] and cited["year"])
    return cited if cited["title"] and has_source and (is_pubmed or (cited["abstract"] and is_summary)) else None


def _entries(table: "_TableBatch", cited: Names) -> Iterator[Entry]:
    places = [(name, table.names.index(name)) for names in cited.values() for name in names]
    id_at = table.names.index(table.columns.id[0]) if table.columns.id else None
    for row, number in zip(table.rows, table.numbers, strict=True):
        if set(map(type, row)) != {str}:
            row = list(map(_plain, row))
        values = {name: [str(row[at])] for name, at in places}
        if (citation := cite(values, cited)).has_text:
            yield Entry(number, "" if id_at is None else str(row[id_at]), citation, row)
        else:
            table.reading.skip(number, NOTHING_TO_READ)


@dataclass
class _TableBatch(Batch):
    reading: Reading
    names: list[str]
    columns: Columns
    rows: Sequence[Sequence[Any]]
    numbers: Sequence[int]

    @cached_property
    def texts(self) -> list[str]:  # type: ignore[override]
        try:
            return self.columns.plain_contents(map(itemgetter(*map(self.names.index, self.columns.scored)), self.rows))
        except TypeError:
            return [self.columns.content(self.record(index), self.reading.whole_pages) for index in range(len(self))]

    def __len__(self) -> int:
        return len(self.rows)

    def record(self, index: int) -> dict[str, Any]:
        row = self.rows[index]
        if type(row) is tuple:  # Text only.
            return dict(zip(self.names, row, strict=True))
        record = dict(zip(self.names, map(_plain, row), strict=True))
        return record | {name: str(record[name]) for name in self.columns.scored + self.columns.id}

    def id(self, index: int) -> str:
        return self.columns.id_of(self.record(index)) or f"{self.reading.name}:{self.numbers[index]}"

    def document(self, index: int) -> Document:
        return self.columns.document(self.record(index), self.id(index))


@dataclass
class _CitedRows(EntryBatch):
    """The rows keep their own columns. What a repeat adds goes into an empty cell, or else into a new column."""

    names: list[str]

    def _record(self, index: int) -> EntryRecord:
        entry = self.entries[index]
        record = EntryRecord(zip(self.names, entry.original, strict=True))
        if index in self.copies:
            own, columns = citation_of(record), names_among(tuple(self.names))
            for field, had, has in zip(Citation._fields, own, entry.citation, strict=True):
                if has and not had:
                    record[next(iter(columns[field]), field)] = has if isinstance(has, str) else "; ".join(has)
        return record
