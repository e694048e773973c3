"""Compiled products with matrices of features by classes, which are too large to hold dense."""

from typing import Any, NamedTuple

import numba.extending
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.matrices import Floats
from semsieve.storage.arrays import offsets_of
from semsieve.storage.consistency import expect, expect_offsets
from semsieve.storage.container import Arrays
from semsieve.text.compiled import kernel, kernel_part

Ints = NDArray[np.int32]

# Adding a full row takes about as long as adding one of this share, item by item.
_FULL_ROW_SHARE = 0.15
# In narrower rows, finding a floor for the best scores costs more than it saves.
_LEAST_STRETCH = 16


class Sparse(NamedTuple):
    """A compressed sparse row matrix as kernels take it. It also spares SciPy's cost of making one."""

    offsets: Ints
    columns: Ints
    values: Floats

    @staticmethod
    def of(matrix: csr_array) -> "Sparse":
        offsets, columns = (own.astype(np.int32, copy=False) for own in (matrix.indptr, matrix.indices))
        return Sparse(offsets, columns, matrix.data)

    @property
    def height(self) -> int:
        return len(self.offsets) - 1

    def as_csr(self, width: int) -> csr_array:
        return csr_array((self.values, self.columns, self.offsets), (self.height, width))

    def rows(self, block: slice) -> "Sparse":
        """A view for kernels alone, as its offsets need not start at 0."""
        return Sparse(self.offsets[block.start : block.stop + 1], self.columns, self.values)

    def with_full_rows(self, width: int) -> "Sparse":
        """The same matrix with the zeros of its fullest rows written out, which the kernels are faster with."""
        lengths = np.diff(self.offsets)
        lengths[lengths > _FULL_ROW_SHARE * width] = width
        offsets = offsets_of(lengths).astype(np.int32)
        filled = Sparse(offsets, np.empty(offsets[-1], np.int32), np.zeros(offsets[-1], np.float32))
        _fill(self, width, filled)
        return filled

    def check(self, height: int | None, width: int) -> None:
        expect(self.offsets, np.int32, None)
        expect_offsets(self.offsets, height, len(self.columns))
        expect(self.columns, np.int32, None, within=range(width))
        expect(self.values, np.float32, len(self.columns))

    def to_arrays(self) -> Arrays:
        return self._asdict()

    @staticmethod
    def from_arrays(arrays: Arrays) -> "Sparse":
        return Sparse(**arrays)


def best_columns(scores: Floats, count: int) -> Ints:
    """Each row's highest columns, best first."""
    best = np.zeros((len(scores), min(count, scores.shape[1])), np.int32)
    # Each of so many stretches has a score at least this high, so no lower one need be looked at.
    stretches = np.arange(best.shape[1]) * scores.shape[1] // best.shape[1]
    is_wide = scores.shape[1] > _LEAST_STRETCH * count
    floors = np.maximum.reduceat(scores, stretches, axis=1).min(axis=1) if is_wide else scores[:, 0] - np.inf
    _select(scores, floors, best)
    return best


def candidate_products(vectors: Floats, of_classes: Floats, classes: Ints) -> Floats:
    """Records by candidates: the dot product of each record's vector with its candidates' own."""
    products = np.empty(classes.shape, np.float32)
    _multiply(vectors, of_classes, classes, products)
    return products


def item_products(features: Sparse, weights: Sparse, classes: Ints) -> Floats:
    """For each stored item of `features`, what it adds to the score of its record's class."""
    products = np.empty(len(features.values), np.float32)
    _look_up(features, weights, np.ascontiguousarray(classes), products)
    return products


# Free to add in any order, so that it runs on the processor's vectors.
@numba.extending.register_jitable(fastmath=True)  # type: ignore[untyped-decorator]
def dot(first: Floats, second: NDArray[Any]) -> np.float32:
    total = np.float32(0)
    for at in range(len(first)):
        total += first[at] * np.float32(second[at])
    return total


@kernel_part
def entry(matrix: Sparse, row: int, column: int) -> np.float32:
    """Columns must be in order within each row."""
    offsets, columns, values = matrix
    low, length = np.uint64(offsets[row]), np.uint64(offsets[row + 1] - offsets[row])
    if length == 0:
        return np.float32(0)
    # A full row shows in its last column, which is likelier to be in the cache than this one.
    if column < length and columns[low + length - np.uint64(1)] + 1 == length:
        return np.float32(values[low + np.uint64(column)])
    # No branch depends on the data, as the processor could not predict one.
    while length > 1:
        half = length >> np.uint64(1)
        low += half * np.uint64(columns[low + half] <= column)
        length -= half
    return np.float32(values[low] * (columns[low] == column))


@kernel
def add_product(features: Sparse, weights: Sparse, scores: Floats) -> None:
    """`scores += features @ weights`. Features past the last row of `weights` count for nothing."""
    offsets, columns, values = features
    starts, classes, class_weights = weights
    width = np.uint64(scores.shape[1])
    for record in range(len(scores)):
        row = scores[record]
        for item in range(np.uint64(offsets[record]), np.uint64(offsets[record + 1])):
            feature, value = np.uint32(columns[item]), values[item]
            if feature + 1 >= len(starts):
                continue
            start, end = np.uint64(starts[feature]), np.uint64(starts[feature + np.uint32(1)])
            if end - start == width:
                for at in range(width):
                    row[at] += value * class_weights[start + at]
            else:
                for place in range(start, end):
                    row[np.uint32(classes[place])] += value * class_weights[place]


@kernel
def _fill(matrix: Sparse, width: int, filled: Sparse) -> None:
    offsets, columns, values = matrix
    new_offsets, new_columns, new_values = filled
    for row in range(len(offsets) - 1):
        start = new_offsets[row]
        is_full = new_offsets[row + 1] - start == width
        for column in range(width if is_full else 0):
            new_columns[start + column] = column
        for item in range(offsets[row], offsets[row + 1]):
            place = start + (columns[item] if is_full else item - offsets[row])
            new_columns[place], new_values[place] = columns[item], values[item]


@kernel
def _select(scores: Floats, floors: Floats, best: Ints) -> None:
    count = best.shape[1]
    kept = np.empty(count, np.float32)
    for record in range(len(scores)):
        row, chosen, least = scores[record], best[record], floors[record]
        kept[:] = -np.inf
        for column in range(len(row)):
            if row[column] >= least and row[column] > kept[count - 1]:
                place = count - 1
                while place and kept[place - 1] < row[column]:
                    kept[place], chosen[place] = kept[place - 1], chosen[place - 1]
                    place -= 1
                kept[place], chosen[place] = row[column], column
                least = max(least, kept[count - 1])


@kernel
def _look_up(features: Sparse, weights: Sparse, classes: Ints, products: Floats) -> None:
    offsets, columns, values = features
    for record in range(len(classes)):
        for item in range(offsets[record], offsets[record + 1]):
            products[item] = values[item] * entry(weights, columns[item], classes[record])


@kernel
def _multiply(vectors: Floats, of_classes: Floats, classes: Ints, products: Floats) -> None:
    for record in range(len(classes)):
        for place in range(classes.shape[1]):
            products[record, place] = dot(vectors[record], of_classes[classes[record, place]])
