"""LDA topics of the corpus's passages. gensim learns them from a bounded sample; the rest are inferred."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from semsieve.expander.indexing.inference import fit_documents
from semsieve.expander.reading.corpus import IN_MENU, Corpus
from semsieve.expander.reading.words import VERB, Words
from semsieve.features.matrices import one_blas_thread
from semsieve.storage.arrays import Bytes, Floats, Ints, Saved, best_first, offsets_of, ranges
from semsieve.text.threads import map_in_threads

TOPICS = 48
# A passage is this many tokens of one document: enough to have a topic, and few enough to have only one.
PASSAGE_TOKENS = 192
# More of any of these gives sharper topics and a slower index.
_SAMPLE_PASSAGES, _PASSES, _ITERATIONS, _VOCABULARY, _INFERENCE_ROUNDS = 3000, 3, 12, 8000, 4
# A word in more than this share of the passages belongs to no topic.
_COMMONEST_SHARE = 0.15
_PRIOR, _UPDATES_A_PASS = 0.1, 4
# The model is kept while a corpus grows, until the corpus is this many times the size that it was learned from.
_GROWTH_BEFORE_RELEARNING = 1.5
_PASSAGES_A_TASK = 4096


@dataclass(frozen=True, eq=False)
class TopicModel(Saved):
    """`chances[v, k]` is that of word `vocabulary[v]` in topic `k`. `shares` is passages by topics, in 255ths."""

    vocabulary: Ints
    chances: Floats
    passage_starts: Ints
    shares: Bytes
    learned_from: int
    """The number of passages that there were."""

    @classmethod
    def build(cls, corpus: Corpus, words: Words, earlier: "TopicModel | None" = None) -> Self:
        """`earlier` is the model of the corpus before more documents were added at its end."""
        counts = -(-np.diff(corpus.first_tokens) // PASSAGE_TOKENS)
        starts = np.repeat(corpus.first_tokens[:-1], counts) + PASSAGE_TOKENS * ranges(np.zeros_like(counts), counts)
        bounds = np.append(starts, len(corpus.stream))
        if earlier and len(starts) < _GROWTH_BEFORE_RELEARNING * earlier.learned_from:
            known, vocabulary, chances, size = earlier.shares, earlier.vocabulary, earlier.chances, earlier.learned_from
        else:
            known, size = np.empty((0, TOPICS), np.uint8), len(starts)
            vocabulary, chances = _learn(corpus, words, bounds)
        numbers = np.full(len(words.roles), -1, np.int32)
        numbers[vocabulary] = np.arange(len(vocabulary))

        def infer(first: int) -> Bytes:
            some = bounds[first : first + _PASSAGES_A_TASK + 1]
            return _shares(numbers[corpus.stream[some[0] : some[-1]]], some - some[0], chances)

        shares = np.concatenate([known, *map_in_threads(infer, range(len(known), len(starts), _PASSAGES_A_TASK))])
        return cls(vocabulary, chances, starts, shares, size)

    def passages_of(self, tokens: Ints) -> Ints:
        return np.searchsorted(self.passage_starts, tokens, "right") - 1

    def leading_words(self, topic: int, count: int) -> Ints:
        return self.vocabulary[best_first(self.chances[:, topic], count)]


def _learn(corpus: Corpus, words: Words, bounds: Ints) -> tuple[Ints, Floats]:
    sample = np.sort(np.random.default_rng(0).permutation(len(bounds) - 1)[:_SAMPLE_PASSAGES])
    sizes = np.diff(bounds)[sample]
    tokens = ranges(bounds[sample], sizes)
    useful = (words.roles[corpus.stream[tokens]] <= VERB) & (corpus.flags[tokens] & IN_MENU == 0)
    pairs = np.repeat(np.arange(len(sample)), sizes) << 32 | corpus.stream[tokens]
    pairs, counts = np.unique(pairs[useful], return_counts=True)
    passages, members = pairs >> 32, pairs & 0xFFFFFFFF
    spread = np.bincount(members)
    vocabulary = best_first(spread * ((spread > 1) & (spread <= max(_COMMONEST_SHARE * len(sample), 20))), _VOCABULARY)  # type: ignore[arg-type]
    if not len(vocabulary):
        return vocabulary, np.empty((0, TOPICS), np.float32)

    numbers = np.full(len(spread), -1)
    numbers[vocabulary] = np.arange(len(vocabulary))
    kept = numbers[members] >= 0
    entries = np.column_stack([numbers[members[kept]], np.minimum(counts[kept], 3)])
    offsets = offsets_of(np.bincount(passages[kept])).tolist()
    bags = [entries[start:end] for start, end in pairwise(offsets) if start < end]
    if len(bags) <= TOPICS:
        return vocabulary, _a_topic_each(bags, len(vocabulary))

    from semsieve.expander.indexing.lda import Lda

    bags = [bags[at] for at in np.random.default_rng(0).permutation(len(bags))]
    with one_blas_thread():
        model = Lda(
            bags,
            TOPICS,
            id2word=dict.fromkeys(range(len(vocabulary)), ""),
            chunksize=-(-len(bags) // _UPDATES_A_PASS),
            passes=_PASSES,
            iterations=_ITERATIONS,
            alpha=_PRIOR,
            eval_every=None,
            random_state=0,
        )
    return vocabulary, np.ascontiguousarray(model.get_topics().T, np.float32)


def _a_topic_each(bags: list[Ints], word_count: int) -> Floats:
    """With no more passages than topics, nothing fits them better, and there is nothing for gensim to learn."""
    counts = np.zeros((word_count, TOPICS), np.float32)
    for topic, bag in enumerate(bags):
        counts[bag[:, 0], topic] = bag[:, 1]
    chances: Floats = counts / np.maximum(counts.sum(axis=0), 1)
    return chances


def _shares(numbers: Ints, bounds: Ints, chances: Floats) -> Bytes:
    """`numbers` has each token's word in the vocabulary, or -1, and `bounds` the passages' edges among them."""
    (places,) = (numbers >= 0).nonzero()
    weights = np.ones((len(bounds) - 1, TOPICS), np.float32)
    settings = _PRIOR, _INFERENCE_ROUNDS, 0.0
    fit_documents(
        places.searchsorted(bounds), numbers[places], np.ones(len(places), np.int32), chances, settings, weights
    )
    weights += 1 / TOPICS - _PRIOR
    return np.asarray(255 * weights / weights.sum(axis=1, keepdims=True) + 0.5, np.uint8)
