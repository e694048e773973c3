"""Made-up texts that stand for the language at large when there are too few real ones to compare with."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.corpus import languages_of
from semsieve.features.graph import nearest
from semsieve.knowledge.store import SememeStore
from semsieve.knowledge.vectors import unit
from semsieve.text.keywords import keyword_weights

MOST_TEXTS = 400
COMMON_WORDS = 8000
# Real texts keep to a subject, so this share of a text's words comes from the nearest words to one keyword.
TOPICAL_SHARE, TOPIC_WORDS = 0.35, 60
_RUNNING_WORDS = 200_000


def general_texts(store: SememeStore, language: int, lengths: NDArray[np.integer], columns: int) -> csr_array:
    """Texts by words, with about so many words in each text. There can be up to MOST_TEXTS."""
    ordinary, topics = _words(store, language)
    random = np.random.default_rng(language)
    texts = np.repeat(np.arange(len(lengths)), lengths)
    topical = topics[texts, random.integers(TOPIC_WORDS, size=len(texts))]
    words = np.where(random.random(len(texts)) < TOPICAL_SHARE, topical, random.choice(ordinary, len(texts)))
    cells, uses = np.unique(texts * columns + words, return_counts=True)
    offsets = cells.searchsorted(np.arange(len(lengths) + 1) * columns).astype(np.int32)
    weights = np.sqrt(uses.astype(np.float32))
    return csr_array((weights, (cells % columns).astype(np.int32), offsets), (len(lengths), columns))


@lru_cache(maxsize=4)
def _words(store: SememeStore, language: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The rows of a language's common words, each repeated as often as it is used; and MOST_TEXTS by TOPIC_WORDS."""
    vocabulary = store.lexicon.vocabulary
    frequency = vocabulary.frequency * (languages_of(vocabulary.words) == language) * ~vocabulary.is_stop
    common = np.sort(np.argpartition(frequency, -COMMON_WORDS)[-COMMON_WORDS:]).astype(np.int32)
    chances = keyword_weights(vocabulary)[common].astype(np.float64) ** 2 * np.sqrt(frequency[common])
    subjects = np.random.default_rng(0).choice(len(common), MOST_TEXTS, replace=False, p=chances / chances.sum())
    vectors = unit(store.vectors.of_words(common))
    neighbours = nearest(vectors[subjects], vectors, TOPIC_WORDS).sorted_indices()
    repeats = np.ceil(frequency[common] * (_RUNNING_WORDS / frequency[common].sum())).astype(np.intp)
    return np.repeat(common, repeats), common[neighbours.indices].reshape(MOST_TEXTS, TOPIC_WORDS)
