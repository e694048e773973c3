"""The paper's vector space of classifiable sememes."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from semsieve.features.disambiguation import disambiguated
from semsieve.features.matrices import (
    Floats,
    blocks,
    row_sums,
    sampled,
    scale_columns,
    scale_rows,
    unit_rows,
    with_data,
)
from semsieve.features.strongest import strongest
from semsieve.knowledge.senses import SenseTable
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect_finite
from semsieve.text.keywords import keyword_weights
from semsieve.text.threads import map_in_threads

CLASSIFIABLE_SEMEMES = 800
# So many keywords give a text's sememes well enough to be joined with its words. More cost time.
KEYWORDS = 16
# Texts with so many words in all show well enough how the sememes spread.
_ENOUGH_WORDS = 20_000

_keyword_weights = lru_cache(maxsize=2)(keyword_weights)


@dataclass(frozen=True, eq=False)
class SememeSpace(Saved):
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
        space = cls(table, _keyword_weights(store.lexicon.vocabulary), np.zeros(len(table.sememe_names), np.float32))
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

    def keywords(self, counts: csr_array, most: int | None = None) -> csr_array:
        """All of each text's keywords, or the `most` that weigh most."""
        keywords = self.keywords_in(counts.indptr, counts.indices, counts.data)[0]
        if most is None:
            return keywords
        items, offsets = strongest(keywords.data, keywords.indptr, most)
        return csr_array((keywords.data[items], keywords.indices[items], offsets), keywords.shape)

    def vectors(self, keywords: csr_array) -> csr_array:
        """Texts by sememes, each of unit length."""
        parts = map_in_threads(lambda rows: self.of_texts_and_keywords(keywords[rows])[0], blocks(keywords.shape[0]))
        return unit_rows(vstack(parts, "csr"))

    def of_texts_and_keywords(self, keywords: csr_array) -> tuple[csr_array, csr_array]:
        """Texts by sememes, and the same divided among the stored items of `keywords`."""
        return disambiguated(keywords, self.table, self.weights)

    def check(self) -> None:
        self.table.check(len(self.keyword_weights))
        expect_finite(self.keyword_weights, np.float32, None)
        expect_finite(self.weights, np.float32, len(self.table.names))

    def keywords_in(
        self, offsets: NDArray[np.integer], words: NDArray[np.int32], counts: Floats
    ) -> tuple[csr_array, NDArray[np.intp]]:
        """From the arrays of a matrix of texts by words: the keywords, and the item that each came from."""
        rows = len(self.keyword_weights)
        weights = counts * self.keyword_weights.take(words, mode="clip") * (words < rows)
        items = np.flatnonzero(weights)
        offsets = items.searchsorted(offsets).astype(np.int32)
        return csr_array((weights[items], words[items].astype(np.int32), offsets), (len(offsets) - 1, rows)), items


def thinned(counts: csr_array) -> csr_array:
    """Enough of these texts to stand for the sememes of all."""
    return counts[sampled(counts.shape[0], max(200, counts.shape[0] * _ENOUGH_WORDS // max(counts.nnz, 1)))]
