"""Candidates grouped into lists by the documents' structure and enumerations, and those lists' votes."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from semsieve.expander.indexing.incidence import Sums, leading_columns
from semsieve.expander.indexing.list_table import ListTable
from semsieve.expander.ranking.members import Members, Signals
from semsieve.storage.arrays import Floats, Ints, best_first

# More lists give the rarer members more votes, and take longer.
_MOST_LISTS = 2500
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
    votes = held**2 * np.minimum(held, _CONVINCING_MEMBERS) / sizes
    chosen = best_first(votes, _MOST_LISTS)
    numbers, sizes = numbers[chosen], sizes[chosen]
    _, document_of, siblings = np.unique(table.documents[numbers], return_inverse=True, return_counts=True)
    trust = table.reliability(numbers) / np.sqrt(siblings[document_of], dtype=np.float32)
    return Lists(numbers, sizes, trust, trust * votes[chosen])


def nominees(table: ListTable, lists: Lists) -> Sums:
    return table.members.by_feature.sum(lists.numbers, lists.votes)


def together(lists: Lists, holds: csr_array, count: int) -> Floats:
    """Candidates by the first `count` of them: the lists that hold both, where a short list counts for more."""
    shared: Floats = holds.T @ (
        leading_columns(holds, count) * (lists.trust / np.sqrt(lists.sizes, dtype=np.float32))[:, None]
    )
    return shared


def list_signals(lists: Lists, holds: csr_array, degrees: Ints, members: Members) -> Signals:
    """`holds` is lists by candidates, and `degrees` each candidate's number of lists in the whole corpus."""
    count = len(members.names)
    shared = together(lists, holds, count)
    cosines = shared / np.sqrt(np.outer(degrees + UNSEEN_LISTS, degrees[:count] + UNSEEN_LISTS))
    held = leading_columns(holds, count) * members.weights
    return {
        "listed with several seeds": _beside_pairs(lists, holds, (held[:, : members.seed_count] > 0) * np.float32(1)),
        "listed with several members": _beside_pairs(lists, holds, held),
        "listed with many": np.sqrt(members.mean(saturated(shared))),
        "listed with every seed": members.shared(members.support(cosines)),
    }


def _beside_pairs(lists: Lists, holds: csr_array, held: Floats) -> Floats:
    """The lists in which each candidate stands with two others of `held`, which is lists by the first candidates.

    A list of one member may have it in another sense. A list of two seldom has.
    """

    def strength(total: Floats, squares: Floats) -> Floats:
        return np.minimum(np.abs(total**2 - squares) / 2, 1)

    total, squares = held.sum(axis=1), (held**2).sum(axis=1)
    sums = holds.T @ (lists.trust * strength(total, squares))
    sums[: held.shape[1]] = lists.trust @ ((held > 0) * strength(total[:, None] - held, squares[:, None] - held**2))
    return np.sqrt(saturated(sums))


def saturated(shared: Floats) -> Floats:
    """From 0 to 1. The first list that two names share says much, and the tenth little more."""
    return shared / (shared + 0.5)
