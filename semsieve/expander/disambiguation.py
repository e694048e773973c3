"""Choose the sense that all seeds share, and notice when they fit several sets.

The leading candidates, and each seed's own neighbours, are gathered into small groups of names that are alike. Each
seed is then judged as a member of each group. A seed's fit levels off, so one that is at home in a group cannot make up
for another that is a stranger there.
"""

from typing import NamedTuple

import numpy as np

from semsieve.expander.indexing.arrays import Bools, Floats, Ints, best_first
from semsieve.expander.likeness import Likeness, likeness_of
from semsieve.expander.lists import together
from semsieve.expander.members import Members
from semsieve.expander.ranking import Ranker, Ranking

# More names let a rarer sense be found, at a cost that grows with their square.
_LEADERS, _NEIGHBOURS, _MOST_SEEDS = 40, 15, 8
# A group grows from each name to these sizes in turn. Larger groups are surer, and mix small sets with others.
_GROUP_SIZES = (3, 4, 8)
# The pull of a good score on a group as it grows, beside likeness.
_PULL = 0.05
# The log odds that a seed is a member of a group: its mean likeness in each view by these weights, plus the rest.
_FIT = Likeness(*np.array([1.9, 2.6, 12.6, 8, 9, 4.8]))
_ANY_SHARED_LIST, _USES, _BASE = 5.4, 1.9, -22.5
# What a group's own scores and its cohesion add to the seeds' fit, and the limits beyond which neither matters.
_SCORE, _LOWEST_SCORE, _COHESION, _ENOUGH_COHESION = 1.7, -99, 0.5, 4.5
_NEW_MEMBERS, _NEW_WEIGHT = 10, 0.7
# Another set is reported if its names are listed together, and with those of the sets before it less than this share
# of that.
_LISTED_TOGETHER, _APART = 0.3, 0.3
_MOST_SETS = 3


class Reading(NamedTuple):
    """One set that the seeds may mean: its best names, and which seeds are listed with them."""

    names: Ints
    has_seed: Bools


class Senses(NamedTuple):
    """`readings` starts with the chosen one, which `members` stands for."""

    members: Members
    readings: list[Reading]


def choose_sense(ranker: Ranker, ranking: Ranking) -> Senses:
    seeds = ranking.members.seeds[:_MOST_SEEDS]
    chosen = _worth_grouping(ranking, len(seeds))
    names, gaps = ranking.names[chosen], ranking.gaps(5)[chosen]
    if not len(names):
        return Senses(ranking.members, [])
    views = likeness_of(ranker, np.append(seeds, names), len(seeds) + len(names))
    to_seeds, among = (
        Likeness(*(view[len(seeds) :, part] for view in views)) for part in np.s_[: len(seeds), len(seeds) :]
    )
    total = among.total()
    np.fill_diagonal(total, 0)
    groups = _groups(total, gaps)

    means = Likeness(*(view[groups].mean(axis=1) for view in to_seeds))
    odds = np.tensordot(np.array(_FIT), np.array(means), 1) + _ANY_SHARED_LIST * np.sqrt(means.shared_lists) + _BASE
    odds += _USES * np.log1p(ranker.index.names.counts[seeds])
    cohesion = np.minimum(
        total[groups[:, :, None], groups[:, None]].sum(axis=2) / max(groups.shape[1] - 1, 1), _ENOUGH_COHESION
    )
    merits = -np.logaddexp(0, -odds).sum(axis=1) + _SCORE * np.maximum(gaps[groups].mean(axis=1), _LOWEST_SCORE)
    merits += _COHESION * (cohesion.mean(axis=1) + cohesion.min(axis=1))

    support = np.bincount(groups.ravel(), np.repeat(np.exp(merits - merits.max()), groups.shape[1]), len(names))
    support /= support.max()
    best = best_first(support - 0.15, _NEW_MEMBERS)
    members = ranking.members.joined_by(names[best], _NEW_WEIGHT * np.sqrt(support[best]))
    distinct = _distinct(groups[np.argsort(-merits, kind="stable")], among.shared_lists, gaps)
    return Senses(
        members, [Reading(names[group], (to_seeds.shared_lists[group] > 0).sum(axis=0) >= 2) for group in distinct]
    )


def _worth_grouping(ranking: Ranking, seed_count: int) -> Ints:
    shared, scores = together(ranking.lists, ranking.holds, seed_count), ranking.gaps(1)
    shared[: ranking.members.seed_count] = 0
    neighbours = [best_first(of_seed * np.exp(scores / 2), _NEIGHBOURS) for of_seed in shared.T]
    return np.unique(np.concatenate([ranking.best(_LEADERS), *neighbours]))


def _groups(likeness: Floats, gaps: Floats) -> Ints:
    """Distinct rows of positions."""
    likeness = likeness + np.diag(likeness.max(axis=1) + 1e-3)
    groups = np.arange(len(likeness))[:, None]
    for size in _GROUP_SIZES:
        groups = np.argsort(-(likeness[groups].mean(axis=1) + _PULL * gaps), axis=1, kind="stable")[:, :size]
    return np.unique(np.sort(groups, axis=1), axis=0)


def _distinct(groups: Ints, listed: Floats, gaps: Floats) -> list[Ints]:
    """The core of the first group, and of each later one that is a set of its own."""
    listed = listed - np.diag(listed.diagonal())
    found: list[Ints] = []
    for group in groups:
        ties = listed[np.ix_(group, group)].sum(axis=1)
        core = group[ties >= ties.max() / 2]
        within = listed[np.ix_(core, core)].sum() / max(len(core) * (len(core) - 1), 1)
        is_apart = all(listed[np.ix_(core, other)].mean() < _APART * within for other in found)
        if not found or (len(core) >= 3 and within >= _LISTED_TOGETHER and is_apart):
            found.append(core[np.argsort(-gaps[core], kind="stable")])
            if len(found) == _MOST_SETS:
                break
    return found
