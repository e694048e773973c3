"""JSON objects as records. They need not all have the same keys: every set of keys gets its own choice of columns."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, compress, islice, repeat, zip_longest
from typing import Any

from semsieve.documents.batch import Record, Rows, picked
from semsieve.documents.bibliography.tables import cited_columns
from semsieve.documents.columns import Columns, check_named, choose_columns
from semsieve.documents.context import Reading
from semsieve.documents.records import RecordBatch

_SAMPLE_RECORDS = 128
_REMEMBERED_KEY_SETS = 1024
_EXACT_INTEGERS = 2.0**63
_NO_OBJECT = 'not a JSON object; write each record as {"text": "..."}'

Choices = dict[frozenset[str], Columns]


class JsonRecord(Record):
    """Keeps the line that it came from, so that a writer can copy every number as it was spelled."""

    __slots__ = ("line",)
    line: bytes


class ObjectBatch(RecordBatch):
    """Of the `values`, each ValueError and whatever has no text is reported and left out. `choices` is added to.

    `lines` has the JSON of each value, if that is known.
    """

    is_data_set = True

    def __init__(
        self, reading: Reading, values: list[Any], numbers: Sequence[int], choices: Choices, lines: Sequence[bytes] = ()
    ) -> None:
        super().__init__(reading, Columns(), numbers)
        self._objects, self._lines = values, lines
        self._own_columns: list[Columns] = []  # Only if they differ.
        are_objects = set(map(type, values)) == {dict}
        objects = values if are_objects else [value for value in values if isinstance(value, dict)]
        self._names = set().union(*objects)
        # A named column may be missing from the first records, so all that have arrived are searched for it.
        is_first = reading.columns and objects and not choices
        if is_first and not (reading.is_stream and _choose(self._names, [], reading).scored):
            check_named(reading.name, list(dict.fromkeys(chain.from_iterable(objects))), reading.columns)
        if are_objects and sum(map(len, values)) == len(values) * len(self._names):
            self.columns = self._columns_of(values[0], objects, choices)
        if not self.columns.scored:
            self._sort_out(objects, choices)

    def as_bibliography(self) -> Mapping[str, Sequence[str]] | None:
        """What `cited` should be in a file that begins with these records."""
        scored = {name for columns in {self.columns, *self._own_columns} for name in columns.scored}
        return cited_columns(sorted(self._names), scored, self.reading)

    def cells(self, name: str) -> list[Any]:
        return list(map(dict.get, self._objects, repeat(name)))

    def cells_of(self, role: str) -> list[list[Any]]:
        cells = self._cells_of(role, self._objects)
        return self._cells_of(role, self.records()) if role == "id" and cells and is_rounded(cells[0]) else cells

    def records(self, rows: Rows = None) -> list[Record]:
        objects = picked(self._objects, rows)
        if not self._lines:
            return objects
        records: list[Any] = list(map(JsonRecord, objects))
        for record, line in zip(records, picked(self._lines, rows), strict=True):
            record.line = line
        if is_rounded(list(chain.from_iterable(map(dict.values, objects)))):
            for record in records:
                with suppress(ValueError, RecursionError):
                    record.update(json.loads(record.line))
        return records

    def _cells_of(self, role: str, objects: list[Record]) -> list[list[Any]]:
        if not self._own_columns:
            return [list(map(dict.get, objects, repeat(name))) for name in getattr(self.columns, role)]
        rows = (map(own.get, getattr(columns, role)) for own, columns in zip(objects, self._own_columns, strict=True))
        return list(map(list, zip_longest(*map(tuple, rows))))

    def _sort_out(self, objects: list[Record], choices: Choices) -> None:
        is_read = []
        for value, number in zip(self._objects, self.numbers, strict=True):
            complaint = ""
            if not isinstance(value, dict):
                complaint = str(value) if isinstance(value, ValueError) else _NO_OBJECT
            elif (columns := self._columns_of(value, objects, choices)).scored or self.reading.as_records:
                self._own_columns.append(columns)
            else:
                complaint = f"no text among its keys ({', '.join(value)[:200]}); name the column (--column)"
            if complaint:
                self.reading.skip(number, complaint)
            is_read.append(not complaint)
        self._objects, self.numbers = list(compress(self._objects, is_read)), list(compress(self.numbers, is_read))
        self._lines = list(compress(self._lines, is_read))

    def _columns_of(self, record: Record, neighbours: list[Record], choices: Choices) -> Columns:
        if (keys := frozenset(record)) in choices:
            return choices[keys]
        columns = _choose(keys, [], self.reading)
        if not (columns.text or columns.html):
            alike = [other for other in islice(neighbours, _SAMPLE_RECORDS) if other.keys() <= keys]
            columns = _choose(keys, [*alike, record], self.reading)
        if columns.scored:
            self.reading.note_columns(columns.describe())
            if len(choices) < _REMEMBERED_KEY_SETS:
                choices[keys] = columns
        return columns


def _choose(keys: Iterable[str], sample: list[Record], reading: Reading) -> Columns:
    return choose_columns(sorted(keys), sample, reading.columns)


def is_rounded(values: list[Any]) -> bool:
    """Whether there is a number in these, at any depth, that may be an integer which orjson has made a float."""
    while values:
        present = set(map(type, values))
        found: dict[type, list[Any]] = {
            kind: values if len(present) == 1 else [value for value in values if type(value) is kind]
            for kind in present & {float, list, dict}
        }
        if max(map(abs, found.get(float, ())), default=0) >= _EXACT_INTEGERS:
            return True
        values = list(chain.from_iterable([*found.get(list, ()), *map(dict.values, found.get(dict, ()))]))
    return False
