"""What was learned from labels revises the odds that the terms give."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsieve.features.matrices import Floats
from semsieve.people.identity import digest
from semsieve.people.judging.ridge import SUREST, Vote
from semsieve.people.person import Evidence, PersonProfile
from semsieve.people.profiles.predicates import without_others

_READ_CHARACTERS = 1500


class Lesson(NamedTuple):
    """`names`, if known, are sub-fields for a profile in the field, and otherwise its own fields."""

    profile: PersonProfile
    in_field: bool
    names: Sequence[str] = ()


class Opinion(NamedTuple):
    reason: Evidence
    subfields: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Learned:
    """`known` has the user's labels, by `key_of`. The classifier's `votes` weigh 1, and the terms `terms_weight`."""

    votes: Callable[[Sequence[str]], list[Vote]] | None
    terms_weight: float
    known: dict[str, Lesson]

    def revise(self, profiles: Sequence[PersonProfile], of_terms: Floats) -> tuple[Floats, dict[int, Opinion]]:
        """The final log odds, and by row what had a part in them."""
        log_odds, opinions = of_terms * (self.terms_weight > 0), {}
        # A classifier that weighs no more than the terms is not asked where it could not change the verdict.
        asked = np.flatnonzero((np.abs(log_odds) < SUREST) | (self.terms_weight < 1)).tolist()
        if self.votes and asked:
            for row, vote in zip(asked, self.votes([text_of(profiles[row]) for row in asked]), strict=True):
                # A mean and not a sum, since both have read the same words.
                log_odds[row] = (self.terms_weight * log_odds[row] + vote.log_odds) / (self.terms_weight + 1)
                if (vote.log_odds > 0) == (log_odds[row] > 0):
                    said = f"reads like the profiles {'in' if log_odds[row] > 0 else 'outside'} the field"
                    reason = Evidence("classifier", said, profiles[row].source, vote.words)
                    opinions[row] = Opinion(reason, vote.subfields)
        for row, profile in enumerate(profiles if self.known else ()):
            if lesson := self.known.get(key_of(profile)):
                log_odds[row] = np.inf if lesson.in_field else -np.inf
                reason = Evidence("label", "labelled by the user", profile.source)
                opinions[row] = Opinion(reason, tuple(lesson.names) if lesson.in_field else ())
        return log_odds, opinions


def key_of(profile: PersonProfile) -> str:
    return digest(profile.name, profile.text).hex()


def text_of(profile: PersonProfile) -> str:
    text = without_others(profile.text[:_READ_CHARACTERS])
    return text.replace(profile.name, " ") if profile.name else text
