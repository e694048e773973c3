"""Posts, institutions, education and interests in English, told by their words and capitals."""

import re
from collections.abc import Iterator

from semsieve.people.profiles.spans import SENTENCE_END, Span, When
from semsieve.people.word_lists import any_of, word_list

UPPER = "A-ZÀ-ÖØ-ÞĀĆČĐĞİŁŌŘŚŞŠŻŽ"


def _either_case(name: str) -> set[str]:
    return {form for word in word_list(name) for form in (word, word.title(), word.capitalize(), word.upper())}


POST_WORDS = _either_case("english_posts")
INSTITUTION_WORDS = word_list("english_institutions")

# In one case only, since compiling these patterns is a good part of a command's start.
_A_POST, _A_RANK = (f"(?i:{any_of(word_list(name))})" for name in ("english_posts", "english_ranks"))
POST_OR_RANK = f"(?:{_A_POST}|{_A_RANK})"
_CAPITALISED = rf"(?:St\. )?[{UPPER}][\w'’&-]*"
_SUBJECT = rf"(?!(?:at|the|in|from|since|and|with|for|who|between|until|{_A_POST})\b)[^\W\d][\w-]*"
_POST = re.compile(
    rf"(?:{_A_RANK}[ -])*{_A_POST}(?: [Ee]merit(?:us|a))?\b(?![-'’])"
    rf"(?P<subject> (?:of|in) {_SUBJECT}(?: (?:and |& )?{_SUBJECT}){{0,4}})?"
)
_POST_STARTS = frozenset(re.split("[ -]", word)[0] for word in POST_WORDS | _either_case("english_ranks") | {"PhD"})
_INSTITUTION_WORDS = INSTITUTION_WORDS | word_list("english_short_names")
_INSTITUTION = re.compile(rf"\b{any_of(_INSTITUTION_WORDS)}\b")
_INSTITUTION_STARTS = frozenset(word.split()[0] for word in _INSTITUTION_WORDS)
_NAME = re.compile(rf"(?=[{UPPER}])\b{_CAPITALISED}(?: (?:(?:of the|for the|of|for|and|de|&) )?{_CAPITALISED})*")
_BEFORE_INSTITUTION = re.compile(rf".*\b{_A_POST} (?:(?:of|for) (?:the )?|and )?|(?:The|At|In|From) ")
_AFTER_INSTITUTION = re.compile(rf" (?:and )?(?:(?:{_A_RANK} )*{_A_POST}|Awards?|Prize|Medal|Press)\b")
_CAMPUS = re.compile(rf"(?<=University of California), {_CAPITALISED}(?: {_CAPITALISED})?")
_DEGREE = re.compile(
    r"\b(?:Ph\.? ?D(?!\.? (?:[Ss]tudent|[Cc]andidate|[Pp]rogram))|D\.? ?Phil|[BM]\.(?:A|S|Sc)\.|"
    r"[BM][AS](?= in| from| \(Hons)|[BM]Sc|MPhil|MBA|"
    r"LL\.?[BM]|[Dd]octorate|(?:[Bb]achelor|[Mm]aster)(?:['’]?s| of)|graduated|educated(?= at)|"
    r"studied (?:[\w, ]{0,50} )?at)(?!\w)"
)
_DEGREE_STARTS = word_list("english_degrees")
_INTERESTS = re.compile(
    r"\b(?:(?:[Ii]nterests?|(?:[Aa]reas?|[Ff]ields?) of (?:[Rr]esearch|[Ee]xpertise|[Ii]nterest|speciali[sz]ation)|"
    r"[Rr]esearch (?:[Aa]reas?|[Ff]ields?|[Ff]ocus|[Tt]opics)|Expertise)"
    r"(?: ?[:：] *| (?:include|are in|are|lies? in|is in|is) )"
    r"|(?:research|work) (?:\w+ ){0,2}?(?:focus\w*|cent\w+|concentrat\w+) on "
    r"|research (?:is (?:in|on)|concerns|examines|covers) |speciali[sz](?:es|ing|ed|e) in "
    r"|interested in |(?:works|I work) on |(?:He|She) studies |I study )"
)
_INTERESTS_STARTS = word_list("english_interests")
_INTERESTS_END = re.compile(r",? (?:and )?(?:has|is|was|who|which|where|at the|he|she)\b| [A-Z][\w ]{2,20}:")
_BORN = re.compile(r"[Bb]orn:? [\w ,]{0,24}?(\d{4})|^[^(\n]{0,60}\([^)]{0,80}?(\d{4})[^)]{0,30}[-–—]")
_LIFE = re.compile(r"\A([^(\n]{0,60})(\([^()]*\d{4}[^()]*\))")
_PAST = frozenset(("was", "former", "formerly", "previously", "Previously", "served", "From", "Before", "Prior"))
_PRESENT = frozenset(("is", "am", "currently", "now", "since", "Since"))
_OTHERS = word_list("english_others") | {"under", "advised"}
_HONOURS = ("Fellow", "fellow")
_FOLLOWED_BY_EMPLOYER = re.compile(r",? (?:at|of|in|with) (?:the )?[A-Z]").match
_LONGEST_DETAIL = 240
_EDUCATION_END = re.compile(
    r",? (?:and (?:then |later )?(?:became|joined|is|was|has|worked)|before (?:joining|becoming))\b"
)
_IS_BYLINE = re.compile(r"(?:(?!(?:19|20)\d\d)[^\n]){1,120}(?<!\.)(?:\n|$)").match
_BYLINE_CHARACTERS = 200
# A company's name need not have a telling word.
_COMPANY = rf"(?!(?:\w+ ){{0,2}}{_A_POST}\b)({_CAPITALISED}(?: (?:& )?{_CAPITALISED}){{0,3}})"
_EMPLOYER = re.compile(rf" at (?:the )?{_COMPANY}").match
_BYLINE_EMPLOYER = re.compile(rf"(?: at (?:the )?|, (?=\w+ [A-Z])){_COMPANY}").match
_TELLING = _POST_STARTS | _INSTITUTION_STARTS | _DEGREE_STARTS | _INTERESTS_STARTS | _OTHERS | _PAST | _PRESENT
# What Latin-1 lacks, such as a dash, has become a question mark.
_MARKS = b",.;:()[]\"'-/|\t\n?"
_ONLY_LETTERS = bytes.maketrans(_MARKS, b" " * len(_MARKS))


