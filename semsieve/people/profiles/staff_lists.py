"""Divide the lines of a page among the people whose names start them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from semsieve.people.profiles import records
from semsieve.people.profiles.labels import is_header, kind_of_column, kind_of_label
from semsieve.people.profiles.lines import Line
from semsieve.people.profiles.names import NameReader, rejoined
from semsieve.people.word_lists import HAN, has_han, word_list

LIST_HEADING = re.compile(
    r"师资|教师|教员|教职|名录|名单|人员|团队|成员|导师|專任|師資|教師"
    r"|\b(?:Faculty(?! of)|Staff|People|Members|Team|Directory|Researchers|Fellows|Professors)\b"
).search
# Under these a profile lists other people.
_OTHERS_HEADING = re.compile(
    r".{0,20}(?:学生|合作者|论文|著作|成果|Students|Publications|Papers|Co-?authors|Collaborators|Alumni|Advisees)\W*",
    re.IGNORECASE,
).fullmatch
_RANK_HEADING = re.compile(
    r"((?:副|助理|特聘|讲席|兼职|客座)?(?:教授|研究员)|讲师|博士后"
    r"|(?:(?:Full|Associate|Assistant|Emeritus|Senior|Visiting) )?(?:Professor|Lecturer))s?\s*"
    r"(?:[(（][^()（）]{1,15}[)）])?(?:[:：\t]\s*|$)"
).match
_CHINESE_NAMES = re.compile(rf"[{HAN}][^\S\t]{{1,4}}[{HAN}](?![{HAN}])|[^\s、，,；;|/]+")
# After a name or a heading: 王伟（系主任）, 教授（按姓氏排序）.
_REMARK = re.compile(r"[(（][^()（）\d]{1,15}[)）]")
_ENGLISH_NAMES = re.compile(r"[^\s,;|][^\t,;|]*")
_UNIT_HEADING = re.compile(
    r"\w{1,15}(?:系|学院|教研室|研究室|研究所|中心|科)"
    r"|(?:Department|School|Division|Institute|Cent(?:er|re)) (?:of|for) .{3,50}"
).fullmatch
_IS_POST = re.compile(
    r".{0,30}(?:Professor|Lecturer|Fellow|Director|Economist|Manager|教授|讲师|研究员|医师)(?!s).{0,40}"
).fullmatch
_LONGEST_HEADING, _CARD_LINES = 30, 10


@dataclass
class Entry:
    """`rank` is the post, and `unit` the department, that heads the part of the list in which the name stands."""

    name: str
    named_in: str
    rank: str = ""
    is_sure: bool = False
    is_aside: bool = False
    lines: list[str] = field(default_factory=list)
    unit: str = ""
    is_row: bool = False


def entries_of(lines: Sequence[Line], names: NameReader) -> list[Entry]:
    entries: list[Entry] = []
    current: Entry | None = None
    header: list[str] = []
    rank, unit, is_aside, named = "", "", False, Line("")
    lines = _names_first(lines, names)
    for number, line in enumerate(lines):
        text, count, following = line.text, len(entries), lines[number + 1 : number + 2]
        cells = text.split("\t")
        if len(cells) > 1 and is_header(cells) and not any(map(names.is_name, cells)):
            header, current = cells, None
        elif header and len(cells) == len(header):
            # A narrow table is often set twice, side by side.
            width = header.index(header[0], 1) if header[0] and header[0] in header[1:] else len(header)
            for start in range(0, len(header), width):
                entries += _row(header[start : start + width], cells[start : start + width], rank)
        elif (heading := _RANK_HEADING(text)) and _heads_names(line, heading.end(), current, following, names):
            rank, current = heading[1], None
            entries += [Entry(name, text, rank) for name in _several(text[heading.end() :], names, 1)]
        elif several := list(_several(text, names, 2)):
            entries += [Entry(name, text, rank, is_aside=is_aside) for name in several]
            current = None
        elif (name := names.leading(text.lstrip("0123456789\t") if len(cells) > 1 else text)) and not (
            current and name.text == current.name
        ):
            current, named = Entry(name.text, text, rank, name.is_sure, is_aside, [text]), line
            entries.append(current)
        elif current and _stands_as_name(line, named, current, following, names):
            current, named = Entry(rejoined(text), text, rank, False, is_aside, [text]), line
            entries.append(current)
        elif len(text) <= _LONGEST_HEADING and _OTHERS_HEADING(text):
            is_aside, rank, current = True, "", None
        elif line.heading and (LIST_HEADING(text) or _ends_entry(line, named if current else None)):
            rank, current, unit = "", None, text if line.heading != "h1" and _UNIT_HEADING(text) else ""
        elif current and line.link in (0, named.link):  # A whole card may be one link.
            current.lines.append(text)
        for entry in entries[count:]:
            entry.unit = unit
    return entries


def _names_first(lines: Sequence[Line], names: NameReader) -> list[Line]:
    """A card may have the post above the name. Then the post's line opens an element that has only this one name."""
    ordered = list(lines)
    for at in range(1, len(lines)):
        above, line = lines[at - 1 : at + 1]
        is_post = above.depth < line.depth and _IS_POST(above.text) and not _RANK_HEADING(above.text)
        if is_post and names.leading(line.text):
            card = takewhile(lambda after: after.depth > above.depth, lines[at + 1 : at + _CARD_LINES])  # noqa: B023
            if not any(names.leading(other.text) for other in (above, *card)):
                ordered[at - 1 : at + 1] = line, above._replace(heading="")
    return ordered


