"""The neighbour graph of a large corpus, in time that grows in step with it."""

import numpy as np
from scipy.sparse import csr_array

from semsieve.features.graph import nearest, neighbour_graph
from semsieve.features.matrices import Floats, row_sums, scale_rows, unit

# Up to this many texts, comparing all with all is as fast.
MOST_EXACT = 8000
# Larger cells, and more of them for each text, find more of the true neighbours, more slowly.
TEXTS_PER_CELL, CELLS_PER_TEXT = 500, 3
_ROUNDS = 3


def neighbours_at_scale(texts: Floats, neighbours: int) -> csr_array:
    """As `neighbour_graph`. In a large corpus, a text is compared with those in and around its k-means cell only."""
    if len(texts) <= MOST_EXACT:
        return neighbour_graph(texts, neighbours, MOST_EXACT)
    centres = texts[np.random.default_rng(0).choice(len(texts), len(texts) // TEXTS_PER_CELL, replace=False)]
    for _ in range(_ROUNDS):
        centres = unit(nearest(texts, centres, 1).T @ texts)
    homes, around = (nearest(texts, centres, count).T.tocsr() for count in (1, CELLS_PER_TEXT))
    parts = []
    for cell in np.flatnonzero(np.diff(homes.indptr)):
        own = homes[[cell]].indices
        others = np.union1d(own, around[[cell]].indices)
        found = nearest(texts[own], texts[others], min(neighbours + 1, len(others))).tocoo()
        parts.append((found.data, own[found.row], others[found.col]))
    cosines, rows, columns = map(np.concatenate, zip(*parts, strict=True))
    links = csr_array((cosines * (rows != columns), (rows, columns)), (len(texts), len(texts)))
    links = links + links.T
    return scale_rows(links, 1 / np.maximum(row_sums(links), 1e-9))
