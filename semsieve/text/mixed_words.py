"""Words that start with digits or letters and end in Han characters: 3.5亿, 2001年, A股, T恤."""

import numpy as np
from numpy.typing import NDArray

from semsieve.text.characters import DIGIT, HAN, HAN_NUMERAL, LATIN, Codes, Roles, claim
from semsieve.text.compiled import kernel
from semsieve.text.numerals import end_of_units
from semsieve.text.tokens import HAN_WORD, NUMBER_WORD
from semsieve.text.trie import ABSENT, ROOT, child_of, label_of, value_of
from semsieve.text.word_boundaries import word_end


@kernel
def claim_mixed_words(labels: NDArray[np.uint32], nodes: NDArray[np.int32], codes: Codes, roles: Roles) -> None:
    """Join a number to its unit, and take the longest such word that the general dictionary lists."""
    start = 1
    while start < len(codes):
        if not DIGIT <= roles[start] <= LATIN:
            start += 1
            continue
        end = plain_end = word_end(codes, roles, start)
        if HAN <= roles[end] <= HAN_NUMERAL:
            if roles[start] == DIGIT and roles[end - 1] == DIGIT:
                end = end_of_units(codes, roles, start, end)
            kind, node, position = NUMBER_WORD, ROOT, start
            while node != ABSENT and DIGIT <= roles[position] <= HAN_NUMERAL:
                node = child_of(nodes, node, label_of(labels, codes[position]))
                position += 1
                if position > end and value_of(nodes, node) != ABSENT:
                    kind, end = HAN_WORD, position
            if end > plain_end:
                claim(roles, start, end, kind)
        start = end
