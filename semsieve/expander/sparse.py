"""Sparse rows and vectors, with the few operations that a query needs.

A query makes hundreds of small matrices, and SciPy takes longer to check one than to use it. Each operation here
touches only the rows that it is asked for, so its time does not grow with the number of names.
"""

import threading
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from semsieve.storage.arrays import Bytes, Floats, Ints, Saved, best_first, offsets_of
from semsieve.text.compiled import kernel

_this_thread = threading.local()


class Sums(NamedTuple):
    """A sparse vector."""

    columns: Ints
    values: Floats

    def best(self, count: int) -> Ints:
        return self.columns[best_first(self.values, count)]

    def at(self, columns: Ints) -> Floats:
        values = np.zeros(len(self.values) + 1, np.float32)
        values[:-1] = self.values
        return values.take(positions_in(self.columns, columns))


@dataclass(frozen=True, eq=False)
class Rows(Saved):
    """Row `r` has the entries from `offsets[r]` to `offsets[r + 1]`. An entry's value is its level times `step`."""

    offsets: Ints
    columns: Ints
    levels: Bytes
    step: float
    width: int

    @classmethod
    def build(cls, sizes: Ints, columns: Ints, values: Floats | None, width: int) -> Self:
        """The values must be positive, and are kept to a 255th of the highest. None makes them all 1."""
        levels, step = np.ones(len(columns), np.uint8), 1.0
        if values is not None and len(values):
            step = float(values.max()) / 255
            levels = np.maximum(np.rint(values / np.float32(step)), 1).astype(np.uint8)
        return cls(offsets_of(sizes).astype(np.int32), _int32(columns), levels, step, width)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def sizes(self, rows: Ints | None = None) -> Ints:
        if rows is None:
            return self.offsets[1:] - self.offsets[:-1]
        return self.offsets[1:].take(rows) - self.offsets.take(rows)

    def row_numbers(self) -> Ints:
        """The row of each entry."""
        return np.arange(len(self)).repeat(self.sizes())

    def by_column(self) -> tuple[Ints, Ints]:
        """The row and the column of each entry, sorted by column and then by row."""
        order = self.columns.argsort(kind="stable")
        return self.row_numbers()[order], self.columns[order]

    def transposed(self) -> "Rows":
        from scipy.sparse import csr_array

        matrix = csr_array((self.levels, self.columns, self.offsets), (len(self), self.width)).tocsc()
        return Rows(_int32(matrix.indptr), _int32(matrix.indices), matrix.data, self.step, len(self))

    def sum(self, rows: Ints, weights: Floats) -> Sums:
        """The sum of some rows, with weights that are not negative."""
        weights = np.maximum(weights * self.step, 1e-30, dtype=np.float32)
        totals = _zeros(self.width).view(np.float32)
        return Sums(*_sum(self.offsets, self.columns, self.levels, _int32(rows), weights, totals))

    def columns_of(self, rows: Ints) -> Ints:
        """The columns that any of these rows has."""
        return self.sum(rows, np.ones(len(rows))).columns

    def part(self, rows: Ints, columns: Ints) -> "Rows":
        """Some rows and some distinct columns, both in the order given."""
        arrays = _part(self.offsets, self.columns, self.levels, _int32(rows), _int32(columns), _zeros(self.width))
        return Rows(*arrays, self.step, len(columns))

    def dense(self, width: int | None = None) -> Floats:
        """The first `width` columns, or all."""
        values = np.zeros((len(self), self.width if width is None else width), np.float32)
        _fill(self.offsets, self.columns, self.levels, np.float32(self.step), values)
        return values

    def times(self, right: NDArray[Any], *, transposed: bool = False) -> Floats:
        """The product of these rows, or of their transpose, with a vector or a matrix."""
        given = np.ascontiguousarray(right if right.ndim == 2 else right[:, None], np.float32)
        product = np.zeros((self.width if transposed else len(self), given.shape[1]), np.float32)
        _multiply(self.offsets, self.columns, self.levels, np.float32(self.step), transposed, given, product)
        return product if right.ndim == 2 else product[:, 0]


