"""The sum of each class's texts: its mean record, and how it uses each word."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.classify.reading.features import Features
from semsieve.classify.reading.space import KIND_LENGTHS
from semsieve.classify.sparse import Ints, Sparse, candidate_products, entry
from semsieve.features.matrices import Floats
from semsieve.features.ngrams import FIELD_WORD, WORD
from semsieve.knowledge.vectors import unit
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect
from semsieve.text.compiled import kernel

_KIND_SQUARES = KIND_LENGTHS**2
# A class's word frequencies are blended with those of so many texts at large.
_SMOOTHING = 20


@dataclass(frozen=True, eq=False)
class Centroids(Saved):
    """`words` is lexical features by classes, and `vectors` classes by dimensions; in both, a class has unit length.

    `counts` has the texts behind each item of `words`, `uses` those of each feature, and `sizes` those of each class.
    """

    words: Sparse
    counts: Floats
    vectors: Floats
    uses: Floats
    sizes: Floats

    @classmethod
    def of(cls, layout: Sparse, postings: Sparse, shares: csr_array, vectors: Floats) -> Self:
        """`postings` is features by texts, and `shares` texts by classes. `layout` has each item of `words`."""
        weights, counts = np.empty((2, len(layout.columns)), np.float32)
        _add_up(postings, Sparse.of(shares), shares.shape[1], layout._replace(values=weights), counts)
        lengths = np.sqrt(np.bincount(layout.columns, weights**2, shares.shape[1]) + 1e-12).astype(np.float32)
        words, uses = layout._replace(values=weights / lengths[layout.columns]), np.diff(postings.offsets)
        sizes = np.bincount(shares.indices, shares.data, shares.shape[1])
        return cls(words, counts, unit(shares.T @ vectors), uses.astype(np.float32), sizes.astype(np.float32))

    def compare(self, features: Features, classes: Ints, kinds: NDArray[np.uint8]) -> tuple[Floats, Floats]:
        """Records by candidates by signals, and the share of each record's words that training had.

        The signals are those of `_compare_usage`, the cosine with the class's vector, and the class's size.
        """
        usage, known = np.zeros((*classes.shape, FIELD_WORD + 4), np.float32), np.zeros(len(classes), np.float32)
        counts, sizes = self.words._replace(values=self.counts), self.sizes[classes]
        _compare_usage(features.sparse, classes, kinds, counts, self.uses, self.sizes.sum(), usage, known)
        usage[..., -3] = (usage[..., -3] - np.log1p(sizes / _SMOOTHING)) / 4
        usage[..., -2] = candidate_products(features.vectors, self.vectors, classes)
        usage[..., -1] = np.log1p(sizes) / 4
        return usage, known

    def support(self, features: Features, classes: Ints) -> Floats:
        """For the first training texts, the largest share of a word's or pair's uses that is in the text's class."""
        support = np.zeros(len(classes), np.float32)
        _find_support(features.sparse, classes, self.words._replace(values=self.counts), self.uses, support)
        return support

    def check(self, features: int, classes: int, dimensions: int) -> None:
        self.words.check(features, classes)
        expect(self.counts, np.float32, len(self.words.values))
        expect(self.vectors, np.float32, classes, dimensions)
        expect(self.uses, np.float32, features, within=range(2**31))
        expect(self.sizes, np.float32, classes, within=range(2**31))


@kernel
def _add_up(postings: Sparse, shares: Sparse, classes: int, words: Sparse, counts: Floats) -> None:
    sums = np.zeros((classes, 2), np.float32)
    for feature in range(len(postings.offsets) - 1):
        for item in range(postings.offsets[feature], postings.offsets[feature + 1]):
            text = postings.columns[item]
            for at in range(shares.offsets[text], shares.offsets[text + 1]):
                sums[shares.columns[at], 0] += shares.values[at] * postings.values[item]
                sums[shares.columns[at], 1] += shares.values[at]
        for place in range(words.offsets[feature], words.offsets[feature + 1]):
            own = words.columns[place]
            words.values[place], counts[place] = sums[own, 0], sums[own, 1]
            sums[own, 0] = sums[own, 1] = 0


@kernel
def _compare_usage(
    matrix: Sparse,
    classes: Ints,
    kinds: NDArray[np.uint8],
    counts: Sparse,
    uses: Floats,
    texts: np.float32,
    usage: Floats,
    known: Floats,
) -> None:
    """`usage` gets the class's share of the uses of the record's words, pairs and edges; then the share of the words
    that it has ever used, and their mean log likelihood ratio."""
    offsets, columns, values = matrix
    one = np.float32(1)
    for record in range(len(classes)):
        for item in range(np.uint64(offsets[record]), np.uint64(offsets[record + 1])):
            feature = columns[item]
            if feature >= len(uses) or not uses[feature]:
                continue
            kind = kinds[feature]
            weight = values[item] * values[item] / _KIND_SQUARES[kind]
            per_use = weight / (uses[feature] + one)
            per_expected = one / (np.float32(_SMOOTHING) * uses[feature] / (texts + one) + np.float32(0.01))
            known[record] += weight * (kind == WORD)
            for place in range(classes.shape[1]):
                count = entry(counts, feature, classes[record, place])
                usage[record, place, kind] += per_use * count
                if kind == WORD and count > 0:
                    usage[record, place, FIELD_WORD] += weight
                    usage[record, place, FIELD_WORD + 1] += weight * np.log(one + count * per_expected)


@kernel
def _find_support(matrix: Sparse, classes: Ints, counts: Sparse, uses: Floats, support: Floats) -> None:
    offsets, columns, _ = matrix
    for text in range(len(classes)):
        for feature in columns[offsets[text] : offsets[text + 1]]:
            if feature < len(uses):
                support[text] = max(support[text], entry(counts, feature, classes[text]) / uses[feature])
