"""From scores to the chance of being a member, and from those to where the set ends."""

import numpy as np

from semsieve.expander.indexing.arrays import Floats
from semsieve.expander.ranking import Ranking

# The log odds of membership rise by the first for each point above the middling candidate's score, and by the second
# for each point above the best ones'. They start at the third. A row each for a large and a small corpus.
_ODDS = np.array([[0.9, 0.08, -4.3], [0.7, 0.23, -3.2]])
_FIELD = 600
# Where even the middling candidate is listed with the members, the set fills the field, and strangers would score so
# much lower for each unit of that signal.
_FULL_FIELD = 8


def chances(ranking: Ranking, scarcity: float) -> Floats:
    field = ranking.best(_FIELD)
    if not len(field):
        return np.ones(len(ranking.names))
    middle = field[len(field) * 2 // 5 : len(field) * 3 // 5 + 1]
    background = ranking.scores[middle].mean() - _FULL_FIELD * ranking.signals["listed with many"][middle].min()
    above_background, above_best, base = (1 - scarcity) * _ODDS[0] + scarcity * _ODDS[1]
    odds = above_background * (ranking.scores - background) + above_best * ranking.gaps(3) + base
    likely: Floats = 1 / (1 + np.exp(-odds.clip(-30, 30)))
    return likely


def set_size(falling_chances: Floats) -> int:
    """The number of entries that gives the highest expected F1."""
    found = np.cumsum(falling_chances)
    return int(np.argmax(found / (np.arange(1, len(found) + 1) + found[-1]))) + 1 if len(found) else 0
