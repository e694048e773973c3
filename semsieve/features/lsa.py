"""Latent semantic analysis: words that the same texts use come to share dimensions."""

import numpy as np
from scipy.sparse import csr_array

from semsieve.features.axes import whitening
from semsieve.features.matrices import Floats, product


def lsa_from(matrix: csr_array, guess: Floats) -> Floats:
    """Each row's coordinates on about the leading singular vectors, in any order: one round on from a `guess`."""
    # A column that one row alone uses links nothing.
    shared = matrix[:, np.flatnonzero(np.bincount(matrix.indices, minlength=matrix.shape[1]) > 1)]
    loadings = product(shared.T, guess)
    return product(product(shared, loadings), whitening(loadings))