def positions_in(distinct: Ints, wanted: Ints) -> Ints:
    """Where each of `wanted` is in `distinct`, or -1. Neither has a negative number."""
    slots = _zeros(max(distinct.max(initial=0), wanted.max(initial=0)) + 1)
    try:
        slots.put(distinct, np.arange(1, len(distinct) + 1, dtype=np.int32))
        return slots.take(wanted) - 1
    finally:  # After Ctrl-C in a notebook, every later query would be wrong.
        slots.put(distinct, 0)


def _int32(numbers: Ints) -> Ints:
    """Kernels are compiled for each type that they are given, so they get only this one."""
    return np.ascontiguousarray(numbers, np.int32)


def _zeros(width: int) -> Ints:
    """Zeros to write in. Whoever does leaves them zero again, so they are made only once for each thread."""
    if len(getattr(_this_thread, "zeros", ())) <= width:
        _this_thread.zeros = np.zeros(width + 1, np.int32)
    zeros: Ints = _this_thread.zeros
    return zeros


@kernel
def _sum(
    offsets: Ints, columns: Ints, levels: Bytes, rows: Ints, weights: Floats, totals: Floats
) -> tuple[Ints, Floats]:
    room = 1
    for row in rows:
        room += offsets[row + 1] - offsets[row]
    found, count = np.empty(room, np.int32), np.uint64(0)
    for at in range(len(rows)):
        weight = weights[at]
        for entry in range(np.uint64(offsets[rows[at]]), np.uint64(offsets[rows[at] + 1])):
            # Written always and kept only if new, which spares a branch that cannot be predicted.
            column = found[count] = np.uint32(columns[entry])
            count += np.uint64(totals[column] == 0)
            totals[column] += weight * np.float32(levels[entry])
    sums = np.empty(np.int64(count), np.float32)
    for at in range(len(sums)):
        sums[at], totals[np.uint32(found[at])] = totals[np.uint32(found[at])], 0
    return found[: len(sums)], sums


@kernel
def _part(
    offsets: Ints, columns: Ints, levels: Bytes, rows: Ints, wanted: Ints, slots: Ints
) -> tuple[Ints, Ints, Bytes]:
    room = 1
    for row in rows:
        room += offsets[row + 1] - offsets[row]
    starts, kept, kept_levels = np.empty(len(rows) + 1, np.int32), np.empty(room, np.int32), np.empty(room, np.uint8)
    for at in range(len(wanted)):
        slots[wanted[at]] = at + 1
    count = np.uint64(0)
    starts[0] = 0
    for at in range(len(rows)):
        for entry in range(np.uint64(offsets[rows[at]]), np.uint64(offsets[rows[at] + 1])):
            slot = slots[np.uint32(columns[entry])]
            kept[count], kept_levels[count] = slot - 1, levels[entry]
            count += np.uint64(slot > 0)
        starts[at + 1] = count
    for at in range(len(wanted)):
        slots[wanted[at]] = 0
    return starts, kept[: starts[-1]], kept_levels[: starts[-1]]


@kernel
def _fill(offsets: Ints, columns: Ints, levels: Bytes, step: np.float32, dense: Floats) -> None:
    for row in range(len(dense)):
        for entry in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            if columns[entry] < dense.shape[1]:
                dense[row, columns[entry]] = step * levels[entry]


@kernel
def _multiply(
    offsets: Ints, columns: Ints, levels: Bytes, step: np.float32, transposed: bool, right: Floats, product: Floats
) -> None:
    width = np.uint64(right.shape[1])
    for row in range(np.uint64(len(offsets) - 1)):
        for entry in range(np.uint64(offsets[row]), np.uint64(offsets[row + np.uint64(1)])):
            column, value = np.uint64(np.uint32(columns[entry])), step * np.float32(levels[entry])
            source, target = (row, column) if transposed else (column, row)
            if width == 1:
                product[target, 0] += value * right[source, 0]
            else:
                for at in range(width):
                    product[target, at] += value * right[source, at]
