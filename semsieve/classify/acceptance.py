"""The reliability from which answers can be accepted, so that a precision holds on records not yet seen.

New texts and texts that were in training each have their own cut, so the precision holds for any mixture of the two.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from semsieve.errors import InputError
from semsieve.features.matrices import Floats
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect

USUAL_PRECISION = 0.95
# However well the others make up for it, an accepted answer has at most this many times the error that was allowed.
_MOST_RISK = 4
_MOST_CUTS = 2000
# In standard errors. They are taken off the precision of repeats. For new texts, where the final model has learnt from
# more records, it is enough that so much luck would leave at most twice the error, and at most so much more.
_CAUTION, _MOST_LUCK = 2, 0.1
# With fewer repeats than this, or a smaller share of the records, they are too few or too odd to set a cut.
_FEWEST_REPEATS, _LEAST_REPEATING = 100, 0.05

Curve = NDArray[np.float64]
"""Three rows: the cuts, highest first; the share of the tested records that reach each; and their precision."""


class Outcomes(NamedTuple):
    """Tested answers: each one's reliability, and whether it was right."""

    reliability: Floats
    right: Floats


@dataclass(frozen=True)
class Promise:
    """What asking for `precision` gives. About `share` of records reach their cut; `best` is the most on offer."""

    precision: float
    cut: float
    cut_of_repeats: float
    share: float
    best: float

    @property
    def is_reachable(self) -> bool:
        return self.share > 0

    def __str__(self) -> str:
        asked = f"a precision of {self.precision * 100:g}%"
        if self.is_reachable:
            return f"at {asked}, about {self.share:.0%} of new records can be accepted"
        remedy = f"ask for {int(self.best * 100)}% or less, or train on more records"
        if self.best < 0.01:
            remedy = "train on coded records, several to a class, to measure how often the answers are right"
        return f"{asked} cannot be reached, so all records are for review; {remedy}"


@dataclass(frozen=True, eq=False)
class Acceptance(Saved):
    """`records` counts the training records whose text was new, and those that repeated another's."""

    of_new: Curve
    of_repeats: Curve
    records: NDArray[np.int64]

    @classmethod
    def fit(cls, new: Outcomes, repeated: Outcomes, records: int) -> Self:
        if len(repeated.right) < max(_FEWEST_REPEATS, _LEAST_REPEATING * records):
            repeated = Outcomes(repeated.reliability[:0], repeated.right[:0])
        counts = np.array([records - len(repeated.right), len(repeated.right)])
        return cls(_curve(new, True), _curve(repeated, False), counts)

    @property
    def accuracy(self) -> float | None:
        """The share of all new records that should be right, if any were held out."""
        last = [curve[2, -1] if curve.size else 0 for curve in (self.of_new, self.of_repeats)]
        return float(self.records @ last / self.records.sum()) if self.of_new.size else None

    def promise(self, precision: float) -> Promise:
        if not 0 < precision < 1:
            raise InputError(f"the precision is {precision}; give a share between 0 and 1, such as 0.95")
        (cut, of_new), (cut_of_repeats, of_repeats) = (_cut(own, precision) for own in (self.of_new, self.of_repeats))
        cuts, _, precisions = np.hstack([self.of_new, self.of_repeats])
        best = float(np.minimum(precisions, np.where(cuts < 0.5, cuts, 1 - (1 - cuts) / _MOST_RISK)).max(initial=0))
        if of_new and not self.of_repeats.size:
            # Where too few texts repeat to set a cut, each has at most twice the error allowed, and most far less.
            cut_of_repeats = max(1 - 2 * (1 - precision), min(precision, 0.5))
        share = float(np.maximum(self.records, 1e-9) @ [of_new, of_repeats] / max(self.records.sum(), 1))
        return Promise(precision, cut, cut_of_repeats, share, best)

    def check(self) -> None:
        expect(self.of_new, np.float64, 3, None, within=range(-1, 2))
        expect(self.of_repeats, np.float64, 3, None, within=range(-1, 2))
        expect(self.records, np.int64, 2, within=range(2**62))


def _curve(outcomes: Outcomes, is_new: bool) -> Curve:
    order = np.argsort(-outcomes.reliability, kind="stable")
    reliability, right = outcomes.reliability[order].astype(np.float64).round(4), outcomes.right[order]
    taken = np.arange(1, len(order) + 1)
    # The answers at the top may be right or wrong by luck, and what their reliabilities expect is steadier. But that
    # cannot make up for more than half a standard error.
    hits = right.cumsum(dtype=np.float64)
    hits = np.minimum(hits + np.sqrt(np.maximum(taken - hits, 0)) / 2, (hits + reliability.cumsum()) / 2)
    ends = np.flatnonzero(np.diff(reliability, append=-1))
    ends = ends[::-1][:: len(ends) // _MOST_CUTS + 1][::-1]
    errors, shares = 1 - (hits + 1) / (taken + 2), taken / max(len(order), 1)  # Laplace's rule, which doubts a few.
    # The smaller the top that is picked, the more room there is for luck.
    bound = _upper_bound(errors, taken, _CAUTION * (1 - shares * is_new))
    precisions = 1 - (np.max([errors, bound / 2, bound - _MOST_LUCK], axis=0) if is_new else bound)
    return np.array([reliability, shares, precisions])[:, ends]


def _upper_bound(errors: NDArray[Any], taken: NDArray[Any], deviations: NDArray[Any]) -> NDArray[Any]:
    """Wilson's, which holds for few errors too."""
    pull = deviations**2 / taken
    return np.asarray((errors + pull / 2 + np.sqrt(pull * errors * (1 - errors) + pull**2 / 4)) / (1 + pull))


def _cut(curve: Curve, precision: float) -> tuple[float, float]:
    """The lowest cut that keeps the precision, and the share that reaches it."""
    cuts, shares, precisions = curve
    cut = max(cuts[precisions >= precision].min(initial=np.inf), min(precision, 0.5), 1 - _MOST_RISK * (1 - precision))
    return float(cut), float(shares[cuts >= cut].max(initial=0))
