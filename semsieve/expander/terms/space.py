"""The passages in a space where those on one subject lie together, whatever their language."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.expander.terms.neighbours import neighbours_at_scale
from semsieve.expander.terms.stream import Stream
from semsieve.features.bags import bags_of
from semsieve.features.corpus import Words
from semsieve.features.graph import smooth
from semsieve.features.linear import LinearFeatures
from semsieve.features.lsa import lsa
from semsieve.features.matrices import Floats, centred, principal_axes, product, scale_columns, unit, unit_rows
from semsieve.features.space import (
    DAMPING,
    JOINT_DIMENSIONS,
    NEIGHBOURS,
    PULL,
    ROUNDS,
    SEMEME_DIMENSIONS,
    SEMEME_WEIGHT,
    WORD_DIMENSIONS,
)
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import Ints, Saved

# In a small corpus a passage has one neighbour for so many passages, lest every subject blur into the next.
_PASSAGES_PER_NEIGHBOUR = 20
# The latent dimensions are learned from so many passages at most. More cost time and memory.
_WORD_SAMPLE, _SEMEME_SAMPLE = 12_000, 2000
# Lower makes `fine` tell neighbouring subjects apart better, and follow chance more.
_FINE_DAMPING = 0.5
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
        plain = _joint(stream, store)
        plain = unit(product(plain, principal_axes(plain)[1][:, : min(JOINT_DIMENSIONS, len(plain))]))
        graph = neighbours_at_scale(plain, min(NEIGHBOURS, len(plain) // _PASSAGES_PER_NEIGHBOUR + 2, len(plain) - 1))
        # Squares let a narrow subject's few true neighbours outweigh the others.
        graph = unit_rows(graph).power(2)
        broad = unit(_whitened(centred(smooth(plain, graph, PULL, ROUNDS)), DAMPING))
        fine = _whitened(plain, _FINE_DAMPING)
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
    # Passages by sememes would be the largest matrix by far, so it is only made for a sample, below.
    features = LinearFeatures.of(
        counts, counts, words, store, np.zeros(len(store.sense_table.sememe_names), np.float32)
    )
    spelling = unit_rows(features.spelling)
    of_words = product(spelling, _latent_axes(_sample(spelling, _WORD_SAMPLE), WORD_DIMENSIONS))
    informative = scale_columns(counts, features.informativeness)[:, features.used]
    sememes = store.sense_table.word_sememes(words.rows(features.used))
    axes = _latent_axes(unit_rows(_sample(informative, _SEMEME_SAMPLE) @ sememes), SEMEME_DIMENSIONS)
    parts = (1, of_words), (SEMEME_WEIGHT, unit(product(informative, sememes @ axes))), (1, unit(features.vectors))
    del features, spelling, informative, counts
    return unit(np.hstack([np.float32(weight) * _centred_by_language(rows, bags.languages) for weight, rows in parts]))


def _sample(rows: csr_array, most: int) -> csr_array:
    return rows if rows.shape[0] <= most else rows[np.random.default_rng(0).choice(rows.shape[0], most, replace=False)]


def _latent_axes(rows: csr_array, dimensions: int) -> Floats:
    """Columns by dimensions: what takes these rows, and any others, to their place in the latent space."""
    places = lsa(rows, dimensions)
    is_shared = np.bincount(rows.indices, minlength=rows.shape[1]) > 1
    return np.asarray(rows.T @ (places / ((places**2).sum(axis=0) + 1e-4)) * is_shared[:, None], np.float32)


def _centred_by_language(rows: Floats, languages: NDArray[np.uint8]) -> Floats:
    """Without this, the language would be the strongest subject of all."""
    rows = rows - rows.mean(axis=0)
    for language in np.unique(languages):
        own = languages == language
        rows[own] -= rows[own].sum(axis=0) / (own.sum() + _HALF_CENTRED_PASSAGES)
    return unit(rows)


def _whitened(rows: Floats, damping: float) -> Floats:
    squares, axes = principal_axes(rows)
    return product(rows, axes / np.sqrt(squares + np.float32(damping * squares.mean() + 1e-12)))
