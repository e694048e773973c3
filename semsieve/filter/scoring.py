"""How a fitted filter scores a text. Each text's score depends on that text alone."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.bags import LANGUAGES, Bags
from semsieve.features.matrices import Floats, logistic
from semsieve.features.sums import sum_words
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect_finite
from semsieve.storage.container import Arrays

Scores = NDArray[np.float64]

# The recalls for which a profile knows the cut.
RECALLS = logistic(np.linspace(-7, 7, 113))
# The score of a text without a usable word. No score is lower.
LOWEST_SCORE = -20.0


class Scorer(Protocol):
    """`words` numbers each item of `bags`. A score of 0 is the filter's own cut."""

    def scores(self, bags: Bags, words: NDArray[np.int32]) -> Scores: ...

    def effects(self, bags: Bags, words: NDArray[np.int32]) -> Scores:
        """For each item, the score that its text would lose without it; 0 if it only dilutes the others."""

    def check(self, word_count: int) -> None: ...

    def to_arrays(self) -> Arrays: ...


@dataclass(frozen=True, eq=False)
class WordScorer(Saved):
    """Sums the weights of a text's words and divides by its length.

    `tables` is languages by words by (weight, rarity), and `biases` has an item for each language.
    """

    tables: Floats
    biases: Scores

    def scores(self, bags: Bags, words: NDArray[np.int32]) -> Scores:
        sums = sum_words(bags.offsets, words, bags.weights, self.tables, bags.languages)
        return np.where(sums.weighted != 0, sums.weighted / sums.lengths + self.biases[bags.languages], LOWEST_SCORE)

    def scores_of_rows(self, counts: csr_array, languages: NDArray[np.uint8]) -> Scores:
        """For a matrix of texts by words. A text without a usable word gets the bias."""
        sums = sum_words(counts.indptr, counts.indices, counts.data, self.tables, languages)
        return sums.weighted / sums.lengths + self.biases[languages]

    def effects(self, bags: Bags, words: NDArray[np.int32]) -> Scores:
        texts = bags.text_numbers()
        sums = sum_words(bags.offsets, words, bags.weights, self.tables, bags.languages)
        rows = np.repeat(bags.languages * np.intp(self.tables.shape[1]), np.diff(bags.offsets)) + words
        weights, rarities = self.tables.reshape(-1, 2).take(rows, axis=0).T * bags.weights
        rest = sums.without(texts, weights, rarities)
        is_alone = rest.rarities < 1e-3
        effects = (sums.weighted / sums.lengths)[texts] - np.where(is_alone, 0, rest.weighted / rest.lengths)
        return np.where(effects * weights > 0, effects, 0)

    def check(self, word_count: int) -> None:
        expect_finite(self.tables, np.float32, len(LANGUAGES), word_count, 2)
        expect_finite(self.biases, np.float64, len(LANGUAGES))
