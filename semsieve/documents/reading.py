"""The one reader behind every command."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from typing import IO, Any

from semsieve.documents.batch import Batch, JoinedBatch, Reading
from semsieve.documents.bibliography.repeats import Repeats
from semsieve.documents.document import Document
from semsieve.documents.formats import READERS, read_content
from semsieve.documents.inputs import Input, Source, find_inputs
from semsieve.documents.problems import Problem, Unreadable, warn
from semsieve.documents.streams.compression import CHUNK_BYTES
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.decoding import check_encoding
from semsieve.documents.streams.limits import Allowance
from semsieve.errors import InputError

# Each distinct choice is told once. Past this many, more would bury the results.
_MOST_NOTES = 12
# Smaller batches from files are joined, since each costs its user a fixed amount.
_FULL_BYTES = CHUNK_BYTES // 2


class Reader:
    """Files, folders, globs and `-`, read in batches of about a megabyte. It can be read again unless it has a pipe.

    `on_problem` hears of each skipped record, and `on_note` of each choice made (columns, encoding, what a text
    is), once however often the input is read. `bytes_read` runs up to `total_bytes`, which is None for a pipe.
    With `whole_pages`, no page is searched for its main text: it is in its document's `html` and in `texts` as markup.
    `as_records` is for a caller that picks its own fields from each record: none is merged or skipped for lack of text,
    and `columns` only help to find a table's header.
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
        self.bytes_read = self._held_bytes = 0
        self.skipped = self.merged = self.without_abstract = 0

    def __iter__(self) -> Iterator[Document]:
        for batch in self.batches():
            yield from map(batch.document, range(len(batch)))

    def batches(self) -> Iterator[Batch]:
        """Never an empty batch. From a pipe, each holds the whole records that have arrived."""
        if self.is_stream and self._started:
            raise InputError("a pipe can be read only once; save it to a file first")
        self._started, self.bytes_read = True, 0
        problems_met = count(1)

        def report(problem: Problem) -> None:
            if next(problems_met) > self.skipped:
                self.skipped += 1
                self._on_problem(problem)

        repeats = Repeats()
        batches = (batch for found in self.inputs for batch in self._read(found, report))
        held: list[Batch] = []
        characters = self._held_bytes = 0
        for batch in filter(None, repeats.merge(batches)):
            held.append(batch)
            # Some formats are read whole before their first batch, so the bytes read do not tell its size.
            if self._held_bytes < _FULL_BYTES:
                characters += sum(map(len, batch.texts))
            if self.is_stream or max(characters, self._held_bytes) >= _FULL_BYTES:
                yield held[0] if len(held) == 1 else JoinedBatch(held)
                held, characters, self._held_bytes = [], 0, 0
        if held:
            yield held[0] if len(held) == 1 else JoinedBatch(held)
        if (repeats.merged, repeats.without_abstract) != (self.merged, self.without_abstract):
            self.merged, self.without_abstract = repeats.merged, repeats.without_abstract
            self._on_note(repeats.describe())

    def _read(self, found: Input, report: Callable[[Problem], None]) -> Iterator[Batch]:
        is_alone, any_read = len(self.inputs) == 1 and not found.found, False
        options = (self._columns, self._encoding, self._format, self._whole_pages, self._as_records)
        reading = Reading(found.name, *options, found.size is None, is_alone or self._as_shards, report, self._tell)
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
                    any_read, self._held_bytes, allowance.read = True, self._held_bytes + allowance.read, 0
                    yield batch
        except Unreadable as error:
            if is_alone and not any_read:
                raise InputError(f"{found.name}: {error}") from None
            reading.skip(error.line, str(error))
        self.bytes_read = max(self.bytes_read, before + (found.size or 0))

    def _tell(self, source: str, message: str, is_due: bool) -> None:
        told, key = (self._left_out, f"{source}: {message}") if is_due else (self._noted, message)
        if key not in told and (is_due or len(told) < _MOST_NOTES):
            told.add(key)
            self._on_note(f"{source}: {message}")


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
