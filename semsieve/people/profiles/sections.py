"""A profile's lines as one text, in which the items of a section or a row stand after its label."""

import re
from collections.abc import Sequence

from semsieve.people.profiles.labels import kind_of_label, labelled
from semsieve.people.profiles.lines import Line

_SECTION_LINES, _SECTION_LINE_LENGTH = 8, 120
_STARTS_OTHER = re.compile(
    r".{2,20}[:：]|[一二三四五六七八九十]、|\w{0,4}(?:经历|简[历介]|论文|著作|成果|项目|课程|奖励|兼职)$"
    r"|(?i:(?:\w+ )?(?:employment|experience|appointments|positions|publications|papers|teaching|awards|biography))$"
).match
ITEM_MARK = re.compile(r"^(?:[-*•·]|\[\d{1,2}\]|[(（]\d{1,2}[)）]|\d{1,2}[.、)）](?!\d))\s*")


def body_of(lines: Sequence[Line], start_at: str = "") -> str:
    """Lines that are only links are left out."""
    first = next((number for number, line in enumerate(lines) if line.text == start_at), 0) if start_at else 0
    kept: list[str] = []
    label, kind, room = "", "", 0
    for text, heading, link, _ in lines[first:]:
        cells = text.split("\t")
        if own := kind_of_label(text):
            label, kind = text, own
            room = 0 if link else _SECTION_LINES if kind in ("education", "interests") else 1
        elif len(cells) % 2 == 0 and kind_of_label(cells[0]):
            kept += map(labelled, cells[::2], cells[1::2], map(kind_of_label, cells[::2]))
            room = 0
        elif room and not heading and not _STARTS_OTHER(text):
            is_item = len(text) <= _SECTION_LINE_LENGTH and not text.endswith((".", "。"))
            kept.append(labelled(label, ITEM_MARK.sub("", text), kind) if is_item or kind == "contact" else text)
            room = room - 1 if is_item else 0
        else:
            room = 0
            if not link or heading == "h1":
                kept.append(text)
    return "\n".join(kept)
