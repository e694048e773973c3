"""Read the pages, texts and PDFs that a crawler saved in a WARC file."""

from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any

from semsieve.documents.batch import Batch, DocumentBatch
from semsieve.documents.context import Reading
from semsieve.documents.document import Document
from semsieve.documents.problems import Unreadable, damaged
from semsieve.documents.readers.pdf import pdf_text
from semsieve.documents.readers.plain_text import page_document
from semsieve.documents.readers.warc_records import records_in
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.decoding import decode, decode_page
from semsieve.documents.streams.limits import RECORD_LIMIT, TOO_LARGE

_PAGES = ("text/html", "application/xhtml+xml")
_TEXT, _PDF = "text/plain", "application/pdf"
_KINDS = ("response", "resource", "conversion")


def read_warc(content: Content, reading: Reading) -> Iterator[Batch]:
    from fastwarc.warc import WarcRecord

    others = 0
    for number, data in enumerate(records_in(content.chunks), 1):
        try:
            if data is None:
                raise Unreadable("this record is damaged or cut off; get a whole copy of the file")
            with damaged("a WARC record"):
                record = WarcRecord.from_bytes(data)
            if record.headers.get("WARC-Type") in _KINDS:
                if document := _document(record, len(data), reading):
                    yield DocumentBatch([document], reading.whole_pages)
                others += not document
        except Unreadable as error:
            reading.skip(number, str(error))
    if others:
        reading.leave_out(f"{others:,} of its responses are not pages but images, scripts, redirects or errors")


def _document(record: Any, size: int, reading: Reading) -> Document | None:
    url = record.headers.get("WARC-Target-URI", "").strip("<>")
    kind, charset = record.headers.get("Content-Type", "").partition(";")[0], None
    with damaged(f"a copy of {url}", "fetch it again"):
        if record.is_http:
            record.parse_http(auto_decode="all", quirks_mode=True)
            kind, charset = record.http_content_type or _PAGES[0], record.http_charset
            if not 200 <= (record.http_headers.status_code or 200) < 300:
                return None
        # wget saves its own log under an address that begins with "metadata:".
        if (kind := kind.strip().lower()) not in (*_PAGES, _TEXT, _PDF) or url.startswith("metadata:"):
            return None
        data = record.reader.read(RECORD_LIMIT + 1)
    if max(size, len(data)) > RECORD_LIMIT:
        raise Unreadable(f"{url} is {TOO_LARGE}")
    if not data:
        raise Unreadable(f"{url} is empty or damaged; fetch it again")
    if kind == _PDF:
        document = Document(url, text=pdf_text(BytesIO(data), reading))
    else:
        text = decode(data, reading.encoding) if reading.encoding else decode_page(data, charset)[0]
        document = Document(url, text=text.strip()) if kind == _TEXT else page_document(url, text, reading)
    date = record.headers.get("WARC-Date", "")
    return replace(
        document, fields={"id": url, "url": url, "date": date, "title": document.title, "text": document.text}
    )
