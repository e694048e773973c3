"""The texts that the user gave or marked. They stay on their side of the cut, whatever their words score."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.filter.scoring import LOWEST_SCORE, Scores
from semsieve.storage.arrays import Saved, find_sorted
from semsieve.storage.consistency import expect

Fingerprints = NDArray[np.uint64]

# A marked text lies at least this far from the cut.
MARGIN = 0.5


@dataclass(frozen=True, eq=False)
class Verdicts(Saved):
    """`fingerprints` are sorted and distinct."""

    fingerprints: Fingerprints = field(default_factory=lambda: np.empty(0, np.uint64))
    is_wanted: NDArray[np.bool_] = field(default_factory=lambda: np.empty(0, np.bool_))

    def __len__(self) -> int:
        return len(self.fingerprints)

    def with_more(self, fingerprints: Fingerprints, is_wanted: NDArray[np.bool_]) -> Self:
        """The last verdict on a text counts."""
        distinct, latest = np.unique(np.append(self.fingerprints, fingerprints)[::-1], return_index=True)
        return type(self)(distinct, np.append(self.is_wanted, is_wanted)[::-1][latest])

    def applied(self, scores: Scores, fingerprints: Fingerprints, cut: float) -> Scores:
        texts, places = find_sorted(self.fingerprints, fingerprints)
        if not len(texts):
            return scores
        is_wanted, scores = self.is_wanted[places], scores.copy()
        above, below = np.maximum(scores[texts], cut + MARGIN), np.minimum(scores[texts], cut - MARGIN)
        scores[texts] = np.where(is_wanted, above, np.maximum(below, LOWEST_SCORE))
        return scores

    def check(self) -> None:
        expect(self.fingerprints, np.uint64, None)
        expect(self.is_wanted, np.bool_, len(self))
