"""From the rows of any table to its records."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import repeat
from operator import call, itemgetter
from typing import Any

from semsieve.documents.batch import Batch, Record, Rows, picked
from semsieve.documents.bibliography.tables import cited_columns
from semsieve.documents.columns import Columns, check_named, choose_columns
from semsieve.documents.context import Reading
from semsieve.documents.problems import Unreadable
from semsieve.documents.readers.table_header import Header, unique_names
from semsieve.documents.records import RecordBatch

# Rows as wide as the header, and their numbers. A row is a tuple of strings, or a list of a workbook's cells.
Part = tuple[Sequence[Sequence[Any]], Sequence[int]]

SAMPLE_ROWS = 100


class NoText(Unreadable):
    """No column of a table holds text."""


def table_batches(header: Header, parts: Iterable[Part], reading: Reading) -> Iterator[Batch]:
    names = unique_names(header.cells)
    check_named(reading.name, names, reading.columns)
    columns = cited = None
    for rows, numbers in parts:
        if columns is None:
            columns = text_columns(names, [dict(zip(names, row, strict=True)) for row in rows[:SAMPLE_ROWS]], reading)
            if (cited := cited_columns(names, columns.scored, reading)) and not reading.columns:
                columns = columns._replace(text=tuple(cited["abstract"]), keywords=tuple(cited["keywords"]))
            reading.note_columns(columns.describe() + header.describe())
        batch = _TableBatch(reading, columns, numbers, names, rows)
        batch.cited = cited
        yield batch


def text_columns(names: list[str], sample: list[Record], reading: Reading) -> Columns:
    columns = choose_columns(names, sample, reading.columns)
    if not (columns.scored or reading.as_records):
        raise NoText(f"no column holds text; name one (--column) of: {', '.join(names)}")
    return columns


def spelled(cell: Any) -> str:
    return cell if isinstance(cell, str) else str(_plain(cell))


def _plain(cell: Any) -> Any:
    """A workbook holds whole numbers as floats, and JSON has no dates."""
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else cell
    return cell if isinstance(cell, str | int) else str(cell)


class _TableBatch(RecordBatch):
    def __init__(
        self,
        reading: Reading,
        columns: Columns,
        numbers: Sequence[int],
        names: list[str],
        rows: Sequence[Sequence[Any]],
    ) -> None:
        super().__init__(reading, columns, numbers)
        self._names, self._rows = names, rows

    def cells(self, name: str) -> list[str]:
        cells = list(map(itemgetter(self._names.index(name)), self._rows))
        return cells if set(map(type, cells)) <= {str} else list(map(spelled, cells))

    def records(self, rows: Rows = None) -> list[Record]:
        chosen = picked(self._rows, rows)
        if type(self._rows[-1]) is list:
            as_text = self.columns.scored + self.columns.id
            spellers = [spelled if name in as_text else _plain for name in self._names]
            chosen = [list(map(call, spellers, row)) for row in chosen]
        return list(map(dict, map(zip, repeat(self._names), chosen)))
