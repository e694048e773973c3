"""Choose what the classifier learns from: the user's labels if there are enough, and otherwise the terms' too."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from semsieve.classify.model import Model
from semsieve.knowledge.store import SememeStore
from semsieve.people.judging.judge import Judge
from semsieve.people.judging.learning import INSIDE, OUTSIDE, Learned, key_of, text_of
from semsieve.people.person import PersonProfile

# The terms' log odds beyond which a profile gets a first label. One without any evidence lies between the two.
SURELY_IN, SURELY_OUT = 1.0, -2.5
# With fewer on either side, a classifier would learn people and not a field.
FEWEST_LABELS = 10
# More first labels of one side cost time and add little.
_MOST_FIRST_LABELS = 800
# What the terms and the classifier weigh: when it learned from the terms, from the user, and when there are no terms.
TAUGHT_BY_TERMS, TAUGHT_BY_USER, WITHOUT_TERMS = (1.0, 0.8), (0.4, 0.8), (0.0, 1.0)


class Lesson(NamedTuple):
    """`names`, if known, are sub-fields for a profile in the field, and otherwise its own fields."""

    profile: PersonProfile
    in_field: bool
    names: Sequence[str] = ()


def teach(
    judge: Judge,
    sample: Sequence[PersonProfile],
    given: list[Lesson],
    corrected: list[Lesson],
    method: str,
    store: SememeStore,
) -> Learned:
    known, lessons = {key_of(lesson.profile): lesson.in_field for lesson in given}, [*given, *corrected]
    if not judge.has_evidence:
        return Learned(_train(lessons, method, store) if has_both_sides(lessons, 1) else None, WITHOUT_TERMS, known)
    if has_both_sides(given):
        return Learned(_train(lessons, method, store, judge.scales.scope.own_terms()), TAUGHT_BY_USER, known)
    lessons = [*_first_labels(judge, sample), *lessons]
    # The terms stay in pieces here, so that the classifier can go from 货币政策 to other words with 货币.
    return Learned(_train(lessons, method, store) if has_both_sides(lessons) else None, TAUGHT_BY_TERMS, known)


def has_both_sides(lessons: Sequence[Lesson], fewest: int = FEWEST_LABELS) -> bool:
    return fewest <= sum(lesson.in_field for lesson in lessons) <= len(lessons) - fewest


def _first_labels(judge: Judge, profiles: Sequence[PersonProfile]) -> list[Lesson]:
    """For the profiles of which the terms leave no doubt."""
    log_odds = judge.weigh(profiles).log_odds if profiles else np.zeros(0)
    inside, outside = np.flatnonzero(log_odds > SURELY_IN), np.flatnonzero(log_odds < SURELY_OUT)
    return [Lesson(profiles[row], rows is inside) for rows in (inside, outside) for row in rows[:_MOST_FIRST_LABELS]]


def _train(lessons: Sequence[Lesson], method: str, store: SememeStore, terms: Sequence[str] = ()) -> Model:
    """Of two lessons on one profile, the later holds."""
    from semsieve.classify.training import train_model

    latest = list({key_of(lesson.profile): lesson for lesson in lessons}.values())
    sides = (INSIDE if lesson.in_field else OUTSIDE for lesson in latest)
    labels = [[f"{side}/{name}" for name in lesson.names] or [side] for side, lesson in zip(sides, latest, strict=True)]
    return train_model([text_of(lesson.profile) for lesson in latest], labels, method=method, store=store, terms=terms)
