"""The formats that can be read, and how a file's format is recognised."""

import re
from collections.abc import Iterator
from importlib import import_module
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING

from semsieve.documents.batch import Batch
from semsieve.documents.bibliography.dialects import DIALECTS, dialect_of
from semsieve.documents.columns import roles_of
from semsieve.documents.context import Reading
from semsieve.documents.problems import Unreadable
from semsieve.documents.readers.plain_text import as_lines, is_article, is_prose
from semsieve.documents.readers.table_header import find_header
from semsieve.documents.streams.compression import split_suffixes
from semsieve.documents.streams.content import Content

if TYPE_CHECKING:
    from semsieve.documents.readers.json_lines import Parcel

# Each format's module, and its function there.
READERS = {
    "jsonl": ("readers.json_lines", "read_json_lines"),
    "json": ("readers.json_document", "read_json"),
    "csv": ("readers.delimited", "read_csv"),
    "tsv": ("readers.delimited", "read_tsv"),
    "xlsx": ("readers.workbooks", "read_workbook"),
    "xls": ("readers.workbooks", "read_xls"),
    "parquet": ("readers.parquet", "read_parquet"),
    "html": ("readers.plain_text", "read_html"),
    "markdown": ("readers.markdown", "read_markdown"),
    "docx": ("readers.word", "read_word"),
    "pdf": ("readers.pdf", "read_pdf"),
    "feed": ("readers.feeds", "read_feed"),
    "warc": ("readers.warc", "read_warc"),
    "zip": ("readers.archives", "read_zip"),
    "bibtex": ("bibliography.bibtex", "read_bibtex"),
    **dict.fromkeys(DIALECTS, ("bibliography.tagged", "read_tagged")),
    "text": ("readers.plain_text", "read_text"),
    "lines": ("readers.plain_text", "read_lines"),
}

# A zip file's members tell a workbook or a Word document from an archive.
_SIGNATURES = {
    "zip": rb"PK(\x03\x04|\x05\x06)",
    "xls": rb"\xd0\xcf\x11\xe0",
    "pdf": rb"\s*%PDF-",
    "parquet": rb"PAR1[\x00-\x1f]",
    "warc": rb"WARC/[01]\.\d+\r?\n",
}
_BY_SUFFIX = {
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    **dict.fromkeys([".html", ".htm", ".xhtml", ".shtml"], "html"),
    **dict.fromkeys([".tsv", ".tab"], "tsv"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    **{f".{name}": name for name in ("csv", "pdf", "docx", "parquet", "warc", "zip")},
}
# These count only where the content does not say otherwise: databases put many things in a file called .ris or .xls.
_LIKELY_BY_SUFFIX = {
    **dict.fromkeys([".rss", ".atom"], "feed"),
    ".json": "json",
    ".ris": "ris",
    ".xls": "tsv",
    ".xlsx": "xlsx",
    ".bib": "bibtex",
    ".nbib": "pubmed",
    ".enw": "endnote",
    ".ciw": "wos",
}
# These may look like text, but their markup would be scored along with it.
_FOREIGN = {".rtf", ".xml", ".opml", ".doc", ".mht", ".mhtml"}
_LONGEST_HEADER, _TITLE_LINES = 20_000, 6
_SHORT_CELL = re.compile(rb"[^\t,;]{0,30}[\t,;]")
_JSON_OBJECT = re.compile(rb'\s*\{\s*["}]')
_JSON_LINE = re.compile(rb'^\{ ?".*\}\s*$', re.MULTILINE)
_JSON_DOCUMENT = re.compile(rb'\s*(\[\s*(\{\s*"|\{?\s*$|"[^"]*"\s*[,\]])|\{\s*$)')
_PROLOGUE = rb"(?s:\s|<\?.*?\?>|<!--.*?-->)*+"
_HTML = re.compile(_PROLOGUE + rb"<(!doctype html|html|head|body)\b", re.IGNORECASE)
_FEED = re.compile(_PROLOGUE + rb"(<!DOCTYPE[^>]*>\s*)?<(rss|(\w+:)?feed|rdf:RDF)\b")
_BIBTEX = re.compile(
    rb"(\s|%.*|(Scopus|EXPORT DATE)\b.*)*+@((?i:string|comment|preamble)\s*\{|\w+\s*\{[^,\n]*,\s*[\w-]+\s*=)"
)


def read_content(content: Content, reading: Reading) -> Iterator["Batch | Parcel"]:
    """A signature outranks the format that the user named, which can only be meant for the files that are text."""
    signed = next((name for name, signature in _SIGNATURES.items() if re.match(signature, content.start)), None)
    module, function = READERS[signed or reading.format or _recognise(content, reading)]
    read = getattr(import_module(f"semsieve.documents.{module}"), function)
    batches: Iterator[Batch | Parcel] = read(content, reading)
    return as_lines(batches) if signed and reading.format == "lines" else batches


def _recognise(content: Content, reading: Reading) -> str:
    suffix, _ = split_suffixes(reading.name)
    if content.start[257:262] == b"ustar":
        raise Unreadable("a tar archive cannot be read; unpack it, or use zip")
    known = _BY_SUFFIX.get(suffix)
    if known and known != "jsonl":
        return known
    head = content.head()
    if known:
        return "json" if _JSON_DOCUMENT.match(head) and not _is_json_lines(head) else known
    if suffix == ".xls" and head.lstrip().startswith(b"<"):
        return "xls"
    if found := _by_markup(head, reading) or _by_header(head, reading) or _LIKELY_BY_SUFFIX.get(suffix):
        return found
    if suffix in _FOREIGN:
        raise Unreadable(f"this kind of {suffix} file cannot be read; save it as DOCX, text, CSV or RIS")
    return _text_or_lines(head.splitlines(keepends=True), reading)


def _by_markup(head: bytes, reading: Reading) -> str | None:
    if _JSON_OBJECT.match(head):
        # An object on its own may wrap a list of records, as a web service's answer does.
        has_lines = b"\n" in head.strip() or (reading.is_stream and b"\n" in head.lstrip())
        return "jsonl" if has_lines and _is_json_lines(head) else "json"
    for name, pattern in (("json", _JSON_DOCUMENT), ("html", _HTML), ("feed", _FEED), ("bibtex", _BIBTEX)):
        if pattern.match(head):
            return name
    return dialect_of(head)


def _is_json_lines(head: bytes) -> bool:
    """Its first line may be broken, but does not go on in the next."""
    first = head.lstrip().partition(b"\n")[0].rstrip()
    return not first.endswith((b"[", b"{", b",")) and bool(_JSON_LINE.search(head.lstrip()))


def _by_header(head: bytes, reading: Reading) -> str | None:
    lines = list(islice(filter(bytes.strip, BytesIO(head)), _TITLE_LINES))
    for at, line in enumerate(lines if reading.is_stream else lines[:-1]):
        # A paragraph can have "title" or "summary" between two of its commas.
        if len(line) > _LONGEST_HEADER or is_prose(line) or (at and not _SHORT_CELL.match(line)):
            continue
        header = find_header([line], reading.headers)
        if header and header.known and (len(roles_of(header.cells)) > 1 if at else header.cells[1:] or reading.headers):
            return "tsv" if header.delimiter == "\t" else "csv"
    return None


def _text_or_lines(lines: list[bytes], reading: Reading) -> str:
    if reading.is_alone and not any(map(bytes.strip, lines)):
        return "lines"
    if reading.is_stream or (reading.is_alone and not is_article(lines)):
        reading.note("one text per line (--format text reads it as one text)")
        return "lines"
    reading.note("one text per file (--format lines reads one per line)")
    return "text"
