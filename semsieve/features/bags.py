"""Each text as its distinct words, weighted by how often and how early it uses them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from semsieve.text.compiled import kernel
from semsieve.text.tokens import HAN_WORD, LATIN_WORD, NUMBER_WORD, SYMBOL_WORD, Tokens

ENGLISH, CHINESE = LANGUAGES = (0, 1)

# A title and an opening sentence say what a text is about: the first word counts three times, the fortieth about once.
_BY_POSITION = (1 + 2 * np.exp(-np.arange(96) / 15)).astype(np.float32)
# The count at which a word has half of the weight that it can reach. Lower makes repeats matter less.
_HALF_SATURATION = 3.0
# Chinese texts borrow Latin names far more than English ones borrow characters.
_LATIN_PER_HAN_WORD = 3
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True, eq=False)
class Bags:
    """Text `t` has the items `offsets[t]` to `offsets[t + 1]`. `first_tokens` says where each word is first used."""

    keys: NDArray[np.uint64]
    weights: NDArray[np.float32]
    first_tokens: NDArray[np.int32]
    offsets: NDArray[np.int64]
    languages: NDArray[np.uint8]
    fingerprints: NDArray[np.uint64]
    """Equal for texts with the same words and numbers in the same order, whatever their case and punctuation."""

    def text_numbers(self) -> NDArray[np.intp]:
        """The text that each item belongs to."""
        return np.repeat(np.arange(len(self.languages)), np.diff(self.offsets))


def bags_of(tokens: Tokens) -> Bags:
    """Numbers and symbols are left out. A text that is not Chinese counts as English."""
    room, lengths = len(tokens.keys), np.diff(tokens.offsets)
    keys, weights, first_tokens = np.empty(room, np.uint64), np.empty(room, np.float32), np.empty(room, np.int32)
    offsets, languages = np.zeros_like(tokens.offsets), np.empty(len(lengths), np.uint8)
    fingerprints = np.zeros(len(lengths), np.uint64)
    slots = np.full(4 << int(lengths.max(initial=0)).bit_length(), -1, np.int32)
    _count(
        tokens.keys, tokens.kinds, tokens.offsets, slots, keys, weights, first_tokens, offsets, languages, fingerprints
    )
    used = offsets[-1]
    saturated = weights[:used] / (weights[:used] + np.float32(_HALF_SATURATION))
    return Bags(keys[:used], saturated, first_tokens[:used], offsets, languages, fingerprints)


@kernel
def _count(
    token_keys: NDArray[np.uint64],
    kinds: NDArray[np.uint8],
    token_offsets: NDArray[np.int64],
    slots: NDArray[np.int32],
    keys: NDArray[np.uint64],
    counts: NDArray[np.float32],
    first_tokens: NDArray[np.int32],
    offsets: NDArray[np.int64],
    languages: NDArray[np.uint8],
    fingerprints: NDArray[np.uint64],
) -> None:
    """`slots` is a hash table of items. Those of earlier texts count as empty, so it is never cleared."""
    mask, items = np.uint64(len(slots) - 1), 0
    for text in range(len(languages)):
        first_item, first_token = items, token_offsets[text]
        han = latin = 0
        fingerprint = np.uint64(0)
        for position in range(token_offsets[text + 1] - first_token):
            token = np.uint64(first_token + position)
            kind, key = kinds[token], token_keys[token]
            fingerprint = fingerprint * _MIXER + key
            if kind == NUMBER_WORD or kind == SYMBOL_WORD:  # noqa: SIM109
                continue
            han += kind == HAN_WORD
            latin += kind == LATIN_WORD
            weight = _BY_POSITION[np.uint64(min(position, len(_BY_POSITION) - 1))]
            slot = key >> np.uint64(32) & mask
            while slots[slot] >= first_item and keys[np.uint64(slots[slot])] != key:
                slot = slot + np.uint64(1) & mask
            if slots[slot] >= first_item:
                counts[np.uint64(slots[slot])] += weight
            else:
                item = np.uint64(items)
                slots[slot], keys[item], counts[item], first_tokens[item] = items, key, weight, token
                items += 1
        offsets[text + 1], fingerprints[text] = items, fingerprint
        languages[text] = CHINESE if han * _LATIN_PER_HAN_WORD > latin else ENGLISH
