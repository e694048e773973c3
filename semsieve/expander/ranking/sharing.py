"""Likeness by shared features: the words beside two names, the headers above them, the documents around them."""

from typing import NamedTuple

import numpy as np

from semsieve.expander.indexing.incidence import Incidence
from semsieve.expander.ranking.members import Members
from semsieve.expander.sparse import Sums
from semsieve.storage.arrays import Floats, Ints, best_first

# Higher prefers the features of fewer names, down to so few. They say more of each, and are quicker to read.
_SELECTIVITY, _FEW_NAMES = 0.25, 20


class Profile(NamedTuple):
    """The features of one table that say most about the members."""

    table: Incidence
    features: Ints
    weights: Floats
    power: float
    """Of a name's length. At 1 likeness is a cosine, which favours rare names; at 0 it favours common ones."""

    @classmethod
    def of(cls, table: Incidence, members: Members, most: int, power: float) -> "Profile":
        features, weights = table.by_name.sum(members.names, members.weights / table.lengths[members.names])
        chosen = best_first(weights / (table.by_feature.sizes(features) + np.float32(_FEW_NAMES)) ** _SELECTIVITY, most)
        return cls(table, features[chosen], weights[chosen], power)

    @classmethod
    def common_to(cls, table: Incidence, seeds: Ints, most: int, power: float) -> "Profile":
        """Only the features that several seeds have, which their other senses lack."""
        features = table.by_name.columns_of(seeds)
        values = table.by_name.part(seeds, features).dense()
        # The sum, over all pairs of seeds, of the geometric mean of their values.
        weights = (np.sqrt(values).sum(axis=0) ** 2 - values.sum(axis=0)) * (np.count_nonzero(values, axis=0) > 1)
        chosen = best_first(weights, most)
        return cls(table, features[chosen], weights[chosen], power)

    def nominees(self) -> Sums:
        names, sums = self.table.by_feature.sum(self.features, self.weights)
        return Sums(names, sums / self.table.lengths.take(names) ** self.power)

    def likeness(self, names: Ints, count: int) -> Floats:
        """Names by the first `count` of them."""
        has = self.table.by_feature.part(self.features, names)
        lengths = self.table.lengths.take(names)
        products: Floats = has.times(has.dense(count) / lengths[:count], transposed=True)
        return products * (lengths**-self.power)[:, None]
