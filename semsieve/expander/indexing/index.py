"""Everything that a query reads, and the steps that count it from a corpus."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from semsieve.expander.indexing.enumerations import find_enumerations
from semsieve.expander.indexing.forms import Forms
from semsieve.expander.indexing.incidence import Incidence
from semsieve.expander.indexing.list_table import ListTable
from semsieve.expander.indexing.names import Names, find_names
from semsieve.expander.indexing.surroundings import (
    Surroundings,
    context_table,
    document_table,
    surroundings_of,
    wrapper_table,
)
from semsieve.expander.indexing.topic_model import PASSAGE_TOKENS, TOPICS, TopicModel
from semsieve.expander.reading.corpus import Corpus, SpanLists
from semsieve.expander.reading.words import Words
from semsieve.expander.sparse import Rows
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import Bools, Bytes, Ints, Saved, run_starts

_SMALL_TOKENS, _LARGE_TOKENS = 1_000, 1_000_000
# A name of two characters is often spaced out to the width of three: 张 三.
_PADDING = re.compile(" (?<=[\u3400-\u9fff] )(?=[\u3400-\u9fff])")


@dataclass(frozen=True, eq=False)
class Index(Saved):
    corpus: Corpus
    words: Words
    names: Names
    forms: Forms
    lists: ListTable
    wrappers: Incidence
    contexts: Incidence
    documents: Incidence
    topics: TopicModel
    name_topics: Bytes
    """Names by topics: the square root of each topic's share of the name's passages, in 255ths."""
    in_menus_only: Bools

    @classmethod
    def build(cls, corpus: Corpus, store: SememeStore, earlier_topics: TopicModel | None = None) -> Self:
        words = Words.describe(corpus.words.tolist(), store.lexicon)
        names, mentions = find_names(corpus, words)
        lists = SpanLists.joined([corpus.lists, find_enumerations(corpus, words, names, mentions)])
        around = surroundings_of(corpus, words, mentions)
        del mentions
        topics = TopicModel.build(corpus, words, earlier_topics)
        return cls(
            corpus,
            words,
            names,
            Forms.build(corpus, words, names, store),
            ListTable.build(lists, corpus, words, names),
            wrapper_table(corpus, around, len(names)),
            context_table(around, len(names)),
            document_table(around, len(names)),
            topics,
            _name_topics(corpus, topics, around, len(names)),
            np.bincount(around.names, minlength=len(names)) == 0,
        )

    @cached_property
    def scarcity(self) -> float:
        """From 0, for a corpus so large that its statistics can be trusted, to 1, for one that has only its lists."""
        return float(np.interp(np.log(len(self.corpus.stream)), np.log([_SMALL_TOKENS, _LARGE_TOKENS]), [1, 0]))

    def spellings(self, names: Ints) -> list[str]:
        return [_PADDING.sub("", name) for name in self.corpus.quote(self.names.examples[names])]


def _name_topics(corpus: Corpus, topics: TopicModel, around: Surroundings, name_count: int) -> Bytes:
    passages = topics.passage_starts.searchsorted(corpus.first_tokens)[around.documents]
    passages += (around.starts - corpus.first_tokens[around.documents]) // PASSAGE_TOKENS
    # The mentions of a name are in the order of the text, so those in one passage stand together.
    firsts = np.flatnonzero(run_starts(around.names) | run_starts(passages))
    uses = np.sqrt(np.diff(firsts, append=len(passages)), dtype=np.float32)
    sizes = np.bincount(around.names[firsts], minlength=name_count)
    shares = Rows.build(sizes, passages[firsts], uses, len(topics.shares)).times(topics.shares)
    shares *= 255**2 / np.maximum(shares @ np.ones((TOPICS, 1), np.float32), 1)
    return np.sqrt(shares, out=shares).astype(np.uint8)
