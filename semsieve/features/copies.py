"""Find near-copies in linear time: MinHash proposes pairs, and their cosine decides."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.matrices import row_sums, unit_rows

# Lower also merges separate reports of one event.
COPY_COSINE = 0.85
# Texts that share 80% of their words meet in at least one of these rounds 99.8% of the time.
_ROUNDS, _HASHES_PER_ROUND = 6, 2


def first_copies(counts: csr_array) -> NDArray[np.intp]:
    """For each text, the first text that it is a near-copy of, or else itself. No text may be empty."""
    count = counts.shape[0]
    first = np.arange(count)
    uses = np.bincount(counts.indices, minlength=counts.shape[1])
    weighted = counts.copy()
    weighted.data *= np.log(1 + count / uses[counts.indices])
    weighted = unit_rows(weighted)
    words = counts.indices.astype(np.uint32) + np.uint32(1)
    for multipliers in np.random.default_rng(0).integers(1 << 31, size=(_ROUNDS, _HASHES_PER_ROUND), dtype=np.uint32):
        signatures = np.zeros(count, np.uint64)
        for multiplier in multipliers * np.uint32(2) + np.uint32(1):
            signatures = signatures << np.uint64(32) | np.minimum.reduceat(words * multiplier, counts.indptr[:-1])
        _, leaders, groups = np.unique(signatures, return_index=True, return_inverse=True)
        proposed = np.flatnonzero(leaders[groups] < first)
        partners = leaders[groups[proposed]]
        is_copy = row_sums(weighted[proposed] * weighted[partners]) >= COPY_COSINE
        first[proposed[is_copy]] = partners[is_copy]
    while (first != first[first]).any():
        first = first[first]
    return first
