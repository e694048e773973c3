"""From scores to the chance of being a member, and from those to where the set ends."""

import numpy as np

from semsieve.expander.indexing.arrays import Floats
from semsieve.expander.ranking import Ranking

# The log odds of membership in a large corpus: a base, and so much for each point above the middling candidate's score.
_BASE, _ABOVE_BACKGROUND = -4.3, 0.9
# A small corpus has too few candidates for that: a base, so much for each point above the best scores, and the weight
# of being listed with several members.
_SMALL_BASE, _ABOVE_BEST, _LISTED = -1.8, 0.2, 5.5
_FIELD = 600
_LEAST_CHANCE = 0.17
# Where even the middling candidate is listed with several members, the set fills the field. The background is then
# taken to be up to this far below the best scores.
_FULL_FIELD = 8
# The paper's steps alone spread the scores less, so there the background is taken to be at least this far down.
_LEAST_SPREAD = 5.5


def chances(ranking: Ranking, scarcity: float, *, few_signals: bool = False) -> Floats:
    field = ranking.best(_FIELD)
    if not len(field):
        return np.ones(len(ranking.names))
    middle = field[len(field) * 2 // 5 : len(field) * 3 // 5 + 1]
    gaps, listed = ranking.gaps(3), ranking.signals["listed with several members"]
    background = min(gaps[middle].mean(), -_FULL_FIELD * listed[middle].min())
    if few_signals:
        background = min(background, -_LEAST_SPREAD)
    if_large = _BASE + _ABOVE_BACKGROUND * (gaps - background) + (1 - _ABOVE_BACKGROUND) * gaps
    if_small = _SMALL_BASE + _ABOVE_BEST * gaps + _LISTED * listed
    odds = (1 - scarcity) * if_large + scarcity * if_small
    likely: Floats = 1 / (1 + np.exp(-odds.clip(-30, 30)))
    return likely


def set_size(falling_chances: Floats) -> int:
    """The number of entries that gives the highest expected F1, of those that are not mere guesses."""
    found = np.cumsum(falling_chances)
    best = np.argmax(found / (np.arange(1, len(found) + 1) + found[-1])) + 1 if len(found) else 0
    return int(min(best, np.count_nonzero(falling_chances >= _LEAST_CHANCE)))