def _stands_as_name(line: Line, named: Line, current: Entry, following: Sequence[Line], names: NameReader) -> bool:
    """An ordinary word, such as 高峰, that has a heading like the last name's, or is linked between two names."""
    if not has_han(line.text) or line.text == current.name or not names.is_name(line.text, True):
        return False
    if line.heading and line.heading == named.heading:
        return names.has_surname(line.text)
    return bool(line.link) and len(current.lines) == 1 and any(names.leading(after.text) for after in following)


def _ends_entry(line: Line, named: Line | None) -> bool:
    """Whether a heading is one of the page's, and not one within the last person's entry."""
    return not named or (line.heading < (named.heading or "h4") and not kind_of_label(line.text))


def _heads_names(line: Line, end: int, current: Entry | None, following: Sequence[Line], names: NameReader) -> bool:
    """Whether a post heads the names after it, and is not that of the name before it."""
    if end < len(line.text):
        return any(_several(line.text[end:], names, 1))
    is_own = current is not None and len(current.lines) == 1 and not current.rank
    return bool(line.heading or line.text.endswith(("s", ":", "：")) or not is_own) and any(
        names.leading(after.text) for after in following
    )


def _row(header: list[str], cells: list[str], rank: str) -> list[Entry]:
    filled = [(label, cell) for label, cell in zip(header, cells, strict=True) if cell.strip()]
    name = records.name_in(filled)
    shown = " ".join(cell for label, cell in filled if kind_of_column(label) != "contact")
    lines = records.lines_of([pair for pair in filled if kind_of_column(pair[0]) or not pair[1].isdigit()])
    return [Entry(name, shown, rank, True, False, [name, *lines], is_row=True)] if name else []


def _several(text: str, names: NameReader, fewest: int) -> Iterator[str]:
    """The names of a line that has nothing else. One in five may be spelt like an ordinary word."""
    bare = _REMARK.sub(" ", text)
    items = [item.strip() for item in (_CHINESE_NAMES if has_han(text) else _ENGLISH_NAMES).findall(bare)]
    if (
        len(items) >= fewest
        and word_list("chinese_posts").isdisjoint(item[-2:] for item in items)
        and (names.is_name(items[0], True) or names.is_name(items[-1], True))
    ):
        sure = sum(names.is_name(item, " " in item and has_han(item) is not None) for item in items)
        if sure >= fewest and 3 * sure >= 2 * len(items):
            yield from (rejoined(item) for item in items if names.is_name(item, has_han(item) is not None))
