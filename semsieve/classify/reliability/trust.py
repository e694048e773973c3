"""Everything that is learnt from held-out answers, and how it turns the evidence on a record into chances."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.classify.acceptance import Outcomes
from semsieve.classify.evidence.examiner import Evidence
from semsieve.classify.ranking import Ranker
from semsieve.classify.reliability.ancestors import Ancestors
from semsieve.classify.reliability.familiarity import Familiarity
from semsieve.classify.reliability.meta import MetaClassifier
from semsieve.classify.sparse import Ints
from semsieve.features.matrices import Floats
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect


class HeldOut(NamedTuple):
    """`true` is texts by classes. `strangers` is the context of made-up texts."""

    true: csr_array
    evidence: Evidence
    strangers: Floats


class Weighed(NamedTuple):
    """Records by candidates, best first. `order` has their places in the evidence; `of_groups` is records by levels."""

    order: NDArray[np.intp]
    classes: Ints
    chances: Floats
    of_groups: Floats


@dataclass(frozen=True, eq=False)
class Trust(Saved):
    """`flags` say that the method's candidates may be put in another order, and that a record has one class only.

    `paths` are always the hierarchy's.
    """

    meta: MetaClassifier
    familiarity: Familiarity
    ancestors: Ancestors
    flags: NDArray[np.bool_]

    @classmethod
    def fit(cls, held: HeldOut, ranker: type[Ranker], paths: Ints, is_exclusive: bool) -> tuple[Self, Outcomes]:
        """Also how its answers turn out on texts that neither it nor the method has learnt from."""
        evidence, records = held.evidence, np.arange(held.true.shape[0])
        right = np.zeros(evidence.classes.shape, np.float32)
        if len(records):
            right = held.true[records[:, None], evidence.classes].toarray()
        prior = np.zeros(evidence.signals.shape[2], np.float32)
        prior[: len(ranker.prior_votes)] = ranker.prior_votes
        meta, tested = MetaClassifier.fit(evidence, right, prior, paths)
        familiarity, flags = Familiarity.fit(evidence, held.strangers), np.array([ranker.may_be_reranked, is_exclusive])
        trust = cls(meta, familiarity, Ancestors(np.empty(0, np.float32)), flags)
        order, classes, chances, signals = trust._best_first(evidence, tested)
        ancestors = Ancestors.fit(paths, classes, chances, signals, held.true)
        outcomes = Outcomes(familiarity.doubted(evidence, chances)[:, 0], right[records, order[:, 0]])
        return replace(trust, ancestors=ancestors), outcomes

    @property
    def is_exclusive(self) -> bool:
        return bool(self.flags[1])

    def weigh(self, evidence: Evidence, paths: Ints) -> Weighed:
        order, classes, chances, signals = self._best_first(evidence, self.meta.chances(evidence, paths))
        of_groups = self.ancestors.chances(paths, classes, chances, signals)
        return Weighed(order, classes, *(self.familiarity.doubted(evidence, own) for own in (chances, of_groups)))

    def check(self, paths: Ints, signals: int) -> None:
        self.meta.check(paths, signals)
        self.ancestors.check(paths, signals)
        self.familiarity.check()
        expect(self.flags, np.bool_, 2)

    def _best_first(self, evidence: Evidence, chances: Floats) -> tuple[NDArray[np.intp], Ints, Floats, Floats]:
        """The order, the classes and chances in that order, and the signals of the best."""
        if self.is_exclusive:
            chances = chances / np.maximum(chances.sum(axis=1, keepdims=True), 1)
        if not self.flags[0]:
            chances = np.minimum.accumulate(chances, axis=1)
        order, records = np.argsort(-chances, axis=1, kind="stable"), np.arange(len(chances))
        places = order + records[:, None] * order.shape[1]
        return order, evidence.classes.take(places), chances.take(places), evidence.signals[records, order[:, 0]]
