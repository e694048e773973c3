"""A seed is a name wherever the text has it, even if nothing there showed its boundaries."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from semsieve.expander.indexing.index import Index
from semsieve.expander.reading.corpus import AFTER_SPACE, ITEMS, STARTS_LINE, SpanLists, Spans
from semsieve.expander.reading.structure import LONGEST_NAME
from semsieve.expander.reading.words import HAN, JOINER, NUMBER, QUOTE, letters_of, name_keys
from semsieve.knowledge.store import SememeStore

# Up to this many tokens, counting a corpus again takes a second or two.
_MOST_RECOUNTED = 3_000_000


def with_names(index: Index, store: SememeStore, typed: Sequence[str]) -> Index:
    """An index in which these are names, if the text has them and is not too large. Otherwise the same index."""
    corpus, numbers = index.corpus, index.names.find(name_keys([letters_of(name, store.lexicon) for name in typed]))
    lacking = [name for name, number in zip(typed, numbers, strict=True) if number < 0]
    if not lacking or len(corpus.stream) > _MOST_RECOUNTED or not len(uses := uses_of(index, store, lacking)):
        return index
    ones = np.ones(len(uses), np.uint8)
    items = SpanLists(uses, ones, ones * ITEMS, Spans(uses.starts, 0 * ones))
    return Index.build(replace(corpus, lists=SpanLists.joined([corpus.lists, items])), store, index.topics)


def uses_of(index: Index, store: SememeStore, typed: Sequence[str]) -> Spans:
    """The runs of tokens that spell any of these. "To go" is not Togo, nor "who" WHO, and a number is no name."""
    corpus, words = index.corpus, index.words
    letters = [letters_of(name, store.lexicon) for name in typed]
    keys, longest = name_keys(letters), int(words.lengths.max())
    spaced_keys = keys[[not name.isalnum() or bool(HAN.search(name)) for name in typed]]
    openings = [name[: end + 1] for name in letters if not name.isdigit() for end in range(min(len(name), longest))]
    starts, found = np.flatnonzero(words.spelt(openings)[corpus.stream]), []
    for size in range(1, LONGEST_NAME + 1):
        starts = starts[starts + size <= len(corpus.stream)]
        tokens = starts[:, None] + np.arange(size)
        roles, inner = words.roles[corpus.stream[tokens]], np.bitwise_or.reduce(corpus.flags[tokens[:, 1:]], axis=1)
        spans = Spans(starts, np.full(len(starts), size, np.uint8))
        spelt = words.keys_of_spans(corpus.stream, starts, spans.sizes)
        is_use = np.where(inner & AFTER_SPACE, np.isin(spelt, spaced_keys), np.isin(spelt, keys))
        is_use &= (roles[:, -1] < JOINER) & (roles.max(axis=1) < QUOTE) & (roles.min(axis=1) <= NUMBER)
        found.append(spans[is_use & (inner & STARTS_LINE == 0)])
    return Spans.joined(found)
