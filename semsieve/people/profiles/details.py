"""One person's text as a profile: its details, each with the text that it came from."""

import re
from collections.abc import Iterator

from semsieve.knowledge.store import SememeStore
from semsieve.people.person import Detail, PersonProfile
from semsieve.people.profiles.chinese_spans import chinese_spans
from semsieve.people.profiles.contacts import without_contacts
from semsieve.people.profiles.english_spans import english_spans
from semsieve.people.profiles.labels import labelled_values
from semsieve.people.profiles.occupations import OccupationReader
from semsieve.people.profiles.predicates import without_others
from semsieve.people.profiles.sections import ITEM_MARK
from semsieve.people.profiles.spans import Span, When, sentence_around
from semsieve.people.word_lists import has_han, is_chinese, word_list

# What follows is mostly lists of publications. Details are sought in less, since that costs more than finding terms.
PROFILE_CHARACTERS, _DETAIL_CHARACTERS = 6000, 1600
_MOST_OF_A_KIND = 3
_CHINESE_LIST = re.compile(r"[、，,；;/]|\s{2,}|(?<![A-Za-z])\s|以及")
_ENGLISH_LIST = re.compile(r"[;,]\s*(?:and )?|\t")
_POSTS, _OCCUPATIONS = re.compile("[;；、，]"), re.compile("[,;/；、，]| and ")
_MOST_INTERESTS = 12
# The most characters from the start of a post to the start of its institution.
_POST_REACH = 90
# "Department of Economics, Northfield University" is one institution.
_WITHIN = re.compile(r",? (?:(?:at|of) (?:the )?)?|\n|['’]s ")
_IS_UNIT = re.compile(r"Department|School|Faculty|Cent(?:er|re)|Institute|College of|Laborator").search
_IS_WHOLE = re.compile(r"Universi|College(?! of)|Institute of Technology|\b[A-Z]{3,}\b|^\S+$").search


class DetailReader:
    def __init__(self, store: SememeStore, contacts: bool) -> None:
        self._fold, self._contacts = store.lexicon.segmenter.fold, contacts
        self.occupations = OccupationReader(store)

    def spans(self, text: str) -> list[Span]:
        return chinese_spans(without_others(self._fold(text))) if is_chinese(text) else english_spans(text)

    def profile(self, name: str, text: str, source: str, named_in: str = "") -> PersonProfile:
        """`named_in` is the title or line that gave the name."""
        text, contacts = without_contacts(text[:PROFILE_CHARACTERS])
        start = text[: _DETAIL_CHARACTERS // 2 if is_chinese(text) else _DETAIL_CHARACTERS]
        # The surname 任 is a verb too, and 张 can start an institution.
        unnamed = start.replace(name, " " * len(name)) if has_han(name) else start
        shown = name if named_in in ("", name) else without_contacts(named_in)[0][:160]
        details = [Detail("name", name, shown or name)] if name else []
        labelled = [Span(*found, When.LABELLED) for found in labelled_values(start)]
        details += _distinct(start, [*labelled, *_joined(start, self.spans(unnamed))])
        posts = [detail.value for detail in details if detail.kind == "post"]
        listed = [detail.value for detail in details if detail.kind == "occupation"]
        occupations = self.occupations.of_list(listed) or self.occupations.read(start, name, posts)
        return PersonProfile(name, text, source, (*details, *(contacts if self._contacts else ())), occupations)


def _joined(text: str, spans: list[Span]) -> Iterator[Span]:
    """Joins a department to the university that is named next to it."""
    last: Span | None = None
    for span in spans:
        if span.kind != "institution":
            yield span
        elif (
            last
            and _WITHIN.fullmatch(text, last.end, span.start)
            and _belong(text[last.start : last.end], text[span.start : span.end])
        ):
            last = last._replace(end=span.end)
        else:
            if last:
                yield last
            last = span
    if last:
        yield last


def _belong(first: str, second: str) -> bool:
    if has_han(first):
        return first.endswith(("大学", "大學")) and "大学" not in second and second.endswith(("院", "系", "所", "中心"))
    return bool(_IS_UNIT(first) and not _IS_WHOLE(first) and _IS_WHOLE(second)) or bool(
        _IS_WHOLE(first) and _IS_UNIT(second) and not _IS_WHOLE(second)
    )


def _outermost(spans: list[Span]) -> list[Span]:
    """Less a second reading of a labelled value, a school under "Education", and the 商业银行 that one studies."""
    outer = [span for span in spans if span.when == When.LABELLED or span.kind == "interests"]
    if not outer:
        return spans

    def is_hidden(span: Span, by: Span) -> bool:
        hides = by.kind == span.kind or (by.kind in ("education", "interests") and span.kind == "institution")
        return hides and span.start < by.end and by.start < span.end

    return [
        span
        for span in spans
        if span.when == When.LABELLED
        or not any(is_hidden(span, by) for by in outer if by.when < span.when or span.kind != "interests")
    ]


def _present_first(text: str, spans: list[Span]) -> list[Span]:
    """The institution of the first post comes first: before it in Chinese, and after it in English."""
    ordered = sorted(spans, key=lambda span: (span.when, span.start))
    post = next((span for span in ordered if span.kind == "post"), None)
    if post and post.when != When.LABELLED:
        sign = -1 if has_han(text, post.start, post.end) else 1
        near = [
            s
            for s in ordered
            if s.kind == "institution" and s.when == post.when and 0 < sign * (s.start - post.start) < _POST_REACH
        ]
        ordered = (
            [span for span in ordered if span.when == When.LABELLED]
            + sorted(near, key=lambda span: sign * span.start)[:1]
            + ordered
        )
    return ordered


def _distinct(text: str, spans: list[Span]) -> list[Detail]:
    found: dict[str, dict[str, Detail]] = {}
    for kind, start, end, when in _present_first(text, _outermost(spans)):
        of_kind = found.setdefault(kind, {})
        if when == When.STUDIES or len(of_kind) >= (_MOST_INTERESTS if kind == "interests" else _MOST_OF_A_KIND):
            continue
        values = [written := text[start:end].rstrip()]
        if kind == "occupation" or (kind == "post" and when == When.LABELLED):
            values = (_POSTS if kind == "post" else _OCCUPATIONS).split(written)
        elif kind == "interests":
            items = (_CHINESE_LIST if has_han(written) else _ENGLISH_LIST).split(written)
            values = [ITEM_MARK.sub("", item) for item in items[:_MOST_INTERESTS] if not item.isdigit()]
        elif kind == "institution":
            is_anybodys = (
                written.lstrip("本该") in word_list("chinese_institutions")
                and len(written) < 4
                and not written.endswith("部")
            )
            values = [] if is_anybodys else [written.replace("\n", "" if has_han(written) else ", ")]
        quoted = ""
        for value in values:
            value = " ".join(value.split()).strip(" .,;:，。；：、").removesuffix("等")
            if value and value not in of_kind:
                quoted = quoted or sentence_around(text, start, start + len(written.rstrip(".")))
                of_kind[value] = Detail(kind, value, quoted)
    if places := found.get("institution"):  # The full name, if the first is only a part of it.
        first = next(iter(places))
        fullest = next((value for value in places if value != first and value.startswith(first)), first)
        found["institution"] = {fullest: places[fullest]} | places
    return [detail for of_kind in found.values() for detail in of_kind.values()]
