"""Changes of axes for dense rows, by Cholesky factors: far cheaper than eigenvectors, if their order is not needed."""

import numpy as np

from semsieve.features.matrices import Floats, moments, product, sampled

# Axes are found from so many rows at most. More hardly change them.
_SAMPLE_ROWS = 1000
# Enough to outweigh rounding errors where there are fewer dimensions than columns.
LEAST_DAMPING = 1e-3


def whitening(rows: Floats, damping: float = LEAST_DAMPING) -> Floats:
    """The matrix that weakens the directions in which the rows vary over `damping` times as much as on average."""
    squares = moments(rows).astype(np.float64)
    squares[np.diag_indices_from(squares)] += damping * squares.trace() / max(len(squares), 1) + 1e-20
    return np.ascontiguousarray(np.linalg.inv(np.linalg.cholesky(squares)).T, np.float32)


def whitened(rows: Floats, damping: float = LEAST_DAMPING) -> Floats:
    """With the least damping, the columns come out at right angles and of unit length."""
    return product(rows, whitening(rows, damping))


def leading_axes(rows: Floats, count: int, rounds: int = 2) -> Floats:
    """Columns that span about the `count` directions in which the rows vary most, by subspace iteration."""
    squares = moments(rows[sampled(len(rows), _SAMPLE_ROWS)])
    axes = np.random.default_rng(0).random((len(squares), min(count, len(squares))), np.float32) - np.float32(0.5)
    for _ in range(rounds):
        axes = whitened(squares @ axes)
    return axes
