"""Merge the bibliography records and feed items that stand for the same work."""

import pickle
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from tempfile import TemporaryFile
from typing import IO, Any

from semsieve.documents.batch import Batch, Record, Rows, picked
from semsieve.documents.bibliography.citations import Names, citation_of, doi_in
from semsieve.documents.bibliography.entries import MARKS, EntryRecord
from semsieve.documents.bibliography.works import Gain, Works, address_key, bare
from semsieve.documents.readers.objects import JsonRecord
from semsieve.documents.records import RecordBatch, as_texts
from semsieve.documents.writers.rows import as_json

_FIELD_OF_ROLE = {"title": "title", "text": "abstract", "keywords": "keywords"}
_NO_GAIN = Gain()


class Repeats:
    """The first copy is kept, with its empty fields filled from the later ones. So records wait for the input's end.

    Few records share a title, DOI or address with another, and only those are compared.
    """

    def __init__(self) -> None:
        self.merged = self.without_abstract = self._passed = self._count = 0
        self._works = Works()
        self._waiting: list[RecordBatch | int] = []  # A number is a place in the spool.
        self._keys = array("q"), array("q"), array("q")
        self._spool: IO[bytes] | None = None

    def hold(self, batch: RecordBatch, in_memory: bool) -> None:
        titles, dois, urls = (_first_texts(batch, field) for field in ("title", "doi", "url"))
        self._keys[0].extend(map(hash, map(bare, titles)))
        self._keys[1].extend(hash(doi_in(doi).lower()) if doi else 0 for doi in dois)
        self._keys[2].extend(address_key(url.strip().partition("\n")[0]) if url else 0 for url in urls)
        self._waiting.append(batch)
        if not in_memory:
            with suppress(RecursionError):
                data, self._spool = pickle.dumps(batch), self._spool or TemporaryFile()  # noqa: SIM115
                self._waiting[-1] = self._spool.tell()
                self._spool.write(data)

    def release(self) -> Iterator[Batch]:
        """What has been held, merged."""
        suspects, first, repeats = self._suspects(), 0, []
        for batch in self._held() if suspects else ():
            repeats.append(self._compare(batch, first, [at for at in range(len(batch)) if first + at in suspects]))
            first += len(batch)
        for number, batch in enumerate(self._held()):
            yield self._without(batch, repeats[number] if repeats else set())

    def pass_on(self, batch: RecordBatch) -> Batch:
        """For a pipe, whose records cannot wait. Copies that come in a later batch are only counted."""
        return self._without(batch, self._compare(batch, self._count, range(len(batch))))

    def close(self) -> None:
        if self._spool:
            self._spool.close()

    def describe(self) -> str:
        merged = f"merged {self.merged:,} repeated record{'s' * (self.merged != 1)} (see `copies`)"
        bare = f"{self.without_abstract:,} of {self._passed:,} records without an abstract (see `no_abstract`)"
        return "; ".join([merged] * bool(self.merged) + [bare] * bool(self.without_abstract))

    def _suspects(self) -> set[int]:
        suspects: set[int] = set()
        for keys in self._keys:
            shared = {key for key, count in Counter(keys).items() if count > 1}
            if keys is not self._keys[0]:  # Records without a title may still agree in their abstract.
                shared.discard(0)
            if shared:
                suspects.update(number for number, key in enumerate(keys) if key in shared)
        return suspects

    def _held(self) -> Iterator[RecordBatch]:
        for batch in self._waiting:
            if isinstance(batch, RecordBatch):
                yield batch
            elif self._spool:
                self._spool.seek(batch)
                yield pickle.load(self._spool)  # This process wrote it, to a file without a name.

    def _compare(self, batch: RecordBatch, first: int, rows: Sequence[int]) -> set[int]:
        """Those of the rows that repeat an earlier record."""
        repeats = set()
        for row, record in zip(rows, batch.records(rows), strict=True):
            citation = citation_of(record, batch.cited)
            if "feed" in record and "date" in record:  # A column may have the same title and author every day.
                citation = citation._replace(year=str(record["date"])[:10])
            id = batch.ids[row].removeprefix(f"{batch.reading.name}:{batch.numbers[row]}")
            cells = _cells_of(record, batch.cited or {}) if batch.is_data_set else frozenset()
            if not self._works.is_new(first + row, batch.reading.name, id, citation, cells):
                repeats.add(row)
        return repeats

    def _without(self, batch: RecordBatch, repeats: set[int]) -> Batch:
        kept = [row for row in range(len(batch)) if row not in repeats]
        gains = {at: gain for at, row in enumerate(kept) if (gain := self._works.gains.get(self._count + row))}
        merged = _MergedBatch(batch, kept, gains)
        self._count, self._passed = self._count + len(batch), self._passed + len(kept)
        self.merged += len(repeats)
        self.without_abstract += merged.has_abstract.count(False)
        return merged


