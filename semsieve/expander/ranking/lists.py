"""Candidates grouped into lists by the documents' structure and enumerations, and those lists' votes."""

from typing import NamedTuple

import numpy as np

from semsieve.expander.indexing.list_table import ListTable
from semsieve.expander.ranking.members import Members, Signals
from semsieve.expander.sparse import Rows, Sums
from semsieve.storage.arrays import Floats, Ints, best_first

# More lists give the rarer members more votes, and take longer.
_MOST_LISTS = 1000
_MOST_BELIEVED, _BELIEVED_WEIGHT = 100, 0.3
# Beyond this many members, a list's vote grows with their square only.
_CONVINCING_MEMBERS = 3
# Added to a name's number of lists, so that one shared list does not make two rare names twins.
UNSEEN_LISTS = 3


class Lists(NamedTuple):
    """The lists that hold members. Lists of one document are not independent witnesses, so each has less `trust`."""

    numbers: Ints
    sizes: Ints
    trust: Floats
    votes: Floats


def lists_around(table: ListTable, members: Members, believed: Sums) -> Lists:
    """`believed` has the labels of the round before. Through them, lists without any member are reached."""
    likely = best_first(believed.values, _MOST_BELIEVED)
    names = np.append(members.names, believed.columns[likely])
    numbers, held = table.members.by_name.sum(
        names, np.append(members.weights, _BELIEVED_WEIGHT * believed.values[likely])
    )
    sizes = table.members.by_feature.sizes(numbers)
    votes: Floats = np.square(held) * np.minimum(held, _CONVINCING_MEMBERS) / sizes.astype(np.float32)
    chosen = best_first(votes, _MOST_LISTS)
    numbers, sizes = numbers[chosen], sizes[chosen]
    documents = table.documents[numbers]
    trust = table.reliability(numbers) / np.sqrt(np.bincount(documents)[documents], dtype=np.float32)
    return Lists(numbers, sizes, trust, trust * votes[chosen])


def nominees(table: ListTable, lists: Lists) -> Sums:
    return table.members.by_feature.sum(lists.numbers, lists.votes)


def together(lists: Lists, holds: Rows, count: int) -> Floats:
    """Candidates by the first `count` of them: the lists that hold both, where a short list counts for more."""
    weights = lists.trust / np.sqrt(lists.sizes, dtype=np.float32)
    return holds.times(holds.dense(count) * weights[:, None], transposed=True)


def list_signals(lists: Lists, holds: Rows, degrees: Ints, members: Members) -> Signals:
    """`holds` is lists by candidates, and `degrees` each candidate's number of lists in the whole corpus."""
    count = len(members.names)
    shared = together(lists, holds, count)
    roots = np.sqrt(degrees + UNSEEN_LISTS, dtype=np.float32)
    cosines = shared[:, : members.seed_count] / (roots[:, None] * roots[: members.seed_count])
    held = holds.dense(count)
    return {
        "listed with several seeds": _beside_pairs(
            lists, holds, held[:, : members.seed_count], np.ones(members.seed_count, np.float32)
        ),
        "listed with several members": _beside_pairs(lists, holds, held, members.weights),
        "listed with many": np.sqrt(members.mean(saturated(shared))),
        "listed with every seed": members.shared(cosines),
    }


def _beside_pairs(lists: Lists, holds: Rows, held: Floats, weights: Floats) -> Floats:
    """The lists in which each candidate stands with two others of `held`, which is lists by the first candidates.

    A list of one member may have it in another sense. A list of two seldom has.
    """
    total = held @ weights
    pairs = np.maximum(total**2 - held @ weights**2, 0) / 2
    sums = holds.times(lists.trust * np.minimum(pairs, 1), transposed=True)
    # A member's pairs with the others do not count for itself.
    others = pairs[:, None] - weights * (total[:, None] - weights)
    sums[: len(weights)] = lists.trust @ (held * np.minimum(np.abs(others), 1))
    return np.sqrt(saturated(sums))


def saturated(shared: Floats) -> Floats:
    """From 0 to 1. The first list that two names share says much, and the tenth little more."""
    return shared / (shared + 0.5)
