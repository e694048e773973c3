"""Features that are sums over a text's words. A model on them folds into one weight for each word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack, vstack

from semsieve.features.corpus import Words
from semsieve.features.matrices import Floats, product, scale_columns, scale_rows
from semsieve.features.sums import sum_rows
from semsieve.knowledge.store import SememeStore
from semsieve.text.keys import code_points
from semsieve.text.strings import StringTable

# Above 1 favours rare words more than plain IDF does.
RARITY_POWER = 1.25
# The language at large counts as this many texts in a word's document frequency.
GENERAL_TEXTS = 300
# A word of this frequency has half its weight in a text's vector and sememes (smooth inverse frequency).
HALF_WEIGHT_FREQUENCY = 5e-4
# Bounds the time spent on putting vectors together for rare words; the most used come first.
MOST_SPELT_WORDS = 4000
CHARACTER_WEIGHT = 0.7

_FIRST_HAN, _HAN_COUNT = 0x4E00, 0x5200


class Coefficients(NamedTuple):
    """A linear model: one number for each column of the features of the same name."""

    spelling: Floats
    sememes: Floats
    vectors: Floats


def blend(models: Sequence[Coefficients], weights: Sequence[float]) -> Coefficients:
    return Coefficients(*(np.asarray(weights, np.float32) @ np.array(part) for part in zip(*models, strict=True)))


@dataclass(frozen=True, eq=False)
class LinearFeatures:
    """Three descriptions of the same texts, each divided by the text's length.

    `spelling` is texts by `used` words and then Han characters, `sememes` texts by sememes, `vectors` dense.
    """

    spelling: csr_array
    sememes: csr_array
    vectors: Floats
    rarity: Floats
    """For every word, what it adds to a text's length."""
    used: NDArray[np.int32]
    used_vectors: Floats
    informativeness: Floats
    characters: csr_array
    character_weights: Floats
    sememe_weights: Floats
    store: SememeStore

    @classmethod
    def of(cls, counts: csr_array, real: csr_array, words: Words, store: SememeStore, sememe_weights: Floats) -> Self:
        """Both matrices are texts by words. The `real` texts say how rare each word is."""
        rarity = rarity_of(real, words)
        informativeness = (HALF_WEIGHT_FREQUENCY / (HALF_WEIGHT_FREQUENCY + words.frequency)) * ~words.is_stop
        counts = scale_rows(counts, 1 / sum_rows(counts, np.stack([rarity, rarity], axis=1)).lengths)
        uses = np.bincount(counts.indices, minlength=len(words))
        used = np.flatnonzero(uses).astype(np.int32)
        compact = csr_array(
            (counts.data, ((uses > 0).cumsum(dtype=np.int32) - 1)[counts.indices], counts.indptr),
            (counts.shape[0], len(used)),
        )

        characters = vstack(
            [
                _vocabulary_characters(words.vocabulary.words),
                _characters(StringTable.build(["", *words.own_spellings])),
            ],
            "csr",
        )
        of_characters = counts @ characters
        character_uses = np.bincount(of_characters.indices, minlength=_HAN_COUNT)
        character_weights = CHARACTER_WEIGHT * _idf(character_uses, counts.shape[0])
        spelling = hstack(
            [scale_columns(compact, rarity[used]), scale_columns(of_characters, character_weights)], "csr"
        )

        informative = scale_columns(compact, informativeness[used])
        used_sememes = scale_columns(store.sense_table.word_sememes(words.rows(used)), sememe_weights)
        used_sememes.eliminate_zeros()
        used_vectors = _vectors(used, uses[used], words, store)
        return cls(
            spelling,
            informative @ used_sememes,
            product(informative, used_vectors),
            rarity,
            used,
            used_vectors,
            informativeness,
            characters,
            character_weights,
            sememe_weights,
            store,
        )

    @property
    def parts(self) -> tuple[csr_array, csr_array, Floats]:
        return self.spelling, self.sememes, self.vectors

    def head(self, count: int) -> Self:
        """The features of the first texts."""
        if count == len(self.vectors):
            return self
        return replace(self, spelling=self.spelling[:count], sememes=self.sememes[:count], vectors=self.vectors[:count])

    def scores(self, coefficients: Coefficients) -> Floats:
        return np.asarray(
            sum(part @ weights for part, weights in zip(self.parts, coefficients, strict=True)), np.float32
        )

    def zeros(self) -> Coefficients:
        return Coefficients(*(np.zeros(part.shape[1], np.float32) for part in self.parts))

    def word_weights(self, coefficients: Coefficients) -> Floats:
        """The weight of every word, used here or not, that gives each text the score that these coefficients do."""
        of_spelling, of_sememes, of_vectors = coefficients
        table, rows = self.store.sense_table, len(self.store.lexicon.vocabulary)
        meaning = np.zeros(len(self.rarity), np.float32)
        meaning[:rows] = self.store.vectors.along(of_vectors)
        meaning[self.used] = self.used_vectors @ of_vectors
        meaning[:rows] += table.word_matrix @ (table.sense_matrix @ (of_sememes * self.sememe_weights))
        weights = meaning * self.informativeness + self.characters @ (
            of_spelling[len(self.used) :] * self.character_weights
        )
        weights[self.used] += of_spelling[: len(self.used)] * self.rarity[self.used]
        return np.asarray(weights * (self.rarity > 0), np.float32)


def rarity_of(counts: csr_array, words: Words) -> Floats:
    """Each word's inverse document frequency, in these texts and the language at large. It is 0 for a stop word."""
    usual_length = 2 * counts.nnz / max(counts.shape[0], 1)
    expected_uses = GENERAL_TEXTS * -np.expm1(-usual_length * words.frequency)
    uses = np.bincount(counts.indices, minlength=len(words)) + expected_uses
    return _idf(uses, counts.shape[0] + GENERAL_TEXTS) * ~words.is_stop


def _idf(uses: NDArray[np.number], texts: int) -> Floats:
    return np.asarray((np.log((texts + 1) / (uses.astype(np.float32) + 1)) + 0.5) ** RARITY_POWER, np.float32)


def _vectors(used: NDArray[np.int32], uses: NDArray[np.intp], words: Words, store: SememeStore) -> Floats:
    vectors = store.vectors.of_words(words.rows(used))
    lacking = np.flatnonzero(~vectors.any(axis=1))
    spelt = lacking[np.argsort(-uses[lacking], kind="stable")[:MOST_SPELT_WORDS]]
    vectors[spelt] = store.vectors.of_spellings([words.spelling(word) for word in used[spelt].tolist()])
    return vectors


def _characters(words: StringTable) -> csr_array:
    """Words by Han characters."""
    codes = code_points(words.content.tobytes().decode("utf-8", "surrogatepass")) - np.uint32(_FIRST_HAN)
    is_han = codes < _HAN_COUNT
    starts_character = words.content & 0xC0 != 0x80
    characters_before = np.concatenate([[0], starts_character.cumsum()])[words.offsets]
    offsets = np.concatenate([[0], is_han.cumsum()])[characters_before].astype(np.int32)
    return csr_array(
        (np.ones(offsets[-1], np.float32), codes[is_han].astype(np.int32), offsets), (len(words), _HAN_COUNT)
    )


_vocabulary_characters = lru_cache(maxsize=2)(_characters)
