"""The one reader behind every command."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from semsieve.documents.batch import Batch, JoinedBatch
from semsieve.documents.context import Note, Reading
from semsieve.documents.document import Document
from semsieve.documents.formats import READERS, read_content
from semsieve.documents.inputs import Input, Source, find_inputs
from semsieve.documents.problems import Problem, Unreadable, warn
from semsieve.documents.records import RecordBatch
from semsieve.documents.streams.compression import CHUNK_BYTES
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.decoding import check_encoding
from semsieve.documents.streams.limits import Allowance
from semsieve.errors import InputError

if TYPE_CHECKING:
    from semsieve.documents.readers.json_lines import Parcel

# Each distinct choice is told once. Past this many, more would bury the results.
_MOST_NOTES = 12
# Smaller batches from files are joined, since each costs its user a fixed amount.
_FULL_BYTES = CHUNK_BYTES // 2
# Past this much input, the records of a bibliography wait for their repeats on disk.
_HELD_BYTES = 16 << 20


class Reader:
    """Files, folders, globs and `-`, read in batches of about a megabyte. It can be read again unless it has a pipe.

    `on_problem` hears of each skipped record, and `on_note` of each choice made (columns, encoding, what a text
    is), once however often the input is read. `bytes_read` runs up to `total_bytes`, which is None for a pipe.
    With `whole_pages`, no page is searched for its main text: it is in its document's `html` and in `texts` as markup.
    `as_records` is for a caller that picks its own fields from each record: none is merged or skipped for lack of text,
    a table's empty rows are records too, so that results line up with it, and `columns` only help to find its header.
    With `as_shards`, each file holds many texts, and is read as it would be if it were the only one.
    After a reading, `skipped` and `merged` count the records that are not in the batches, and `was_interrupted` says
    whether a file could not be fetched to its end, which another try may mend. `options` make another reader like it.
    """

    def __init__(
        self,
        *sources: Source | Input,
        columns: str | Sequence[str] | None = None,
        encoding: str | None = None,
        format: str | None = None,
        whole_pages: bool = False,
        as_records: bool = False,
        as_shards: bool = False,
        on_problem: Callable[[Problem], object] = warn,
        on_note: Callable[[str], object] = lambda note: None,
    ) -> None:
        if format is not None and format not in READERS:
            raise InputError(f"unknown format {format!r}; choose from: {', '.join(READERS)}")
        if encoding is not None:
            check_encoding(encoding)
        self.inputs = find_inputs(sources)
        self._columns = (columns,) if isinstance(columns, str) else tuple(columns or ())
        self._encoding, self._format, self._whole_pages = encoding, format, whole_pages
        self._as_records, self._as_shards = as_records, as_shards
        self.options: dict[str, Any] = {"columns": self._columns, "encoding": encoding, "format": format}
        self.options |= {"whole_pages": whole_pages, "as_records": as_records, "as_shards": as_shards}
        self._on_problem, self._on_note = on_problem, on_note
        self._noted: set[str] = set()
        self._left_out: set[str] = set()
        self._started = self.was_interrupted = False
        self.paths: list[Path] = [found.path for found in self.inputs if found.path]
        self.is_stream = any(found.size is None for found in self.inputs)
        self.total_bytes = None if self.is_stream else sum(found.size or 0 for found in self.inputs)
        self.bytes_read = self._bytes_used = self._problems_met = 0
        self.skipped = self.merged = self.without_abstract = 0

    def __iter__(self) -> Iterator[Document]:
        return chain.from_iterable(batch.documents for batch in self._opened(self._merged()))

    def batches(self) -> Iterator[Batch]:
        """Never an empty batch. From a pipe, each holds the whole records that have arrived."""
        return self._opened(self.parcels())

    def parcels(self) -> Iterator["Batch | Parcel"]:
        """As `batches`, but most of a large file of JSON Lines comes in parcels, which other processes can open."""
        held: list[Batch] = []
        characters, start = 0, 0
        for part in self._merged():
            if isinstance(part, Batch):
                held.append(part)
                # Some formats are read whole before their first batch, so the bytes read do not tell its size.
                if self._bytes_used - start < _FULL_BYTES and not self.is_stream:
                    characters += sum(map(len, part.texts))
                    if characters < _FULL_BYTES:
                        continue
            yield from _as_one(held)
            held, characters, start = [], 0, self._bytes_used
            if not isinstance(part, Batch):
                yield part
        yield from _as_one(held)

    def report(self, remark: Problem | Note) -> None:
        """Passes on what was met, unless an earlier reading did."""
        if isinstance(remark, Problem):
            self._problems_met += 1
            if self._problems_met > self.skipped:
                self.skipped += 1
                self._on_problem(remark)
            return
        said = f"{remark.source}: {remark.message}"
        told, key = (self._left_out, said) if remark.is_due else (self._noted, remark.message)
        if key not in told and (remark.is_due or len(told) < _MOST_NOTES):
            told.add(key)
            self._on_note(said)

    def _opened(self, parts: Iterator["Batch | Parcel"]) -> Iterator[Batch]:
        for part in parts:
            batch, remarks = (part, []) if isinstance(part, Batch) else part.open()
            for remark in remarks:
                self.report(remark)
            if batch:
                yield batch

    def _merged(self) -> Iterator["Batch | Parcel"]:
        """Unless there is a pipe, a bibliography's records come last."""
        if self.is_stream and self._started:
            raise InputError("a pipe can be read only once; save it to a file first")
        self._started, self.bytes_read, self._bytes_used, self._problems_met = True, 0, 0, 0
        repeats = None
        with ExitStack() as stack:
            for part in filter(None, chain.from_iterable(map(self._read, self.inputs))):
                if not (isinstance(part, RecordBatch) and part.cited):
                    yield part
                    continue
                from semsieve.documents.bibliography.repeats import Repeats

                repeats = repeats or stack.enter_context(closing(Repeats()))
                if not self.is_stream:
                    repeats.hold(part, in_memory=self._bytes_used <= _HELD_BYTES)
                elif batch := repeats.pass_on(part):
                    yield batch
            yield from filter(None, repeats.release() if repeats else ())
        if repeats and (repeats.merged, repeats.without_abstract) != (self.merged, self.without_abstract):
            self.merged, self.without_abstract = repeats.merged, repeats.without_abstract
            self._on_note(repeats.describe())

    def _read(self, found: Input) -> Iterator["Batch | Parcel"]:
        is_alone, any_read = len(self.inputs) == 1 and not found.found, False
        options = (self._columns, self._encoding, self._format, self._whole_pages, self._as_records)
        reading = Reading(found.name, *options, found.size, is_alone or self._as_shards, self.report)
        allowance, before = Allowance(), self.bytes_read

        def stored() -> Generator[bytes, None, None]:
            try:
                for chunk in found.chunks():
                    allowance.stored += len(chunk)
                    self.bytes_read += len(chunk)
                    yield chunk
            except Unreadable:
                self.was_interrupted = True
                raise

        @contextmanager
        def reopened() -> Iterator[IO[bytes]]:
            allowance.stored = found.size or 0
            with found.open() as file:
                yield file

        # A format's library would take a dropped connection for a damaged file, so it gets a copy of a remote one.
        reopen = reopened if found.path and found.size is not None else None
        try:
            with closing(stored()) as chunks:
                content = Content(chunks, reading, allowance, reopen)
                for batch in read_content(content, reading):
                    any_read, self._bytes_used, allowance.read = True, self._bytes_used + allowance.read, 0
                    yield batch
        except Unreadable as error:
            if is_alone and not any_read:
                raise InputError(f"{found.name}: {error}") from None
            reading.skip(error.line, str(error))
        else:
            if not (any_read or reading.is_stream):
                reading.leave_out("there are no records in it")
        self.bytes_read = max(self.bytes_read, before + (found.size or 0))


def _as_one(batches: list[Batch]) -> list[Batch]:
    return [JoinedBatch(batches)] if len(batches) > 1 else batches


def read_documents(
    *sources: Source,
    columns: str | Sequence[str] | None = None,
    encoding: str | None = None,
    format: str | None = None,
    whole_pages: bool = False,
    on_problem: Callable[[Problem], object] = warn,
) -> Iterator[Document]:
    """Read files, folders, globs and `-` lazily. A broken record is passed to `on_problem` and skipped.

    `columns` names the text columns, and `format` is one of those in docs/formats.md, such as text (a document for
    each file) or lines (one for each line). These and the `encoding` are found out where they are not given.
    """
    return iter(
        Reader(
            *sources, columns=columns, encoding=encoding, format=format, whole_pages=whole_pages, on_problem=on_problem
        )
    )
