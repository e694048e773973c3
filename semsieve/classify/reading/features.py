"""Records as the methods see them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from semsieve.classify.reading.reader import Words
from semsieve.classify.sparse import Ints, Sparse
from semsieve.features.matrices import Floats
from semsieve.storage.arrays import offsets_of, ranges


@dataclass(frozen=True, eq=False)
class Features:
    """`typicality` is each record's cosine with the mean training record, before that is taken away.

    `words` has the column of each token's word, or -1, and `is_content` says that it is no stop word or number.
    Record `r` has the tokens from `word_offsets[r]` on.
    """

    sparse: Sparse
    vectors: Floats
    typicality: Floats
    words: Ints
    is_content: NDArray[np.bool_]
    word_offsets: NDArray[np.int64]

    @staticmethod
    def joined(parts: Sequence["Features"]) -> "Features":
        lengths = [(np.diff(own.sparse.offsets), np.diff(own.word_offsets)) for own in parts]
        offsets, word_offsets = (offsets_of(np.concatenate(own)) for own in zip(*lengths, strict=True))
        arrays = [(*own.sparse[1:], own.vectors, own.typicality, own.words, own.is_content) for own in parts]
        columns, values, vectors, typicality, words, is_content = map(np.concatenate, zip(*arrays, strict=True))
        sparse = Sparse(offsets.astype(np.int32), columns, values)
        return Features(sparse, vectors, typicality, words, is_content, word_offsets)

    def __len__(self) -> int:
        return len(self.vectors)

    def take(self, rows: NDArray[np.intp]) -> "Features":
        offsets, columns, values = self.sparse
        sizes, lengths = (own[rows + 1] - own[rows] for own in (offsets, self.word_offsets))
        items, tokens = ranges(offsets[rows], sizes), ranges(self.word_offsets[rows], lengths)
        sparse = Sparse(offsets_of(sizes).astype(np.int32), columns[items], values[items])
        of_tokens = self.words[tokens], self.is_content[tokens], offsets_of(lengths)
        return Features(sparse, self.vectors[rows], self.typicality[rows], *of_tokens)


@dataclass(frozen=True, eq=False)
class Described(Features):
    """The features of one chunk, with its words, and the token that gave each stored item."""

    source: Words
    item_tokens: Ints
