"""Turn tokens back into Python strings, for the callers that want them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from semsieve.text.compiled import kernel, lengths_of
from semsieve.text.keys import code_points, string_of
from semsieve.text.tokens import Tokens

# More slots remember more words, so that fewer strings are made twice, until they outgrow the processor's cache.
_MOST_SLOT_BITS = 15


def word_lists(texts: Sequence[str], tokens: Tokens) -> list[list[str]]:
    """Each text's words as they were written."""
    # Making strings costs more than segmenting does. So repeated words share one, and one `split` makes them all.
    original, count = code_points("".join(texts)), len(tokens.keys)
    slots = np.zeros((1 << min(count.bit_length(), _MOST_SLOT_BITS), 3), np.int64)
    separated, numbers = np.empty(len(original) + count, np.uint32), np.empty(count, np.intp)
    places = lengths_of(texts), tokens.offsets, tokens.starts, tokens.ends
    size, distinct_count = _collect_distinct(original, *places, tokens.keys, slots, separated, numbers)
    distinct = string_of(separated[:size]).split("\0")
    if len(distinct) > distinct_count + 1:  # A NUL served as the space within a term.
        spans = zip(tokens.text_numbers(), tokens.starts, tokens.ends, strict=True)
        words = [texts[text][start:end] for text, start, end in spans]
    else:
        words = np.fromiter(distinct, object, len(distinct)).take(numbers).tolist()
    return [words[first:last] for first, last in pairwise(tokens.offsets.tolist())]


@kernel
def _collect_distinct(
    original: NDArray[np.uint32],
    lengths: NDArray[np.int64],
    offsets: NDArray[np.int64],
    starts: NDArray[np.int32],
    ends: NDArray[np.int32],
    keys: NDArray[np.uint64],
    slots: NDArray[np.int64],
    separated: NDArray[np.uint32],
    numbers: NDArray[np.intp],
) -> tuple[int, int]:
    """Copy each new word, and a NUL after it, to `separated`, and give each token its word's number there.

    A slot holds the place, length and number of the latest word whose key led to it.
    """
    size = count = text_start = 0
    for text in range(len(lengths)):
        for token in range(np.uint64(offsets[text]), np.uint64(offsets[text + 1])):
            start, length = text_start + starts[token], ends[token] - starts[token]
            slot = keys[token] >> np.uint64(32) & np.uint64(len(slots) - 1)
            same = 0
            if slots[slot, 1] == length:
                place = slots[slot, 0]
                while same < length and separated[np.uint64(place + same)] == original[np.uint64(start + same)]:
                    same += 1
            if same < length:
                slots[slot, 0], slots[slot, 1], slots[slot, 2] = size, length, count
                for position in range(start, start + length):
                    separated[np.uint64(size)] = original[np.uint64(position)]
                    size += 1
                separated[np.uint64(size)] = 0
                size += 1
                count += 1
            numbers[token] = slots[slot, 2]
        text_start += lengths[text]
    return size, count
