"""The names that a round of expansion takes to be in the set, and how likeness to them is summed up."""

from typing import NamedTuple

import numpy as np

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

    def mean(self, likeness: Floats) -> Floats:
        """Each candidate's mean likeness to the members. A member gets no credit for being like itself."""
        sums, totals = likeness @ self.weights, np.full(len(likeness), self.weights.sum())
        if len(self.names) > 1:
            sums[: len(self.names)] -= likeness.diagonal() * self.weights
            totals[: len(self.names)] -= self.weights
        means: Floats = np.maximum(sums, 0) / totals
        return means

    def least(self, likeness: Floats) -> Floats:
        """Each candidate's likeness to the seed that it is least like."""
        least: Floats = likeness[:, : self.seed_count].min(axis=1)
        return least

    def shared(self, likeness: Floats) -> Floats:
        """The geometric mean of each candidate's likeness to the seeds, which one seed alone cannot raise far."""
        weights = self.weights[: self.seed_count]
        means: Floats = np.exp(np.log(likeness[:, : self.seed_count] + FLOOR) @ weights / weights.sum()) - FLOOR
        return means

    def usual(self, values: np.ndarray) -> float:
        """The members' mean of a value that every candidate has."""
        return float(values[: len(self.names)] @ self.weights / self.weights.sum())

    def support(self, scores: Floats) -> Floats:
        """From 0 to 1: the root of each score's share of the best candidates', so that all steps give like numbers."""
        best = np.sort(scores[self.seed_count :], axis=0)[-_LEADERS:]
        shares: Floats = np.sqrt(np.minimum(scores / (best.sum(axis=0) / max(len(best), 1) + 1e-12), 1))
        return shares
