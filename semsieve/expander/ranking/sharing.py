"""Likeness by shared features: the words beside two names, the headers above them, the documents around them."""

from typing import NamedTuple

import numpy as np

from semsieve.expander.indexing.incidence import Incidence, Sums, leading_columns
from semsieve.expander.ranking.members import Members
from semsieve.storage.arrays import Floats, Ints, best_first

# Added to a name's length, so that a name seen once is not like everything that shares that one context.
DOUBT = 8


class Profile(NamedTuple):
    """The features of one table that say most about the members."""

    table: Incidence
    features: Ints
    weights: Floats
    power: float
    """Of a name's length. At 1 likeness is a cosine, which favours rare names; at 0 it favours common ones."""

    @classmethod
    def of(cls, table: Incidence, members: Members, most: int, power: float) -> "Profile":
        features, weights = table.by_name.sum(members.names, members.weights / (table.lengths[members.names] + DOUBT))
        chosen = best_first(weights, most)
        return cls(table, features[chosen], weights[chosen], power)

    @classmethod
    def common_to(cls, table: Incidence, seeds: Ints, most: int, power: float) -> "Profile":
        """Only the features that several seeds have, which their other senses lack."""
        features = table.by_name.columns_of(seeds)
        values = table.by_name.part(seeds, features).toarray()
        # The sum, over all pairs of seeds, of the geometric mean of their values.
        weights = (np.sqrt(values).sum(axis=0) ** 2 - values.sum(axis=0)) * (np.count_nonzero(values, axis=0) > 1)
        chosen = best_first(weights, most)
        return cls(table, features[chosen], weights[chosen], power)

    def nominees(self) -> Sums:
        names, sums = self.table.by_feature.sum(self.features, self.weights)
        return Sums(names, sums / (self.table.lengths[names] + DOUBT) ** self.power)

    def likeness(self, names: Ints, count: int) -> Floats:
        """Names by the first `count` of them."""
        has = self.table.by_feature.part(self.features, names)
        lengths = self.table.lengths[names] + DOUBT
        products: Floats = has.T @ (leading_columns(has, count) / lengths[:count])
        return products / lengths[:, None] ** np.float32(self.power)
