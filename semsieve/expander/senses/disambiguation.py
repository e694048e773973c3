"""Choose the sense that all seeds share, and notice when they fit several sets.

The leading candidates, and each seed's own neighbours, are gathered into small groups of names that are alike. Each
seed is then judged as a member of each group. The seeds' likenesses are multiplied, so one that is at home in a group
cannot make up for another that is a stranger there.
"""

from typing import NamedTuple

import numpy as np

from semsieve.expander.ranking.lists import together
from semsieve.expander.ranking.members import FLOOR, Members
from semsieve.expander.ranking.ranker import Ranker, Ranking
from semsieve.expander.ranking.weights import DISQUALIFIED
from semsieve.expander.senses.likeness import Likeness, likeness_of
from semsieve.expander.senses.steering import sense_penalties
from semsieve.storage.arrays import Bools, Floats, Ints, best_first

# More names let a rarer sense be found, at a cost that grows with their square.
_LEADERS, _NEIGHBOURS, _MOST_SEEDS = 40, 15, 8
# A group grows from each name to these sizes in turn. Larger groups are surer, and mix small sets with others.
_GROUP_SIZES = (3, 4, 8)
# The pull of a good score on a group as it grows, beside likeness.
_PULL = 0.05
# A name stays in a group if it is at least this share as like the group's core as those names are like each other.
_LEAST_TIE = 0.5
# A seed that seems to have another sense still weighs this much.
_LIGHTEST_SEED = 0.1
# A low score costs a group no more than one view without likeness: a rare sense scores low just because it is rare.
_LOWEST_GAP = np.log(FLOOR)
# Nor does more cohesion than this count, or a tight set would beat the set that all seeds are in.
_ENOUGH_COHESION = 1
_NEW_MEMBERS, _NEW_WEIGHT, _LEAST_SUPPORT = 10, 0.7, 0.15
# Another set is reported if its names are listed together this much, and with the sets before it less than this share
# of that.
_LISTED_TOGETHER, _APART = 0.3, 0.3
_SMALLEST_SET, _MOST_SETS = 3, 3


class Reading(NamedTuple):
    """One set that the seeds may mean: its best names, and which seeds are listed with them."""

    names: Ints
    has_seed: Bools


class Senses(NamedTuple):
    """`readings` starts with the chosen one, which `members` stands for."""

    members: Members
    readings: list[Reading]


def choose_sense(ranker: Ranker, ranking: Ranking, unwanted: Ints) -> Senses:
    seeds = ranking.members.seeds[:_MOST_SEEDS]
    chosen = _worth_grouping(ranking, len(seeds))
    names, gaps = ranking.names[chosen], ranking.gaps(5)[chosen]
    if not len(names):
        return Senses(ranking.members, [])
    views = likeness_of(ranker, np.append(seeds, names), len(seeds) + len(names))
    to_seeds, among = (
        Likeness(*(view[len(seeds) :, part] for view in views)) for part in np.s_[: len(seeds), len(seeds) :]
    )
    groups, cohesion = _groups(among.total(), gaps)
    sizes = groups.sum(axis=1)
    means = Likeness(*(groups @ view / sizes[:, None] for view in to_seeds))
    merits = np.log(np.array(means).clip(0) + FLOOR).sum(axis=(0, 2))
    merits += np.maximum(groups @ gaps / sizes, _LOWEST_GAP) + cohesion + np.log(sizes)
    merits -= DISQUALIFIED * _ruled_out(ranker, seeds, means, _mean_within(groups, among.senses)).sum(axis=1)
    merits -= groups @ sense_penalties(ranker, ranking.members, names, unwanted) / sizes

    support = np.exp(merits - merits.max()) @ groups
    support /= support.max()
    best = best_first(support - _LEAST_SUPPORT, _NEW_MEMBERS)
    weights = ranking.members.weights.copy()
    weights[: len(seeds)] = _loyalty(means.total(), int(merits.argmax()))
    members = ranking.members._replace(weights=weights).joined_by(names[best], _NEW_WEIGHT * np.sqrt(support[best]))
    distinct = _distinct(groups[np.argsort(-merits, kind="stable")], among.shared_lists, gaps)
    listed_with = to_seeds.shared_lists > 0
    readings = [Reading(names[group], 3 * listed_with[group].sum(axis=0) >= len(group)) for group in distinct]
    return Senses(members, readings)


