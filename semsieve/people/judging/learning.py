"""What was learned from labels revises the odds that the terms give."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from semsieve.features.matrices import Floats
from semsieve.people.identity import digest
from semsieve.people.judging.weighing import Weighed
from semsieve.people.person import Evidence, PersonProfile
from semsieve.people.profiles.predicates import without_others

if TYPE_CHECKING:
    from semsieve.classify.model import Model

INSIDE, OUTSIDE = "1", "0"
# Added to the chance of either side, which bounds the classifier's log odds.
_DOUBT = 0.02
_SUREST = np.log(1 + 1 / _DOUBT)
_READ_CHARACTERS = 1500


class Opinion(NamedTuple):
    reason: Evidence
    subfields: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Learned:
    """`known` has the user's verdicts, by `key_of`. `weights` are those of the terms and of the `model`."""

    model: "Model | None"
    weights: tuple[float, float]
    known: dict[str, bool]

    def revise(self, profiles: Sequence[PersonProfile], weighed: Weighed) -> tuple[Floats, dict[int, Opinion]]:
        """The final log odds, and by row what had a part in them."""
        of_terms, of_model = self.weights
        log_odds, opinions = weighed.log_odds * (of_terms > 0), {}
        if self.model:
            # It is not asked where its surest answer could not change the verdict.
            asked = np.flatnonzero((of_terms * np.abs(log_odds) < of_model * _SUREST) | (of_terms < 1)).tolist()
            answers = self.model.classify([text_of(profiles[row]) for row in asked]) if asked else []
            for row, answer in zip(asked, answers, strict=True):
                chances = dict.fromkeys((INSIDE, OUTSIDE), _DOUBT)
                for candidate in answer.candidates:
                    chances[candidate.label[0]] += candidate.reliability
                odds = float(np.log(chances[INSIDE] / chances[OUTSIDE]))
                # A mean and not a sum, since both have read the same words.
                log_odds[row] = (of_terms * log_odds[row] + of_model * odds) / (of_terms + of_model)
                if answer.labels and (answer.labels[0][0] == INSIDE) == (log_odds[row] > 0):
                    said = f"reads like the profiles {'in' if log_odds[row] > 0 else 'outside'} the field"
                    subfields = tuple(
                        label[2:]
                        for label in answer.labels
                        if label.startswith(f"{INSIDE}/") and answer.reliability >= 0.5
                    )
                    opinions[row] = Opinion(
                        Evidence("classifier", said, profiles[row].source, answer.reasons.words), subfields
                    )
        for row, profile in enumerate(profiles if self.known else ()):
            if (verdict := self.known.get(key_of(profile))) is not None:
                log_odds[row] = np.inf if verdict else -np.inf
                taught = opinions[row].subfields if row in opinions else ()
                opinions[row] = Opinion(Evidence("label", "labelled by the user", profile.source), taught)
        return log_odds, opinions


def key_of(profile: PersonProfile) -> str:
    return digest(profile.name, profile.text).hex()


def text_of(profile: PersonProfile) -> str:
    text = without_others(profile.text[:_READ_CHARACTERS])
    return text.replace(profile.name, " ") if profile.name else text
