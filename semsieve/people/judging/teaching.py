"""Choose what the classifier learns from: the user's labels if there are enough, and otherwise the terms' too."""

from collections.abc import Callable, Sequence
from functools import partial
from math import log
from typing import TYPE_CHECKING

import numpy as np

from semsieve.knowledge.store import SememeStore
from semsieve.people.judging.judge import Judge
from semsieve.people.judging.learning import Learned, Lesson, key_of, text_of
from semsieve.people.judging.ridge import Ridge, Vote
from semsieve.people.judging.weighing import OF_WIDER_FIELD
from semsieve.people.person import PersonProfile

if TYPE_CHECKING:
    from semsieve.classify.model import Model

DEFAULT_METHOD = "combined"
# The terms' log odds beyond which a profile gets a first label. One without any evidence lies between the two.
SURELY_IN, SURELY_OUT = 1.0, -2.5
# The terms of a field that the hierarchy lacks miss many of its people. So less evidence must do for a first label,
# and they weigh less beside the classifier.
_SURELY_IN_UNKNOWN_FIELD, _TERMS_OF_UNKNOWN_FIELD = 0.5, 0.25
# Below these log odds, a profile of the wider field shows what the narrower one is not.
_NOT_OF_NARROWER = -1.0
# With fewer on either side, a classifier would learn people and not a field.
FEWEST_LABELS = 10
# More first labels of one side cost time and add nothing.
_MOST_FIRST_LABELS = 300
# A label or correction by the user counts as so many first labels.
_OF_USER = 10
# What the terms weigh beside the classifier: when it learned from them, from the user, and when there are none.
TAUGHT_BY_TERMS, TAUGHT_BY_USER, WITHOUT_TERMS = 1.0, 0.5, 0.0
_INSIDE, _OUTSIDE = "1", "0"
# Added to the chance of either side, which bounds the classifier's log odds.
_DOUBT = 0.02


def teach(
    judge: Judge,
    sample: Sequence[PersonProfile],
    given: list[Lesson],
    corrected: list[Lesson],
    method: str,
    store: SememeStore,
) -> Learned:
    known, lessons = {key_of(lesson.profile): lesson for lesson in given}, [*given, *corrected]
    if not judge.has_evidence:
        return Learned(_trained(lessons, method, store) if has_both_sides(lessons, 1) else None, WITHOUT_TERMS, known)
    if has_both_sides(given):
        return Learned(_trained(lessons, method, store, judge.scales.scope.own_terms()), TAUGHT_BY_USER, known)
    of_user, is_enough = set(map(id, lessons)), len(sample) + len(lessons) >= 2 * FEWEST_LABELS
    lessons = _latest([*_first_labels(judge, sample if is_enough else ()), *lessons])
    if not has_both_sides(lessons):
        return Learned(None, TAUGHT_BY_TERMS, known)
    of_terms = TAUGHT_BY_TERMS if judge.scales.scope.is_known else _TERMS_OF_UNKNOWN_FIELD
    if method != DEFAULT_METHOD:
        return Learned(_trained(lessons, method, store), of_terms, known)
    sides = np.array([lesson.in_field for lesson in lessons])
    weights = np.array([_OF_USER if id(lesson) in of_user else 1 for lesson in lessons], np.float32)
    ridge = Ridge.fit([text_of(lesson.profile) for lesson in lessons], sides, weights, store)
    return Learned(ridge.votes, of_terms, known)


def has_both_sides(lessons: Sequence[Lesson], fewest: int = FEWEST_LABELS) -> bool:
    return fewest <= sum(lesson.in_field for lesson in lessons) <= len(lessons) - fewest


def _first_labels(judge: Judge, profiles: Sequence[PersonProfile]) -> list[Lesson]:
    """For the profiles of which the terms leave no doubt."""
    if not profiles:
        return []
    weighed = judge.weigh(profiles)
    is_neighbour = (weighed.of_wider_field > OF_WIDER_FIELD) & (weighed.log_odds < _NOT_OF_NARROWER)
    inside = np.flatnonzero(weighed.log_odds > (SURELY_IN if judge.scales.scope.is_known else _SURELY_IN_UNKNOWN_FIELD))
    outside = np.flatnonzero((weighed.log_odds < SURELY_OUT) | is_neighbour)
    return [Lesson(profiles[row], rows is inside) for rows in (inside, outside) for row in rows[:_MOST_FIRST_LABELS]]


def _latest(lessons: Sequence[Lesson]) -> list[Lesson]:
    """Of two lessons on one profile, the later holds."""
    return list({key_of(lesson.profile): lesson for lesson in lessons}.values())


def _trained(
    lessons: Sequence[Lesson], method: str, store: SememeStore, terms: Sequence[str] = ()
) -> Callable[[Sequence[str]], list[Vote]]:
    from semsieve.classify.training import train_model

    latest = _latest(lessons)
    sides = (_INSIDE if lesson.in_field else _OUTSIDE for lesson in latest)
    labels = [[f"{side}/{name}" for name in lesson.names] or [side] for side, lesson in zip(sides, latest, strict=True)]
    texts = [text_of(lesson.profile) for lesson in latest]
    return partial(_votes, train_model(texts, labels, method=method, store=store, terms=terms))


def _votes(model: "Model", texts: Sequence[str]) -> list[Vote]:
    votes = []
    for answer in model.classify(texts):
        chances = dict.fromkeys((_INSIDE, _OUTSIDE), _DOUBT)
        for candidate in answer.candidates:
            chances[candidate.label[0]] += candidate.reliability
        named = [label[2:] for label in answer.labels if label.startswith(f"{_INSIDE}/") and answer.reliability >= 0.5]
        votes.append(Vote(log(chances[_INSIDE] / chances[_OUTSIDE]), answer.reasons.words, tuple(named)))
    return votes
