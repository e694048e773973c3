"""The few greatest items of each text."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from semsieve.text.compiled import kernel

Places = NDArray[np.int64]


def strongest(strengths: NDArray[Any], offsets: NDArray[Any], count: int, share: float = 0.0) -> tuple[Places, Places]:
    """The places of up to `count` items in each group, strongest first, and where each group's places start.

    An item must be above this `share` of its group's strongest, and above 0. Of equal items, the earlier comes first.
    """
    best, starts = np.empty(min(len(strengths), count * len(offsets)), np.int64), np.zeros(len(offsets), np.int64)
    _select(strengths.astype(np.float32, copy=False), offsets.astype(np.int64, copy=False), count, share, best, starts)
    return best[: starts[-1]], starts


@kernel
def _select(
    strengths: NDArray[np.float32], offsets: Places, count: int, share: float, best: Places, starts: Places
) -> None:
    """An insertion sort that lets the weakest drop out."""
    for group in range(len(offsets) - 1):
        first = end = starts[group]
        weakest = np.float32(0)
        for item in range(offsets[group], offsets[group + 1]):
            strength = strengths[np.uint64(item)]
            if strength > weakest:
                end += end < first + count
                place = end - 1
                while place > first and strengths[np.uint64(best[np.uint64(place - 1)])] < strength:
                    best[np.uint64(place)] = best[np.uint64(place - 1)]
                    place -= 1
                best[np.uint64(place)] = item
                if end == first + count:
                    weakest = strengths[best[end - 1]]
        while end > first and strengths[best[end - 1]] <= share * strengths[best[first]]:
            end -= 1
        starts[group + 1] = end
