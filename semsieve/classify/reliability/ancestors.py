"""The chance that a record belongs in each group above its best class, even if that class is wrong.

`paths` are always the hierarchy's, `classes` and `chances` records by candidates, best first, and `signals` those
of the best.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.classify.reliability.regression import fit_logistic, logistic_chances
from semsieve.classify.sparse import Ints
from semsieve.features.matrices import Floats
from semsieve.knowledge.matrices import row_numbers
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect

# Until held-out answers say otherwise, a group is as likely as its candidates are together.
_STIFFNESS = 2
_OWN_INPUTS = 4


@dataclass(frozen=True, eq=False)
class Ancestors(Saved):
    """`weights` has a logistic regression for each level."""

    weights: Floats

    @classmethod
    def fit(cls, paths: Ints, classes: Ints, chances: Floats, signals: Floats, true: csr_array) -> Self:
        """`true` is records by classes."""
        weights = np.zeros((paths.shape[1], _OWN_INPUTS + signals.shape[1] + 1), np.float32)
        for level, own in zip(paths.T, weights, strict=True):
            groups, records = level[classes[:, 0]], row_numbers(true)
            is_right = np.bincount(records, true.data * (level[true.indices] == groups[records]), len(groups))
            inputs = _inputs(level, classes, chances, signals)[groups >= 0]
            targets = np.minimum(is_right[groups >= 0], 1).astype(np.float32)
            own[:] = fit_logistic(inputs, targets, np.eye(len(own))[0], _STIFFNESS)
        return cls(weights)

    def chances(self, paths: Ints, classes: Ints, chances: Floats, signals: Floats) -> Floats:
        """Records by levels."""
        levels = zip(paths.T, self.weights, strict=True)
        of_levels = [logistic_chances(_inputs(level, classes, chances, signals), weights) for level, weights in levels]
        return np.array(of_levels, np.float32).reshape(len(of_levels), len(classes)).T

    def check(self, paths: Ints, signals: int) -> None:
        expect(self.weights, np.float32, paths.shape[1], _OWN_INPUTS + signals + 1)


def summed_by_group(paths: Ints, classes: Ints, chances: Floats) -> Floats:
    """Records by levels, from the candidates' chances alone, for answers that do not come from signals."""
    groups = paths[classes]
    return np.asarray(np.minimum((chances[..., None] * (groups == groups[:, :1])).sum(axis=1), 1), np.float32)


def narrowest_sure(paths: Ints, best: Ints, group_chances: Floats, precision: float) -> NDArray[np.integer]:
    """The number of a group for each record, or -1."""
    sure = np.full(len(best), -1)
    for groups, chances in zip(paths[best].T, group_chances.T, strict=True):
        sure = np.where((groups >= 0) & (chances >= precision), groups, sure)
    return sure


def _inputs(level: Ints, classes: Ints, chances: Floats, signals: Floats) -> Floats:
    is_inside = level[classes] == level[classes[:, :1]]
    inside, outside = (np.clip(np.einsum("ij,ij->i", chances, mask), 1e-3, 0.99) for mask in (is_inside, ~is_inside))
    own = [np.log(inside / (1 - inside)), np.log(outside) + 3, np.log(inside), 2 * is_inside.mean(axis=1)]
    return np.column_stack([*own, 2 * signals]).astype(np.float32)