def english_spans(text: str) -> list[Span]:
    spans: list[Span] = []
    if born := _BORN.search(text, 0, 200):
        spans.append(Span("born", *born.span(born.lastindex or 0)))
    # The brackets after a name tell where the person was born.
    text = _LIFE.sub(lambda life: life[1] + " " * len(life[2]), text, 1)
    bare, start = text.encode("latin-1", "replace").translate(_ONLY_LETTERS).decode("latin-1"), 0
    for end in (*(match.end() for match in SENTENCE_END.finditer(text)), len(text)):
        # A sentence's words say which patterns are worth trying, and where. That is several times faster.
        if words := _TELLING.intersection(bare[start:end].split()):
            spans += _sentence(text, start, end, f" {bare[start:end]} ", words)
        start = end
    return spans


def _sentence(text: str, start: int, end: int, padded: str, words: frozenset[str]) -> Iterator[Span]:
    def places(wanted: frozenset[str]) -> list[int]:
        if words.isdisjoint(wanted):
            return []
        return sorted([start + at for word in words & wanted for at in _occurrences(padded, f" {word} ")])

    def first_match(pattern: re.Pattern[str], wanted: frozenset[str]) -> re.Match[str] | None:
        for at in places(wanted):
            if match := pattern.match(text, at, end):
                return match
        return None

    if lead := first_match(_INTERESTS, _INTERESTS_STARTS):
        last = min(end, lead.end() + _LONGEST_DETAIL)
        stop = _INTERESTS_END.search(text, lead.end(), last)
        yield Span("interests", lead.end(), stop.start() if stop else last)
    end = min(places(_OTHERS), default=end)
    if degree := first_match(_DEGREE, _DEGREE_STARTS):
        last = min(end, degree.end() + _LONGEST_DETAIL // 2)
        stop = _EDUCATION_END.search(text, degree.end(), last)
        yield Span("education", max(start, degree.start() - _LONGEST_DETAIL // 2), stop.start() if stop else last)
    # A page says in the lines under the name what the person is now.
    is_byline = start < _BYLINE_CHARACTERS and bool(_IS_BYLINE(text, start))
    when = When.PAST if words & _PAST else When.UNDATED
    if words & _PRESENT or (is_byline and when != When.PAST):
        when = When.PRESENT
    posts = list(_posts(text, places(_POST_STARTS), end))
    for first, last in posts:
        yield Span("post", first, last, When.HONORARY if text.startswith(_HONOURS, first) else when)
    institutions = list(_institutions(text, start, end)) if words & _INSTITUTION_STARTS else []
    if (
        posts
        and not institutions
        and (employer := (_BYLINE_EMPLOYER if is_byline else _EMPLOYER)(text, posts[0][1], end))
    ):
        institutions = [employer.span(1)]
    for first, last in institutions:
        if degree and degree.start() < first and not any(degree.end() < post < first for post, _ in posts):
            yield Span("institution", first, last, When.STUDIES)
        else:
            yield Span("institution", first, last, when if posts or is_byline else max(when, When.UNDATED))


def _occurrences(text: str, word: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        yield at
        at = text.find(word, at + 1)


def _posts(text: str, starts: list[int], end: int) -> Iterator[tuple[int, int]]:
    last = 0
    for first in starts:
        if first < last or not (match := _POST.match(text, first, end)):
            continue
        last = match.end()
        if match["subject"]:
            subject = match.start("subject") + len(" of ")
            # In "Director of Acme Corporation", and in a line without commas, an institution follows the post.
            if (named := _INSTITUTION.search(text, subject, last)) and text[subject:last] not in INSTITUTION_WORDS:
                is_after = text.startswith(" of ", named.end()) and named.start() > subject
                last = named.start() - 1 if is_after else match.start("subject")
        if (
            text[first].isupper()
            or "professor" in match[0]
            or "lecturer" in match[0]
            or _FOLLOWED_BY_EMPLOYER(text, match.end() if not match["subject"] else match.start("subject"))
        ):
            yield first, last


def _institutions(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    for name in _NAME.finditer(text, start, end):
        first, last = name.span()
        if word := _INSTITUTION.search(text, first, last):
            if before := _BEFORE_INSTITUTION.match(text, first, word.start()):
                first = (
                    word.start() if "rofessor of" in before[0] and text.startswith(" of", word.end()) else before.end()
                )
            if after := _AFTER_INSTITUTION.search(text, word.end(), last):
                if not after[0].startswith(" and"):  # It is a University Professor, or a prize.
                    continue
                last = after.start()
            elif campus := _CAMPUS.match(text, last):
                last = campus.end()
            if text[first:last] not in INSTITUTION_WORDS:
                yield first, last
