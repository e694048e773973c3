"""A random walk with restart between names and the wrappers that enclose them, or papers and their terms."""

import numpy as np

from semsieve.expander.ranking.wrappers import Wrappers
from semsieve.expander.sparse import Rows, Sums
from semsieve.storage.arrays import Floats

# A higher chance of going back to the seeds keeps the walk from drifting, and lets it find less.
RESTART = 0.5
STEPS = 4


def walk(wrappers: Wrappers, seed_count: int) -> Sums:
    """The chance of being at each name, for a walk that restarts at the seeds."""
    start = np.zeros(len(wrappers.names), np.float32)
    start[:seed_count] = 1 / seed_count
    return Sums(wrappers.names, walk_from(start, wrappers.encloses))


def walk_from(start: Floats, holds: Rows) -> Floats:
    """`holds` is groups by members, all ones. A step goes from a member to one of its groups, and on to a member."""
    per_group = 1 / np.maximum(holds.sizes(), 1, dtype=np.float32)
    per_member = 1 / np.maximum(holds.times(np.ones(len(holds)), transposed=True), 1)
    chances = start
    for _ in range(STEPS):
        stepped = holds.times(holds.times(chances * per_member) * per_group, transposed=True)
        chances = RESTART * start + (1 - RESTART) * stepped
    return chances
