"""Features that are sums over a text's words. A model on them folds into one weight for each word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from semsieve.features.corpus import Words
from semsieve.features.matrices import Floats, mean_square, product, sampled, scale_columns, scale_rows
from semsieve.features.sums import sum_rows
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import best_first

# The language at large counts as this many texts in a word's document frequency.
GENERAL_TEXTS = 300
# A word of this frequency has half its weight in a text's vector and sememes (smooth inverse frequency).
HALF_WEIGHT_FREQUENCY = 5e-4
# Bounds the time spent on putting vectors together for rare words; the most used come first.
MOST_SPELT_WORDS = 4000
CHARACTER_WEIGHT = 0.7


class Coefficients(NamedTuple):
    """A linear model: one number for each column of the features of the same name."""

    spelling: Floats
    sememes: Floats
    vectors: Floats


def blend(models: Sequence[Coefficients], weights: Sequence[float]) -> Coefficients:
    return Coefficients(*(np.asarray(weights, np.float32) @ np.array(part) for part in zip(*models, strict=True)))


@dataclass(frozen=True, eq=False)
class Factors:
    """The matrix `left @ right`, which would be far larger than both."""

    left: csr_array
    right: csr_array

    @property
    def shape(self) -> tuple[int, int]:
        return self.left.shape[0], self.right.shape[1]

    @cached_property
    def T(self) -> "Factors":
        return Factors(self.right.T, self.left.T)

    def __matmul__(self, dense: Floats) -> Floats:
        return np.asarray(self.left @ (self.right @ dense))


@dataclass(frozen=True, eq=False)
class LinearFeatures:
    """Three descriptions of the same texts, each divided by the text's length.

    `spelling` is texts by `used` words and then Han characters, `sememes` texts by sememes, `vectors` dense.
    """

    spelling: csr_array
    sememes: Factors
    vectors: Floats
    rarity: Floats
    """For every word, what it adds to a text's length."""
    used: NDArray[np.int32]
    spelt: NDArray[np.int32]
    """The used words that the store has no vector for, in order. Theirs are put together from their pieces."""
    spelt_vectors: Floats
    informativeness: Floats
    character_weights: Floats
    sememe_weights: Floats
    words: Words
    store: SememeStore

    @classmethod
    def of(cls, counts: csr_array, real: csr_array, words: Words, store: SememeStore, sememe_weights: Floats) -> Self:
        """Both matrices are texts by words. The `real` texts say how rare each word is."""
        rarity = rarity_of(real, words)
        informativeness = HALF_WEIGHT_FREQUENCY / (HALF_WEIGHT_FREQUENCY + words.frequency) * ~words.is_stop
        uses = np.bincount(counts.indices, minlength=len(words))
        used, numbers = np.flatnonzero(uses).astype(np.int32), np.zeros(len(words), np.int32)
        numbers[used] = np.arange(len(used))
        compact = csr_array((counts.data, numbers.take(counts.indices), counts.indptr), (counts.shape[0], len(used)))
        compact = scale_rows(
            compact, 1 / sum_rows(compact, np.stack([rarity[used]] * 2, axis=1)).lengths.astype(np.float32)
        )

        of_characters = compact @ words.characters[used]
        character_uses = np.bincount(of_characters.indices, minlength=of_characters.shape[1])
        character_weights = CHARACTER_WEIGHT * _idf(character_uses, counts.shape[0])
        spelling = hstack(
            [scale_columns(compact, rarity[used]), scale_columns(of_characters, character_weights)], "csr"
        )

        informative = scale_columns(compact, informativeness[used])
        spelt = _to_spell(used, uses[used], words, store)
        spelt_vectors = store.vectors.of_spellings(words.spellings(spelt))
        return cls(
            spelling,
            Factors(informative, _sememes(words.rows(used), store, sememe_weights)),
            _vector_sums(informative, used, spelt, spelt_vectors, words, store),
            rarity,
            used,
            spelt,
            spelt_vectors,
            informativeness,
            character_weights,
            sememe_weights,
            words,
            store,
        )

    @property
    def parts(self) -> tuple[csr_array, Factors, Floats]:
        return self.spelling, self.sememes, self.vectors

    def head(self, count: int) -> Self:
        """The features of the first texts."""
        if count == len(self.vectors):
            return self
        sememes = Factors(self.sememes.left[:count], self.sememes.right)
        return replace(self, spelling=self.spelling[:count], sememes=sememes, vectors=self.vectors[:count])

    def mean_squares(self) -> list[float]:
        """For each part, the mean squared length of a text. That of the sememes is estimated."""
        some = self.sememes.left[sampled(len(self.vectors), 100)] @ self.sememes.right
        return [mean_square(self.spelling), mean_square(some), mean_square(self.vectors)]

    def vectors_of(self, texts: csr_array) -> Floats:
        """The `vectors` of other texts by words, each divided by its length."""
        distinct = np.unique(texts.indices)
        informative = scale_columns(texts, self.informativeness)[:, distinct]
        return _vector_sums(informative, distinct, self.spelt, self.spelt_vectors, self.words, self.store)

    def scores(self, coefficients: Coefficients) -> Floats:
        spelling, sememes, vectors = coefficients
        return np.asarray(self.spelling @ spelling + self.sememes @ sememes + self.vectors @ vectors, np.float32)

    def zeros(self) -> Coefficients:
        return Coefficients(*(np.zeros(part.shape[1], np.float32) for part in self.parts))

    def meaning_weights(self, coefficients: Coefficients) -> Floats:
        """For every word, used here or not, the weight that scores texts as these sememes and vectors do."""
        table, rows = self.store.sense_table, len(self.store.lexicon.vocabulary)
        weights = np.zeros(len(self.rarity), np.float32)
        weights[:rows] = self.store.vectors.along(coefficients.vectors)
        weights[self.spelt] = self.spelt_vectors @ coefficients.vectors
        if coefficients.sememes.any():
            weights[:rows] += table.word_matrix @ (table.sense_matrix @ (coefficients.sememes * self.sememe_weights))
        return weights * self.informativeness

    def spelling_weights(self, coefficients: Floats) -> Floats:
        """The same for the coefficients of `spelling`."""
        weights = self.words.characters @ (coefficients[len(self.used) :] * self.character_weights)
        weights[self.used] += coefficients[: len(self.used)] * self.rarity[self.used]
        return np.asarray(weights * (self.rarity > 0), np.float32)


