"""Posts, institutions, education and interests in Chinese. The text must be folded.

A career is written as phrases of the form "institution, unit, rank, post" between verbs and punctuation, so the text
is cut at those, and each phrase is read from its end.
"""

import re
from collections.abc import Iterator

from semsieve.people.profiles.spans import Span, When
from semsieve.people.word_lists import HAN, any_of, word_list

_POSTS = frozenset(post.lower() for post in word_list("chinese_posts"))
_RANKS, _INSTITUTIONS, _UNITS = (word_list(f"chinese_{name}") for name in ("ranks", "institutions", "units"))
_HONOURS = tuple(word_list("chinese_honours"))
_LONGEST_PHRASE = 45

# Brackets belong to a name, as in 上海医药(集团)有限公司, unless they follow it.
_CLAUSE = re.compile(
    rf"(?:[\w·&]+|[.\-](?=\w)|\((?!主持|兼)[{HAN}]{{2,6}}\)(?=[{HAN}])|(?<=[届\d一二三四五六七八九])、)+|[。\n]"
)
# Every post and institution ends with one of these, and most clauses of a biography have none.
_MAY_HAVE_CAREER = re.compile(any_of({word[-2:] for word in _POSTS | _INSTITUTIONS} | {*"任所部"})).search
_JOINABLE = any_of({word[-2:] for word in _POSTS} | {"公司", "大学", "银行", "集团", "硕士", "博士", "学士"})
_VERB = re.compile(
    r"(?:现在?|目前|曾经?|先后|同时|[并还亦也后]|不再)*"
    r"(?:[担历兼出调升改转就时聘连]任|任(?<![责主信常]任)(?:[职教]于?|命为)?|[就供]职于|(?:毕业|就读|工作|服务|执教)于|受聘于?|"
    r"当选为?|[聘评选升]为|加入|加盟|进入|调入|考入|辞去|从事|攻读|获得|取得|兼(?!职))|[现曾]为|现系|作者系"
    rf"|[及和与并](?<={_JOINABLE}.)|以及"
)
_MAY_HAVE_VERB = re.compile("[任于为选加入去事读得兼系及和与并聘]").search
_DATE = r"(?:\d{2,4}年度?(?:\d{1,2}月份?)?(?:\d{1,2}日)?|\d{1,2}月|(?:19|20)\d\d(?:[./]\d{1,2}){0,2})[初底末]?"
_LEAD = re.compile(
    rf"(?:{_DATE}|[-.至到起自从于在今并还又及亦他她是为获]|以来|开始|期间|其间|此前|之[前后]|目前|现在?(?!代)|曾经?|先后|同时|"
    r"本人|本文|作者|工作单位|单位|系(?!统|主任)|原(?!子)|分配|.{2,3}(?:先生|女士)|[具拥]有|[未不]?持有)+"
)
_TAIL = re.compile(r"(?:(?<![高中初平])等.{0,4}|职务|一职|职称|资格|岗位|工作|学习|进修|毕业|至今|期间)+$")
_LAST_INSTITUTION = re.compile(f".*{any_of(_INSTITUTIONS)}")
_IS_ACADEMIC = re.compile("大学|学院|学校|党校|师专|研究院|社科院").search
_ACADEMIC_UNIT = re.compile(r".{1,14}?(?:系(?!统)|所|中心|教研室|研究室|教研部|学部)")
_PROSE = re.compile(
    "[的了是]|主要|负责[^人]|主持|提出|培养|发表|著名|参[加与]|荣获|享受|研制|讲授|出版[^社集传]"
).search
_IS_PRESENT = re.compile("至今|现[任为系]|目前").search
_IS_PAST = re.compile(r"[曾历]任|曾.+任|年.*[至-].*任").search
_IS_STUDY = re.compile("毕业|就读|学位|学习|考入|攻读|获.*[博硕学]士").search
_IS_TRADE = re.compile(r"[师官员长]$").search

_SIGN_OF_DEGREE = re.compile(r"毕业|就读|[博硕学]士|学历(?!:)|本科|大专|mba")
_DEGREE = re.compile(
    r"[^,。;:\n\t ()]{0,40}?(?:毕业|就读|[博硕学]士(?!生?导|研究生导|点|后|研究生\d|生?\d)|学历|本科(?!生)|大专|mba\b)"
    r"[^,。;\n\t ()]{0,40}"
)
_TEACHES = re.compile("培养|指导|招收|招生|讲授|欢迎").search
_INTERESTS = re.compile(
    r"(?:研究|学术|专业)(?:方向|领域|兴趣|专长)(?:主要)?(?:(?:集中[在于]|包括|涉及|[为是有])[:\s]*|[:\s]+)([^。\n]{2,200})"
    r"|(?:从事|致力于|专注于)(?!该|博士后)([^。;\n]{2,100}?)等?(?:方面|领域|学科)?的?(?:教学[与和及、]|科学)?(?:研究|科研)(?![所院员生室])"
    r"|(?:主要研究|主攻|专攻)(?![方领兴成])([^。;\n,]{2,100})"
)
_INTERESTS_END = re.compile(r"[,;]\s*(?:[曾现已在获]|主持|发表|出版|著有|先后)|\s\d|\t|\(?邮|\s\w{2,6}:")
_BORN = re.compile(
    r"((?:1\d|20)\d\d)\s*年?[\d月日. ]{0,7}出?生(?![产物态活命])|生于\s*(\d{4})"
    r"|^.{0,12}\((1\d{3}|20[01]\d)[^)]{0,8}[-—–~]"
)
_SEX = re.compile(r"[,:\s)]([男女])[,。;\s]|(先生|女士)")


