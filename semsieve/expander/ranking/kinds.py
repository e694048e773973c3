"""What kind of thing the members are, by the sememe store: the sense that they share, and who else has it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from semsieve.expander.indexing.index import Index
from semsieve.expander.ranking.members import Members
from semsieve.expander.sparse import Rows, Sums
from semsieve.knowledge.senses import LABEL_SEPARATOR, SenseTable
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import Bools, Floats, Ints, best_first, offsets_of, ranges
from semsieve.text.vocabulary import Tag

# How much a sense's share of a word's uses counts: in choosing a member's sense, and in judging a candidate.
_CHOOSING_POWER, _JUDGING_POWER = 0.3, 0.15
_CHOOSING_ROUNDS, _KIN_FEATURES = 3, 6
# Chinese has no capitals, so many of its names are tagged as common nouns, unlike their English twins.
_PROPER_SHARE = 1 / 3


class Kind(NamedTuple):
    """`sememes` has unit length or is zero. `coherence`, from 0 to 1, is how alike the members' chosen senses are."""

    sememes: Sums
    coherence: float


def shared_kind(table: SenseTable, rows: Ints, weights: Floats) -> Kind:
    """Each word leans to the sense that is most like the other words' senses. A row of -1 has none."""
    entries, counts = _senses(table, rows)
    owners, priors = np.arange(len(rows)).repeat(counts), table.priors[entries] ** _CHOOSING_POWER
    used = _sememes(table).columns_of(table.word_senses[entries])
    senses = _sememes(table).part(table.word_senses[entries], used).dense()
    agreement = senses @ senses.T * (owners[:, None] != owners)
    chosen = priors * weights[owners]
    for _ in range(_CHOOSING_ROUNDS):
        support = (agreement @ chosen + 0.02) ** 2 * priors
        chosen = support / np.bincount(owners, support)[owners] * weights[owners]
    # A sememe counts by how many members have it, so that no member's peculiarities enter the kind.
    sememes = chosen @ senses * (chosen @ (senses > 0))
    pairs = weights.sum() ** 2 - weights @ weights
    coherence = (chosen @ agreement @ chosen + 0.1) / (pairs + 0.3)
    return Kind(Sums(used, sememes / (np.sqrt(sememes @ sememes) + 1e-9)), float(coherence))


def leading_sememes(table: SenseTable, kind: Kind, count: int, in_chinese: bool = False) -> list[str]:
    names = (table.sememe_names[at].split(LABEL_SEPARATOR) for at in kind.sememes.best(count))
    return [name[-1 if in_chinese else 0] for name in names]


def belonging(table: SenseTable, rows: Ints, kind: Kind) -> Floats:
    """How well each word's most fitting sense fits the kind, from 0 to 1."""
    entries, counts = _senses(table, rows)
    fits = _sememes(table).part(table.word_senses[entries], kind.sememes.columns).times(kind.sememes.values)
    best = np.zeros(len(rows), np.float32)
    np.maximum.at(best, np.arange(len(rows)).repeat(counts), fits * table.priors[entries] ** _JUDGING_POWER)
    return best


def sense_likeness(table: SenseTable, rows: Ints, count: int) -> Floats:
    """Words by the first `count` of them: the cosine of their most similar senses."""
    entries, counts = _senses(table, rows)
    numbers, starts = table.word_senses[entries], offsets_of(counts)
    used = _sememes(table).columns_of(numbers[: starts[count]])
    senses, firsts = (_sememes(table).part(some, used) for some in (numbers, numbers[: starts[count]]))
    priors = table.priors[entries] ** _JUDGING_POWER
    likeness = np.zeros((len(entries) + 1, starts[count] + 1), np.float32)
    likeness[:-1, :-1] = senses.times(firsts.dense().T) * priors[:, None] * priors[: starts[count]]
    likeness = np.maximum.reduceat(np.maximum.reduceat(likeness, starts[:count], axis=1), starts[:-1])
    return likeness * np.outer(counts > 0, counts[:count] > 0)


def kin_of(index: Index, members: Members) -> Sums:
    """The corpus's names, in the members' script, that have the sememes or the ending that most members have."""
    table, is_han = index.forms.kin, index.forms.is_han
    features, weights = table.by_name.sum(members.names, members.weights)
    chosen = best_first(weights / np.log(table.by_feature.sizes(features) + 20), _KIN_FEATURES)
    names, sums = table.by_feature.sum(features[chosen], weights[chosen] ** 2)
    # Of equal kin, those that the corpus plainly uses as names come first.
    sums *= 1 + 0.05 * np.log1p(index.names.bounded.take(names), dtype=np.float32)
    return Sums(names, sums * ((index.names.counts.take(names) > 0) & (is_han.take(names) == is_han[members.names[0]])))


def vector_likeness(index: Index, store: SememeStore, names: Ints, count: int) -> Floats:
    """Names by the first `count` of them: the cosine of the sums of their words' vectors."""
    spans = index.names.examples[names]
    rows = index.words.rows[index.corpus.stream[ranges(spans.starts, spans.sizes)]].astype(np.int32)
    sums = Rows.build(spans.sizes, np.arange(len(rows)), None, len(rows)).times(store.vectors.of_words(rows))
    inverse_lengths = 1 / np.maximum(np.sqrt(np.vecdot(sums, sums)), 1e-9)[:, None]
    cosines: Floats = sums @ (sums[:count] * inverse_lengths[:count]).T * inverse_lengths
    return cosines


@lru_cache(maxsize=2)
def proper_names(store: SememeStore) -> Bools:
    """For each of the store's words: it is tagged as a proper noun, or so are many that share its first sense."""
    table, is_tagged = store.sense_table, store.lexicon.vocabulary.tags == Tag.PROPER_NOUN
    senses = table.word_senses[table.word_offsets[:-1][table.is_defined]]
    shares = np.bincount(senses, is_tagged[table.is_defined]) / np.maximum(np.bincount(senses), 1)
    is_tagged[table.is_defined] |= shares[senses] >= _PROPER_SHARE
    return np.asarray(is_tagged)


@lru_cache(maxsize=2)
def _sememes(table: SenseTable) -> Rows:
    return Rows.build(np.diff(table.sense_offsets), table.sense_sememes, table.weights, len(table.sememe_names))


def _senses(table: SenseTable, rows: Ints) -> tuple[Ints, Ints]:
    firsts = table.word_offsets[rows]
    counts = np.where(rows >= 0, table.word_offsets[rows + 1] - firsts, 0)
    return ranges(firsts, counts), counts
