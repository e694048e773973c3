"""Each candidate class's training texts that are nearest to a record, by the words that they share."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from semsieve.classify.reading.space import KIND_LENGTHS
from semsieve.classify.sparse import Ints, Sparse
from semsieve.features.matrices import Floats
from semsieve.features.ngrams import FIELD_WORD
from semsieve.storage.arrays import Saved, offsets_of, ranges
from semsieve.text.compiled import kernel

NEAREST = 3
# A search reads about so many postings; of a common word, those of the texts in which it weighs most.
_MOST_POSTINGS, _LEAST_POSTINGS = 1000, 32
# As a share of the nearest text's cosine.
_FAINTEST_NEIGHBOUR = 0.3
_LEXICAL_SQUARE = float((KIND_LENGTHS[:FIELD_WORD] ** 2).sum())


class Nearness(NamedTuple):
    signals: Floats
    """Records by candidates by (nearest text's cosine, mean of the NEAREST, share of all texts' votes)."""
    best: Floats
    """Each record's cosine with the nearest text of all."""
    nearest: Ints
    """Records by candidates by NEAREST: each candidate's nearest texts, or -1."""


@dataclass(frozen=True, eq=False)
class Neighbours(Saved):
    """`postings` is lexical features by texts, heaviest first. `shares` is texts by classes."""

    postings: Sparse
    shares: Sparse

    @classmethod
    def of(cls, postings: Sparse, shares: Sparse) -> Self:
        lengths = np.minimum(np.diff(postings.offsets), _MOST_POSTINGS)
        kept = ranges(postings.offsets[:-1], lengths)
        return cls(Sparse(offsets_of(lengths).astype(np.int32), postings.columns[kept], postings.values[kept]), shares)

    def compare(self, matrix: Sparse, classes: Ints, class_count: int) -> Nearness:
        near, best = np.zeros((*classes.shape, NEAREST + 1), np.float32), np.zeros(len(classes), np.float32)
        nearest = np.full((*classes.shape, NEAREST), -1, np.int32)
        _search(matrix, classes, self.postings, self.shares, class_count, near, nearest, best)
        near[..., 1], near[..., 2] = sum(near[..., at] for at in range(NEAREST)) / NEAREST, near[..., NEAREST]
        return Nearness(near[..., :3], best, nearest)

    def check(self, features: int, texts: int, classes: int) -> None:
        self.postings.check(features, texts)
        self.shares.check(texts, classes)


@kernel
def _search(
    matrix: Sparse,
    classes: Ints,
    postings: Sparse,
    shares: Sparse,
    class_count: int,
    near: Floats,
    nearest: Ints,
    best_cosines: Floats,
) -> None:
    """`near` gets the cosines of each candidate's nearest texts, and then its share of all texts' votes."""
    offsets, columns, values = matrix
    starts, texts, weights = postings
    share_offsets, share_classes, share_values = shares
    cosines, met = np.zeros(len(share_offsets), np.float32), np.empty(len(share_offsets), np.uint32)
    place_of, last = np.full(class_count, -1, np.int32), np.uint64(len(met) - 1)
    for record in range(len(classes)):
        first, end, lexical, count = np.uint64(offsets[record]), np.uint64(offsets[record + 1]), 0, np.uint64(0)
        for item in range(first, end):
            lexical += columns[item] + 1 < len(starts)
        depth, best = max(_LEAST_POSTINGS, 2 * _MOST_POSTINGS // (lexical + 2)), np.float32(0)
        for item in range(first, end):
            feature = columns[item]
            if feature + 1 < len(starts):
                start, value = starts[feature], values[item] / np.float32(_LEXICAL_SQUARE)
                for at in range(np.uint64(start), np.uint64(min(starts[feature + 1], start + depth))):
                    text = np.uint32(texts[at])
                    # Only weights of zero, from a forged file, would let a text be met twice.
                    met[min(count, last)] = text
                    count += np.uint64(cosines[text] == 0)
                    cosines[text] += value * weights[at]
                    best = max(best, cosines[text])
        for place in range(classes.shape[1]):
            place_of[classes[record, place]] = place
        votes, faintest = np.float32(1e-9), np.float32(_FAINTEST_NEIGHBOUR) * best
        for text in met[:count]:
            cosine, cosines[text] = cosines[text], 0
            if cosine <= faintest:
                continue
            share = cosine / best
            vote = (share * share * share) * (share * share * share)
            votes += vote
            for at in range(share_offsets[text], share_offsets[text + 1]):
                place = place_of[share_classes[at]]
                if place >= 0:
                    near[record, place, NEAREST] += vote * share_values[at]
                    rank = NEAREST
                    while rank and near[record, place, rank - 1] < cosine:
                        if rank < NEAREST:
                            near[record, place, rank] = near[record, place, rank - 1]
                            nearest[record, place, rank] = nearest[record, place, rank - 1]
                        rank -= 1
                    if rank < NEAREST:
                        near[record, place, rank], nearest[record, place, rank] = cosine, text
        for place in range(classes.shape[1]):
            place_of[classes[record, place]] = -1
            near[record, place, NEAREST] /= votes
        best_cosines[record] = best
