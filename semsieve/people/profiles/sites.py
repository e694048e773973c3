"""A page's title says whose site it is. That is where its people work, if they name no other present place."""

import re
from collections.abc import Sequence
from dataclasses import replace

from semsieve.people.person import Detail, PersonProfile
from semsieve.people.profiles.details import DetailReader
from semsieve.people.word_lists import has_han

_KIND_OF_PAGE = re.compile(
    r"(?:全职|专任|在职)?(?:师资|教师)\w*|个人主页|官方网站|官网|[-_|—]|\b(?:Faculty(?! of)|Staff|People|Directory)\b"
)
_IS_UNIVERSITY = re.compile("Universi|大学|大學").search
_IS_EMPLOYER = re.compile(
    "Universi|College|(?:Law|Business|Medical) School|大学|大學|公司|科学院|研究院|医院|醫院"
).search
_IS_PAST = re.compile(r"\b(?:[Pp]reviously|[Ff]ormer(?:ly)?|Before|Prior)\b|曾[任在于]").search
_IS_PRESENT = re.compile(r"\b(?:is|am|now|currently)\b|现[任为]|至今").search
_IS_UNIT = re.compile(r"Department|School|Faculty|Division|Cent(?:er|re)|Lab|Group|Clinic|[院系所室科心部]$").search


def at_site(profiles: list[PersonProfile], titles: Sequence[str], details: DetailReader) -> list[PersonProfile]:
    """`titles` are the page's, with the likeliest to name the site last."""
    sites = []
    for title in filter(None, reversed(titles)) if profiles else ():
        bare = _KIND_OF_PAGE.sub(" ", title)
        if parts := [bare[span.start : span.end] for span in details.spans(bare) if span.kind == "institution"]:
            sites.append((title, [*dict.fromkeys(parts)]))
    return [_placed(profile, sites) for profile in profiles]


def _placed(profile: PersonProfile, sites: list[tuple[str, list[str]]]) -> PersonProfile:
    first = next((detail for detail in profile.details if detail.kind == "institution"), None)
    own = first.value if first and (_IS_PRESENT(first.text) or not _IS_PAST(first.text)) else ""
    if _IS_EMPLOYER(own):
        return profile
    unit = own if _IS_UNIT(own) else ""
    for title, named in sites:
        if own and not any(map(_IS_EMPLOYER if unit else _IS_UNIVERSITY, named)):
            continue
        parts = [part for part in named if part not in unit]
        parts += [unit] * (unit not in "".join(parts))
        # Chinese goes from the whole to its part, and English the other way.
        parts.sort(key=lambda part: bool(_IS_EMPLOYER(part)) != bool(has_han(part)))
        site = Detail("institution", ("" if has_han(title) else ", ").join(parts), title)
        return replace(profile, details=(*profile.details[:1], site, *profile.details[1:]))
    return profile
