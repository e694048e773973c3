"""Latent semantic analysis: words that the same texts use come to share dimensions."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.sparse import csr_array

from semsieve.features.matrices import Floats, principal_axes, product

# The leading dimensions, which matter most, are found well after so few rounds of subspace iteration.
_ROUNDS = 2
_SPARE_DIMENSIONS = 16
# A matrix this full is multiplied faster in dense form.
_DENSE_SHARE = 0.08


def lsa(matrix: csr_array, dimensions: int) -> Floats:
    """Each row's coordinates on the leading singular vectors. A column that one row alone uses links nothing."""
    shared = matrix[:, np.flatnonzero(np.bincount(matrix.indices, minlength=matrix.shape[1]) > 1)]
    width = min(dimensions + _SPARE_DIMENSIONS, *shared.shape)
    if not width:
        return np.zeros((matrix.shape[0], 0), np.float32)
    if shared.nnz > _DENSE_SHARE * shared.shape[0] * shared.shape[1]:
        shared = shared.toarray()
        transposed = shared.T
    else:
        transposed = shared.T.tocsr()
    basis = np.random.default_rng(0).random((shared.shape[0], width), np.float32) - np.float32(0.5)
    for _ in range(_ROUNDS):
        basis = _orthonormal(product(shared, product(transposed, basis)))
    loadings = product(transposed, basis)
    squares, axes = principal_axes(loadings)
    directions = axes[:, :dimensions] / np.sqrt(squares[:dimensions] * len(loadings) + np.float32(1e-4))
    return product(product(shared, loadings), directions)


def _orthonormal(basis: Floats) -> Floats:
    """By Cholesky factors, which is several times faster than QR on a tall matrix."""
    precise = basis.astype(np.float64)
    moments = precise.T @ precise
    identity = np.eye(len(moments))
    factor = cholesky(moments + identity * (1e-10 * moments.trace() + 1e-20))
    return product(basis, solve_triangular(factor, identity).astype(np.float32))
