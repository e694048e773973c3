"""A dense space learned from unlabelled texts, in which texts on one subject lie together."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from semsieve.features.axes import leading_axes, whitened
from semsieve.features.graph import neighbour_graph, smooth
from semsieve.features.lsa import blank_share, lsa
from semsieve.features.matrices import Floats, centred, product, sampled
from semsieve.knowledge.vectors import unit

WORD_DIMENSIONS, SEMEME_DIMENSIONS, JOINT_DIMENSIONS = 128, 48, 160
# Beside 1 for the vectors. More weight on the words helps narrow subjects and hurts short texts.
WORD_WEIGHT, SEMEME_WEIGHT, ENCODER_WEIGHT = 1.4, 0.6, 1.2
# A text has one neighbour for so many real texts, within these bounds. More would blur a small stream's subjects.
TEXTS_PER_NEIGHBOUR, FEWEST_NEIGHBOURS, MOST_NEIGHBOURS = 12, 10, 30
# More smoothing helps broad subjects and hurts narrow ones.
PULL, ROUNDS = 0.9, 4
# Whitening weakens the axes whose variance is over this many times the mean: in the views, and in finding neighbours.
DAMPING, NEIGHBOUR_DAMPING = 3.0, 8.0
# The sememes' axes are found from so many texts.
_SEMEME_SAMPLE = 500


@dataclass(frozen=True, eq=False)
class Space:
    """A unit row for each text: smoothed over the neighbour graph, whitened to bring out fine distinctions, or both."""

    smoothed: Floats
    smoothed_fine: Floats
    fine: Floats
    graph: csr_array

    @classmethod
    def fit(
        cls, words: csr_array, sememes: csr_array, vectors: Floats, encoded: Floats | None, real_count: int
    ) -> Self:
        """Each matrix describes the same texts, of which `real_count` are not made up."""
        plain = _joint(words, sememes, vectors, encoded, real_count / len(vectors))
        neighbours = min(max(real_count // TEXTS_PER_NEIGHBOUR, FEWEST_NEIGHBOURS), MOST_NEIGHBOURS)
        graph = neighbour_graph(unit(whitened(plain, NEIGHBOUR_DAMPING)), neighbours)
        smoothed = centred(smooth(plain, graph, PULL, ROUNDS))
        return cls(smoothed, unit(whitened(smoothed, DAMPING)), unit(whitened(plain, DAMPING)), graph)


def _joint(words: csr_array, sememes: csr_array, vectors: Floats, encoded: Floats | None, real_share: float) -> Floats:
    blank, vectors = blank_share(vectors), centred(vectors)
    of_words = lsa(words, vectors, blank, WORD_DIMENSIONS, rounds=1)
    some = sememes[sampled(len(vectors), _SEMEME_SAMPLE)]
    loadings = product(some.T, np.random.default_rng(0).random((some.shape[0], SEMEME_DIMENSIONS), np.float32) - 0.5)
    of_sememes = product(sememes, whitened(product(some.T, whitened(product(some, loadings)))))
    # Made-up texts teach nothing about which words go together.
    parts = [(WORD_WEIGHT * real_share**0.5, of_words), (SEMEME_WEIGHT, of_sememes), (ENCODER_WEIGHT, encoded)]
    joint = np.hstack([vectors, *(np.float32(weight) * centred(part) for weight, part in parts if part is not None)])
    return unit(product(joint, leading_axes(joint, JOINT_DIMENSIONS, 3)))
