"""The passages in a space where those on one subject lie together, whatever their language."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.expander.terms.stream import Stream
from semsieve.features.axes import whitened
from semsieve.features.bags import bags_of
from semsieve.features.corpus import Words
from semsieve.features.graph import neighbour_graph, smooth
from semsieve.features.linear import Factors, LinearFeatures
from semsieve.features.lsa import blank_share, lsa
from semsieve.features.matrices import Floats, centred, principal_axes, product, sampled, unit_rows
from semsieve.knowledge.store import SememeStore
from semsieve.knowledge.vectors import unit
from semsieve.storage.arrays import Ints, Saved

# More dimensions keep finer subjects, and more chance. The sememes count for less than words and vectors.
_WORD_DIMENSIONS, _SEMEME_DIMENSIONS, _JOINT_DIMENSIONS, _SEMEME_WEIGHT = 160, 64, 256, 0.5
# More of any of these smooths `broad` further, which suits a broad field and blurs a narrow one.
_NEIGHBOURS, _PULL, _ROUNDS = 20, 0.88, 6
# In a small corpus a passage has one neighbour for so many passages, lest every subject blur into the next.
_PASSAGES_PER_NEIGHBOUR = 20
# A few missed neighbours can hide a small field's edge, so up to this many passages, all are compared with all.
_MOST_EXACT = 8000
# The sememes' dimensions are learned from so many passages, and the words' in so many rounds. Fewer blur small fields.
_SEMEME_SAMPLE, _LSA_ROUNDS = 2000, 4
# Lower makes a view tell neighbouring subjects apart better, and follow chance more.
_BROAD_DAMPING, _FINE_DAMPING = 3.0, 0.5
# The fewer passages a language has, the more its mean is a subject instead of the language.
_HALF_CENTRED_PASSAGES = 10


@dataclass(frozen=True, eq=False)
class PassageSpace(Saved):
    """Two whitened views of each passage: `broad` is smoothed over the neighbour graph, and `fine` is not."""

    broad: Floats
    fine: Floats
    link_weights: Floats
    link_ends: Ints
    link_offsets: Ints

    @classmethod
    def of(cls, stream: Stream, store: SememeStore) -> Self:
        plain = unit(_principal(_joint(stream, store), _JOINT_DIMENSIONS))
        neighbours = min(_NEIGHBOURS, len(plain) // _PASSAGES_PER_NEIGHBOUR + 2, len(plain) - 1)
        graph = neighbour_graph(plain, neighbours, _MOST_EXACT)
        # Squares let a narrow subject's few true neighbours outweigh the others.
        graph = unit_rows(graph).power(2)
        broad = unit(whitened(centred(smooth(plain, graph, _PULL, _ROUNDS)), _BROAD_DAMPING))
        fine = whitened(plain, _FINE_DAMPING)
        return cls(broad, fine, graph.data, graph.indices, graph.indptr)

    @cached_property
    def graph(self) -> csr_array:
        """Each passage's links to its neighbours, which sum to 1."""
        return csr_array((self.link_weights, self.link_ends, self.link_offsets), (len(self.fine), len(self.fine)))


def _joint(stream: Stream, store: SememeStore) -> Floats:
    """The latent dimensions of each passage's words and of their sememes, and the mean of their vectors."""
    bags = bags_of(stream.tokens)
    words = Words.of(stream.texts, stream.tokens, bags, store.lexicon)
    counts = words.count(bags)
    sememe_weights = np.ones(len(store.sense_table.sememe_names), np.float32)
    features = LinearFeatures.of(counts, counts, words, store, sememe_weights)
    blank, vectors = blank_share(features.vectors), _centred_by_language(unit(features.vectors), bags.languages)
    spelling, of_sememes = unit_rows(features.spelling), _sememe_dimensions(features.sememes)
    del features, counts
    of_words = lsa(spelling, vectors, blank, min(_WORD_DIMENSIONS, len(vectors)), _LSA_ROUNDS)
    of_words, of_sememes = (_centred_by_language(rows, bags.languages) for rows in (of_words, of_sememes))
    return unit(np.hstack([of_words, np.float32(_SEMEME_WEIGHT) * of_sememes, vectors]))


def _sememe_dimensions(sememes: Factors) -> Floats:
    """Passages by sememes would be the largest matrix by far, so it is only made for a sample."""
    some = unit_rows(sememes.left[sampled(sememes.shape[0], _SEMEME_SAMPLE)] @ sememes.right)
    places = np.random.default_rng(0).random((some.shape[0], _SEMEME_DIMENSIONS), np.float32) - np.float32(0.5)
    return unit(sememes @ whitened(product(some.T, whitened(product(some, product(some.T, places))))))


def _principal(rows: Floats, dimensions: int) -> Floats:
    """The rows' coordinates on their leading axes, found from whichever side of the matrix is shorter."""
    if len(rows) >= rows.shape[1]:
        return product(rows, principal_axes(rows)[1][:, :dimensions])
    squares, places = principal_axes(rows.T)
    return np.asarray(places * np.sqrt(squares * rows.shape[1]))[:, :dimensions]


def _centred_by_language(rows: Floats, languages: NDArray[np.uint8]) -> Floats:
    """Without this, the language would be the strongest subject of all."""
    rows = rows - rows.mean(axis=0)
    for language in np.unique(languages):
        own = languages == language
        rows[own] -= rows[own].sum(axis=0) / (own.sum() + _HALF_CENTRED_PASSAGES)
    return unit(rows)
