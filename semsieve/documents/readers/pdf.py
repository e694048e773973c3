"""Read the text of a PDF."""

import re
from collections.abc import Iterator
from contextlib import closing
from threading import Lock
from typing import IO

from semsieve.documents.batch import Batch, DocumentBatch
from semsieve.documents.context import Reading
from semsieve.documents.document import Document
from semsieve.documents.problems import Unreadable, damaged
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.limits import RECORD_LIMIT, TOO_LARGE

# PDFium must not be entered by two threads at once.
_PDFIUM = Lock()
# PDFium gives the first two for a hyphen that splits a word, and browsers print the third.
_LINE_END_HYPHENS = ("\ufffe", "\x02", "\u2010\n")
# Chinese is wrapped in the middle of words. A shorter line is a heading or a cell.
_WRAPPED_HAN = re.compile(r"\n(?<=[^\n]{15}[\u3400-\u9fff，、]\n)(?=[\u3400-\u9fff])")


def read_pdf(content: Content, reading: Reading) -> Iterator[Batch]:
    with content.file() as file:
        yield DocumentBatch([Document(reading.name, text=pdf_text(file, reading))])


def pdf_text(file: IO[bytes], reading: Reading) -> str:
    import pypdfium2

    pages, size = [], 0
    with _PDFIUM, damaged("a PDF", "get a fresh copy, without a password"), closing(pypdfium2.PdfDocument(file)) as pdf:
        for page in pdf:
            pages.append(page.get_textpage().get_text_range().strip())
            page.close()
            if (size := size + len(pages[-1])) > RECORD_LIMIT:
                raise Unreadable(TOO_LARGE)
    if not size:
        raise Unreadable("has no text, so it is probably a scan; run text recognition (OCR) on it first")
    if blank := pages.count(""):
        reading.leave_out(f"{blank} of its {len(pages)} pages have no text; if they are scans, run OCR on it")
    text = "\n".join(filter(None, pages)).replace("\r\n", "\n")
    for hyphen in _LINE_END_HYPHENS:
        text = text.replace(hyphen, "")
    return text if text.isascii() else _WRAPPED_HAN.sub("", text)
