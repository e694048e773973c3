"""Tell people's names from other words, in both languages."""

import re
from functools import lru_cache
from typing import NamedTuple

from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.hierarchy import Hierarchy
from semsieve.people.profiles.english_spans import INSTITUTION_WORDS, POST_OR_RANK, POST_WORDS, UPPER
from semsieve.people.word_lists import HAN, has_han, word_list
from semsieve.text.vocabulary import Tag

_SURNAMES, _GIVEN_NAMES, _PAGE_WORDS = map(word_list, ("surnames", "given_names", "page_words"))
LONGEST_NAME = 60
_NEVER_IN_A_NAME = {word.lower() for word in POST_WORDS | INSTITUTION_WORDS}
# These head pages, but are surnames too.
_ALSO_SURNAMES = frozenset({"hall", "page", "street", "read", "press", "bank", "head", "dean", "more", "main", "work"})

_HONORIFIC = r"先生|女士|同志|副?教授|博士|院士|老师|副?研究员|讲师"
_CHINESE = re.compile(
    rf"(?:\d{{1,3}}[.、)]\s*|[(【•*-]\s*)?(?:(?:姓\s*名|作者简介|作者)\s*[:\t]\s*)?"
    rf"(?P<name>[{HAN}]{{1,6}}(?:[·•][{HAN}]{{1,8}})+|[{HAN}][^\S\t\n]{{1,4}}[{HAN}](?![{HAN}])|[{HAN}]{{2,4}}?)"
    rf"(?:(?P<sure>先生|女士|同志|[\s,:(]+[男女](?![{HAN}])|\s*\(\d{{3,4}})"
    rf"|(?=(?:{_HONORIFIC})?(?:的?个人(?:主页|简介|简历)|的主页|简介|简历)?(?:$|[^{HAN}\w]|_))|(?=[是系]|的[父母]亲|[现曾历]任|现为|出?生于|毕业于|\d{{4}}年))"
)
_POST_FOLLOWS = re.compile(rf"[\s,]+(?:{_HONORIFIC})").match
_ENGLISH_PART = (
    rf"(?:(?:[{UPPER}]\.-?)+|(?!{POST_OR_RANK} (?:of|in|at|[A-Z])|Professor|Lecturer|Ph\.?D)"
    rf"(?:[ae]l-|d['’])?[{UPPER}][^\W\d_]*(?:['’-](?!s\b)[^\W\d_]+)*)"
)
_PARTICLE = r"(?:(?:van|von|der|den|de|del|della|di|da|du|la|le|bin|ibn|al|ter|[\"“(]{1,2}[A-Z]\w+[\"”)]{1,2}) )"
_ENGLISH = re.compile(
    r"(?:\d{1,3}[.)] |[•*-] )?(?:Name\s*[:\t]\s*|About |Welcome to |Home ?[Pp]age of )?"
    r"(?P<title>(?:(?:Dr|Prof|Mr|Mrs|Ms)\.?|Professor|Sir|Dame) )*"
    rf"(?P<name>{_ENGLISH_PART}(?: {_PARTICLE}*{_ENGLISH_PART}){{0,5}})"
)
_INVERTED = re.compile(rf"([{UPPER}][\w'’-]+), (?!Ph\.?D)([{UPPER}][\w'’.-]+(?: [A-Z]\.)?)(?=$|\t| [-–—(])")
_AFTER_ENGLISH = re.compile(
    r"$|\s*[,(\t|:·–—]|\s+-| [A-Z]|['’]s (?:[Hh]ome|[Ww]eb|[Pp]age|[Pp]ersonal)"
    r"| (?:is|was|received|joined|has|holds|works|teaches|studies|trained|served|became)\b"
).match
_DESCENT = re.compile(r"(?:The|An?|Born) [^,.]{1,60}, ").match
_FAMILY_FIRST = re.compile(
    r"((?:[a-z]{2,3} )*[\w'’-]+), (?!(?:Jr|Sr|PhD|MD)\b)([\w.' -]+)(?:,( [JS]r\.?| I+))?"
).fullmatch
_TITLES = re.compile(
    r"^(?:(?:Dr|Prof|Mr|Mrs|Ms)\.? |Professor )+|(?<=[a-z]{2})(?:,? (?!I{2,3}\b)(?:[A-Z]{3,5}|Ph\.?D\.?|MD))+$"
)
_PADDED = re.compile(rf"([{HAN}])\s+([{HAN}])")


class Name(NamedTuple):
    """`end` is where the name ends in its line. A name `is_sure` if more than its spelling shows it to be one."""

    text: str
    start: int
    end: int
    is_sure: bool = False


