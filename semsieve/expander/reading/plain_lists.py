"""The structure of plain text: runs of short lines, bullets, and tables drawn with | or tabs, as a page's elements."""

import re

import numpy as np

from semsieve.expander.reading.markup import BLOCK, CELL, COLUMNS, HEADER_CELL, HEADING, ROW, TABLE, Page

_LISTED_LINE = rb"(?:[^\n]{1,60}|[^\n]*[|\t][^\n]*|(?:[-*+]|\d+[.)]) [^\n]*)\n"
_RUN = re.compile(rb"\n((?:%b){3,})" % _LISTED_LINE)
_LINE = re.compile(rb"[^\n]+")
_CELL = re.compile(rb"(?<=[|\t])[^|\t]*|^[^|\t]+")
_RULE = re.compile(rb"[-|: ]+\n")
_HEADING = re.compile(rb"#.*|.*(:|\xef\xbc\x9a)\s*")
_NO_ELEMENTS = np.zeros((0, COLUMNS), np.int32)


def outline(text: bytes) -> Page:
    runs = [run.span(1) for run in _RUN.finditer(b"\n%b\n" % text)] if text.count(b"\n") > 1 else []
    if not runs:
        return Page(text, _NO_ELEMENTS)
    rows: list[tuple[int, ...]] = []
    marked = bytearray(text)

    def add(kind: int, parent: int, start: int, end: int, column: int = 0) -> int:
        path = CELL if kind >= CELL else kind
        rows.append((kind, parent, start, end, len(rows), path, 0, column, 0))
        return len(rows) - 1

    for first, last in runs:
        # Each run is a root of its own, so that separate lists are not taken for one.
        root = add(TABLE, len(rows), first - 1, last - 2)
        for line in _LINE.finditer(text, first - 1, last - 1):
            cells = [cell.span() for cell in _CELL.finditer(line[0])]
            if len(cells) < 2:
                add(HEADING if _HEADING.fullmatch(line[0]) else BLOCK, root, *line.span())
                continue
            row = add(ROW, root, *line.span())
            kind = HEADER_CELL if _RULE.match(text, line.end() + 1) else CELL
            for column, (start, end) in enumerate(cells):
                add(kind, row, line.start() + start, line.start() + end, column)
            marked[line.start() : line.end()] = line[0].replace(b"|", b"\n").replace(b"\t", b"\n")
    return Page(bytes(marked), np.array(rows, np.int32))
