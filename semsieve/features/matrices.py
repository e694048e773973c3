"""Row-wise arithmetic on sparse and dense float32 matrices."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.knowledge.vectors import unit
from semsieve.text.compiled import kernel
from semsieve.text.threads import map_in_threads

Floats = NDArray[np.float32]

_TINY = np.float32(1e-9)
# Fixed, so that sums are taken in the same order whatever the number of threads.
_BLOCK_ROWS = 512


def row_sums(matrix: csr_array) -> Floats:
    return _sums(matrix.data, matrix.indptr)


def row_lengths(matrix: csr_array) -> Floats:
    """Never 0."""
    return np.maximum(np.sqrt(_sums(matrix.data**2, matrix.indptr)), _TINY)


def _sums(items: NDArray[Any], offsets: NDArray[Any]) -> Floats:
    """Unlike SciPy's sum, it costs nothing for each column."""
    sums, filled = np.zeros(len(offsets) - 1, np.float32), np.flatnonzero(np.diff(offsets))
    sums[filled] = np.add.reduceat(items, offsets[filled])
    return sums


def with_data(matrix: csr_array, data: NDArray[Any]) -> csr_array:
    """Other values in the same places."""
    return csr_array((data.astype(np.float32, copy=False), matrix.indices, matrix.indptr), matrix.shape)


def scale_rows(matrix: csr_array, factors: NDArray[Any]) -> csr_array:
    return with_data(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def scale_columns(matrix: csr_array, factors: NDArray[Any]) -> csr_array:
    return with_data(matrix, matrix.data * factors.take(matrix.indices))


def unit_rows(matrix: csr_array) -> csr_array:
    """Rows of unit length; an empty row stays empty."""
    return scale_rows(matrix, 1 / row_lengths(matrix))


def centred(vectors: Floats) -> Floats:
    """Unit rows that point away from the mean row."""
    return unit(vectors - vectors.mean(axis=0))


def logistic(log_odds: NDArray[Any]) -> NDArray[Any]:
    """Chances, in the float type given. Unlike SciPy's `expit`, it costs no slow import."""
    return np.asarray(1 / (1 + np.exp(-np.maximum(log_odds, -80))))


def mean_square(matrix: Any) -> float:
    """The mean squared length of the rows, dense or sparse. Never 0."""
    items = matrix.ravel() if isinstance(matrix, np.ndarray) else matrix.data
    return float(items @ items) / int(matrix.shape[0]) or 1.0


def one_blas_thread() -> AbstractContextManager[object]:
    """Work is divided among our own threads; BLAS's would compete with them, and change the order of sums."""
    limit: AbstractContextManager[object] = _blas("scipy.linalg" in sys.modules).limit(limits=1, user_api="blas")
    return limit


@cache
def _blas(has_scipy: bool) -> Any:
    """A controller knows only the libraries loaded so far, and SciPy brings a BLAS of its own."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def blocks(count: int) -> Iterator[slice]:
    return (slice(start, start + _BLOCK_ROWS) for start in range(0, max(count, 1), _BLOCK_ROWS))


def sampled(count: int, most: int) -> NDArray[np.intp]:
    """Up to `most` of the numbers below `count`, in order, and always the same."""
    return np.arange(count) if count <= most else np.sort(np.random.default_rng(0).choice(count, most, replace=False))


def product(left: Any, right: Floats) -> Floats:
    """`left @ right` on all cores; `left` may be sparse."""
    result = np.empty((left.shape[0], right.shape[1]), np.float32)
    if isinstance(left, np.ndarray):
        map_in_threads(lambda rows: np.matmul(left[rows], right, out=result[rows]), blocks(len(left)))
        return result
    left, right = left.tocsr(), np.ascontiguousarray(right, np.float32)
    offsets, columns = left.indptr.astype(np.int64), left.indices.astype(np.int32, copy=False)
    values = left.data.astype(np.float32, copy=False)
    map_in_threads(
        lambda rows: _add_rows(offsets[rows.start :], columns, values, right, result[rows]), blocks(len(result))
    )
    return result


def moments(rows: Floats) -> Floats:
    """`rows.T @ rows` on all cores."""
    return np.asarray(sum(map_in_threads(lambda block: rows[block].T @ rows[block], blocks(len(rows)))), np.float32)


def principal_axes(vectors: Floats) -> tuple[Floats, Floats]:
    """The rows' mean square along each of their principal axes, largest first, and the axes as columns."""
    squares, axes = np.linalg.eigh(moments(vectors) / np.float32(len(vectors)))
    return np.maximum(squares[::-1], 0), np.ascontiguousarray(axes[:, ::-1])


@kernel
def _add_rows(
    offsets: NDArray[np.int64], columns: NDArray[np.int32], values: Floats, rows: Floats, sums: Floats
) -> None:
    """Four rows at a time, which with the processor's widest instructions is three times as fast as SciPy."""
    for row in range(len(sums)):
        for at in range(sums.shape[1]):
            sums[row, at] = 0
        end = offsets[row + 1]
        for first in range(offsets[row], end, 4):
            second, third, fourth = min(first + 1, end - 1), min(first + 2, end - 1), min(first + 3, end - 1)
            a, b, c, d = columns[first], columns[second], columns[third], columns[fourth]
            of_a, of_b = values[first], values[second] * np.float32(second > first)
            of_c, of_d = values[third] * np.float32(third > second), values[fourth] * np.float32(fourth > third)
            for at in range(sums.shape[1]):
                sums[row, at] += (of_a * rows[a, at] + of_b * rows[b, at]) + (of_c * rows[c, at] + of_d * rows[d, at])
