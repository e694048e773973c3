"""A web page as its visible text and a table of its elements.

lxml repairs the page and writes it out as well-formed XML, which a kernel then reads. Neither holds the GIL, so pages
are read on all cores, and no Python object is made for an element.
"""

from html import escape
from typing import Any, NamedTuple

import numpy as np

from semsieve.storage.arrays import Bytes, Ints
from semsieve.text.compiled import kernel, kernel_part

# What an element is to a list. Everything from BLOCK up starts a new line.
STYLE, FOOTNOTE, SPAN, LINK, BLOCK, BREAK, HEADING, MENU, TABLE, ROW, CELL, HEADER_CELL = range(12)
_TAGS = {
    STYLE: "sub small big wbr u s nobr mark",
    FOOTNOTE: "sup rt",
    SPAN: "span b strong i em font cite code abbr q time label img tt var kbd bdi ins del ruby",
    LINK: "a",
    BREAK: "br hr",
    HEADING: "h1 h2 h3 h4 h5 h6 caption dt legend summary",
    MENU: "nav footer button",
    TABLE: "table",
    ROW: "tr",
    CELL: "td",
    HEADER_CELL: "th",
}
_UNSEEN = ("script", "style", "template")

# The columns of `Page.elements`. START and END are bytes of the text. LINE is the nearest block at or above the
# element. PATH stands for the tags from the root down, LOOK for the element's own tag and class.
KIND, PARENT, START, END, LINE, PATH, LOOK, COLUMN, IS_MENU, COLUMNS = range(10)
# Marks the edge of an inline element. The segmenter takes it for white space, and evidence leaves it out.
TAG_EDGE = 0x1F

# A superscript up to this many bytes is a footnote mark, as long as "[citation needed]".
_LONGEST_FOOTNOTE_MARK = 24
_MOST_COLUMNS = 256
_OPEN, _CLOSE, _SLASH, _QUOTE, _AMPERSAND, _SEMICOLON, _BLANK, _NEWLINE, _ZERO, _A, _L, _G = b'<>/"&; \n0alg'


def _packed(word: str) -> int:
    """The last seven bytes as one number, which is how the kernel reads names."""
    return int.from_bytes(word.encode()[-7:])


_SEVEN_BYTES, _FOUR_BYTES = (1 << 56) - 1, (1 << 32) - 1
_CLASS, _COLSPAN, _ROWSPAN, _NONE = map(_packed, (" class=", "olspan=", "owspan=", "ay:none"))
_MENU_WORDS = tuple(map(_packed, ("menu", "Menu", '"nav', " nav", "-nav", "_nav", "foot", "crum")))
_KIND_OF_TAG = np.array(sorted((_packed(tag), kind) for kind, tags in _TAGS.items() for tag in tags.split())).T.copy()


class Page(NamedTuple):
    """`text` is UTF-8 with a line for each block. `elements` has a row for each, in document order; row 0 is a root."""

    text: bytes
    elements: Ints


def read_markup(html: str) -> Page:
    xml = np.frombuffer(bytearray(_well_formed(html)), np.uint8)
    text = np.empty(len(xml) + 1, np.uint8)
    elements = np.zeros((np.count_nonzero(xml == _OPEN) + 1, COLUMNS), np.int32)
    # For each table: the row and column that come next, and the row up to which each column is taken.
    cursors = np.zeros((len(elements), 3), np.int32)
    taken = np.zeros((xml.tobytes().count(b"<table") + 1, _MOST_COLUMNS), np.int32)
    size, count = _read(xml, _KIND_OF_TAG, text, elements, cursors, taken)
    return Page(text[:size].tobytes(), elements[:count].copy())


def _well_formed(html: str) -> bytes:
    from lxml import etree

    source = html.replace("\0", " ").encode(errors="replace")
    options = {"huge_tree": True, "encoding": "utf-8", "remove_comments": True, "remove_pis": True}
    parser = etree.HTMLParser(collect_ids=False, **options)
    root = etree.fromstring(source, parser) if source.strip() else None
    # A tree ends silently at a depth of 2,048, and what follows </html> is outside it. Parser events have it all.
    if root is None or root.getnext() is not None or parser.error_log.filter_from_fatals():
        parser = etree.HTMLParser(target=_XmlWriter(), **options)
        parser.feed(source or b" ")
        return bytes(parser.close())
    etree.strip_elements(root, *_UNSEEN, with_tail=False)
    return bytes(etree.tostring(root, encoding="utf-8"))


