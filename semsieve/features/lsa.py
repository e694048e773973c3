"""Latent semantic analysis: words that the same texts use come to share dimensions."""

import numpy as np
from scipy.sparse import csr_array

from semsieve.features.axes import whitened, whitening
from semsieve.features.matrices import Floats, principal_axes, product

# The leading dimensions, which matter most, are found well after so few rounds of subspace iteration.
_ROUNDS = 2
_SPARE_DIMENSIONS = 16


def lsa(matrix: csr_array, dimensions: int) -> Floats:
    """Each row's coordinates on the leading singular vectors."""
    shared = _shared_columns(matrix)
    width, transposed = min(dimensions + _SPARE_DIMENSIONS, *shared.shape), shared.T.tocsr()
    if not width:
        return np.zeros((matrix.shape[0], 0), np.float32)
    basis = np.random.default_rng(0).random((shared.shape[0], width), np.float32) - np.float32(0.5)
    for _ in range(_ROUNDS):
        basis = whitened(product(shared, product(transposed, basis)))
    loadings = product(transposed, basis)
    squares, axes = principal_axes(loadings)
    directions = axes[:, :dimensions] / np.sqrt(squares[:dimensions] * len(loadings) + np.float32(1e-4))
    return product(product(shared, loadings), directions)


def lsa_from(matrix: csr_array, guess: Floats) -> Floats:
    """The same in any order of axes, from a `guess` at the coordinates that is good enough for one round."""
    shared = _shared_columns(matrix)
    loadings = product(shared.T, guess)
    return product(product(shared, loadings), whitening(loadings))


def _shared_columns(matrix: csr_array) -> csr_array:
    """A column that one row alone uses links nothing."""
    return matrix[:, np.flatnonzero(np.bincount(matrix.indices, minlength=matrix.shape[1]) > 1)]
