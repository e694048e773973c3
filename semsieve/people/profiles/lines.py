"""A page as the lines that a visitor reads, without its menus."""

import re
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from semsieve.documents.pages import INLINE, UNSEEN
from semsieve.people.profiles.labels import is_header

_MENU_TAGS = frozenset({"nav", "footer", "select", "button", "menu"})
_MENU_ROLES = frozenset({"navigation", "menu", "menubar", "contentinfo", "search"})
_MENU_CLASS = re.compile(
    r"(?<!\S)(?!(?:has|with|no|is)[-_])\S*?(?:nav(?![a-z])|navbar|navigation|menu|crumb|footer|foot\b|copyright)",
    re.IGNORECASE,
).search
# A menu's class on one of these describes the page's layout, and does not make it a menu.
_CONTENT = frozenset({"html", "body", "main", "article", "h1"})
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6", "caption", "dt"})
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u2060\ufeff]")
_WRAPPED = re.compile(
    r"\n(?:(?<=[^\n]{50}[\w,]\n)(?:(?= *[a-z])|(?<=,\n)|(?<= (?:of|at|in|an)\n)|(?<= (?:the|and)\n))"
    r"|(?<=[^\n\t]{27}[\u3400-\u9fff，、]\n)(?![^\n]{2,4}[，：（])(?=[^\n]*。))"
)
# A note on several authors runs them together: 王晓红（1978—），女，…；李强（1990—），男，….
_NEXT_PERSON = re.compile(r"[；。](?=[\u3400-\u9fff]{2,3}(?:[（(]\d{4}[^）)]{0,6}[）)])?，[男女][，。])")
_FURNITURE = re.compile(r"(?:您?(?:当前|现在|所在)的?位置|[上下]一[篇条页]|(?:发布|更新)(?:时间|日期))\s*[:：]").match
_WHITE_SPACE = re.compile(r"[^\S\t]+")


class Line(NamedTuple):
    """The cells of a table's row are divided by tabs. `heading` is the heading's tag, or empty.

    `link` numbers the link that a line without plain text lies in, and is otherwise 0. `depth` is that of the outermost
    element that starts with the line.
    """

    text: str
    heading: str = ""
    link: int = 0
    depth: int = 0


@dataclass
class PageLines:
    title: str = ""
    lines: list[Line] = field(default_factory=list)
    has_script: bool = False


def cleaned(text: str) -> str:
    """With plain spaces, and without characters that cannot be seen."""
    return text if text.isprintable() else _INVISIBLE.sub("", text).replace("\xa0", " ").replace("\u3000", " ")


def lines_of_text(text: str) -> list[Line]:
    """Markdown's headings count as headings, and a sentence that was wrapped is one line again."""
    text = _WRAPPED.sub(_rejoined, cleaned(text))
    if "，男" in text or "，女" in text:
        text = _NEXT_PERSON.sub("。\n", text)
    stripped = (line.strip() for line in text.splitlines())
    return [Line(line.lstrip("# "), "h2") if line[0] == "#" else Line(line) for line in stripped if line.strip("# ")]


def _rejoined(wrap: re.Match[str]) -> str:
    return " " if wrap.string[wrap.start() - 1].isascii() else ""


def lines_of_page(html: str) -> PageLines:
    from lxml import etree

    # Parser events, unlike a tree, have no limit on depth.
    parser = etree.HTMLParser(target=_LineBuilder(), huge_tree=True, encoding="utf-8")
    parser.feed(html.encode(errors="replace") or b" ")
    page: PageLines = parser.close()
    return page


class _Place(NamedTuple):
    tag: str = ""
    is_unseen: bool = False
    is_menu: bool = False
    link: int = 0
    heading: str = ""


class _LineBuilder:
    """An lxml parser target."""

    def __init__(self) -> None:
        self._page, self._open = PageLines(), [_Place()]
        self._parts: list[str] = []
        self._heading, self._has_plain_text = "", False
        self._link_numbers, self._link, self._just_closed = count(1), 0, ""
        # For each open row, where its cells start among the lines.
        self._rows: list[list[int]] = []
        self._depth, self._header_cells = 0, 0

    def start(self, tag: str, attributes: Any) -> None:
        outer = self._open[-1]
        self._page.has_script |= tag == "script"
        is_menu = tag not in _CONTENT and (outer.is_menu or tag in _MENU_TAGS)
        if attributes and not is_menu and tag not in _CONTENT:
            names = f"{attributes.get('class', '')} {attributes.get('id', '')}"
            is_menu = attributes.get("role") in _MENU_ROLES or bool(_MENU_CLASS(names[:200]))
        link = next(self._link_numbers) if tag == "a" and "href" in attributes else outer.link
        # Items in spans are set apart by style sheets. Word processors cut words into spans too, but style each.
        if tag == "span" == self._just_closed and "style" not in attributes and "lang" not in attributes:
            self._parts.append(" ")
        heading = tag if tag in _HEADINGS else outer.heading
        self._open.append(_Place(tag, outer.is_unseen or tag in UNSEEN, is_menu, link, heading))
        if tag not in INLINE:
            self._end_line()
        if not self._parts or tag not in INLINE:
            self._depth = min(self._depth, len(self._open))
        if tag == "table":
            self._header_cells = 0
        elif tag == "tr":
            self._rows.append([])
        elif tag in ("td", "th") and self._rows:
            self._rows[-1].append(len(self._page.lines))

    def end(self, tag: str) -> None:
        self._just_closed = tag
        if len(self._open) > 1 and (closed := self._open.pop().tag) not in INLINE:
            self._end_line()
            if closed == "tr":
                self._end_row(self._rows.pop())

    def data(self, text: str) -> None:
        place, self._just_closed = self._open[-1], ""
        if place.is_unseen or place.is_menu:
            return
        if place.tag == "title":
            self._page.title += text
            return
        if any(map(str.isalnum, text)):
            # Links that touch are separate items, though no space divides them.
            if place.link and self._parts and not self._has_plain_text and not text[0].isascii():
                self._parts.append(" ")
            self._has_plain_text |= not place.link
            self._link = place.link
            self._heading = self._heading or place.heading
        self._parts.append(text.replace("\t", " "))

    def close(self) -> PageLines:
        self._end_line()
        self._page.title = " ".join(self._page.title.split())
        return self._page

    def _end_line(self) -> None:
        text = _WHITE_SPACE.sub(" ", cleaned("".join(self._parts))).strip() if self._parts else ""
        if text and not _FURNITURE(text):
            self._page.lines.append(Line(text, self._heading, 0 if self._has_plain_text else self._link, self._depth))
            self._depth = len(self._open) + 1
        self._parts, self._heading, self._has_plain_text = [], "", False

    def _end_row(self, starts: list[int]) -> None:
        """A row of short cells, or under a header, becomes one line. One that lays out the page stays as it is."""
        lines = self._page.lines
        cells = [lines[start:end] for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)]
        if (
            len(cells) > 1
            and any(cells)
            and (len(cells) == self._header_cells or all(len(cell) <= 1 for cell in cells))
        ):
            texts = ["; ".join(line.text for line in cell) for cell in cells]
            lines[starts[0] :] = [Line("\t".join(texts), link=min(cell[0].link for cell in cells if cell))]
            if is_header(texts):
                self._header_cells = len(cells)
