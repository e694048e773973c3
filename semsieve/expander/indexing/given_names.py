"""A seed is a name wherever the text has it, even if nothing there showed its boundaries."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from semsieve.expander.indexing.index import Index
from semsieve.expander.reading.corpus import ITEMS, STARTS_LINE, SpanLists, Spans
from semsieve.expander.reading.structure import LONGEST_NAME
from semsieve.expander.reading.words import JOINER, QUOTE, name_keys
from semsieve.knowledge.store import SememeStore

# Up to this many tokens, counting a corpus again takes a second or two.
_MOST_RECOUNTED = 3_000_000


def with_names(index: Index, store: SememeStore, letters: Sequence[str]) -> Index:
    """An index in which these are names, if the text has them and is not too large. Otherwise the same index."""
    corpus = index.corpus
    lacking = [name for name, number in zip(letters, index.names.find(name_keys(letters)), strict=True) if number < 0]
    if not lacking or len(corpus.stream) > _MOST_RECOUNTED or not len(uses := uses_of(index, lacking)):
        return index
    ones = np.ones(len(uses), np.uint8)
    items = SpanLists(uses, ones, ones * ITEMS, Spans(uses.starts, 0 * ones))
    return Index.build(replace(corpus, lists=SpanLists.joined([corpus.lists, items])), store, index.topics)


def uses_of(index: Index, letters: Sequence[str]) -> Spans:
    """The runs of tokens that spell any of these. A number is no name."""
    corpus, words, keys = index.corpus, index.words, name_keys(letters)
    letters = [name for name in letters if not name.isdigit()]
    opens = words.spelt([name[:end] for name in letters for end in range(1, len(name) + 1)])
    starts, found = np.flatnonzero(opens[corpus.stream]), []
    for size in range(1, LONGEST_NAME + 1):
        starts = starts[starts + size <= len(corpus.stream)]
        roles = words.roles[corpus.stream[starts + size - 1]]
        goes_on = (roles < QUOTE) & ((corpus.flags[starts + size - 1] & STARTS_LINE == 0) | (size == 1))
        starts, sizes = starts[goes_on], np.full(np.count_nonzero(goes_on), size, np.uint8)
        spell = np.isin(words.keys_of_spans(corpus.stream, starts, sizes), keys) & (roles[goes_on] < JOINER)
        found.append(Spans(starts, sizes)[spell])
    return Spans.joined(found)
