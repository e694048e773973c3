"""The formats that can be read, and how a file's format is recognised."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

from semsieve.documents.batch import Batch, Reading
from semsieve.documents.compression import split_suffixes
from semsieve.documents.decoding import Block
from semsieve.documents.json_lines import NOT_JSON_LINES, read_json_lines
from semsieve.documents.plain_text import is_article, is_prose, read_html, read_lines, read_text
from semsieve.documents.problems import Unreadable
from semsieve.documents.table_header import find_header
from semsieve.documents.tables import read_table

READERS: dict[str, Callable[[Iterator[Block], Reading], Iterator[Batch]]] = {
    "jsonl": read_json_lines,
    "csv": partial(read_table, usual_delimiter=","),
    "tsv": partial(read_table, usual_delimiter="\t"),
    "html": read_html,
    "text": read_text,
    "lines": read_lines,
}
PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
_BY_SUFFIX = {
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys(PAGE_SUFFIXES, "html"),
    **dict.fromkeys([".tsv", ".tab"], "tsv"),
    ".csv": "csv",
}
# These may look like text, but their markup would be scored along with it.
_FOREIGN = {".pdf", ".rtf", ".xml", ".rss", ".atom", ".ris", ".bib", ".nbib", ".warc", ".tar"}
_CONVERT = "save it as text, HTML, CSV or JSON Lines"
_LONGEST_HEADER = 20_000
_JSON_OBJECT = re.compile(rb'\s*\{\s*["}]')
_JSON_DOCUMENT = re.compile(rb'\s*(\[\s*(\{\s*"|\{?\s*$|"[^"]*"\s*[,\]])|\{\s*$)')
_HTML = re.compile(rb"\s*<(!doctype html|html|head|body)\b", re.IGNORECASE)


def read_batches(blocks: Iterator[Block], reading: Reading, format: str | None, alone: bool) -> Iterator[Batch]:
    """`alone` says that this is the only file, named by the user, so it may be a list of texts."""
    suffix, _ = split_suffixes(reading.name)
    if format is None and suffix in _FOREIGN:
        raise Unreadable(f"{suffix} files cannot be read; {_CONVERT}")
    format = format or _BY_SUFFIX.get(suffix)
    if format is None:
        first = next((block for block in blocks if any(map(bytes.strip, block.lines))), Block(1, []))
        opening = [first]
        if not reading.is_stream:
            opening += [block for block in [next(blocks, None)] if block]
        lines = [line for block in opening for line in block.lines]
        format = _by_first_line(lines, reading) or _text_or_lines(lines, reading, alone)
        blocks = chain(opening, blocks)
    return READERS[format](blocks, reading)


def _by_first_line(lines: list[bytes], reading: Reading) -> str | None:
    line = next(filter(bytes.strip, lines), b"")
    if _JSON_OBJECT.match(line):
        return "jsonl"
    if _JSON_DOCUMENT.match(line):
        raise Unreadable(NOT_JSON_LINES)
    if _HTML.match(line):
        return "html"
    # A paragraph can have "title" or "summary" between two of its commas.
    is_all = not reading.is_stream and sum(map(bool, map(bytes.strip, lines))) == 1
    header = None if is_all or len(line) > _LONGEST_HEADER else find_header([line], reading.columns)
    if header and header.known and (len(header.cells) > 1 or reading.columns) and not is_prose(line):
        return "tsv" if header.delimiter == "\t" else "csv"
    return None


def _text_or_lines(lines: list[bytes], reading: Reading, alone: bool) -> str:
    if alone and not lines:
        return "lines"
    if reading.is_stream or (alone and not is_article(lines)):
        reading.note("one text per line (--format text reads it as one text)")
        return "lines"
    reading.note("one text per file (--format lines reads one per line)")
    return "text"
