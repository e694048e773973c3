"""The second step of segmentation: the likeliest division of each run of Han characters into dictionary words."""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from semsieve.text.characters import CLAIMED_FIRST, CLAIMED_REST, HAN, HAN_NUMERAL, Codes, Roles
from semsieve.text.compiled import kernel, kernel_part
from semsieve.text.numerals import has_date_unit
from semsieve.text.tokens import HAN_WORD
from semsieve.text.trie import ABSENT, ROOT, Trie, child_of, label_of, value_of

# A cost is minus the logarithm of a probability, in whole hundredths so that equal paths tie exactly.
COST_SCALE = 100
COSTS = range(100 * COST_SCALE)
# A character outside the dictionary is as rare as a word seen once in sixty million.
_UNKNOWN_CHARACTER_COST = 18 * COST_SCALE
# A numeral as a whole: cheaper than its digits one by one, dearer than an idiom that starts with some of them.
_NUMERAL_COST = 10 * COST_SCALE
_IMPOSSIBLE_COST = 1 << 30
_ORDINAL_PREFIX = ord("第")


def dictionary_trie(counts: Mapping[str, float]) -> Trie:
    """Map each folded word to its cost."""
    total = sum(counts.values())
    return Trie.build({word: round(COST_SCALE * math.log(total / count)) for word, count in counts.items()})


def claim_dictionary_words(dictionary: Trie, codes: Codes, roles: Roles) -> None:
    """Claim the words of two or more characters. Single ones stay free for the HMM to join."""
    singles, pairs, triples, lengths = np.empty((4, len(codes)), np.int32)
    costs = np.empty(len(codes), np.int64)
    _claim_best_paths(dictionary.labels, dictionary.nodes, codes, roles, singles, pairs, triples, costs, lengths)


@kernel
def _claim_best_paths(
    labels: NDArray[np.uint32],
    nodes: NDArray[np.int32],
    codes: Codes,
    roles: Roles,
    singles: NDArray[np.int32],
    pairs: NDArray[np.int32],
    triples: NDArray[np.int32],
    costs: NDArray[np.int64],
    lengths: NDArray[np.int32],
) -> None:
    """The arrays after `roles` are working space, indexed by place in the run.

    `singles[i]` and `pairs[i]` are the costs of the words of one and two characters that end with item `i`, and
    `triples[i]` is the trie's node for three. `costs[i]` is the least cost from item `i` to the end of the run, and
    `lengths[i]` that path's first word.
    """
    run = 0
    while run < len(codes):
        # No branch in this loop depends on the dictionary, so the processor waits for many parts of it at once.
        size = 0
        single_node = pair_node = ABSENT
        while HAN <= roles[np.uint64(run + size)] <= HAN_NUMERAL:
            label = label_of(labels, codes[np.uint64(run + size)])
            triples[np.uint64(size)] = child_of(nodes, pair_node, label)
            pair_node = child_of(nodes, single_node, label)
            single_node = child_of(nodes, ROOT, label)
            pairs[np.uint64(size)] = _cost_of(nodes, pair_node, _IMPOSSIBLE_COST)
            singles[np.uint64(size)] = _cost_of(nodes, single_node, _UNKNOWN_CHARACTER_COST)
            size += 1
        if size < 2:
            run += size + 1
            continue
        pairs[size] = _IMPOSSIBLE_COST
        triples[size] = triples[size + 1] = ABSENT
        costs[size] = costs[size + 1] = 0

        numeral_end = 0
        for first in range(size - 1, -1, -1):
            single = costs[np.uint64(first + 1)] + singles[np.uint64(first)]
            pair = costs[np.uint64(first + 2)] + pairs[np.uint64(first + 1)]
            best, best_end = single if single < pair else pair, first + 1 + (pair <= single)
            # Adding 0 widens the node. For a 32-bit one, every step of the trie would be compiled a second time.
            node, end = triples[np.uint64(first + 2)] + 0, first + 3
            while node != ABSENT:
                cost = costs[np.uint64(end)] + _cost_of(nodes, node, _IMPOSSIBLE_COST)
                if cost <= best:
                    best, best_end = cost, end
                node = child_of(nodes, node, label_of(labels, codes[np.uint64(run + end)])) if end < size else ABSENT
                end += 1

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

        word_end = 0
        for index in range(size):
            length, role = lengths[np.uint64(index)], roles[np.uint64(run + index)]
            starts_word = index == word_end
            word_end += length * starts_word
            role += (CLAIMED_FIRST + HAN_WORD - role) * (length > 1)
            roles[np.uint64(run + index)] = CLAIMED_REST + (role - CLAIMED_REST) * starts_word
        run += size + 1


@kernel_part
def _cost_of(nodes: NDArray[np.int32], node: int, fallback: int) -> int:
    """The cost of the word that ends at `node`, or else `fallback`."""
    cost = value_of(nodes, node)
    return cost + (cost == ABSENT) * (fallback - ABSENT)
