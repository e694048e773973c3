"""Vectors for senses, from their wording. A word's own vector lies nearest to the sense in which it is most used."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.knowledge.compile.english.senses import EnglishSenses
from semsieve.knowledge.matrices import from_cells, one_each, unit_rows, with_values
from semsieve.knowledge.vectors import Floats, WordVectors, unit
from semsieve.text.threads import map_in_threads

# What a synset's definition and its parent's lemmas weigh beside its own lemmas.
DEFINITION_WEIGHT = 1.2
PARENT_WEIGHT = 0.6
_PAIRS_AT_ONCE = 1024


@dataclass(frozen=True, eq=False)
class SenseVectors:
    """`of_words` has unit rows, one for each English word with a vector after a first that is zero."""

    of_words: Floats
    term_words: csr_array
    """Terms by `of_words`."""
    own_words: NDArray[np.intp]
    """The row of `of_words` that is the whole term, or 0."""
    synset_words: csr_array
    of_synsets: Floats
    lengths: Floats

    @classmethod
    def build(cls, english: EnglishSenses, rows: Mapping[str, int], vectors: WordVectors) -> Self:
        """`rows` gives the vocabulary's row of each English word."""
        words = [word for word, row in rows.items() if vectors.of_row[row] and " " not in word]
        numbers = {word: number for number, word in enumerate(words, 1)}
        of_words = unit(vectors.of_words(np.array([-1, *(rows[word] for word in words)], np.int32)))
        terms = english.terms
        cells = [(at, numbers[word]) for term, at in terms.numbers.items() for word in term.split() if word in numbers]
        term_words = unit_rows(from_cells(cells, (len(terms), len(of_words))))
        lemmas = unit_rows(with_values(terms.priors, np.ones(terms.priors.nnz)).T.tocsr())
        of_parents = one_each(english.inventory.parents, lemmas.shape[0]) @ lemmas
        wording = lemmas + DEFINITION_WEIGHT * unit_rows(english.gloss_terms) + PARENT_WEIGHT * of_parents
        synset_words = (wording @ term_words).sorted_indices()
        of_synsets = synset_words @ of_words
        own_words = np.array([numbers.get(term, 0) for term in terms.numbers])
        lengths = np.sqrt(np.einsum("ij,ij->i", of_synsets, of_synsets))
        return cls(of_words, term_words, own_words, synset_words, of_synsets, lengths)

    def fit(self, queries: Floats, owners: NDArray[np.integer], synsets: NDArray[np.integer]) -> Floats:
        """The cosine of each `queries[owners[i]]`, of unit length or zero, with `synsets[i]`."""
        return np.asarray(products(queries, owners, self.of_synsets, synsets) / self.lengths[synsets].clip(1e-6))

    def fit_without(
        self, terms: NDArray[np.integer], queries: Floats, owners: NDArray[np.integer], synsets: NDArray[np.integer]
    ) -> Floats:
        """As `fit`, with `terms[i]` taken out of the synset's wording: it would favour the senses that repeat it."""
        own = self.own_words[terms]
        weights = self.synset_words[synsets, own]
        squares = self.lengths[synsets] ** 2 - 2 * weights * products(self.of_words, own, self.of_synsets, synsets)
        shared = products(queries, owners, self.of_synsets, synsets)
        shared -= weights * products(queries, owners, self.of_words, own)
        return np.asarray(shared / np.sqrt(np.maximum(squares + weights**2, 0.1)), np.float32)


def products(one: Floats, rows: NDArray[np.integer], other: Floats, other_rows: NDArray[np.integer]) -> Floats:
    """The dot product of `one[rows[i]]` and `other[other_rows[i]]`."""

    def of_block(start: int) -> Floats:
        block = slice(start, start + _PAIRS_AT_ONCE)
        return np.asarray(np.vecdot(one[rows[block]], other[other_rows[block]]))

    return np.concatenate(map_in_threads(of_block, range(0, len(rows), _PAIRS_AT_ONCE)))
