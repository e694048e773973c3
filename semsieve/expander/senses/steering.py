"""Steer away from a sister class: a candidate loses by how much more it is like an unwanted name than the members."""

from dataclasses import replace

import numpy as np

from semsieve.expander.ranking.members import Members
from semsieve.expander.ranking.ranker import Ranker, Ranking
from semsieve.expander.senses.likeness import likeness_of
from semsieve.storage.arrays import Floats, Ints

# Score lost for each unit of likeness, and merit that a sense loses for being listed with an unwanted name. More of
# either also costs true members, which are listed with their sister class too.
_PENALTY, _SENSE_PENALTY = 1, 4
# A single seed leaves its sense open, so there the unwanted names count this many times, and even a tie is a loss.
_ALONE_FACTOR, _ALONE_MARGIN = 3, 0.8


def steer_away(ranker: Ranker, ranking: Ranking, unwanted: Ints) -> Ranking:
    if not len(unwanted):
        return ranking
    members = ranking.members
    likeness = likeness_of(ranker, np.append(unwanted, ranking.names), len(unwanted) + len(members.names)).total()
    away, towards = np.hsplit(likeness[len(unwanted) :], [len(unwanted)])
    excess = away.max(axis=1) - members.mean(towards) + _ALONE_MARGIN * (len(members.names) == 1)
    return replace(ranking, scores=ranking.scores - _PENALTY * _factor(members) * excess.clip(0))


def sense_penalties(ranker: Ranker, members: Members, names: Ints, unwanted: Ints) -> Floats:
    """What each of `names` costs a group that it is in."""
    if not len(unwanted):
        return np.zeros(len(names))
    listed = likeness_of(ranker, np.append(unwanted, names), len(unwanted)).shared_lists[len(unwanted) :]
    penalties: Floats = _SENSE_PENALTY * _factor(members) * listed.max(axis=1)
    return penalties


def _factor(members: Members) -> int:
    return _ALONE_FACTOR if len(members.names) == 1 else 1
