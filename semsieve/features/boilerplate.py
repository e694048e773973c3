"""Find the passages that texts repeat word for word, such as footers: they tell the source, not the subject."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from semsieve.features.matrices import sampled
from semsieve.storage.arrays import find_sorted, ranges
from semsieve.text.tokens import HAN_WORD, Tokens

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

# What many texts share shows among so many.
_SAMPLE_TEXTS = 1500
_BLOCK_TOKENS = 1 << 14
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def find_boilerplate(texts: Sequence[str], tokens: Tokens, example_count: int) -> NDArray[np.bool_]:
    """Whether each token is part of such a passage. The examples are the first texts."""
    lengths, examples = np.diff(tokens.offsets), np.arange(example_count)
    passages, some = _hashes(tokens, PASSAGE_WORDS), sampled(len(lengths), _SAMPLE_TEXTS)
    repeated = np.union1d(
        _shared(passages, tokens, some, max(FEWEST_TEXTS, SHARE_OF_TEXTS * len(some))),
        _shared(passages, tokens, examples, max(FEWEST_EXAMPLES, SHARE_OF_EXAMPLES * example_count)),
    )
    found, end = _covered(passages, repeated, PASSAGE_WORDS), tokens.offsets[example_count]
    found[:end] |= _signatures(
        texts, replace(tokens, keys=tokens.keys[:end], offsets=tokens.offsets[: example_count + 1])
    )

    places = np.flatnonzero(found)
    lost = np.diff(places.searchsorted(tokens.offsets))
    left = lengths - lost
    is_copy = (left < FEWEST_WORDS_LEFT) | ((lost > LONGEST_FOOTER) & (lost > left))
    found[places[np.repeat(is_copy, lost)]] = False
    return found


def _signatures(texts: Sequence[str], tokens: Tokens) -> NDArray[np.bool_]:
    """The unbroken run of shared words with which a text ends, from where it is set off from the words before it.

    Titles that all end in "with type 2 diabetes" share their subject, not a signature.
    """
    passages, count = _hashes(tokens, SIGNATURE_WORDS), len(tokens.offsets) - 1
    repeated = _shared(passages, tokens, np.arange(count), max(FEWEST_EXAMPLES, SIGNATURE_SHARE_OF_EXAMPLES * count))
    is_shared, found = _covered(passages, repeated, SIGNATURE_WORDS), np.zeros(len(passages), np.bool_)
    for text, (first, end) in zip(texts, pairwise(tokens.offsets.tolist()), strict=False):
        for token in range(end - 1, first, -1):
            if not is_shared[token]:
                break
            gap = text[tokens.ends[token - 1] : tokens.starts[token]]
            if gap not in ("", " ", "-") or (gap == " " and tokens.kinds[token - 1] == tokens.kinds[token] == HAN_WORD):
                found[token:end] = end - token >= SIGNATURE_WORDS
    return found


def _hashes(tokens: Tokens, width: int) -> NDArray[np.uint64]:
    """For each token, an odd hash of the `width` words from there on, or 0 if its text ends before they do."""
    hashes = tokens.keys.copy()
    for start in range(0, len(hashes), _BLOCK_TOKENS):
        block = hashes[start : start + _BLOCK_TOKENS]
        for step in range(1, width):
            later = tokens.keys[start + step : start + step + len(block)]
            block *= _MULTIPLIER
            block[: len(later)] += later
        block |= np.uint64(1)
    tails = np.minimum(np.diff(tokens.offsets), width - 1)
    hashes[ranges(tokens.offsets[1:] - tails, tails)] = 0
    return hashes


def _shared(passages: NDArray[np.uint64], tokens: Tokens, texts: NDArray[np.intp], fewest: float) -> NDArray[np.uint64]:
    """The passages that at least `fewest` of these texts have."""
    lengths = np.diff(tokens.offsets)[texts]
    passages = passages[ranges(tokens.offsets[texts], lengths)]
    ordered, span = np.sort(passages[passages > 0]), int(np.ceil(fewest)) - 1
    frequent = np.unique(ordered[span:][ordered[span:] == ordered[: max(len(ordered) - span, 0)]])
    uses, which = find_sorted(frequent, passages)
    pairs = np.unique(lengths.cumsum().searchsorted(uses, side="right") * len(frequent) + which)
    return frequent[np.bincount(pairs % max(len(frequent), 1), minlength=len(frequent)) >= fewest]


def _covered(passages: NDArray[np.uint64], repeated: NDArray[np.uint64], width: int) -> NDArray[np.bool_]:
    covered = np.zeros(len(passages), np.bool_)
    covered[find_sorted(repeated, passages)[0][:, None] + np.arange(width)] = True
    return covered
