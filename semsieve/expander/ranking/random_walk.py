"""A random walk with restart between names and the wrappers that enclose them, or papers and their terms."""

import numpy as np
from scipy.sparse import csr_array

from semsieve.expander.indexing.incidence import Sums
from semsieve.expander.ranking.wrappers import Wrappers
from semsieve.storage.arrays import Floats

# A higher chance of going back to the seeds keeps the walk from drifting, and lets it find less.
RESTART = 0.5
STEPS = 4


def walk(wrappers: Wrappers, seed_count: int) -> Sums:
    """The chance of being at each name, for a walk that restarts at the seeds."""
    start = np.zeros(len(wrappers.names))
    start[:seed_count] = 1 / seed_count
    return Sums(wrappers.names, walk_from(start, wrappers.encloses))


def walk_from(start: Floats, holds: csr_array) -> Floats:
    """`holds` is groups by members, all ones. A step goes from a member to one of its groups, and on to a member."""
    group_sizes = np.maximum(np.diff(holds.indptr), 1)
    member_sizes = np.maximum(np.bincount(holds.indices, minlength=len(start)), 1)
    chances = start
    for _ in range(STEPS):
        chances = RESTART * start + (1 - RESTART) * (holds.T @ (holds @ (chances / member_sizes) / group_sizes))
    return chances