def chinese_spans(folded: str) -> list[Span]:
    spans = [*_career(folded), *_education(folded)]
    for match in _INTERESTS.finditer(folded):
        start, end = match.span(match.lastindex or 0)
        stop = _INTERESTS_END.search(folded, start, end)
        spans.append(Span("interests", start, stop.start() if stop else end))
    for kind, pattern, reach in (("born", _BORN, 150), ("sex", _SEX, 40)):
        if found := pattern.search(folded, 0, reach):
            spans.append(Span(kind, *found.span(found.lastindex or 0)))
    return spans


def _career(text: str) -> Iterator[Span]:
    """A verb such as 曾任 holds to the end of its sentence."""
    when, is_employed = When.UNDATED, False
    for clause in _CLAUSE.finditer(text):
        words, (start, end) = clause[0], clause.span()
        if words in "。\n":
            when, is_employed = When.UNDATED, False
        elif _MAY_HAVE_CAREER(words):
            when = When.PRESENT if _IS_PRESENT(words) else When.PAST if _IS_PAST(words) else when
            dated = When.STUDIES if "任" not in words and _IS_STUDY(words) else when
            for verb in _VERB.finditer(text, start, end) if _MAY_HAVE_VERB(words) else ():
                yield from _phrase(text, start, verb.start(), is_employed, dated)
                start, is_employed = verb.end(), is_employed or "任" in verb[0]
            yield from _phrase(text, start, end, is_employed, dated)


def _phrase(text: str, start: int, end: int, is_employed: bool, when: When) -> list[Span]:
    if lead := _LEAD.match(text, start, end):
        start = lead.end()
    if not 1 < end - start <= _LONGEST_PHRASE:
        return []
    if tail := _TAIL.search(text, start, end):
        end = tail.start()
    post = _start_of_post(text, start, end, is_employed)
    named = _LAST_INSTITUTION.match(text, start, post)
    if (not named and post == end) or _PROSE(text, start, post):
        return []
    unit = named.end() if named and named.end() - start > 1 else start
    if unit > start and _IS_ACADEMIC(text, start, unit) and (within := _ACADEMIC_UNIT.match(text, unit, post)):
        unit = within.end()
    if when != When.STUDIES and (text.endswith(_HONOURS, start, end) or text.endswith(("会", "政协"), start, unit)):
        when = When.HONORARY
    if post == end:
        # A degree or a subject may follow an institution. Anything else makes this a sentence about it.
        is_whole = unit == end or (
            text[start:unit] not in _INSTITUTIONS
            and (
                when == When.STUDIES
                or _SIGN_OF_DEGREE.search(text, unit, end)
                or (end - unit <= 2 and text[end - 1] not in "家法生")
            )
        )
        return [Span("institution", start, unit, when)] if unit > start and is_whole else []
    if unit == start < post and _start_of_ending(text, start, post, _UNITS) == post and text[start] != "第":
        if not is_employed:
            return [] if text.endswith(("专家", "学者", "学家"), start, end) else [Span("post", post, end, when)]
        if post - start > 2 and not text[start:post].isascii():  # A company's short name has no telling end.
            unit = post
    elif unit == start and text.endswith(("专家", "学者", "学家"), start, end) and not is_employed:
        return []
    return [Span("institution", start, unit, when)] * (unit > start) + [Span("post", unit, end, when)]


def _start_of_post(text: str, start: int, end: int, is_employed: bool) -> int:
    """Where the post that ends the phrase starts, with its ranks, or `end`."""
    post = _start_of_ending(text, start, end, _POSTS)
    if post == end and is_employed and end - start > 2 and _IS_TRADE(text, start, end):
        post = end - 3
    while post < end and (rank := _start_of_ending(text, start, post, _RANKS)) < post:
        post = rank
    return post


def _start_of_ending(text: str, start: int, end: int, words: frozenset[str]) -> int:
    """Where the longest of the words that ends at `end` starts, or `end`."""
    for position in range(max(start, end - 5), end):
        if text[position:end] in words:
            return position
    return end


def _education(text: str) -> Iterator[Span]:
    end = 0
    for sign in _SIGN_OF_DEGREE.finditer(text):
        if sign.start() >= end:
            start = max(end, sign.start() - 40)
            start = max(start, *(text.rfind(mark, start, sign.start()) + 1 for mark in ",。;:\n\t ()"))
            if (degree := _DEGREE.match(text, start)) and not _TEACHES(degree[0]):
                end = degree.end()
                yield Span("education", start, end)
