"""Find near-copies in linear time: MinHash proposes pairs, and their cosine decides."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.matrices import row_sums, scale_columns, unit_rows

# Lower also merges separate reports of one event.
COPY_COSINE = 0.85
# Texts that share 80% of their words meet in at least one of these rounds 99.8% of the time.
_ROUNDS, _HASHES_PER_ROUND = 6, 2


def first_copies(counts: csr_array) -> NDArray[np.intp]:
    """For each text, the first text that it is a near-copy of, or else itself. No text may be empty."""
    count = counts.shape[0]
    words, pairs = counts.indices.astype(np.uint32) + np.uint32(1), []
    for multipliers in np.random.default_rng(0).integers(1 << 31, size=(_ROUNDS, _HASHES_PER_ROUND), dtype=np.uint32):
        signatures = np.zeros(count, np.uint64)
        for multiplier in multipliers * np.uint32(2) + np.uint32(1):
            signatures = signatures << np.uint64(32) | np.minimum.reduceat(words * multiplier, counts.indptr[:-1])
        _, leaders, groups = np.unique(signatures, return_index=True, return_inverse=True)
        pairs.append(np.arange(count) * count + leaders[groups])
    proposed = np.array(np.divmod(np.unique(pairs), count))
    # The cosine of texts that differ so much in length is hardly ever high enough.
    lengths = np.diff(counts.indptr)[proposed]
    later, earlier = proposed[:, (proposed[0] > proposed[1]) & (2 * lengths.min(axis=0) >= lengths.max(axis=0))]
    rarity = np.log1p(np.float32(count) / np.bincount(counts.indices).clip(1).astype(np.float32))
    one, other = (unit_rows(scale_columns(counts[rows], rarity)) for rows in (later, earlier))
    is_copy, first = row_sums(one * other) >= COPY_COSINE, np.arange(count)
    np.minimum.at(first, later[is_copy], earlier[is_copy])
    while (first != first[first]).any():
        first = first[first]
    return first
