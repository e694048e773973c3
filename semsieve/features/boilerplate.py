"""Find the passages that texts repeat word for word, such as footers: they tell the source, not the subject."""

import numpy as np
from numpy.typing import NDArray

from semsieve.text.tokens import Tokens

# Fewer words in a row are often a fixed phrase of the subject itself.
PASSAGE_WORDS = 8
# At the very end of a text, so few are already a signature.
SIGNATURE_WORDS = 3
# A passage is boilerplate once this share of all texts has it, or this share of the examples.
SHARE_OF_TEXTS, SHARE_OF_EXAMPLES = 0.01, 0.3
SIGNATURE_SHARE_OF_EXAMPLES = 0.6
# Fewer texts than this may be mere copies of each other.
FEWEST_TEXTS, FEWEST_EXAMPLES = 8, 3
# A text that would keep fewer words, or lose so many that they cannot be a footer, is a copy and stays whole.
FEWEST_WORDS_LEFT, LONGEST_FOOTER = 2, 200

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def find_boilerplate(tokens: Tokens, example_count: int) -> NDArray[np.bool_]:
    """Whether each token is part of such a passage. The examples are the first texts."""
    texts, lengths = tokens.text_numbers(), np.diff(tokens.offsets)
    example_tokens = tokens.offsets[example_count]

    places, passages = _windows(tokens.keys, texts, PASSAGE_WORDS)
    of_examples = np.searchsorted(places, example_tokens)
    repeated = np.union1d(
        _shared(passages, texts[places], max(FEWEST_TEXTS, SHARE_OF_TEXTS * len(lengths))),
        _shared(
            passages[:of_examples], texts[places[:of_examples]], max(FEWEST_EXAMPLES, SHARE_OF_EXAMPLES * example_count)
        ),
    )
    found = _covered(places[np.isin(passages, repeated)], PASSAGE_WORDS, len(texts))
    found[:example_tokens] |= _signatures(tokens.keys[:example_tokens], texts[:example_tokens], example_count)

    lost = np.bincount(texts[found], minlength=len(lengths))
    left = lengths - lost
    is_copy = (left < FEWEST_WORDS_LEFT) | ((lost > LONGEST_FOOTER) & (lost > left))
    return np.asarray(found & ~is_copy[texts])


def _signatures(keys: NDArray[np.uint64], texts: NDArray[np.int64], text_count: int) -> NDArray[np.bool_]:
    """The unbroken run of shared words with which a text ends."""
    places, passages = _windows(keys, texts, SIGNATURE_WORDS)
    repeated = _shared(passages, texts[places], max(FEWEST_EXAMPLES, SIGNATURE_SHARE_OF_EXAMPLES * text_count))
    is_shared = _covered(places[np.isin(passages, repeated)], SIGNATURE_WORDS, len(keys))
    last_own_word = np.full(text_count, -1)
    np.maximum.at(last_own_word, texts[~is_shared], np.flatnonzero(~is_shared))
    return np.asarray(np.arange(len(keys)) > last_own_word[texts])


def _windows(
    keys: NDArray[np.uint64], texts: NDArray[np.int64], width: int
) -> tuple[NDArray[np.intp], NDArray[np.uint64]]:
    """Where each run of `width` words within one text starts, and its hash."""
    count = max(len(keys) - width + 1, 0)
    hashes = np.zeros(count, np.uint64)
    for step in range(width):
        hashes *= _MULTIPLIER
        hashes += keys[step : step + count]
    places = np.flatnonzero(texts[:count] == texts[width - 1 : width - 1 + count])
    return places, hashes[places]


def _shared(passages: NDArray[np.uint64], texts: NDArray[np.int64], fewest: float) -> NDArray[np.uint64]:
    """The passages that at least `fewest` different texts have."""
    ordered, span = np.sort(passages), int(np.ceil(fewest)) - 1
    frequent = np.unique(ordered[span:][ordered[span:] == ordered[: max(len(ordered) - span, 0)]])
    uses = np.flatnonzero(np.isin(passages, frequent))
    pairs = np.unique(texts[uses] * len(frequent) + np.searchsorted(frequent, passages[uses]))
    return frequent[np.bincount(pairs % max(len(frequent), 1), minlength=len(frequent)) >= fewest]


def _covered(starts: NDArray[np.intp], width: int, length: int) -> NDArray[np.bool_]:
    covered = np.zeros(length, np.bool_)
    covered[starts[:, None] + np.arange(width)] = True
    return covered
