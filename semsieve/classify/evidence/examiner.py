"""A method and the training records, which together gather the evidence on a record."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semsieve.classify.evidence.centroids import Centroids
from semsieve.classify.evidence.neighbours import Neighbours
from semsieve.classify.ranking import Ranker
from semsieve.classify.reading.features import Features
from semsieve.classify.reading.space import RecordSpace
from semsieve.classify.sparse import Ints
from semsieve.features.matrices import Floats
from semsieve.features.ngrams import WORD
from semsieve.storage.arrays import offsets_of

# So many signals come from the neighbours and the centroids, and so many make the context.
TRAINING_SIGNALS, CONTEXT = 10, 5
ONE_WORD, NO_WORD = 1, 2
_CLEAR_SHARE = 0.7


class Evidence(NamedTuple):
    classes: Ints
    """Records by candidates."""
    signals: Floats
    """Records by candidates by signals: the method's, and then the training records'."""
    context: Floats
    """Records by: share of known words; cosines with the nearest text, centroid and the mean record; log length."""
    thinness: NDArray[np.uint8]
    """NO_WORD if training had none of a record's content words, and ONE_WORD if just one of several, and else 0.
    One is enough if it is the last, which names the thing, and nearly all its uses are in one class."""
    nearest: Ints
    """As `Nearness` has it."""

    @staticmethod
    def joined(parts: Iterable["Evidence"]) -> "Evidence":
        return Evidence(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass(frozen=True, eq=False)
class Examiner:
    space: RecordSpace
    ranker: Ranker
    centroids: Centroids
    neighbours: Neighbours

    def examine(self, features: Features) -> Evidence:
        classes, of_method = self.ranker.rank(features, self.centroids)
        near = self.neighbours.compare(features.sparse, classes, len(self.centroids.sizes))
        usage, known = self.centroids.compare(features, classes, self.space.kinds)
        length = np.log1p(np.diff(features.word_offsets), dtype=np.float32) / 2
        context = np.column_stack([known, near.best, usage[..., -2].max(axis=1), features.typicality, length])
        signals = np.concatenate([of_method, near.signals, usage], axis=2)
        is_contested = usage[..., WORD].max(axis=1) < _CLEAR_SHARE * usage[..., WORD].sum(axis=1)
        return Evidence(classes, signals, context, self._thinness(features, is_contested), near.nearest)

    def check(self, texts: int, classes: int) -> None:
        space = self.space
        space.check()
        self.ranker.check(space, classes)
        self.centroids.check(space.lexical_columns, classes, len(space.centre))
        self.neighbours.check(space.lexical_columns, texts, classes)

    def _thinness(self, features: Features, is_contested: NDArray[np.bool_]) -> NDArray[np.uint8]:
        is_known = features.is_content & (features.words >= 0)
        # A fold's texts have columns for their words too.
        is_known[is_known] = self.centroids.uses[features.words[is_known]] > 0
        starts = offsets_of(features.is_content)[features.word_offsets]
        known = offsets_of(is_known[features.is_content])
        counts, is_last_new = np.diff(known[starts]), known[starts[1:]] == known[starts[1:] - 1]
        is_lone = (counts == 1) & (np.diff(starts) > 1) & (is_last_new | is_contested)
        return np.asarray(ONE_WORD * is_lone + NO_WORD * (counts == 0), np.uint8)
