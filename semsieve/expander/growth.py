"""The rounds of expansion: rank by the seeds, choose their shared sense, then rank by the best answers as well."""

from dataclasses import replace

import numpy as np

from semsieve.expander.answer.threshold import chances
from semsieve.expander.ranking.members import Members
from semsieve.expander.ranking.ranker import Ranker, Ranking
from semsieve.expander.senses.disambiguation import Reading, choose_sense
from semsieve.expander.senses.steering import steer_away
from semsieve.storage.arrays import Ints

# More answers taken as members, or heavier ones, reach further and drift sooner. A member's weight halves with every
# so many points that it scores below the leaders.
_NEW_MEMBERS, _NEW_WEIGHT, _HALVING_GAP, _LIGHTEST_MEMBER = 16, 0.7, 2, 0.15
# The earlier rounds only look for leaders, so they make do with this share of the candidates.
_EARLY_SHARE = 0.4


def grow(ranker: Ranker, seeds: Ints, unwanted: Ints) -> tuple[Ranking, list[Reading]]:
    def rank(members: Members, earlier: Ranking | None, *, is_last: bool) -> Ranking:
        scaled = ranker if is_last else replace(ranker, scale=_EARLY_SHARE * ranker.scale)
        return steer_away(ranker, scaled.rank(members, earlier), unwanted)

    first = rank(Members.of_seeds(seeds), None, is_last="reseeding" in ranker.without)
    members, readings = (
        (_leaders(first, ranker.index.scarcity), [])
        if "senses" in ranker.without
        else choose_sense(ranker, first, unwanted)
    )
    if "reseeding" in ranker.without:
        return first, readings
    second = rank(members, first, is_last=False)
    return rank(_leaders(second, ranker.index.scarcity), second, is_last=True), readings


def _leaders(ranking: Ranking, scarcity: float) -> Members:
    best = ranking.order[:_NEW_MEMBERS]
    weights = _NEW_WEIGHT * 2 ** (np.minimum(ranking.gaps(5)[best], 0) / _HALVING_GAP)
    # A small corpus may not have so many members, and what is not likely to be one must not vouch for others.
    weights *= chances(ranking, scarcity)[best] ** (2 * scarcity)
    kept = weights >= _LIGHTEST_MEMBER
    return ranking.members.joined_by(ranking.names[best[kept]], weights[kept])
