"""The parts of a profile in which terms are sought, and the passages of them that are quoted as evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from semsieve.features.matrices import Floats
from semsieve.people.fields.term_table import Mentions
from semsieve.people.judging.authors import Paper
from semsieve.people.person import Evidence, PersonProfile
from semsieve.people.profiles.predicates import without_others
from semsieve.people.profiles.spans import sentence_around

# What a mention weighs in each part of a profile, beside 1 in its running text. The first three are in the text too.
PARTS = {
    "occupation": 4.0,
    "post": 2.0,
    "interests": 1.0,
    "institution": 1.5,
    "education": 1.0,
    "paper": 1.5,
    "text": 1.0,
}
OCCUPATION, POST, INTERESTS, INSTITUTION, EDUCATION, PAPER, TEXT = range(len(PARTS))
_KINDS = list(PARTS)
# By part: what people say of their work is quoted before the name of their department.
_QUOTED_FIRST = np.array([1, 1, 4, 0.3, 0.3, 1, 1])
_MOST_QUOTES, _MOST_TERMS, _LEAST_QUOTED = 3, 6, 0.15


@dataclass(frozen=True, eq=False)
class Passages:
    """`parts` has those of each profile in turn, `mentions` the terms in them, and `weights` what each counts."""

    profiles: Sequence[PersonProfile]
    papers: Sequence[Sequence[Paper]]
    parts: list[str]
    mentions: Mentions
    weights: Floats

    def quoted(self, is_telling: NDArray[np.bool_]) -> list[list[Evidence]]:
        """For each profile, the passages with the weightiest of the telling mentions."""
        mentions, profiles = self.mentions, self.profiles
        chosen = np.flatnonzero(is_telling & (self.weights > _LEAST_QUOTED))
        chosen = chosen[np.argsort(-(self.weights * _QUOTED_FIRST[mentions.texts % len(PARTS)])[chosen], kind="stable")]
        quotes: list[dict[tuple[str, str], tuple[str, dict[str, None]]]] = [{} for _ in profiles]
        taken = [0] * len(profiles)
        for text, start, end in zip(
            *(part[chosen].tolist() for part in (mentions.texts, mentions.starts, mentions.ends)), strict=True
        ):
            row, kind = divmod(text, len(PARTS))
            if taken[row] < _MOST_TERMS:
                taken[row] += 1
                written, profile = self.parts[text][start:end], profiles[row]
                if kind == PAPER:
                    quote = next((paper.title, paper.id) for paper in self.papers[row] if written in paper.words)
                else:
                    quote = _quote(profile, kind, written, start), profile.source
                if quote in quotes[row] or len(quotes[row]) < _MOST_QUOTES:
                    quotes[row].setdefault(quote, (_KINDS[kind], {}))[1][written] = None
        return [[Evidence(kind, *quote, tuple(terms)) for quote, (kind, terms) in found.items()] for found in quotes]


def parts_of(profile: PersonProfile, papers: Sequence[Paper]) -> list[str]:
    """In the order of PARTS. The text keeps its length, but not the names of people and institutions."""
    text, institutions, education = (
        without_others(profile.text),
        profile.values("institution"),
        profile.values("education"),
    )
    for value in (*education, *institutions, profile.name):
        text = text.replace(value, "|" * len(value)) if value else text
    stated = (profile.occupations, profile.values("post")[:1], profile.values("interests"), institutions, education)
    return [*map(" | ".join, stated), " | ".join(paper.words for paper in papers), text]


def _quote(profile: PersonProfile, kind: int, written: str, start: int) -> str:
    if kind == OCCUPATION:
        start = profile.text.find(written)
        if start < 0:  # The occupation follows from a chair, or is written another way.
            return next(
                (detail.text for detail in profile.details if detail.kind == "post"),
                sentence_around(profile.text, 0, 0),
            )
    elif kind != TEXT:
        return next((d.text for d in profile.details if d.kind == _KINDS[kind] and written in d.value), written)
    return sentence_around(profile.text, start, start + len(written))
