"""Keyword extraction: the content words that a text uses often and the language at large uses seldom."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from semsieve.errors import InputError
from semsieve.text.compiled import chunks_of
from semsieve.text.lexicon import Lexicon
from semsieve.text.tagging import Word, analyse
from semsieve.text.vocabulary import Tag, Vocabulary

# How well each part of speech tells what a text is about. The others tell nothing.
_TAG_WEIGHTS = {Tag.NOUN: 1.0, Tag.PROPER_NOUN: 1.0, Tag.VERB: 0.6, Tag.ADJECTIVE: 0.5, Tag.ADVERB: 0.1}
_WEIGHT_BY_TAG = np.array([_TAG_WEIGHTS.get(tag, 0) for tag in Tag], np.float32)
# Rarity runs from 0 at the first share of running words to 1 at the second. Rarer still is as often a misprint.
_COMMONEST, _RAREST = 1e-2, 1e-6
# A lone letter or Han character is usually a piece of something else.
_SINGLE_CHARACTER_WEIGHT = 0.3
# An unknown word is rare, but may be an accident of segmentation.
_UNKNOWN_RARITY = 0.9


def keyword_weights(vocabulary: Vocabulary) -> NDArray[np.float32]:
    """How good a keyword each row is, from 0 (stop words, numbers, function words) to 1 (rare nouns)."""
    return _weights_of(vocabulary, np.arange(len(vocabulary), dtype=np.int32))


def keywords(texts: Iterable[str], lexicon: Lexicon, limit: int = 10) -> list[list[str]]:
    """Each text's best keywords, best first: English ones as lemmas, Chinese ones as first written."""
    if limit < 0:
        raise InputError(f"the limit is {limit}; ask for 0 keywords or more")
    chunks = (analyse(chunk, lexicon) for chunk in chunks_of(texts))
    return [_ranked(words, lexicon.vocabulary)[:limit] for chunk in chunks for words in chunk]


def _weights_of(vocabulary: Vocabulary, rows: NDArray[np.int32]) -> NDArray[np.float32]:
    frequency = np.clip(vocabulary.frequency[rows], _RAREST, _COMMONEST)
    rarity = np.log(_COMMONEST / frequency) / math.log(_COMMONEST / _RAREST)
    weights: NDArray[np.float32] = _WEIGHT_BY_TAG[vocabulary.tags[rows]] * rarity * ~vocabulary.is_stop[rows]
    return weights


def _ranked(words: list[Word], vocabulary: Vocabulary) -> list[str]:
    counts = Counter(word.lemma for word in words)
    first_uses = {word.lemma: word for word in reversed(words)}
    distinct = [first_uses[lemma] for lemma in counts]
    rows = vocabulary.rows_of(list(counts))
    weights = _WEIGHT_BY_TAG[[word.tag for word in distinct]] * _UNKNOWN_RARITY
    weights[rows >= 0] = _weights_of(vocabulary, rows[rows >= 0])
    weights[[len(lemma) == 1 for lemma in counts]] *= _SINGLE_CHARACTER_WEIGHT
    scores = weights * (1 + np.log(list(counts.values())))
    best = [distinct[index] for index in np.argsort(-scores, kind="stable") if scores[index] > 0]
    return [word.text if word.language == "zh" else word.lemma for word in best]
