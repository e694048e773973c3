"""Read Parquet. Only the text columns become Python objects until a record is asked for."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import IO, Any

from semsieve.documents.batch import Batch, Record, Rows, picked
from semsieve.documents.bibliography.tables import cited_columns
from semsieve.documents.columns import Columns, check_named
from semsieve.documents.context import Reading
from semsieve.documents.problems import Unreadable, damaged
from semsieve.documents.readers.tables import SAMPLE_ROWS, text_columns
from semsieve.documents.records import RecordBatch
from semsieve.documents.streams.compression import CHUNK_BYTES
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.limits import RECORD_LIMIT, TOO_LARGE, WHOLE_FILE_LIMIT

_MOST_ROWS = 4096


def read_parquet(content: Content, reading: Reading) -> Iterator[Batch]:
    columns, cited, first = None, None, 1
    with content.file() as file:
        for rows in _record_batches(file, content, reading):
            if columns is None:
                with damaged("Parquet"):
                    sample = rows.slice(0, SAMPLE_ROWS).to_pylist()
                columns = text_columns(rows.schema.names, sample, reading)
                cited = cited_columns(rows.schema.names, columns.scored, reading)
                reading.note_columns(columns.describe())
            with damaged("Parquet"):
                batch = _ArrowBatch(reading, columns, rows, first)
            batch.cited, first = cited, first + len(rows)
            yield batch


def _record_batches(file: IO[bytes], content: Content, reading: Reading) -> Iterator[Any]:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise Unreadable('reading Parquet needs pyarrow; run: pip install "semsieve[parquet]"') from None
    with damaged("Parquet"):
        table = ParquetFile(file, buffer_size=CHUNK_BYTES, pre_buffer=False)
    check_named(reading.name, table.schema_arrow.names, reading.columns)
    with damaged("Parquet"):
        groups = list(map(table.metadata.row_group, range(table.num_row_groups)))
        content.allowance.check(sum(group.total_byte_size for group in groups))
        # Past what is allowed, so that a bomb is refused at its first batch.
        most = min(WHOLE_FILE_LIMIT, content.allowance.left + RECORD_LIMIT)
        for number, group in enumerate(groups):
            step = max(1, min(_MOST_ROWS, group.num_rows * CHUNK_BYTES // max(group.total_byte_size, 1)))
            if step * group.total_byte_size > most:
                step = max(1, min(step, most // _dictionary_bytes(file, table.metadata, number)))
            for rows in table.iter_batches(step, [number], use_threads=False):
                content.allowance.spend(rows.nbytes)
                content.allowance.read += rows.nbytes
                yield rows


def _dictionary_bytes(file: IO[bytes], metadata: Any, group: int) -> int:
    """A string that is stored once may stand in every row, so any row may be this large."""
    from pyarrow.parquet import ParquetFile

    columns = [metadata.schema.column(number) for number in range(metadata.num_columns)]
    strings = [column.path for column in columns if column.physical_type == "BYTE_ARRAY"]
    table = ParquetFile(file, metadata=metadata, read_dictionary=strings, buffer_size=CHUNK_BYTES, pre_buffer=False)
    row = next(table.iter_batches(1, [group], use_threads=False), None)
    return 1 + int(row.get_total_buffer_size() if row else 0)


class _ArrowBatch(RecordBatch):
    is_data_set = True

    def __init__(self, reading: Reading, columns: Columns, rows: Any, first: int) -> None:
        super().__init__(reading, columns, range(first, first + len(rows)))
        # Damage that only shows in a string must show now, while it can still be reported.
        rows.validate(full=True)
        self._rows = rows
        if rows.nbytes > RECORD_LIMIT:
            kept: Sequence[int] = [at for at in range(len(rows)) if rows.slice(at, 1).nbytes <= RECORD_LIMIT]
            for at in sorted(set(range(len(rows))) - set(kept)):
                reading.skip(first + at, TOO_LARGE)
            self._rows, self.numbers = rows.take(kept) if kept else rows[:0], picked(self.numbers, kept)

    def cells(self, name: str) -> list[Any]:
        cells: list[Any] = self._rows.column(name).to_pylist()
        return cells

    def records(self, rows: Rows = None) -> list[Record]:
        return picked(self._records, rows)

    @cached_property
    def _records(self) -> list[Record]:
        records: list[Record] = self._rows.to_pylist()
        return records
