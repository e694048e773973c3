"""Static word vectors: one space for both languages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect
from semsieve.text.compiled import kernel, lengths_of
from semsieve.text.keys import code_points
from semsieve.text.trie import ABSENT, ROOT, Trie, child_of, label_of, value_of

Floats = NDArray[np.float32]

WIDTH = 256
WORD_START = "▁"
# Longer strings are addresses and checksums, not words.
_LONGEST_SPELT_WORD = 24
# The step between levels, in standard deviations: about three bits a number once compressed, at no measured loss.
_STEP = 0.55
# The length of a direction once it is in whole numbers, which can be summed in any order, and so many at a time.
_QUERY_LENGTH = 30_000


@dataclass(frozen=True, eq=False)
class WordVectors(Saved):
    """Vector `i` is `levels[i] * scales[i]`; vector 0 is zero. A longer vector says more about a text's topic.

    `squares` has the squared length of each row of `levels`. `of_row` gives the vector of each vocabulary row, and
    `pieces` that of each piece from which the vectors of rarer words are put together.
    """

    levels: NDArray[np.int8]
    scales: Floats
    squares: NDArray[np.int16]
    of_row: NDArray[np.int32]
    pieces: Trie

    @classmethod
    def build(cls, vectors: Floats, of_row: NDArray[np.int32], pieces: Mapping[str, int]) -> Self:
        levels, scales = quantise(vectors)
        return cls(levels, scales, _squares_of(levels), of_row, Trie.build(pieces))

    def of_words(self, rows: NDArray[np.int32]) -> Floats:
        """One vector for each vocabulary row: zero for a rare word, and for row -1."""
        indices = np.where(rows >= 0, self.of_row[rows], 0)
        vectors = self.levels.take(indices, axis=0).astype(np.float32)
        vectors *= self.scales[indices, None]
        return vectors

    def of_spellings(self, folded_words: Sequence[str]) -> Floats:
        """One vector for each word, of at most unit length, from its longest pieces."""
        words = [WORD_START + word if len(word) <= _LONGEST_SPELT_WORD else "" for word in folded_words]
        codes = code_points("".join(words).replace(" ", WORD_START))
        sums = np.zeros((len(words), WIDTH), np.float32)
        _sum_pieces(self.pieces.labels, self.pieces.nodes, self.levels, self.scales, codes, lengths_of(words), sums)
        sums /= np.maximum(np.sqrt(np.vecdot(sums, sums)), 1)[:, None]
        return sums

    def along(self, direction: Floats) -> Floats:
        """The dot product of every vocabulary row's vector with `direction`, to about four digits."""
        step = float(np.linalg.norm(direction)) / _QUERY_LENGTH or 1.0
        products = np.zeros(len(self.levels), np.float32)
        _products(self.levels, self.scales * np.float32(step), np.rint(direction / step).astype(np.int16), products)
        return products.take(self.of_row)

    def cosines(self, vector: Floats) -> Floats:
        """The cosine of every vocabulary row's vector with this one. It is 0 for a rare word."""
        return self._of_unit_length.along(unit(vector))

    def only(self, is_wanted: NDArray[np.bool_]) -> Self:
        """With a zero vector for every other vocabulary row, at which `along` and `cosines` spend no time."""
        of_row, scales = self.of_row * is_wanted, np.zeros_like(self.scales)
        scales[of_row] = self.scales[of_row]
        return replace(self, scales=scales, of_row=of_row)

    def with_vectors(self, rows: NDArray[np.int32], vectors: Floats, row_count: int) -> Self:
        """Give these rows these vectors, in a vocabulary that has grown to `row_count` rows."""
        levels, scales = quantise(vectors)
        of_row = np.pad(self.of_row, (0, row_count - len(self.of_row)))
        of_row[rows] = len(self.levels) + np.arange(len(rows))
        squares = np.concatenate([self.squares, _squares_of(levels)])
        levels, scales = np.concatenate([self.levels, levels]), np.concatenate([self.scales, scales])
        return type(self)(levels, scales, squares, of_row, self.pieces)

    def check(self, row_count: int) -> None:
        expect(self.levels, np.int8, None, WIDTH)
        expect(self.scales, np.float32, len(self.levels))
        expect(self.squares, np.int16, len(self.levels))
        expect(self.of_row, np.int32, row_count, within=range(len(self.levels)))
        self.pieces.check(range(len(self.levels)))

    @cached_property
    def _of_unit_length(self) -> Self:
        scales: Floats = np.sign(self.scales)
        scales /= np.sqrt(np.maximum(self.squares, 1), dtype=np.float32)
        return replace(self, scales=scales)


def unit(vectors: NDArray[Any]) -> Floats:
    """One vector or many, each scaled to length 1 unless it is zero."""
    return np.asarray(vectors / np.maximum(np.sqrt(np.vecdot(vectors, vectors))[..., None], 1e-9), np.float32)


def quantise(vectors: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Levels and scales whose product is close to `vectors`."""
    scales = (_STEP * np.sqrt(np.mean(vectors**2, axis=1))).astype(np.float32)
    return np.rint(vectors / np.maximum(scales, 1e-12)[:, None]).astype(np.int8), scales


def _squares_of(levels: NDArray[np.int8]) -> NDArray[np.int16]:
    return np.asarray(np.einsum("ij,ij->i", levels, levels, dtype=np.int16))


@kernel
def _products(levels: NDArray[np.int8], scales: Floats, query: NDArray[np.int16], products: Floats) -> None:
    for row in range(len(levels)):
        if scales[row]:
            product = np.int32(0)
            for column in range(WIDTH):
                product = np.int32(product + np.int32(levels[row, column]) * np.int32(query[column]))
            products[row] = np.float32(product) * scales[row]


@kernel
def _sum_pieces(
    labels: NDArray[np.uint32],
    nodes: NDArray[np.int32],
    levels: NDArray[np.int8],
    scales: Floats,
    codes: NDArray[np.uint32],
    lengths: NDArray[np.int64],
    sums: Floats,
) -> None:
    """Forward maximum match. A character that starts no piece adds vector 0."""
    start = 0
    for word in range(len(lengths)):
        end = start + lengths[word]
        while start < end:
            piece, node, position = 0, ROOT, start
            start += 1
            while node != ABSENT and position < end:
                node = child_of(nodes, node, label_of(labels, codes[position]))
                position += 1
                if value_of(nodes, node) != ABSENT:
                    piece, start = value_of(nodes, node), position
            scale = scales[piece]
            for column in range(WIDTH):
                sums[word, column] += np.float32(levels[piece, column]) * scale
