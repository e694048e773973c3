"""Made-up texts that stand for the language at large when there are too few real ones to compare with."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.corpus import languages_of
from semsieve.features.graph import nearest
from semsieve.features.matrices import unit
from semsieve.knowledge.store import SememeStore
from semsieve.text.keywords import keyword_weights

MOST_TEXTS = 400
COMMON_WORDS = 8000
# Real texts keep to a subject, so this share of a text's words comes from the nearest words to one keyword.
TOPICAL_SHARE, TOPIC_WORDS = 0.35, 60


def general_texts(store: SememeStore, language: int, lengths: NDArray[np.integer], columns: int) -> csr_array:
    """Texts by words, with about so many words in each text. There can be up to MOST_TEXTS."""
    common, topics = _topics(store, language)
    random = np.random.default_rng(language)
    texts = np.repeat(np.arange(len(lengths)), lengths)
    frequency = store.lexicon.vocabulary.frequency[common].astype(np.float64)
    ordinary = random.choice(common, len(texts), p=frequency / frequency.sum())
    topical = topics[texts, random.integers(TOPIC_WORDS, size=len(texts))]
    words = np.where(random.random(len(texts)) < TOPICAL_SHARE, topical, ordinary)
    return csr_array((np.ones(len(words), np.float32), (texts, words)), (len(lengths), columns)).sqrt()


@lru_cache(maxsize=4)
def _topics(store: SememeStore, language: int) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The rows of a language's common words, and MOST_TEXTS by TOPIC_WORDS of them."""
    vocabulary = store.lexicon.vocabulary
    frequency = vocabulary.frequency * (languages_of(vocabulary.words) == language) * ~vocabulary.is_stop
    common = np.sort(np.argpartition(frequency, -COMMON_WORDS)[-COMMON_WORDS:]).astype(np.int32)
    chances = keyword_weights(vocabulary)[common].astype(np.float64) ** 2 * np.sqrt(frequency[common])
    subjects = np.random.default_rng(0).choice(len(common), MOST_TEXTS, replace=False, p=chances / chances.sum())
    vectors = unit(store.vectors.of_words(common))
    neighbours = nearest(vectors[subjects], vectors, TOPIC_WORDS).sorted_indices()
    return common, common[neighbours.indices].reshape(MOST_TEXTS, TOPIC_WORDS)
