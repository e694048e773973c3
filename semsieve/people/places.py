"""Whether two ways of writing an institution mean the same one."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from semsieve.people.fields.hierarchy import plain
from semsieve.people.word_lists import HAN, has_han

_CHINESE = re.compile(
    rf"([{HAN}()]+?大学|[{HAN}()]+?(?:学院|研究院|社科院|研究所|党校|医院|银行|公司|集团)|[{HAN}]+)\s*([{HAN}]*?(?:学院|系|所|院|中心|部))?"
)
_CHINESE_ENDING = re.compile("(?:学院|研究所|研究院|研究中心|学系|系|所|院|中心|部|(?:股份)?有限(?:责任)?公司)$")
_UNIT = re.compile(
    r"^(?:the )?(?:dep[at]|sch\b|school|fac\b|faculty|cent(?:er|re)|ctr|div|lab|(?:college|institute|inst) (?:of|for))"
    r"|(?:department|business school|law school)$"
).search
_UNIVERSITY = re.compile(r"\buniv|\binst\w* (?:of )?tech|\bschool of economics$(?<!^school of economics)").search
_EMPTY_WORDS = frozenset(("the", "of", "for", "and", "at", "in", "inc", "ltd"))
_UNIT_WORDS = frozenset(("dep", "sch", "fac", "cen", "ctr", "div", "lab", "col", "ins", "sci", "stu", "res"))
# Bibliographies cut "University" to "Univ" and "Economics" to "Econ".
_ABBREVIATED = re.compile(r"\b(univ|inst|coll|tech|hosp|acad|sch|econ|calif)\w*")


class Place(NamedTuple):
    """`whole` names the university or company, or is empty. `unit` has the stems of the department's subject."""

    whole: str
    unit: frozenset[str]


@lru_cache(1 << 14)
def place_of(institution: str) -> Place:
    name = plain(institution)
    if has_han(name) and (match := _CHINESE.search(name)):
        whole, subject = match[1], _CHINESE_ENDING.sub("", match[2] or "")
        # 经济学院 and 本公司 are anybody's.
        is_named = len(whole) > 4 or (len(whole) == 4 and not whole.endswith(("学院", "研究所", "研究院")))
        pairs = frozenset(subject[start : start + 2] for start in range(len(subject) - 1))
        return Place(re.sub("(?:股份)?有限(?:责任)?公司$", "", whole) if is_named else "", pairs)
    parts = [part.strip(" .") for part in re.split(r",| at (?:the )?|'s ", name)]
    wholes = [part for part in parts if _UNIVERSITY(part)] or [part for part in parts if not _UNIT(part)]
    if not wholes:
        return Place("", frozenset())
    whole = wholes[0]
    if whole.endswith("of california") and (campus := parts[parts.index(whole) + 1 :][:1]) and not _UNIT(campus[0]):
        whole += f" {campus[0]}"
    words = [word for word in re.findall(r"\w+", _ABBREVIATED.sub(r"\1", whole)) if word not in _EMPTY_WORDS]
    unit = {
        word[:3]
        for part in parts
        if part != wholes[0] and _UNIT(part)
        for word in re.findall(r"\w+", part)
        if word not in _EMPTY_WORDS
    }
    return Place(" ".join(words), frozenset(unit - _UNIT_WORDS))


def shared_places(ours: Iterable[str], theirs: Iterable[str]) -> list[tuple[Place, Place]]:
    """The pairs that name the same university or company."""
    others = list(map(place_of, theirs))
    return [
        (place, other)
        for place in map(place_of, ours)
        for other in others
        if place.whole and place.whole == other.whole
    ]


def agree(first: Place, second: Place) -> bool:
    """Whether two places in one institution may be the same department."""
    return not first.unit or not second.unit or not first.unit.isdisjoint(second.unit)
