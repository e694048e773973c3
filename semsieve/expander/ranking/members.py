"""The names that a round of expansion takes to be in the set, and how likeness to them is summed up."""

from typing import NamedTuple

import numpy as np

from semsieve.expander.sparse import positions_in
from semsieve.storage.arrays import Floats, Ints

# What the steps say of the candidates: by the signal's name, a number for each.
Signals = dict[str, Floats]

# Keeps the logarithm of no likeness finite. A lower floor punishes a name more for a seed that it is not like.
FLOOR = 0.1
_LEADERS = 10


class Members(NamedTuple):
    """The seeds, and after them the best answers of the round before. A seed weighs 1 unless it has another sense.

    A round's pool of candidates starts with its members, so in a matrix of candidates by members the diagonal is each
    member's likeness to itself.
    """

    names: Ints
    weights: Floats
    seed_count: int

    @classmethod
    def of_seeds(cls, seeds: Ints) -> "Members":
        return cls(seeds, np.ones(len(seeds), np.float32), len(seeds))

    @property
    def seeds(self) -> Ints:
        return self.names[: self.seed_count]

    def joined_by(self, names: Ints, weights: Floats) -> "Members":
        """The seeds and these."""
        weights = np.append(self.weights[: self.seed_count], weights).astype(np.float32)
        return Members(np.append(self.seeds, names), weights, self.seed_count)

    def followed_by(self, names: Ints) -> Ints:
        """The members, and then those of `names` that are none."""
        return np.concatenate([self.names, names[positions_in(self.names, names) < 0]])

    def mean(self, likeness: Floats) -> Floats:
        """Each candidate's mean likeness to the members. A member gets no credit for being like itself."""
        count, total = len(self.names), self.weights.sum()
        means: Floats = likeness @ (self.weights / total)
        if count > 1:
            means[:count] = (means[:count] * total - likeness.diagonal() * self.weights) / (total - self.weights)
        np.maximum(means, 0, out=means)
        return means

    def least(self, likeness: Floats) -> Floats:
        """Each candidate's likeness to the seed that it is least like."""
        least: Floats = np.ascontiguousarray(likeness[:, : self.seed_count].T).min(axis=0)
        return least

    def shared(self, likeness: Floats) -> Floats:
        """The geometric mean of each candidate's support from the seeds, which one seed alone cannot raise far."""
        weights, supports = self.weights[: self.seed_count], self.support(likeness[:, : self.seed_count].T)
        means: Floats = np.exp(weights / weights.sum() @ np.log(supports + FLOOR)) - FLOOR
        return means

    def deviations(self, values: Floats) -> Floats:
        """`values` is measures by candidates. Each less the members' mean of it."""
        deviations: Floats = values - (values[:, : len(self.names)] @ (self.weights / self.weights.sum()))[:, None]
        return deviations

    def support(self, scores: Floats) -> Floats:
        """From 0 to 1: the root of each score's share of the best candidates', so that all steps give like numbers."""
        best = np.sort(scores[..., self.seed_count :])[..., -_LEADERS:]
        level = best.sum(axis=-1, keepdims=True) / max(best.shape[-1], 1)
        shares: Floats = np.sqrt(np.minimum(scores / (level + 1e-12), 1))
        return shares
