"""Read Parquet. Only the text columns become Python objects until a record is asked for."""

from collections.abc import Iterator, Sequence
from typing import Any

from semsieve.documents.batch import Batch, Reading
from semsieve.documents.columns import Columns, check_named, choose_columns
from semsieve.documents.document import Document
from semsieve.documents.problems import Unreadable, damaged
from semsieve.documents.streams.compression import CHUNK_BYTES
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.limits import RECORD_LIMIT, TOO_LARGE

_SAMPLE_ROWS, _MOST_ROWS = 100, 4096


def read_parquet(content: Content, reading: Reading) -> Iterator[Batch]:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise Unreadable('reading Parquet needs pyarrow; run: pip install "semsieve[parquet]"') from None
    with content.file() as file:
        with damaged("Parquet"):
            table = ParquetFile(file, buffer_size=CHUNK_BYTES, pre_buffer=False)
        size = sum(table.metadata.row_group(group).total_byte_size for group in range(table.num_row_groups))
        content.allowance.spend(size)
        names, columns, first = table.schema_arrow.names, None, 1
        check_named(reading.name, names, reading.columns)
        step = max(1, min(_MOST_ROWS, table.metadata.num_rows * CHUNK_BYTES // max(size, 1)))
        with damaged("Parquet"):
            for rows in table.iter_batches(step, use_threads=False):
                if columns is None:
                    columns = choose_columns(names, rows.slice(0, _SAMPLE_ROWS).to_pylist(), reading.columns)
                    if not (columns.scored or reading.as_records):
                        raise Unreadable(f"no column holds text; name one (--column) of: {', '.join(names)}")
                    reading.note_columns(columns.describe())
                content.allowance.read += rows.nbytes
                yield _ArrowBatch(reading, columns, rows, first)
                first += len(rows)


class _ArrowBatch(Batch):
    def __init__(self, reading: Reading, columns: Columns, rows: Any, first: int) -> None:
        self._source, self._columns, self._rows, self._first = reading.name, columns, rows, first
        self._records: list[dict[str, Any]] = []
        cells = [rows.column(name).to_pylist() for name in columns.scored]
        try:
            self.texts = (
                [""] * len(rows)
                if not cells
                else columns.plain_contents(zip(*cells, strict=True) if len(cells) > 1 else cells[0])
            )
        except TypeError:
            records = (dict(zip(columns.scored, row, strict=True)) for row in zip(*cells, strict=True))
            self.texts = [columns.content(record, reading.whole_pages) for record in records]
        self._places: Sequence[int] = range(len(rows))
        if rows.nbytes > RECORD_LIMIT:
            self._places = [at for at in self._places if len(self.texts[at]) <= RECORD_LIMIT]
            for at in sorted(set(range(len(rows))) - set(self._places)):
                reading.skip(first + at, TOO_LARGE)
            self.texts = [self.texts[at] for at in self._places]

    def record(self, index: int) -> dict[str, Any]:
        self._records = self._records or self._rows.to_pylist()
        return self._records[self._places[index]]

    def id(self, index: int) -> str:
        return self._columns.id_of(self.record(index)) or f"{self._source}:{self._first + self._places[index]}"

    def document(self, index: int) -> Document:
        return self._columns.document(self.record(index), self.id(index))
