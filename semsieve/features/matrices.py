"""Row-wise arithmetic on sparse and dense float32 matrices."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.text.compiled import map_in_threads

Floats = NDArray[np.float32]

_TINY = np.float32(1e-9)
# Fixed, so that sums are taken in the same order whatever the number of threads.
_BLOCK_ROWS = 512


def row_numbers(matrix: csr_array) -> NDArray[np.intp]:
    """The row of each stored item."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def row_sums(matrix: csr_array) -> Floats:
    return np.asarray(matrix @ np.ones(matrix.shape[1], np.float32), np.float32)


def with_data(matrix: csr_array, data: NDArray[Any]) -> csr_array:
    """Other values in the same places."""
    return csr_array((data.astype(np.float32, copy=False), matrix.indices, matrix.indptr), matrix.shape)


def scale_rows(matrix: csr_array, factors: NDArray[Any]) -> csr_array:
    return with_data(matrix, matrix.data * np.repeat(factors, np.diff(matrix.indptr)))


def scale_columns(matrix: csr_array, factors: NDArray[Any]) -> csr_array:
    return with_data(matrix, matrix.data * factors[matrix.indices])


def unit_rows(matrix: csr_array) -> csr_array:
    """Rows of unit length; an empty row stays empty."""
    return scale_rows(matrix, 1 / np.maximum(np.sqrt(with_data(matrix, matrix.data**2).sum(axis=1)), _TINY))


def unit(vectors: NDArray[Any]) -> Floats:
    """Dense rows of unit length; a zero row stays zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return np.asarray(vectors / np.maximum(lengths, _TINY)[:, None], np.float32)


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


def product(left: Any, right: Floats) -> Floats:
    """`left @ right` on all cores; `left` may be sparse."""
    return np.concatenate(map_in_threads(lambda rows: left[rows] @ right, blocks(left.shape[0])))


def principal_axes(vectors: Floats) -> tuple[Floats, Floats]:
    """The rows' mean square along each of their principal axes, largest first, and the axes as columns."""
    moments = sum(map_in_threads(lambda rows: vectors[rows].T @ vectors[rows], blocks(len(vectors))))
    squares, axes = np.linalg.eigh(np.asarray(moments) / np.float32(len(vectors)))
    return np.maximum(squares[::-1], 0), np.ascontiguousarray(axes[:, ::-1])
