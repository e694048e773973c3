"""What kind of thing the members are, by the sememe store: the sense that they share, and who else has it."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from semsieve.expander.indexing.incidence import Sums
from semsieve.expander.indexing.index import Index
from semsieve.expander.ranking.members import Members
from semsieve.features.matrices import unit
from semsieve.knowledge.senses import LABEL_SEPARATOR, SenseTable
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import Floats, Ints, best_first, offsets_of, ranges

# How much a sense's share of a word's uses counts: in choosing a member's sense, and in judging a candidate.
_CHOOSING_POWER, _JUDGING_POWER = 0.3, 0.15
_CHOOSING_ROUNDS, _KIN_FEATURES = 3, 6


class Kind(NamedTuple):
    """`sememes` has unit length or is zero. `coherence`, from 0 to 1, is how alike the members' chosen senses are."""

    sememes: Floats
    coherence: float


def shared_kind(table: SenseTable, rows: Ints, weights: Floats) -> Kind:
    """Each word leans to the sense that is most like the other words' senses. A row of -1 has none."""
    entries, counts = _senses(table, rows)
    owners, priors = np.repeat(np.arange(len(rows)), counts), table.priors[entries] ** _CHOOSING_POWER
    senses = table.sense_matrix[table.word_senses[entries]].toarray()
    agreement = senses @ senses.T * (owners[:, None] != owners)
    chosen = priors * weights[owners]
    for _ in range(_CHOOSING_ROUNDS):
        support = (agreement @ chosen + 0.02) ** 2 * priors
        chosen = support / np.bincount(owners, support)[owners] * weights[owners]
    # A sememe counts by how many members have it, so that no member's peculiarities enter the kind.
    sememes = chosen @ senses * (chosen @ (senses > 0))
    pairs = weights.sum() ** 2 - weights @ weights
    coherence = (chosen @ agreement @ chosen + 0.1) / (pairs + 0.3)
    return Kind((sememes / (np.linalg.norm(sememes) + 1e-9)).astype(np.float32), float(coherence))


def leading_sememes(table: SenseTable, kind: Kind, count: int, in_chinese: bool = False) -> list[str]:
    names = (table.sememe_names[at].split(LABEL_SEPARATOR) for at in best_first(kind.sememes, count))
    return [name[-1 if in_chinese else 0] for name in names]


def belonging(table: SenseTable, rows: Ints, kind: Kind) -> Floats:
    """How well each word's most fitting sense fits the kind, from 0 to 1."""
    entries, counts = _senses(table, rows)
    fits = table.sense_matrix[table.word_senses[entries]] @ kind.sememes * table.priors[entries] ** _JUDGING_POWER
    return np.where(counts > 0, np.maximum.reduceat(np.append(fits, 0), offsets_of(counts)[:-1]), 0)


def sense_likeness(table: SenseTable, rows: Ints, count: int) -> Floats:
    """Words by the first `count` of them: the cosine of their most similar senses."""
    entries, counts = _senses(table, rows)
    senses, starts = table.sense_matrix[table.word_senses[entries]], offsets_of(counts)
    priors = table.priors[entries] ** _JUDGING_POWER
    likeness = np.zeros((len(entries) + 1, starts[count] + 1), np.float32)
    likeness[:-1, :-1] = senses @ senses[: starts[count]].toarray().T * priors[:, None] * priors[: starts[count]]
    likeness = np.maximum.reduceat(np.maximum.reduceat(likeness, starts[:count], axis=1), starts[:-1])
    return likeness * np.outer(counts > 0, counts[:count] > 0)


def kin_of(index: Index, members: Members) -> Sums:
    """The corpus's names, in the members' script, that have the sememes or the ending that most members have."""
    table, is_han = index.forms.kin, index.forms.is_han
    features, weights = table.by_name.sum(members.names, members.weights)
    chosen = best_first(weights / np.log(table.by_feature.sizes(features) + 20), _KIN_FEATURES)
    names, sums = table.by_feature.sum(features[chosen], weights[chosen] ** 2)
    # Of equal kin, those that the corpus plainly uses as names come first.
    sums *= 1 + 0.05 * np.log1p(index.names.bounded[names])
    return Sums(names, sums * (index.names.counts[names] > 0) * (is_han[names] == is_han[members.names[0]]))


def vectors_of(index: Index, store: SememeStore, names: Ints) -> Floats:
    """The sum of each name's word vectors, of unit length or zero."""
    spans = index.names.examples[names]
    vectors = store.vectors.of_words(
        index.words.rows[index.corpus.stream[ranges(spans.starts, spans.sizes)]].astype(np.int32)
    )
    sums = csr_array((np.ones(len(vectors), np.float32), np.arange(len(vectors)), offsets_of(spans.sizes))) @ vectors
    return unit(sums)


def _senses(table: SenseTable, rows: Ints) -> tuple[Ints, Ints]:
    counts = np.where(rows >= 0, table.word_offsets[rows + 1] - table.word_offsets[rows], 0)
    return ranges(table.word_offsets[rows], counts), counts
