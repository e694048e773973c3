"""Wrappers: the left and right contexts that several seeds share, and the other names that they enclose."""

from typing import NamedTuple

import numpy as np

from semsieve.expander.indexing.incidence import Incidence
from semsieve.expander.ranking.members import Members
from semsieve.expander.sparse import Rows, Sums
from semsieve.storage.arrays import Floats, Ints, best_first

# More wrappers find more candidates, and make the walk slower.
_MOST_WRAPPERS = 100
# Wrappers that every name is taken to have besides, so that a single one proves little.
_UNSEEN_WRAPPERS = 2


class Wrappers(NamedTuple):
    """`encloses` is `numbers` by `names`, which start with the members."""

    numbers: Ints
    names: Ints
    encloses: Rows


def learn_wrappers(table: Incidence, members: Members) -> Wrappers:
    """Those that enclose two members or more, the most selective first. A single seed makes do with its own."""
    found, enclosed = table.by_name.sum(members.names, members.weights)
    shared = enclosed > members.weights.max() if len(members.names) > 1 else enclosed > 0
    found, enclosed = found[shared], enclosed[shared]
    numbers = found[best_first(enclosed**3 / table.by_feature.sizes(found), _MOST_WRAPPERS)]
    candidates = table.by_feature.columns_of(numbers)
    names = members.followed_by(candidates)
    return Wrappers(numbers, names, table.by_feature.part(numbers, names))


def share_enclosed(table: Incidence, wrappers: Wrappers, members: Members, pool: Ints) -> Floats:
    """Of all that each candidate's wrappers enclose, the share that is members."""
    encloses, count = wrappers.encloses, len(members.names)
    held = encloses.dense(count) / (encloses.sizes() + np.float32(1))[:, None]
    shares = encloses.times(held @ members.weights, transposed=True)
    shares[:count] -= held.sum(axis=0) * members.weights
    return Sums(wrappers.names, np.maximum(shares, 0)).at(pool) / (table.by_name.sizes(pool) + _UNSEEN_WRAPPERS)
