"""Turn tokens back into Python strings, for the callers that want them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from semsieve.text.compiled import kernel
from semsieve.text.folding import FoldedChunk
from semsieve.text.keys import string_of
from semsieve.text.tokens import Tokens

# More slots remember more words, so that fewer strings are made twice, until they outgrow the processor's cache.
_MOST_SLOT_BITS = 16


def word_lists(texts: Sequence[str], chunk: FoldedChunk, tokens: Tokens) -> list[list[str]]:
    """Each text's words as they were written."""
    # Making strings costs more than segmenting does. So repeated words share one, and one `split` makes them all.
    original, count = chunk.written, len(tokens.keys)
    slots = np.zeros(1 << min(count.bit_length(), _MOST_SLOT_BITS), np.uint32)
    bounds = np.empty(count + 2, np.int64)
    separated, numbers = np.empty(len(original) + count + 1, np.uint32), np.empty(count, np.intp)
    places = chunk.lengths, tokens.offsets, tokens.starts, tokens.ends
    size, distinct_count = _collect_distinct(original, *places, tokens.keys, slots, bounds, separated, numbers)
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
    slots: NDArray[np.uint32],
    bounds: NDArray[np.int64],
    separated: NDArray[np.uint32],
    numbers: NDArray[np.intp],
) -> tuple[int, int]:
    """Copy each new word, and a NUL after it, to `separated`, and give each token its word's number there.

    Word `n` and its NUL lie from `bounds[n]` to `bounds[n + 1]`. A slot holds the number of the latest word whose key
    led to it; word 0 is empty, for the slots not yet used.
    """
    separated[0] = bounds[0] = 0
    size = count = bounds[1] = text_start = 1
    for text in range(len(lengths)):
        for token in range(np.uint64(offsets[text]), np.uint64(offsets[text + 1])):
            start, length = text_start + starts[token], ends[token] - starts[token]
            slot = keys[token] >> np.uint64(32) & np.uint64(len(slots) - 1)
            place = bounds[slots[slot]]
            # Testing both ends at once settles most Chinese words without a loop.
            differs = bounds[np.uint64(slots[slot] + 1)] - place - 1 != length or (
                (separated[np.uint64(place)] != original[np.uint64(start)])
                | (separated[np.uint64(place + length - 1)] != original[np.uint64(start + length - 1)])
            )
            inner = 1
            while inner < length - 1 and not differs:
                differs = separated[np.uint64(place + inner)] != original[np.uint64(start + inner)]
                inner += 1
            if differs:
                for position in range(start, start + length):
                    separated[np.uint64(size)] = original[np.uint64(position)]
                    size += 1
                separated[np.uint64(size)] = 0
                size += 1
                slots[slot] = count
                count += 1
                bounds[count] = size
            numbers[token] = slots[slot]
        text_start += lengths[text] + 1
    return size, count
