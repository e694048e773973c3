"""What `fit` leaves behind for later marks to be compared with."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from semsieve.features.matrices import Floats
from semsieve.features.space import Space
from semsieve.filter.fitting.sample import Sample
from semsieve.knowledge.store import SememeStore


@dataclass(frozen=True, eq=False)
class Stream:
    """The unlabelled texts of one language as written: `real_count` real ones, then any that were made up.

    `shares` has each one's part in their mean, and `places` its row of the fitted space, if there is one.
    `encoded` is texts by the encoder's dimensions.
    """

    counts: csr_array
    shares: Floats
    real_count: int
    places: Floats | None
    encoded: Floats

    @classmethod
    def of(cls, sample: Sample, space: Space | None) -> Self:
        roles = sample.roles
        rows = np.concatenate([roles.stream, roles.general])
        places = space.smoothed[rows] if space else None
        return cls(
            sample.as_written[rows], roles.ordinary[rows], len(roles.stream), places, sample.encoded_as_written(rows)
        )


@dataclass(frozen=True, eq=False)
class Setting:
    """`streams` has an item for each language."""

    sample: Sample
    streams: list[Stream]
    store: SememeStore
