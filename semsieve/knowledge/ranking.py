"""Rank the whole vocabulary: by nearness to a word, or by having given sememes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.knowledge.meanings import Floats, Numbers, sum_by_sememe
from semsieve.knowledge.senses import SenseTable, offsets_from
from semsieve.storage.arrays import best_first
from semsieve.text.compiled import kernel

# Above 0, a common word comes before a rare one that has the sememes only a little more.
_FREQUENCY_POWER = 0.1
# The best of every so many rows set a floor, below which no row needs sorting.
_SAMPLE_STEP = 32


@dataclass(frozen=True, eq=False)
class SememeIndex:
    """The defined words that have each sememe, so that a search reads only those that share one with its word.

    Sememe `s` has the items `starts[s]` to `ends[s]` of `rows` and `weights`. A word's weights have unit length.
    """

    starts: Numbers
    ends: Numbers
    rows: Numbers
    weights: Floats

    @classmethod
    def of(cls, table: SenseTable) -> Self:
        uses = np.bincount(table.word_senses, minlength=table.sense_count).repeat(np.diff(table.sense_offsets))
        offsets = offsets_from(np.bincount(table.sense_sememes, uses, len(table.sememe_names)).astype(np.int32))
        rows, weights = np.empty(offsets[-1], np.int32), np.empty(offsets[-1], np.float32)
        ends = offsets[:-1].copy()
        meaning, held = np.zeros(len(ends), np.float32), np.empty_like(ends)
        sum_by_sememe(table.arrays, table.is_defined, meaning, held, ends, rows, weights)
        return cls(offsets[:-1], ends, rows, weights)

    def add_cosines(self, meaning: Mapping[int, float], share: float, scores: Floats) -> None:
        """Add to each row's score this share of the cosine of its sememes with `meaning`."""
        sememes = np.fromiter(meaning, np.intp)
        query = np.fromiter(meaning.values(), np.float32) * np.float32(share / math.hypot(*meaning.values()))
        _add(self.starts[sememes], self.ends[sememes], query, self.rows, self.weights, scores)


def best_rows(scores: Floats, limit: int) -> NDArray[np.intp]:
    """As `best_first`, but quicker when most of a large vocabulary scores above 0."""
    sample = scores[::_SAMPLE_STEP]
    floor = np.partition(sample, -limit)[-limit] if 0 < limit <= len(sample) else 0
    rows = np.flatnonzero(scores >= floor if floor > 0 else scores > 0)
    return rows[best_first(scores[rows], limit)]


def having(table: SenseTable, frequency: Floats, sememes: Sequence[int]) -> Floats:
    """For every row, how much of the word's use is a sense with all these sememes, and how central they are to it."""
    wanted = np.unique(sememes)
    cells = np.flatnonzero(np.isin(table.sense_sememes, wanted))
    senses = table.sense_offsets.searchsorted(cells, "right") - 1
    fits = np.bincount(senses, table.weights[cells], table.sense_count) / np.sqrt(len(wanted))
    fits *= np.bincount(senses, minlength=table.sense_count) == len(wanted)
    uses = np.flatnonzero(fits[table.word_senses])
    rows = table.word_offsets.searchsorted(uses, "right") - 1
    shares = np.bincount(rows, table.priors[uses] * fits[table.word_senses[uses]], len(frequency))
    return np.asarray(shares * table.is_defined * (frequency / frequency.max()) ** _FREQUENCY_POWER, np.float32)


@kernel
def _add(starts: Numbers, ends: Numbers, query: Floats, rows: Numbers, weights: Floats, scores: Floats) -> None:
    for sememe in range(len(query)):
        for at in range(np.uint64(starts[sememe]), np.uint64(ends[sememe])):
            scores[np.uint64(rows[at])] += query[sememe] * weights[at]
