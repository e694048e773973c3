"""One pass over the texts' words that yields both a weighted sum and each text's length."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.matrices import Floats
from semsieve.text.compiled import kernel

# A text's words are not independent, so its length lies between their root sum of squares and their plain sum.
# Higher suits vectors better, and lower suits rare words.
COHERENCE = 0.005


@dataclass(frozen=True, eq=False)
class Sums:
    """For each text, sums over its words: of count times weight, of count times rarity, and of the latter squared."""

    weighted: NDArray[np.float64]
    rarities: NDArray[np.float64]
    squares: NDArray[np.float64]

    @property
    def lengths(self) -> NDArray[np.float64]:
        return np.sqrt(np.maximum(self.squares + COHERENCE * self.rarities**2, 1e-12))

    def without(self, texts: NDArray[np.intp], weights: Floats, rarities: Floats) -> "Sums":
        """The sums of each of these texts, less one word whose weight and rarity are given times its count."""
        return Sums(self.weighted[texts] - weights, self.rarities[texts] - rarities, self.squares[texts] - rarities**2)


def sum_words(
    offsets: NDArray[Any], words: NDArray[Any], counts: Floats, tables: Floats, table_of_text: NDArray[np.uint8]
) -> Sums:
    """`tables` is tables by words by (weight, rarity). The first arrays are a sparse matrix of texts by words."""
    sums = np.empty((3, len(table_of_text)))
    _sum(offsets.astype(np.int64, copy=False), words.astype(np.int32, copy=False), counts, tables, table_of_text, sums)
    return Sums(*sums)


def sum_rows(counts: csr_array, table: Floats) -> Sums:
    """The same for a matrix of texts by words, with one table."""
    return sum_words(counts.indptr, counts.indices, counts.data, table[None], np.zeros(counts.shape[0], np.uint8))


@kernel
def _sum(
    offsets: NDArray[np.int64],
    words: NDArray[np.int32],
    counts: Floats,
    tables: Floats,
    table_of_text: NDArray[np.uint8],
    sums: NDArray[np.float64],
) -> None:
    for text in range(len(table_of_text)):
        table = table_of_text[text]
        weighted = rarities = squares = 0.0
        for item in range(offsets[text], offsets[text + 1]):
            word, count = np.uint64(words[np.uint64(item)]), counts[np.uint64(item)]
            rarity = count * tables[table, word, 1]
            weighted += count * tables[table, word, 0]
            rarities += rarity
            squares += rarity * rarity
        sums[0, text], sums[1, text], sums[2, text] = weighted, rarities, squares