def _cells_of(record: Record, cited: Names) -> frozenset[int]:
    """A hash of each value. Those outside the citation count as one, since a repeat cannot fill them in."""
    names = set().union(*cited.values())
    others = sorted(item for item in record.items() if item[0] not in names)
    return frozenset(
        hash(as_json(cell)) for cell in (others, *((name, record[name]) for name in names if record.get(name)))
    )


def _first_texts(batch: RecordBatch, field: str) -> list[str]:
    """For each record, the first of the columns of this field that is not empty."""
    columns = [as_texts(batch.cells(name)) for name in (batch.cited or {})[field]]
    if len(columns) < 2:
        return columns[0] if columns else [""] * len(batch)
    return [next(filter(None, cells), "") for cells in zip(*columns, strict=True)]


class _MergedBatch(RecordBatch):
    """The records keep their own columns. What a repeat adds goes into an empty one, or else into a new one."""

    def __init__(self, whole: RecordBatch, kept: list[int], gains: dict[int, Gain]) -> None:
        super().__init__(whole.reading, whole.columns, picked(whole.numbers, kept))
        self._whole, self._kept, self._gains, self._names = whole, kept, gains, whole.cited or {}

    def cells(self, name: str) -> list[Any]:
        return picked(self._whole.cells(name), self._kept)

    def cells_of(self, role: str) -> list[list[Any]]:
        columns = [picked(cells, self._kept) for cells in self._whole.cells_of(role)]
        field = _FIELD_OF_ROLE.get(role)
        if field and self._gains and (not self.reading.columns or {*self._names[field]} & {*self.columns.scored}):
            columns.append([gain and gain.fields.get(field) for gain in map(self._gains.get, range(len(self)))])
        return columns

    @cached_property
    def has_abstract(self) -> list[bool]:
        found = [bool(text.strip()) for text in picked(_first_texts(self._whole, "abstract"), self._kept)]
        for at, gain in self._gains.items():
            found[at] |= "abstract" in gain.fields
        return found

    def records(self, rows: Rows = None) -> list[Record]:
        records: list[Record] = []
        places = range(len(self)) if rows is None else rows
        for at, own in zip(places, self._whole.records(picked(self._kept, rows)), strict=True):
            gain, added = self._gains.get(at, _NO_GAIN), {}
            for field, value in gain.fields.items():
                name = next(iter(self._names[field]), field)
                is_cell = isinstance(value, list) and isinstance(own.get(name, ""), str)
                added[name] = "; ".join(value) if is_cell else value
            marks = zip(MARKS, (gain.copies, not self.has_abstract[at]), strict=True)
            records.append(self._amended(own, added | {name: mark for name, mark in marks if name not in own}))
        return records

    def _amended(self, own: Record, added: Record) -> Record:
        """Keeps what lets a writer copy the record as it was written."""
        if not self._whole.is_data_set:
            entry = EntryRecord(own, **added)
            entry.ris = getattr(own, "ris", "")
            return entry
        if not (added and isinstance(own, JsonRecord) and own.keys().isdisjoint(added)):
            return own | added if added else own
        record = JsonRecord(own, **added)
        record.line = b"%b,%b" % (own.line.rstrip()[:-1], as_json(added)[1:])
        return record
