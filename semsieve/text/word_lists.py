"""Turn tokens back into Python strings, for the callers that want them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from semsieve.text.compiled import kernel, lengths_of
from semsieve.text.keys import code_points, string_of
from semsieve.text.tokens import Tokens


def word_lists(texts: Sequence[str], tokens: Tokens) -> list[list[str]]:
    """Each text's words as they were written."""
    # One `split` makes the strings several times faster than a slice for each.
    original = code_points("".join(texts))
    separated = np.empty(len(original) + len(tokens.keys), np.uint32)
    size = _separate(original, lengths_of(texts), tokens.starts, tokens.ends, tokens.offsets, separated)
    words = string_of(separated[:size]).split("\0")
    if len(words) != len(tokens.keys) + 1:  # A NUL served as the space within a term.
        places = zip(tokens.text_numbers(), tokens.starts, tokens.ends, strict=True)
        words = [texts[text][start:end] for text, start, end in places]
    return [words[first:last] for first, last in pairwise(tokens.offsets.tolist())]


@kernel
def _separate(
    original: NDArray[np.uint32],
    lengths: NDArray[np.int64],
    starts: NDArray[np.int32],
    ends: NDArray[np.int32],
    offsets: NDArray[np.int64],
    separated: NDArray[np.uint32],
) -> int:
    """Copy each word and a NUL after it."""
    size = text_start = 0
    for text in range(len(lengths)):
        for token in range(offsets[text], offsets[text + 1]):
            for position in range(text_start + starts[token], text_start + ends[token]):
                separated[size] = original[position]
                size += 1
            separated[size] = 0
            size += 1
        text_start += lengths[text]
    return size