class NameReader:
    def __init__(self, store: SememeStore) -> None:
        self._store, self._fold = store, store.lexicon.segmenter.fold
        self._terms = {
            term
            for field in Hierarchy.bundled()
            for term in field.names + field.terms
            if has_han(term) and len(term) > 2
        }
        self._is_ordinary = lru_cache(1 << 16)(self._look_up)

    def leading(self, line: str) -> Name | None:
        """The name that a line starts with."""
        line = line[:120]
        if has_han(line[:8]) and (match := _CHINESE.match(folded := self._fold(line))):
            is_sure = bool(match["sure"]) or folded.startswith("姓")
            is_likely = " " in match["name"] or _POST_FOLLOWS(folded, match.end())
            written = rejoined(line[match.start("name") : match.end("name")])
            return (
                Name(written, *match.span("name"), is_sure)
                if self._is_chinese(written, is_sure or bool(is_likely and folded[match.start("name")] in _SURNAMES))
                else None
            )
        match = _INVERTED.match(line)
        if match and self._is_english(turned := f"{match[2]} {match[1]}"):
            return Name(turned, *match.span())
        if (match := _ENGLISH.match(line)) and _AFTER_ENGLISH(line, match.end()):
            is_sure = bool(match["title"]) or line.startswith("Name")
            if self._is_english(match["name"], is_sure):
                return Name(_without_titles(match["name"]), *match.span("name"), is_sure)
        return None

    def subject(self, text: str) -> str:
        """The capitalised subject of the first sentence, which is a name if that states an occupation."""
        match = _ENGLISH.match(text, descent.end() if (descent := _DESCENT(text)) else 0)
        return (
            _without_titles(match["name"])
            if match and match["name"] not in ("He", "She", "I", "The", "A", "An", "This")
            else ""
        )

    def is_name(self, text: str, is_sure: bool = False) -> bool:
        text = rejoined(text)
        return self._is_chinese(text, is_sure) if has_han(text) else self._is_english(text, is_sure)

    def has_surname(self, text: str) -> bool:
        return _has_surname(self._fold(rejoined(text)))

    def _is_chinese(self, written: str, is_sure: bool) -> bool:
        name = self._fold(written)
        if name in _PAGE_WORDS or name[-2:] in _PAGE_WORDS or name in word_list("chinese_posts"):
            return False
        if "·" in name or "•" in name:
            return True
        if not 2 <= len(name) <= 4:
            return False
        if is_sure:
            return _has_surname(name) or not self._is_ordinary(name)
        return _has_surname(name) and not self._is_ordinary(name)

    def _is_english(self, name: str, is_sure: bool = False) -> bool:
        parts = (name.lower() if name.isascii() else self._fold(name)).split()
        if not 2 <= len(parts) <= 8 or not name[0].isupper() or name.split()[-1].islower():
            return False
        is_personal = is_sure or parts[0] in _GIVEN_NAMES or any(part.endswith(".") for part in parts)
        strange = {part for part in parts if part in _PAGE_WORDS or part in _NEVER_IN_A_NAME}
        if strange - (_ALSO_SURNAMES if is_personal else frozenset()):
            return False
        return is_personal or not all(map(self._is_ordinary, parts))

    def _look_up(self, folded: str) -> bool:
        """Whether a lexicon defines this as something other than a name."""
        if folded in self._terms:
            return True
        row = int(self._store.lexicon.vocabulary.rows_of([folded])[0])
        is_defined = row >= 0 and bool(self._store.sense_table.is_defined[row])
        return is_defined and self._store.lexicon.vocabulary.tags[row] != Tag.PROPER_NOUN


def in_order(written: str) -> str:
    """The name in a table's cell, where it may stand as "Marsh, Helen" or "Dr Helen Marsh"."""
    name = _without_titles(rejoined(written))
    return f"{turned[2]} {turned[1]}{turned[3] or ''}" if (turned := _FAMILY_FIRST(name)) else name


def _without_titles(name: str) -> str:
    """The capitals after a whole name are honours. After one word they are the family name, as in Wei ZHANG."""
    bare = _TITLES.sub("", name)
    return bare if " " in bare else name


def _has_surname(folded: str) -> bool:
    return folded[:2] in _SURNAMES or (folded[0] in _SURNAMES and len(folded) < 4)


def rejoined(name: str) -> str:
    """Lists pad a name of two characters to the width of three."""
    return _PADDED.sub(r"\1\2", " ".join(name.split()))
