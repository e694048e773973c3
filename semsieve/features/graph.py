"""The graph that links each text to its nearest neighbours, and smoothing over it."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.matrices import Floats, blocks, product, row_sums, sampled, scale_rows
from semsieve.knowledge.vectors import unit
from semsieve.text.threads import map_in_threads

# Up to this many texts, comparing all with all is as fast as dividing them into cells.
MOST_EXACT = 1500
# Larger cells, and more of them for each text, find more of the true neighbours, more slowly.
TEXTS_PER_CELL, CELLS_PER_TEXT = 100, 8
_K_MEANS_ROUNDS = 2
# Keeps a text that is like no other attached to the graph.
_WEAKEST_LINK = 1e-3
_WHOLE = np.float32(1 << 30)


def nearest(queries: Floats, texts: Floats, count: int) -> csr_array:
    """Queries by texts: the cosines of each query's `count` nearest texts. Rows must have unit length."""
    parts = map_in_threads(lambda rows: _best(queries[rows], texts, count), blocks(len(queries)))
    columns, cosines = (np.concatenate(part).ravel() for part in zip(*parts, strict=True))
    return csr_array(
        (cosines, columns, np.arange(len(queries) + 1, dtype=np.int32) * count), (len(queries), len(texts))
    )


def neighbour_graph(texts: Floats, neighbours: int, most_exact: int = MOST_EXACT) -> csr_array:
    """Links run both ways, and each text's links sum to 1. Above `most_exact` texts, some neighbours are missed."""
    found = nearest(texts, texts, neighbours + 1) if len(texts) <= most_exact else _by_cells(texts, neighbours + 1)
    links = found.tocoo()
    links = csr_array((links.data * (links.row != links.col), links.coords), links.shape)
    links = links + links.T
    return scale_rows(links, 1 / np.maximum(row_sums(links), _WEAKEST_LINK))


def smooth(values: Floats, graph: csr_array, pull: float, rounds: int) -> Floats:
    """Each round, a text takes the share `pull` of its value from its neighbours and the rest from its own start."""
    own, weighted, smoothed = values * np.float32(1 - pull), graph * np.float32(pull), values
    for _ in range(rounds):
        smoothed = product(weighted, smoothed)
        smoothed += own
    return smoothed


def _by_cells(texts: Floats, count: int) -> csr_array:
    """Each text is compared only with those in and around its k-means cell."""
    centres = texts[sampled(len(texts), len(texts) // TEXTS_PER_CELL)]
    for _ in range(_K_MEANS_ROUNDS):
        centres = unit(product(nearest(texts, centres, 1).T, texts))
    cells = nearest(texts, centres, CELLS_PER_TEXT)
    homes = cells.indices[cells.indptr[:-1] + cells.data.reshape(len(texts), -1).argmax(axis=1)]
    around = cells.T.tocsr()
    columns, cosines = np.zeros((len(texts), count), np.int32), np.zeros((len(texts), count), np.float32)

    def search(cell: int) -> None:
        others = around.indices[around.indptr[cell] : around.indptr[cell + 1]]
        members, candidates, found = others[homes[others] == cell], texts[others], min(count, len(others))
        for rows in blocks(len(members)):
            best, cosines[members[rows], :found] = _best(texts[members[rows]], candidates, found)
            columns[members[rows], :found] = others[best]

    map_in_threads(search, np.unique(homes).tolist())
    return csr_array((cosines.ravel(), columns.ravel(), np.arange(len(texts) + 1) * count), (len(texts), len(texts)))


def _best(queries: Floats, texts: Floats, count: int) -> tuple[NDArray[np.int32], Floats]:
    """A text's number replaces the lowest bits of its cosine, since `partition` is much faster than `argpartition`."""
    low_bits = np.int32((1 << len(texts).bit_length()) - 1)
    packed = ((queries * _WHOLE) @ texts.T).astype(np.int32)
    packed &= ~low_bits
    packed |= np.arange(len(texts), dtype=np.int32)
    packed.partition(-count)
    best = packed[:, -count:]
    return best & low_bits, np.maximum((best & ~low_bits).astype(np.float32) / _WHOLE, np.float32(_WEAKEST_LINK))
