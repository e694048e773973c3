"""Steer away from a sister class: a candidate loses by how much more it is like an unwanted name than the members."""

import numpy as np

from semsieve.expander.indexing.arrays import Ints
from semsieve.expander.likeness import likeness_of
from semsieve.expander.ranking import Ranker, Ranking

# Score lost for each unit of likeness, from this far short of a tie. More of either also costs true members.
_PENALTY, _MARGIN = 3, 0.2


def steer_away(ranker: Ranker, ranking: Ranking, unwanted: Ints) -> Ranking:
    if not len(unwanted):
        return ranking
    members = ranking.members
    likeness = likeness_of(ranker, np.append(unwanted, ranking.names), len(unwanted) + len(members.names)).total()
    away, towards = np.hsplit(likeness[len(unwanted) :], [len(unwanted)])
    excess = (away.max(axis=1) - members.mean(towards) + _MARGIN).clip(0)
    return ranking._replace(scores=ranking.scores - _PENALTY * excess)
