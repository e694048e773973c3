"""Rank the whole vocabulary: by nearness to a word, or by having given sememes."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from semsieve.errors import InputError
from semsieve.knowledge.meanings import Numbers, sum_by_sememe
from semsieve.knowledge.results import LANGUAGES, Match
from semsieve.knowledge.senses import SenseTable, offsets_from
from semsieve.knowledge.vectors import Floats, WordVectors
from semsieve.storage.arrays import best_first
from semsieve.text.compiled import kernel
from semsieve.text.vocabulary import Vocabulary, has_han

# The vectors' part in the combined similarity. They know what goes together, and the sememes what is of one kind.
VECTOR_SHARE = 0.5
# Above 0, a common word comes before a rare one that has the sememes only a little more.
_FREQUENCY_POWER = 0.1
# The best of every so many rows set a floor, below which no row needs sorting.
_SAMPLE_STEP = 32


class Ranking:
    """Scores have an item for each vocabulary row, and are 0 for undefined words and those of another `language`."""

    def __init__(self, vocabulary: Vocabulary, table: SenseTable, vectors: WordVectors) -> None:
        self._vocabulary, self._table, self._vectors = vocabulary, table, vectors
        self._by_language: dict[str | None, tuple[NDArray[np.bool_], WordVectors]] = {}

    def cosines(self, vector: Floats, language: str | None = None) -> Floats:
        return self._candidates(language)[1].cosines(vector)

    def nearness(self, meaning: Mapping[int, float], vector: Floats, language: str | None) -> Floats:
        """The combined similarity."""
        scores = self.cosines(vector, language) * np.float32(VECTOR_SHARE * bool(meaning))
        starts, ends, rows, weights = self._words_by_sememe
        sememes, query = np.fromiter(meaning, np.intp), np.fromiter(meaning.values(), np.float32)
        query *= (1 - VECTOR_SHARE) / (math.hypot(*meaning.values()) or 1)
        _add(starts[sememes], ends[sememes], query, rows, weights, scores)
        return scores * self._candidates(language)[0] if language else scores

    def having(self, sememes: Sequence[int], language: str | None) -> Floats:
        """How much of the word's use is a sense with all these sememes, and how central they are to it."""
        table, frequency, wanted = self._table, self._vocabulary.frequency, np.unique(sememes)
        cells = np.flatnonzero(np.isin(table.sense_sememes, wanted))
        senses = table.sense_offsets.searchsorted(cells, "right") - 1
        fits = np.bincount(senses, table.weights[cells], table.sense_count) / np.sqrt(len(wanted))
        fits *= np.bincount(senses, minlength=table.sense_count) == len(wanted)
        uses = np.flatnonzero(fits[table.word_senses])
        rows = table.word_offsets.searchsorted(uses, "right") - 1
        shares = np.bincount(rows, table.priors[uses] * fits[table.word_senses[uses]], len(frequency))
        commonness = (frequency / frequency.max()) ** _FREQUENCY_POWER
        return np.asarray(shares * self._candidates(language)[0] * commonness, np.float32)

    def best(self, scores: Floats, limit: int) -> list[Match]:
        if limit < 0:
            raise InputError(f"the limit is {limit}; ask for 0 words or more")
        rows = best_rows(scores, limit)
        words = zip(self._vocabulary.words.take(rows), scores[rows].tolist(), strict=True)
        return [Match(word, min(1.0, score), "zh" if has_han(word) else "en") for word, score in words]

    def _candidates(self, language: str | None) -> tuple[NDArray[np.bool_], WordVectors]:
        if language is not None and language not in LANGUAGES:
            raise InputError(f"unknown language {language!r}; choose from: {', '.join(LANGUAGES)}")
        if language not in self._by_language:
            is_wanted = self._table.is_defined
            if language:
                is_wanted = is_wanted & (self._vocabulary.is_chinese == (language == "zh"))
            self._by_language[language] = is_wanted, self._vectors.only(is_wanted)
        return self._by_language[language]

    @cached_property
    def _words_by_sememe(self) -> tuple[Numbers, Numbers, Numbers, Floats]:
        """Where each sememe's words start and end in the last two: their rows, and their weights for it."""
        table = self._table
        uses = np.bincount(table.word_senses, minlength=table.sense_count).repeat(np.diff(table.sense_offsets))
        offsets = offsets_from(np.bincount(table.sense_sememes, uses, len(table.sememe_names)).astype(np.int32))
        ends, rows, weights = offsets[:-1].copy(), np.empty(offsets[-1], np.int32), np.empty(offsets[-1], np.float32)
        meaning, held = np.zeros(len(ends), np.float32), np.empty_like(ends)
        sum_by_sememe(table.arrays, table.is_defined, meaning, held, ends, rows, weights)
        return offsets[:-1], ends, rows, weights


def best_rows(scores: Floats, limit: int) -> NDArray[np.intp]:
    """As `best_first`, but quicker when most of a large vocabulary scores above 0."""
    sample = scores[::_SAMPLE_STEP]
    floor = np.partition(sample, -limit)[-limit] if 0 < limit <= len(sample) else 0
    rows = np.flatnonzero(scores >= floor if floor > 0 else scores > 0)
    return rows[best_first(scores[rows], limit)]


@kernel
def _add(starts: Numbers, ends: Numbers, query: Floats, rows: Numbers, weights: Floats, scores: Floats) -> None:
    for sememe in range(len(query)):
        for at in range(np.uint64(starts[sememe]), np.uint64(ends[sememe])):
            scores[np.uint64(rows[at])] += query[sememe] * weights[at]