def _ruled_out(ranker: Ranker, seeds: Ints, means: Likeness, kinship: Floats) -> Bools:
    """Groups by seeds: the seed is listed only with other groups, and by the store it is not half as kin as the rest.

    Any word may be taken as a brand's name without a dictionary saying so, but the dictionary knows all the fruits.
    """
    is_judged = ranker.index.forms.is_defined[seeds] & means.shared_lists.any(axis=0)
    is_out: Bools = is_judged & (means.shared_lists == 0) & (2 * means.senses < kinship[:, None])
    return is_out


def _mean_within(groups: Bools | Floats, likeness: Floats) -> Floats:
    """The mean likeness of two different names of each group."""
    sizes, sums = groups.sum(axis=1), (groups @ likeness * groups).sum(axis=1) - groups @ likeness.diagonal()
    means: Floats = sums / np.maximum(sizes * (sizes - 1), 1)
    return means


def _loyalty(likeness: Floats, chosen: int) -> Floats:
    """A seed's weight halves for each whole view by which it prefers another group, beyond what all seeds do.

    `likeness` is groups by seeds.
    """
    shortfall = likeness.max(axis=0) - likeness[chosen]
    weights: Floats = np.maximum(2 ** (shortfall.min() - shortfall), _LIGHTEST_SEED)
    return weights


def _worth_grouping(ranking: Ranking, seed_count: int) -> Ints:
    shared, scores = together(ranking.lists, ranking.holds, seed_count), ranking.gaps(1)
    shared[: ranking.members.seed_count] = 0
    neighbours = [best_first(of_seed * np.exp(scores / 2), _NEIGHBOURS) for of_seed in shared.T]
    return np.unique(np.concatenate([ranking.order[:_LEADERS], *neighbours]))


def _groups(likeness: Floats, gaps: Floats) -> tuple[Floats, Floats]:
    """Distinct groups by names, 1 for a member, and how much more alike they are than the usual two names."""
    contrast = (likeness - np.sort(likeness, axis=None)[likeness.size // 2]).astype(np.float32)
    np.fill_diagonal(contrast, 0)
    with_self = contrast + np.diag(contrast.max(axis=1) + 1e-3)
    grown = [np.arange(len(likeness))[:, None]]
    for size in _GROUP_SIZES:
        pulls = with_self[grown[-1]].mean(axis=1) + _PULL * gaps
        grown.append(np.argsort(-pulls, axis=1, kind="stable")[:, :size])
    ties = np.take_along_axis(with_self[grown[1]].mean(axis=1), grown[-1], axis=1)
    groups, firmest = np.zeros(likeness.shape, bool), ties.max(axis=1, keepdims=True)
    np.put_along_axis(groups, grown[-1], ties >= np.minimum(_LEAST_TIE * firmest, firmest), axis=1)
    groups = groups[list({row.tobytes(): at for at, row in enumerate(groups)}.values())].astype(np.float32)
    return groups, np.minimum(_mean_within(groups, contrast), _ENOUGH_COHESION)


def _distinct(groups: Floats, listed: Floats, gaps: Floats) -> list[Ints]:
    """The core of the first group, and of each later one that is a set of its own."""
    listed = listed - np.diag(listed.diagonal())
    ties = groups @ listed * groups
    cores = (groups > 0) & (ties >= ties.max(axis=1, keepdims=True) / 2)
    sizes, within = cores.sum(axis=1), _mean_within(cores, listed)
    is_open = (sizes >= _SMALLEST_SET) & (within >= _LISTED_TOGETHER)
    found = [0]
    while len(found) < _MOST_SETS:
        last = cores[found[-1]]
        is_open &= ~(cores & last).any(axis=1) & (cores @ listed[:, last].mean(axis=1) < _APART * within * sizes)
        if not is_open.any():
            break
        found.append(int(is_open.argmax()))
    order = np.argsort(-gaps, kind="stable")
    return [order[cores[group][order]] for group in found]
