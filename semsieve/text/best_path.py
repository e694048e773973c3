"""The second step of segmentation: the likeliest division of each run of Han characters into dictionary words."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from semsieve.text.characters import HAN, HAN_NUMERAL, Codes, Roles, claim
from semsieve.text.compiled import kernel
from semsieve.text.numerals import has_date_unit
from semsieve.text.tokens import HAN_WORD
from semsieve.text.trie import ABSENT, ROOT, VALUE, Trie, child_of

# A cost is minus the logarithm of a probability, in whole hundredths so that equal paths tie exactly.
COST_SCALE = 100
# A character outside the dictionary is as rare as a word seen once in sixty million.
_UNKNOWN_CHARACTER_COST = 18 * COST_SCALE
# A numeral as a whole: cheaper than its digits one by one, dearer than an idiom that starts with some of them.
_NUMERAL_COST = 10 * COST_SCALE
_ORDINAL_PREFIX = ord("第")


def dictionary_trie(counts: Mapping[str, float]) -> Trie:
    """Map each folded word to its cost."""
    total = sum(counts.values())
    return Trie.build({word: round(COST_SCALE * math.log(total / count)) for word, count in counts.items()})


def claim_dictionary_words(dictionary: Trie, codes: Codes, roles: Roles) -> None:
    """Claim the words of two or more characters. Single ones stay free for the HMM to join."""
    costs, lengths = np.empty(len(codes), np.int64), np.empty(len(codes), np.int32)
    _claim_best_paths(dictionary.labels, dictionary.nodes, codes, roles, costs, lengths)


@kernel
def _claim_best_paths(
    labels: NDArray[np.uint32],
    nodes: NDArray[np.int32],
    codes: Codes,
    roles: Roles,
    costs: NDArray[np.int64],
    lengths: NDArray[np.int32],
) -> None:
    """`costs[i]` is the least cost of the run from its item `i` on, and `lengths[i]` that path's first word."""
    run = 0
    while run < len(codes):
        size = 0
        while HAN <= roles[np.uint64(run + size)] <= HAN_NUMERAL:
            size += 1
        costs[size] = 0
        numeral_end = 0
        for first in range(size - 1, -1, -1):
            best, best_end = costs[np.uint64(first + 1)] + _UNKNOWN_CHARACTER_COST, first + 1
            node, end = ROOT, first
            while end < size:
                node = child_of(labels, nodes, node, codes[np.uint64(run + end)])
                if node == ABSENT:
                    break
                end += 1
                word_cost = nodes[np.uint64(node), VALUE]
                cost = costs[np.uint64(end)] + word_cost
                if (word_cost != ABSENT) & (cost <= best):
                    best, best_end = cost, end

            is_numeral = roles[np.uint64(run + first)] == HAN_NUMERAL
            if is_numeral or numeral_end:
                end = numeral_end = numeral_end or first + 1
                if is_numeral:
                    end += has_date_unit(codes, roles, run + first, run + end)
                else:
                    end = end if codes[run + first] == _ORDINAL_PREFIX else 0
                    numeral_end = 0
                if end > first + 1 and costs[end] + _NUMERAL_COST < best:
                    best, best_end = costs[end] + _NUMERAL_COST, end
            costs[np.uint64(first)], lengths[np.uint64(first)] = best, best_end - first

        first = 0
        while first < size:
            end = first + lengths[np.uint64(first)]
            if end > first + 1:
                claim(roles, run + first, run + end, HAN_WORD)
            first = end
        run += size + 1
