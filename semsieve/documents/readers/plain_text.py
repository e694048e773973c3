"""Read files without columns: a document for each line, or one for the whole file or page."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import repeat

from semsieve.documents.batch import Batch, DocumentBatch, Item, Record, Rows, picked
from semsieve.documents.columns import Columns
from semsieve.documents.context import Reading
from semsieve.documents.document import Document, documents_of
from semsieve.documents.pages import read_page
from semsieve.documents.problems import Unreadable
from semsieve.documents.records import RecordBatch
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.decoding import UNDECODABLE
from semsieve.documents.streams.limits import RECORD_LIMIT, TOO_LARGE

# A longer file is more likely a collection than one article.
_LONGEST_ARTICLE = 200_000
_WRAPPED_WIDTHS = range(55, 121)
_SENTENCE_END = re.compile(r"""[.!?。！？…]["'”’」)）]*$""")


def read_lines(content: Content, reading: Reading) -> Iterator[Batch]:
    for first, lines in content.blocks():
        try:
            texts = list(map(str.strip, map(bytes.decode, lines)))
        except UnicodeDecodeError:
            texts = list(map(str.strip, _decodable(first, lines, reading)))
        yield line_batch(reading.name, first, texts)


def read_text(content: Content, reading: Reading) -> Iterator[Batch]:
    yield DocumentBatch([Document(reading.name, text=whole_text(content, reading).strip())])


def read_html(content: Content, reading: Reading) -> Iterator[Batch]:
    yield DocumentBatch([page_document(reading.name, whole_text(content, reading), reading)], reading.whole_pages)


def page_document(id: str, html: str, reading: Reading) -> Document:
    title, text = ("", "") if reading.whole_pages else read_page(html)
    return Document(id, title, text, html)


def as_lines(batches: Iterator[Item]) -> Iterator[Item | Batch]:
    """A text for each line of each document that is a file in itself."""
    for batch in batches:
        if not isinstance(batch, DocumentBatch):
            yield batch
            continue
        for id, text in zip(batch.ids, batch.texts, strict=True):
            yield line_batch(id, 1, list(map(str.strip, text.split("\n"))))


def line_batch(source: str, first: int, texts: list[str]) -> Batch:
    numbers: Sequence[int] = range(first, first + len(texts))
    if not all(texts):
        numbers = [number for number, text in enumerate(texts, first) if text]
        texts = list(filter(None, texts))
    return _LineBatch(source, texts, numbers)


def is_article(lines: list[bytes]) -> bool:
    """Whether these lines are paragraphs or wrapped sentences, as opposed to a list of separate texts."""
    if sum(map(len, lines)) > _LONGEST_ARTICLE:
        return False
    texts = b"".join(lines).decode(errors="replace").strip().splitlines()
    filled = list(filter(None, map(str.strip, texts)))
    sentences = sum(bool(_SENTENCE_END.search(text)) for text in filled)
    indented = sum(text.startswith("\u3000") for text in texts)
    has_paragraphs = 10 * (len(texts) - len(filled) + indented) >= len(texts) and 5 * sentences >= len(filled)
    run_on = sum(len(text) in _WRAPPED_WIDTHS and not _SENTENCE_END.search(text) for text in filled)
    is_wrapped = bool(filled) and 2 * run_on >= len(filled) and bool(_SENTENCE_END.search(filled[-1]))
    return has_paragraphs or is_wrapped


def is_prose(line: bytes) -> bool:
    """Whether a line ends as a sentence does, and has no tabs."""
    return b"\t" not in line and bool(_SENTENCE_END.search(line.decode(errors="replace").rstrip()[-8:]))


def whole_text(content: Content, reading: Reading) -> str:
    parts: list[str] = []
    size = 0
    for first, lines in content.blocks():
        if (size := size + sum(map(len, lines))) > RECORD_LIMIT:
            raise Unreadable(f"{TOO_LARGE}, or read it by line (--format lines)")
        try:
            parts.append(b"".join(lines).decode())
        except UnicodeDecodeError:
            parts += _decodable(first, lines, reading)
    return "".join(parts)


def _decodable(first: int, lines: list[bytes], reading: Reading) -> Iterator[str]:
    for number, line in enumerate(lines, first):
        try:
            yield line.decode()
        except UnicodeDecodeError:
            reading.skip(number, UNDECODABLE)
            yield ""


class _LineBatch(RecordBatch):
    def __init__(self, source: str, texts: list[str], numbers: Sequence[int]) -> None:
        super().__init__(Reading(source), Columns(text=("text",)), numbers)
        self._lines = texts

    def cells(self, name: str) -> list[str]:
        return self._lines

    def records(self, rows: Rows = None) -> list[Record]:
        pairs = zip(picked(self.ids, rows), picked(self._lines, rows), strict=True)
        return [{"id": id, "title": "", "text": text} for id, text in pairs]

    @cached_property
    def documents(self) -> list[Document]:
        no_fields: list[Record] = [{} for _ in self._lines]
        return documents_of(self.ids, repeat(""), self._lines, repeat(""), repeat(()), no_fields)
