"""The graph that links each text to its nearest neighbours, and smoothing over it."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.matrices import Floats, blocks, product, row_sums, scale_rows
from semsieve.text.compiled import map_in_threads

# Keeps a text that is like no other attached to the graph.
_WEAKEST_LINK = 1e-3


def nearest(queries: Floats, texts: Floats, count: int) -> csr_array:
    """Queries by texts: the cosines of each query's `count` nearest texts. Rows must have unit length."""

    def of_block(rows: slice) -> tuple[NDArray[np.intp], Floats]:
        cosines = queries[rows] @ texts.T
        best = np.argpartition(cosines, -count, axis=1)[:, -count:]
        return best.ravel(), np.take_along_axis(cosines, best, axis=1).ravel()

    columns, cosines = map(np.concatenate, zip(*map_in_threads(of_block, blocks(len(queries))), strict=True))
    offsets = np.arange(len(queries) + 1) * count
    return csr_array((np.maximum(cosines, _WEAKEST_LINK), columns, offsets), (len(queries), len(texts)))


def neighbour_graph(texts: Floats, neighbours: int) -> csr_array:
    """Links run both ways, and each text's links sum to 1."""
    links = nearest(texts, texts, neighbours + 1)
    links = links + links.T
    links.setdiag(0)
    return scale_rows(links, 1 / np.maximum(row_sums(links), _WEAKEST_LINK))


def smooth(values: Floats, graph: csr_array, pull: float, rounds: int) -> Floats:
    """Each round, a text takes the share `pull` of its value from its neighbours and the rest from its own start."""
    own, weighted, smoothed = values * np.float32(1 - pull), graph * np.float32(pull), values
    for _ in range(rounds):
        smoothed = own + product(weighted, smoothed)
    return smoothed
