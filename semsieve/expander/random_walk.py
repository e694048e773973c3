"""A random walk with restart over seeds, wrappers and candidates, which screens the candidates."""

import numpy as np

from semsieve.expander.indexing.incidence import Sums
from semsieve.expander.wrappers import Wrappers

# A higher chance of going back to the seeds keeps the walk from drifting, and lets it find less.
RESTART = 0.5
STEPS = 4


def walk(wrappers: Wrappers, seed_count: int) -> Sums:
    """The chance of being at each name. A step goes from a name to one of its wrappers, and on to a name in that."""
    to_wrappers, to_names = wrappers.encloses, wrappers.encloses.T
    wrapper_sizes = np.diff(to_wrappers.indptr)
    name_sizes = np.maximum(np.bincount(to_wrappers.indices, minlength=len(wrappers.names)), 1)
    start = np.zeros(len(wrappers.names))
    start[:seed_count] = 1 / seed_count
    chances = start
    for _ in range(STEPS):
        chances = RESTART * start + (1 - RESTART) * (to_names @ (to_wrappers @ (chances / name_sizes) / wrapper_sizes))
    return Sums(wrappers.names, chances)