def rarity_of(counts: csr_array, words: Words) -> Floats:
    """Each word's inverse document frequency, in these texts and the language at large. It is 0 for a stop word."""
    usual_length = 2 * counts.nnz / max(counts.shape[0], 1)
    uses = GENERAL_TEXTS * (1 - np.exp(-usual_length * words.frequency))
    uses += np.bincount(counts.indices, minlength=len(words)).astype(np.float32)
    return _idf(uses, counts.shape[0] + GENERAL_TEXTS) * ~words.is_stop


def _idf(uses: NDArray[np.number], texts: int) -> Floats:
    """To the power 1.25, which favours rare words more than plain IDF does."""
    plain = np.log((texts + 1) / (uses.astype(np.float32, copy=False) + 1)) + 0.5
    return np.asarray(plain * np.sqrt(np.sqrt(plain)), np.float32)


def _sememes(rows: NDArray[np.int32], store: SememeStore, weights: Floats) -> csr_array:
    """Words by weighted sememes. One that several senses share is stored for each: summing them first is slower."""
    senses = scale_rows(store.sense_table.word_matrix[np.maximum(rows, 0)], (rows >= 0) & weights.any())
    senses.eliminate_zeros()
    each = scale_columns(scale_rows(store.sense_table.sense_matrix[senses.indices], senses.data), weights)
    each.eliminate_zeros()
    return csr_array((each.data, each.indices, each.indptr[senses.indptr]), (len(rows), len(weights)))


def _to_spell(used: NDArray[np.int32], uses: NDArray[np.intp], words: Words, store: SememeStore) -> NDArray[np.int32]:
    rows = words.rows(used)
    lacking = np.flatnonzero((rows < 0) | (store.vectors.of_row[rows] == 0))
    return np.sort(used[lacking[best_first(uses[lacking].astype(np.float32), MOST_SPELT_WORDS)]])


def _vector_sums(
    texts: csr_array,
    columns: NDArray[np.int32],
    spelt: NDArray[np.int32],
    spelt_vectors: Floats,
    words: Words,
    store: SememeStore,
) -> Floats:
    """`texts` is texts by the words in `columns`. Most rare words have no vector, so they share one row of zeros."""
    rows = words.rows(columns)
    _, here, there = np.intersect1d(columns, spelt, assume_unique=True, return_indices=True)
    has_vector = (rows >= 0) & (store.vectors.of_row[rows] > 0)
    has_vector[here] = True
    numbers = has_vector.cumsum(dtype=np.int32) * has_vector
    vectors = store.vectors.of_words(np.append(np.int32(-1), rows[has_vector]))
    vectors[numbers[here]] = spelt_vectors[there]
    return product(
        csr_array((texts.data, numbers.take(texts.indices), texts.indptr), (texts.shape[0], len(vectors))), vectors
    )
