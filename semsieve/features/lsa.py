"""Latent semantic analysis: words that the same texts use come to share dimensions."""

import numpy as np
from scipy.sparse import csr_array

from semsieve.features.axes import leading_axes, whitening
from semsieve.features.matrices import Floats, product

# If a greater share of the texts has no vector, as in a third script, the start is random, and takes more rounds.
_MOST_BLANK, _ROUNDS_FROM_RANDOM = 0.05, 3


def lsa(matrix: csr_array, vectors: Floats, blank: float, dimensions: int, rounds: int) -> Floats:
    """Each row's coordinates on about the leading singular vectors, in any order, by subspace iteration.

    It starts from the same texts' centred `vectors`, which say nothing of the share `blank` that has none.
    """
    if blank > _MOST_BLANK:
        places = np.random.default_rng(0).random((len(vectors), dimensions), np.float32) - np.float32(0.5)
        rounds = max(rounds, _ROUNDS_FROM_RANDOM)
    else:
        places = product(vectors, leading_axes(vectors, dimensions))
    # A column that one row alone uses links nothing.
    shared = matrix[:, np.flatnonzero(np.bincount(matrix.indices, minlength=matrix.shape[1]) > 1)]
    transposed = shared.T.tocsr()
    for _ in range(rounds):
        loadings = product(transposed, places)
        places = product(product(shared, loadings), whitening(loadings))
    return places


def blank_share(vectors: Floats) -> float:
    """The share of the rows that is zero."""
    return 1 - float(vectors.any(axis=1).mean())
