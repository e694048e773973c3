"""What stands around each name: the contexts from which wrappers are learned, neighbouring words, and documents."""

from typing import NamedTuple

import numpy as np

from semsieve.expander.indexing.incidence import Counts, Incidence
from semsieve.expander.indexing.names import Mentions
from semsieve.expander.reading.corpus import AFTER_TAG, IN_MENU, STARTS_LINE, Corpus
from semsieve.expander.reading.words import NUMBER, Words
from semsieve.storage.arrays import Floats, Ints, Keys, grouped, mixed, ranges
from semsieve.text.compiled import map_in_threads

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
    before: tuple[Ints, Ints]
    after: tuple[Ints, Ints]


def surroundings_of(corpus: Corpus, words: Words, mentions: Mentions) -> Surroundings:
    chosen = np.flatnonzero(corpus.flags[mentions.spans.starts] & IN_MENU == 0)
    order, is_first = grouped(mentions.names[chosen].astype(np.uint64) << np.uint64(32))
    firsts = np.flatnonzero(is_first)
    counts = np.diff(firsts, append=len(order))
    kept = np.minimum(counts, _MOST_MENTIONS)
    evenly = ranges(np.zeros_like(kept), kept) * np.repeat(counts, kept) // np.repeat(kept, kept)
    chosen = chosen[order[np.repeat(firsts, kept) + evenly]]
    starts = mentions.spans.starts[chosen]
    ends = starts + mentions.spans.sizes[chosen]

    classes = np.where(words.roles == NUMBER, _ANY_NUMBER, np.arange(len(words.roles))).astype(np.int32)[corpus.stream]
    # For each token: itself if it continues its line, and the token before it likewise.
    goes_on = corpus.flags & STARTS_LINE == 0
    itself = np.append(np.where(goes_on, classes, _EDGE), [_EDGE] * 2).astype(np.int32)
    previous = np.where(goes_on, np.roll(classes, 1), _EDGE).astype(np.int32)
    left, right = previous[starts], itself[ends]
    before = left, np.where(left == _EDGE, _EDGE, previous[starts - 1])
    after = right, np.where(right == _EDGE, _EDGE, itself[ends + 1])
    return Surroundings(mentions.names[chosen], starts, ends, before, after)


def wrapper_table(corpus: Corpus, around: Surroundings, name_count: int) -> Incidence:
    """Left and right contexts together: in a page, the tags around a name there; in a sentence, one word or two."""
    markup = corpus.markup[around.starts]
    flags = np.append(corpus.flags, np.uint8(AFTER_TAG))
    left = np.where(flags[around.starts] & AFTER_TAG, _EDGE, around.before[0])
    right = np.where(flags[around.ends] & AFTER_TAG, _EDGE, around.after[0])
    in_page, in_sentence = np.flatnonzero(markup), np.flatnonzero((left != _EDGE) | (right != _EDGE))
    pages = corpus.documents_of(around.starts[in_page])
    kinds = [
        (mixed(pages, markup[in_page], left[in_page], right[in_page]), in_page),
        (mixed(around.before[0], around.after[0])[in_sentence], in_sentence),
        (mixed(*around.before, *around.after)[in_sentence], in_sentence),
    ]

    def count(kind: tuple[Keys, Ints]) -> Counts:
        return Counts.of(kind[0], around.names[kind[1]], around.starts[kind[1]], _MOST_NAMES)

    counts = Counts.stacked(map_in_threads(count, kinds))
    return Incidence.build(counts, np.ones(len(counts.names)), name_count, keep_places=True)


def context_table(around: Surroundings, name_count: int) -> Incidence:
    """The words on either side of a name, weighted by how much likelier the name is beside them than anywhere."""
    name_totals = np.bincount(around.names, minlength=name_count)

    def weigh(columns: tuple[Ints, ...]) -> Counts:
        counts = Counts.of(mixed(*columns), around.names, around.starts, _MOST_NAMES)
        weighted = counts._replace(counts=_association(counts, name_totals))
        return weighted.where(weighted.counts > 0)

    kinds = [around.before[:1], around.after[:1], around.before, around.after, (around.before[0], around.after[0])]
    counts = Counts.stacked(map_in_threads(weigh, kinds))
    return Incidence.build(counts, counts.counts, name_count)


def document_table(corpus: Corpus, around: Surroundings, name_count: int) -> Incidence:
    counts = Counts.of(mixed(corpus.documents_of(around.starts)), around.names, around.starts, _MOST_NAMES)
    return Incidence.build(counts, rarity_weighted(counts, name_count), name_count, keep_places=True)


def rarity_weighted(counts: Counts, name_count: int) -> Floats:
    weights: Floats = np.log1p(counts.counts) * np.repeat(np.log1p(name_count / 10 / counts.sizes), counts.sizes)
    return weights


def _association(counts: Counts, name_totals: Ints) -> Floats:
    """Pointwise mutual information, with rare contexts smoothed as in Levy, Goldberg and Dagan (2015)."""
    features = counts.features()
    shares = np.bincount(features, counts.counts) ** 0.75
    expected = name_totals[counts.names] * (shares / (shares.sum() + 100))[features]
    weights: Floats = (np.log(counts.counts / expected) * np.sqrt(np.log1p(counts.counts))).astype(np.float32)
    return weights
