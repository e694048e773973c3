"""What stands around each name: the contexts from which wrappers are learned, neighbouring words, and documents."""

from typing import NamedTuple

import numpy as np

from semsieve.expander.indexing.incidence import Counts, Incidence
from semsieve.expander.indexing.names import Mentions
from semsieve.expander.reading.corpus import AFTER_TAG, IN_MENU, STARTS_LINE, Corpus
from semsieve.expander.reading.words import NUMBER, Words
from semsieve.storage.arrays import Bools, Floats, Ints, grouped, mixed, ranges
from semsieve.text.threads import map_in_threads

# More mentions of a name tell little that is new, and make the index larger and a query slower.
_MOST_MENTIONS = 600
# A context of more names than this says little about any of them.
_MOST_NAMES = 3000
_EDGE, _ANY_NUMBER = -1, -2


class Surroundings(NamedTuple):
    """A sample of the mentions outside menus, sorted by name, with the two words before and after each."""

    names: Ints
    starts: Ints
    ends: Ints
    documents: Ints
    before: tuple[Ints, Ints]
    after: tuple[Ints, Ints]


def surroundings_of(corpus: Corpus, words: Words, mentions: Mentions) -> Surroundings:
    chosen = _sample(mentions.names, corpus.flags[mentions.spans.starts] & IN_MENU == 0)
    starts = mentions.spans.starts[chosen]
    ends = starts + mentions.spans.sizes[chosen]
    documents = np.arange(len(corpus.ids), dtype=np.int32).repeat(np.diff(corpus.first_tokens))[starts]

    # Each token's word if it continues its line, and the word before it likewise. Two edges pad the ends.
    itself, previous = np.full((2, len(corpus.stream) + 2), _EDGE, np.int32)
    classes = np.where(words.roles == NUMBER, _ANY_NUMBER, np.arange(len(words.roles))).astype(np.int32)[corpus.stream]
    goes_on = corpus.flags & STARTS_LINE == 0
    np.copyto(itself[:-2], classes, where=goes_on)
    np.copyto(previous[1:-2], classes[:-1], where=goes_on[1:])
    left, right = previous.take(starts), itself.take(ends)
    before = left, np.where(left == _EDGE, _EDGE, previous.take(starts - 1))
    after = right, np.where(right == _EDGE, _EDGE, itself.take(ends + 1))
    return Surroundings(mentions.names[chosen], starts, ends, documents, before, after)


def _sample(names: Ints, is_eligible: Bools) -> Ints:
    """The positions of some of each name's mentions, evenly spread, and sorted by name."""
    chosen = np.flatnonzero(is_eligible)
    order, is_first = grouped(names[chosen].astype(np.uint64) << np.uint64(32))
    firsts = np.flatnonzero(is_first)
    counts = np.diff(firsts, append=len(order))
    kept = np.minimum(counts, _MOST_MENTIONS)
    evenly = ranges(np.zeros_like(kept), kept) * counts.repeat(kept) // kept.repeat(kept)
    return np.asarray(chosen[order[firsts.repeat(kept) + evenly]])


def wrapper_table(corpus: Corpus, around: Surroundings, name_count: int) -> Incidence:
    """Left and right contexts together: in a page, the tags around a name there; in a sentence, one word or two."""
    markup = corpus.markup[around.starts]
    flags = np.append(corpus.flags, np.uint8(AFTER_TAG))
    left = np.where(flags[around.starts] & AFTER_TAG, _EDGE, around.before[0])
    right = np.where(flags[around.ends] & AFTER_TAG, _EDGE, around.after[0])
    in_sentence = (left != _EDGE) | (right != _EDGE)
    kinds = [
        ((around.documents, markup, left, right), markup > 0),
        ((around.before[0], around.after[0]), in_sentence),
        ((*around.before, *around.after), in_sentence),
    ]

    def count(kind: tuple[tuple[Ints, ...], Bools]) -> Counts:
        columns, chosen = kind
        keys = mixed(*(column.compress(chosen) for column in columns))
        return Counts.of(keys, around.names.compress(chosen), around.starts.compress(chosen), _MOST_NAMES)

    counts = Counts.stacked(map_in_threads(count, kinds))
    return Incidence.build(counts, None, name_count, keep_places=True)


def context_table(around: Surroundings, name_count: int) -> Incidence:
    """The words on either side of a name, weighted by how much likelier the name is beside them than anywhere."""
    name_totals = np.bincount(around.names, minlength=name_count).astype(np.float32)

    def weigh(columns: tuple[Ints, ...]) -> Counts:
        counts = Counts.of(mixed(*columns), around.names, around.starts, _MOST_NAMES)
        weights = _association(counts, name_totals)
        return counts._replace(counts=weights).where(weights > 0)

    kinds = [around.before[:1], around.after[:1], around.before, around.after, (around.before[0], around.after[0])]
    counts = Counts.stacked(map_in_threads(weigh, kinds))
    return Incidence.build(counts, counts.counts, name_count)


def document_table(around: Surroundings, name_count: int) -> Incidence:
    counts = Counts.of(mixed(around.documents), around.names, around.starts, _MOST_NAMES)
    return Incidence.build(counts, rarity_weighted(counts, name_count), name_count, keep_places=True)


def rarity_weighted(counts: Counts, name_count: int) -> Floats:
    rarity = np.log1p(name_count / 10 / counts.sizes, dtype=np.float32)
    weights: Floats = np.log1p(counts.counts) * rarity.repeat(counts.sizes)
    return weights


def _association(counts: Counts, name_totals: Floats) -> Floats:
    """Pointwise mutual information, with rare contexts smoothed as in Levy, Goldberg and Dagan (2015)."""
    shares = counts.totals(counts.counts) ** np.float32(0.75)
    expected = name_totals.take(counts.names) * (shares / (shares.sum() + 100)).repeat(counts.sizes)
    weights: Floats = np.log(counts.counts / expected) * np.sqrt(np.log1p(counts.counts))
    return weights
