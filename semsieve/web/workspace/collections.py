"""Collections of texts. They are read once and kept as records, so a row means the same text after any upgrade.

Each has a folder with two files of one JSON line a row. As rows in SQLite, they took far longer to store.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import IO, Any

from semsieve.documents.document import Document
from semsieve.documents.readers.objects import JsonRecord
from semsieve.documents.writers.rows import as_json
from semsieve.errors import InputError
from semsieve.storage.atomic import atomic_write
from semsieve.web.jobs import Job
from semsieve.web.refusals import NotFound
from semsieve.web.responses import parse_json
from semsieve.web.workspace.database import Database, Folders

_TEXTS, _FIELDS = "texts.jsonl", "fields.jsonl"
_MOST_COLUMNS = 200
_BUFFER_BYTES = 1 << 15


@dataclass(frozen=True)
class Collection:
    """`notes` say what the reader chose, and `problems` name the first of the `skipped` records."""

    id: int
    name: str
    size: int
    columns: list[str]
    notes: list[str]
    problems: list[str]
    skipped: int


@dataclass
class Report:
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    skipped: int = 0


class Collections(Folders):
    def __init__(self, database: Database, folder: Path) -> None:
        super().__init__(database, "collections", folder)

    def add(self, name: str, batches: Iterable[Sequence[Document]], report: Report) -> Collection:
        """All or nothing. `report` is read once the batches have ended."""
        size, columns = 0, dict[str, Any]()
        with self.adding() as id:
            with atomic_write(self.file(id, _TEXTS)) as texts, atomic_write(self.file(id, _FIELDS)) as fields:
                for documents in batches:
                    texts.write(b"\n".join([*map(_text_line, documents), b""]))
                    fields.write(b"\n".join([*map(_fields_line, documents), b""]))
                    size += len(documents)
                    for document in documents:
                        columns.update(document.fields)
            if not size:
                raise InputError(report.problems[0] if report.problems else f"{name}: there are no texts in it")
            collection = Collection(id, name, size, list(columns)[:_MOST_COLUMNS], **asdict(report))
            self._database.rows(
                "UPDATE collections SET is_whole = 1, description = ? WHERE id = ?", as_json(collection), id
            )
        return collection

    def all(self) -> list[Collection]:
        rows = self._database.rows("SELECT description FROM collections WHERE is_whole ORDER BY id DESC")
        return [Collection(**json.loads(description)) for (description,) in rows]

    def get(self, id: int) -> Collection:
        for (description,) in self._database.rows("SELECT description FROM collections WHERE is_whole AND id = ?", id):
            return Collection(**json.loads(description))
        raise NotFound(f"there is no collection {id}; it may have been deleted")

    def text_bytes(self, id: int) -> int:
        return self.file(self.get(id).id, _TEXTS).stat().st_size

    def texts(self, id: int, job: Job) -> Iterator[list[Any]]:
        """Each row's id, title and content."""
        size = self.get(id).size
        with self._open(id, _TEXTS) as texts:
            yield from (parse_json(line)[:3] for line in job.through(texts, size, "loading"))

    def documents(self, id: int, job: Job, stage: str) -> Iterator[Document]:
        size = self.get(id).size
        with self._open(id, _TEXTS) as texts, self._open(id, _FIELDS) as fields:
            yield from job.through(map(_document, texts, fields), size, stage)

    def records(self, id: int, rows: Sequence[int] | None = None) -> Iterator[Any]:
        """The user's own columns, as the command line passes them through."""
        self.get(id)
        with self._open(id, _TEXTS) as texts, self._open(id, _FIELDS) as fields:
            for text_line, fields_line in zip(_lines(texts, rows), _lines(fields, rows), strict=True):
                if not (record := _record(fields_line)):
                    document = _document(text_line, fields_line)
                    record = {"id": document.id, "title": document.title, "text": document.text}
                yield record

    def _open(self, id: int, name: str) -> IO[bytes]:
        return self.file(id, name).open("rb", _BUFFER_BYTES)


def _lines(file: IO[bytes], rows: Sequence[int] | None) -> Iterator[bytes]:
    if rows is None:
        yield from file
        return
    starts = [0, *accumulate(map(len, file))]
    for row in rows:
        file.seek(starts[row])
        yield file.readline()


def _text_line(own: Document) -> bytes:
    """The text is within the content, after the title."""
    return as_json((own.id, own.title, own.content, len(own.text), own.html, own.keywords))


def _fields_line(own: Document) -> bytes:
    """A record that remembers its line is written back as it was spelled."""
    return own.fields.line.rstrip() if isinstance(own.fields, JsonRecord) else as_json(own.fields)


def _document(text_line: bytes, fields_line: bytes) -> Document:
    id, title, content, length, html, keywords = parse_json(text_line)
    start = len(title) + bool(title)
    return Document(id, title, content[start : start + length], html, tuple(keywords), _record(fields_line))


def _record(line: bytes) -> dict[str, Any]:
    # Not by orjson, which rounds long integers.
    record = JsonRecord(json.loads(line))
    record.line = line.rstrip()
    return record
