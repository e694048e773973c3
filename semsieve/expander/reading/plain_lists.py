"""The structure of plain text: runs of short lines, bullets, and tables drawn with | or tabs, as a page's elements."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

import numpy as np

from semsieve.documents.document import Document
from semsieve.expander.reading.markup import BLOCK, CELL, COLUMNS, HEADER_CELL, HEADING, ROW, TABLE, Page
from semsieve.expander.reading.structure import SHORTEST_LIST

# In bytes. A longer line is an item only if it has a bullet or cells, and so is a longer text that stands by itself.
_LONGEST_LINE, _LONGEST_LONE_LINE = 60, 40
_BULLET = re.compile(rb"(?:[-*+]|\d+[.)]) |\xe2\x80\xa2")
_CELL = re.compile(rb"(?<=[|\t])[^|\t]*|^[^|\t]+")
_RULE = re.compile(rb"[-|: ]+\n")
_HEADING = re.compile(rb"#.*|.*(:|\xef\xbc\x9a)\s*")
_SPACED_WORDS = re.compile(r"\s*+(?:[\u3400-\u9fff]{2,8}+[ \u3000]++){2,}[\u3400-\u9fff]{2,8}\s*")
_NO_ELEMENTS = np.zeros((0, COLUMNS), np.int32)


def with_lines_joined(documents: Iterable[Document]) -> Iterator[Document]:
    """A file with a name on each line or row is read as a document for each. Here they become one list again."""
    for source, group in groupby(documents, _source_of_item):
        rest = iter(group)
        items = [] if source is None else list(rest)
        if len(items) < SHORTEST_LIST:
            yield from chain(items, rest)
            continue
        lines, expected = [], None
        for item in items:
            number = item.id.rpartition(":")[2]
            # The reader leaves out empty lines, which part one list from the next.
            lines += [item.text] if expected in (None, number) else ["", item.text]
            expected = str(int(number) + 1) if source and number.isdecimal() else None
        yield Document(items[0].id, text="\n".join(lines))


def with_spaces_as_marks(text: str) -> str:
    """Chinese has no spaces between words, so a line of words with spaces between them is an enumeration."""
    if text.isascii() or not (" " in text or "\u3000" in text):
        return text
    lines = text.split("\n")
    for at, line in enumerate(lines):
        label, colon, rest = line.rpartition("：")
        if _SPACED_WORDS.fullmatch(rest):
            lines[at] = f"{label}{colon}{'、'.join(rest.split())}"
    return "\n".join(lines)


def outline(text: bytes) -> Page:
    runs = list(_runs(text)) if text.count(b"\n") > 1 else []
    if not runs:
        return Page(text, _NO_ELEMENTS)
    rows: list[tuple[int, ...]] = []
    marked = bytearray(text)

    def add(kind: int, parent: int, start: int, end: int, column: int = 0) -> int:
        path = CELL if kind >= CELL else kind
        rows.append((kind, parent, start, end, len(rows), path, 0, column, 0))
        return len(rows) - 1

    for run in runs:
        # Each run is a root of its own, so that separate lists are not taken for one.
        root = add(TABLE, len(rows), run[0][0], run[-1][1])
        for first, last in run:
            line = text[first:last]
            cells = [cell.span() for cell in _CELL.finditer(line)]
            if len(cells) < 2:
                add(HEADING if _HEADING.fullmatch(line) else BLOCK, root, first, last)
                continue
            row = add(ROW, root, first, last)
            kind = HEADER_CELL if _RULE.match(text, last + 1) else CELL
            for column, (start, end) in enumerate(cells):
                add(kind, row, first + start, first + end, column)
            marked[first:last] = line.replace(b"|", b"\n").replace(b"\t", b"\n")
    return Page(bytes(marked), np.array(rows, np.int32))


def _source_of_item(document: Document) -> str | None:
    """The file of a document that is no more than an item of a list, or else None."""
    text = document.text
    if document.html or document.title or document.keywords or "\n" in text or text.endswith(tuple("。！？!?")):
        return None
    line = text.encode(errors="replace")
    is_name = len(line) <= _LONGEST_LONE_LINE and not (text.endswith(".") and text.count(" ") > 1)
    return document.id.rpartition(":")[0] if is_name or _BULLET.match(line) or line.startswith(b"|") else None


def _runs(text: bytes) -> Iterator[list[tuple[int, int]]]:
    """Where the lines of each run start and end. A heading opens a run, and an empty line may stand between bullets."""
    run: list[tuple[int, int]] = []
    start, has_gap = 0, False
    for line in text.split(b"\n"):
        if line.strip():
            has_bullet = _BULLET.match(line) is not None
            is_listed = len(line) <= _LONGEST_LINE or has_bullet or b"|" in line or b"\t" in line
            if run and (
                not is_listed
                or _HEADING.fullmatch(line)
                or (
                    has_gap
                    and not _HEADING.fullmatch(text, *run[-1])
                    and not (has_bullet and _BULLET.match(text, run[-1][0]))
                )
            ):
                if len(run) >= SHORTEST_LIST:
                    yield run
                run = []
            if is_listed:
                run.append((start, start + len(line)))
        start, has_gap = start + len(line) + 1, not line.strip()
    if len(run) >= SHORTEST_LIST:
        yield run
