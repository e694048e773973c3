"""The paper's vector space of classifiable sememes."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.bags import Bags
from semsieve.features.disambiguation import weigh_senses
from semsieve.features.matrices import Floats, row_sums, scale_columns, scale_rows, unit_rows, with_data
from semsieve.knowledge.senses import SenseTable
from semsieve.knowledge.store import SememeStore
from semsieve.storage.container import Arrays, nested, part
from semsieve.text.keywords import keyword_weights

CLASSIFIABLE_SEMEMES = 800


@dataclass(frozen=True, eq=False)
class SememeSpace:
    """`keyword_weights` has an item for each vocabulary row, and `weights` for each sememe: 0 if unclassifiable.

    A matrix of keywords is texts by vocabulary rows.
    """

    table: SenseTable
    keyword_weights: Floats
    weights: Floats

    @classmethod
    def fit(cls, counts: csr_array, store: SememeStore) -> Self:
        """Choose the sememes that spread most unevenly over these texts, given as texts by words."""
        table = store.sense_table
        space = cls(table, keyword_weights(store.lexicon.vocabulary), np.zeros(len(table.sememe_names), np.float32))
        plain = space.keywords(counts) @ table.word_matrix @ table.sense_matrix
        shares = scale_rows(plain, 1 / np.maximum(row_sums(plain), 1e-9))
        mass = np.maximum(shares.sum(axis=0), 1e-9)
        spread = scale_columns(shares, 1 / mass)
        entropy = -with_data(spread, spread.data * np.log(np.maximum(spread.data, 1e-12))).sum(axis=0)
        unevenness = np.maximum(np.log(counts.shape[0] + 1) - entropy, 0)
        # Times its mass, this is a sememe's part in the mutual information of sememes and texts. Unevenness alone
        # would choose the sememes that occur once.
        classifiable = np.argsort(-unevenness * np.sqrt(mass), kind="stable")[:CLASSIFIABLE_SEMEMES]
        weights = np.zeros_like(space.weights)
        weights[classifiable] = unevenness[classifiable] / unevenness.max()
        return replace(space, weights=weights)

    def keywords(self, counts: csr_array) -> csr_array:
        return self._keywords(counts.indptr, counts.indices, counts.data)[0]

    def keywords_in(self, bags: Bags, words: NDArray[np.int32]) -> tuple[csr_array, NDArray[np.intp]]:
        """The keywords, and the item of `bags` that each came from."""
        return self._keywords(bags.offsets, words, bags.weights)

    def vectors(self, keywords: csr_array) -> csr_array:
        """Texts by sememes, each of unit length."""
        return unit_rows(self._of_senses(weigh_senses(keywords, self.table, self.weights).matrix))

    def of_texts_and_keywords(self, keywords: csr_array) -> tuple[csr_array, csr_array]:
        """Texts by sememes, and the same divided among the stored items of `keywords`."""
        senses = weigh_senses(keywords, self.table, self.weights)
        shape = keywords.nnz, senses.matrix.shape[1]
        by_keyword = self._of_senses(csr_array((senses.matrix.data, senses.matrix.indices, senses.starts), shape))
        return self._of_senses(senses.matrix), by_keyword

    def to_arrays(self) -> Arrays:
        return {**nested("table", self.table.to_arrays()), "keywords": self.keyword_weights, "weights": self.weights}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(SenseTable.from_arrays(part("table", arrays)), arrays["keywords"], arrays["weights"])

    def _keywords(
        self, offsets: NDArray[np.integer], words: NDArray[np.int32], counts: Floats
    ) -> tuple[csr_array, NDArray[np.intp]]:
        rows = len(self.keyword_weights)
        weights = counts * self.keyword_weights.take(words, mode="clip") * (words < rows)
        items = np.flatnonzero(weights)
        offsets = items.searchsorted(offsets).astype(np.int32)
        return csr_array((weights[items], words[items].astype(np.int32), offsets), (len(offsets) - 1, rows)), items

    def _of_senses(self, senses: csr_array) -> csr_array:
        sememes = scale_columns(senses @ self.table.sense_matrix, self.weights)
        sememes.eliminate_zeros()
        return sememes
