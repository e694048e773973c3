"""Read a Word document: its paragraphs, tables, text boxes and notes, with tracked changes accepted."""

import re
from collections.abc import Iterator
from zipfile import ZipFile

from semsieve.documents.batch import Batch, DocumentBatch
from semsieve.documents.context import Reading
from semsieve.documents.document import Document
from semsieve.documents.problems import Unreadable, damaged
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.limits import RECORD_LIMIT, TOO_LARGE, WHOLE_FILE_LIMIT

_MAIN_PART = re.compile(r"word/document\d*\.xml")
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
_MARKS = {"p": "\n", "br": "\n", "cr": "\n", "tab": "\t", "noBreakHyphen": "-"}
# The second copy of a text box, the old place of moved text, and the definitions of tab stops.
_UNSEEN = ("{*}Fallback", "{*}moveFrom", "{*}tabs")


def read_word(content: Content, reading: Reading) -> Iterator[Batch]:
    """Only for a file that does not begin as a zip file does."""
    with content.file() as file, damaged("a DOCX file"):
        yield from word_batches(ZipFile(file), reading)


def main_part(archive: ZipFile) -> str | None:
    return next(filter(_MAIN_PART.fullmatch, archive.namelist()), None)


def word_batches(archive: ZipFile, reading: Reading) -> Iterator[Batch]:
    from lxml import etree

    pieces: list[str] = []
    with damaged("a DOCX file"):
        for part in [main_part(archive) or "", *(name for name in _NOTES if name in archive.namelist())]:
            if archive.getinfo(part).file_size > WHOLE_FILE_LIMIT:
                raise Unreadable(TOO_LARGE)
            with archive.open(part) as file:
                root = etree.parse(file, etree.XMLParser(resolve_entities=False, huge_tree=True)).getroot()
            etree.strip_elements(root, *_UNSEEN)
            marks = {f"{root.tag.rpartition('}')[0]}}}{name}": mark for name, mark in _MARKS.items()}
            pieces += [node.text or marks.get(node.tag, "") for node in root.iter("{*}t", *marks)]
    text = "\n".join(filter(None, map(str.strip, "".join(pieces).split("\n"))))
    if not text:
        raise Unreadable("has no text; if it holds pictures of pages, run text recognition (OCR) on them")
    if len(text) > RECORD_LIMIT:
        raise Unreadable(TOO_LARGE)
    yield DocumentBatch([Document(reading.name, text=text)])
