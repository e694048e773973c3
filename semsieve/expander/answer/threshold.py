"""From scores to the chance of being a member, and from those to where the set ends."""

import numpy as np

from semsieve.expander.ranking.ranker import Ranking
from semsieve.features.matrices import logistic
from semsieve.storage.arrays import Floats

_LEADERS = 10
# The odds are 20 to 1 on a candidate that scores as the leaders do.
_SURE = np.log(20)
# They are even this share of the way down to the middle candidate, since most candidates are not members.
_EVEN_SHARE = 1 / 3
_LEAST_CHANCE = 0.2


def chances(ranking: Ranking, scarcity: float) -> Floats:
    field = ranking.order
    if not len(field):
        return np.ones(len(ranking.names))
    likely: Floats = (1 - scarcity) * _above_background(ranking, field[len(field) // 2]) + scarcity * _seen(ranking)
    return likely


def _above_background(ranking: Ranking, middle: int) -> Floats:
    """The background is the middle candidate's score, and at least a vote below the leaders'."""
    gaps = ranking.gaps(_LEADERS)
    # Where even the middle candidate is listed with several members, the set fills the field, and the background is 0.
    if_full = (ranking.scores[middle] - gaps[middle]) * _listed(ranking)[middle]
    odds = _SURE * (1 + gaps / (_EVEN_SHARE * max(-gaps[middle], if_full, 1)))
    return logistic(odds)


def _seen(ranking: Ranking) -> Floats:
    """A small corpus has no background. There a name is as likely as it is firmly listed or enclosed with members.

    That halves for every two votes that it is behind the best.
    """
    firmness = np.maximum(_listed(ranking), ranking.signals["wrappers"]["enclosed with members"])
    likely: Floats = firmness * 2 ** np.minimum(ranking.gaps(3) / 2, 0)
    return likely


def _listed(ranking: Ranking) -> Floats:
    return ranking.signals["lists"]["listed with several members"]


def set_size(falling_chances: Floats) -> int:
    """The number of entries that gives the highest expected F1, of those that are not mere guesses."""
    found = np.cumsum(falling_chances)
    best = np.argmax(found / (np.arange(1, len(found) + 1) + found[-1])) + 1 if len(found) else 0
    return int(min(best, np.count_nonzero(falling_chances >= _LEAST_CHANCE)))