class _XmlWriter:
    """An lxml parser target."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._unseen = 0

    def start(self, tag: str, attributes: Any) -> None:
        self._unseen += tag in _UNSEEN
        self._parts += ["<", tag, *(f' {name}="{escape(value)}"' for name, value in attributes.items()), ">"]

    def end(self, tag: str) -> None:
        self._unseen -= tag in _UNSEEN
        self._parts.append(f"</{tag}>")

    def data(self, text: str) -> None:
        if not self._unseen:
            self._parts.append(escape(text, quote=False))

    def close(self) -> bytes:
        return "".join(self._parts).encode(errors="replace")


@kernel_part
def _read_attributes(xml: Bytes, at: int) -> tuple[int, int, int, int, bool, bool]:
    """The place of the closing >, a hash of the class, colspan, rowspan, and whether it is a menu, and hidden."""
    recent = attribute = look = columns = rows = 0
    is_menu = is_hidden = False
    while xml[at] != _CLOSE:
        byte: Any = np.int64(xml[at])
        if byte == _QUOTE:
            attribute = recent
        recent = (recent << 8 | byte) & _SEVEN_BYTES
        if attribute == _CLASS:
            look = (look * 31 + byte) & _FOUR_BYTES
            is_menu |= (recent & _FOUR_BYTES) in _MENU_WORDS
        elif attribute == _COLSPAN and 0 <= byte - _ZERO <= 9:
            columns = min(10 * columns + byte - _ZERO, _MOST_COLUMNS)
        elif attribute == _ROWSPAN and 0 <= byte - _ZERO <= 9:
            rows = min(10 * rows + byte - _ZERO, 1 << 16)
        is_hidden |= recent == _NONE
        at += 1
    return at, look, max(columns, 1), max(rows, 1), is_menu, is_hidden


@kernel_part
def _mark_edge(text: Bytes, size: int, kind: int) -> int:
    if kind <= FOOTNOTE or text[size - 1] == _NEWLINE or (kind < BLOCK and text[size - 1] == TAG_EDGE):
        return size
    text[size] = _NEWLINE if kind >= BLOCK else TAG_EDGE
    return size + 1


@kernel
def _read(xml: Bytes, kinds: Ints, text: Bytes, elements: Ints, cursors: Ints, taken: Ints) -> tuple[int, int]:
    text[0] = _NEWLINE
    size = count = 1
    at = current = tables = last_block = 0
    elements[0, KIND] = BLOCK
    while at < len(xml):
        byte = xml[at]
        at += 1
        if byte != _OPEN:
            if byte == _AMPERSAND:
                byte = _AMPERSAND if xml[at] == _A else _OPEN if xml[at] == _L else _CLOSE if xml[at] == _G else _BLANK
                while xml[at - 1] != _SEMICOLON:
                    at += 1
            if byte > _BLANK or (text[size - 1] != _BLANK and text[size - 1] != _NEWLINE):
                text[size] = max(byte, _BLANK)
                size += 1
            continue
        is_end = xml[at] == _SLASH
        tag: Any = 0
        while xml[at] != _CLOSE and xml[at] != _BLANK and (is_end or xml[at] != _SLASH):
            tag = (tag << 8 | np.int64(xml[at])) & _SEVEN_BYTES
            at += 1
        at, look, columns, rows, is_menu, is_hidden = _read_attributes(xml, at)
        at += 1
        if not is_end:
            kind = BLOCK
            for known in range(kinds.shape[1]):
                kind = kinds[1, known] if kinds[0, known] == tag else kind
            # A hidden span is a sort key. A hidden block is a tab or a fold, which a reader can open.
            kind = FOOTNOTE if is_hidden and kind == SPAN else kind
            parent, current = current, count
            count += 1
            last_block = current if kind >= BLOCK else last_block
            size = _mark_edge(text, size, kind)
            table = cursors[current, 0] = current if kind == TABLE else cursors[parent, 0]
            column = elements[parent, COLUMN]
            if kind == TABLE:
                tables += 1
                elements[current, LOOK] = min(tables, len(taken) - 1)
            elif kind == ROW:
                cursors[table, 1] += 1
                cursors[table, 2] = 0
            elif kind >= CELL:
                spans, column = taken[elements[table, LOOK]], cursors[table, 2]
                while column < _MOST_COLUMNS and spans[column] > cursors[table, 1]:
                    column += 1
                for covered in range(column, min(column + columns, _MOST_COLUMNS)):
                    spans[covered] = cursors[table, 1] + rows
                cursors[table, 2] = column + columns
            if kind != TABLE:
                elements[current, LOOK] = (look * 31 + tag % 65521) & 0x7FFFFFFF
            step = CELL if kind >= CELL else tag % 65521
            elements[current, PATH] = (elements[parent, PATH] * 1000003 + step) & 0x7FFFFFFF
            elements[current, LINE] = current if kind >= BLOCK else elements[parent, LINE]
            elements[current, KIND], elements[current, PARENT], elements[current, START] = kind, parent, size
            elements[current, COLUMN], elements[current, IS_MENU] = column, is_menu or kind == MENU
        if is_end or xml[at - 2] == _SLASH:
            kind, start = elements[current, KIND], elements[current, START]
            if kind == FOOTNOTE and size - start <= _LONGEST_FOOTNOTE_MARK and last_block < current:
                size, count, current = start, current, elements[current, PARENT]
            else:
                elements[current, END] = size
                size, current = _mark_edge(text, size, kind), elements[current, PARENT]
    elements[0, END] = size
    return size, count
