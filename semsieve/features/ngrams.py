"""Records as hashed words, word pairs, letter sequences and sememes, counted in one pass."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.matrices import Floats
from semsieve.features.word_types import WordTypes
from semsieve.text.compiled import kernel, kernel_part
from semsieve.text.keys import EMPTY_HASH, code_points, extend_hash, finish_key
from semsieve.text.tokens import HAN_WORD, Tokens

# The kinds of feature. A key holds its kind in three low bits, and saved models hold keys.
WORD, PAIR, EDGE, FIELD_WORD, LETTERS, SEMEME = KINDS = (0, 1, 2, 3, 4, 5)
_KIND_BITS = np.uint64(14)

# A title and an opening sentence say most: the first word counts three times, the fortieth about once.
_BY_POSITION = ((1 + 2 * np.exp(-np.arange(96) / 15)) ** 2).astype(np.float32)
# Letter sequences are many, and matter where words are few.
_SPELT_WORDS = 128
_MOST_SPELT_LETTERS = 32
# The last word of a short phrase names the thing; the first says less.
_FIRST_WORD_COUNT = 0.5
_FEATURES_PER_TOKEN = 7
_WORD_EDGE, _ANY_TERM, _DENIED = np.uint32(0), np.uint64(1 << 40), np.uint64(1 << 41)


class Counts(NamedTuple):
    """Record `r` has the items `offsets[r]` to `offsets[r + 1]`. `tokens` says which token first gave each item.

    `words` has the key of each token's word.
    """

    keys: NDArray[np.uint64]
    counts: Floats
    tokens: NDArray[np.int32]
    offsets: NDArray[np.int64]
    words: NDArray[np.uint64]


def kinds_of(keys: NDArray[np.uint64]) -> NDArray[np.uint8]:
    return ((keys & _KIND_BITS) >> np.uint64(1)).astype(np.uint8)


def count_features(
    tokens: Tokens,
    fields: int,
    is_denied: NDArray[np.bool_],
    types: WordTypes,
    lemmas: NDArray[np.uint64],
    sememes: csr_array,
    is_term: NDArray[np.bool_],
    is_dropped: NDArray[np.bool_],
) -> Counts:
    """Each record is `fields` texts in a row. The last four arguments go by type.

    A token that `is_denied` is a word of its own, with no letters or sememes.
    """
    spelt = [word[:_MOST_SPELT_LETTERS] for word in types.spellings]
    letter_offsets = np.cumsum([0, *map(len, spelt)])
    most = (3 * np.diff(letter_offsets) + np.diff(sememes.indptr) + _FEATURES_PER_TOKEN)[types.of_token]
    room = np.concatenate([[0], most.cumsum()])[tokens.offsets[::fields]]
    keys, counts, origins = (np.empty(room[-1], kind) for kind in (np.uint64, np.float32, np.int32))
    offsets, words = np.zeros(len(room), np.int64), np.empty_like(tokens.keys)
    slots = np.full(2 << int(np.diff(room).max(initial=0)).bit_length(), -1, np.int32)
    of_types = (lemmas, types.kinds, types.is_stop, is_term, is_dropped, code_points("".join(spelt)), letter_offsets)
    of_sememes = (sememes.indptr.astype(np.int64), sememes.indices.astype(np.int64), sememes.data)
    found = Counts(keys, counts, origins, offsets, words)
    _count(tokens.offsets, fields, types.of_token, is_denied, *of_types, *of_sememes, slots, found)
    return Counts(keys[: offsets[-1]], counts[: offsets[-1]], origins[: offsets[-1]], offsets, words)


@kernel_part
def _key(kind: int, first: np.uint64, second: np.uint64) -> np.uint64:
    mixed = finish_key(finish_key(first + np.uint64(1)) + np.uint64(2) * second)
    return mixed & ~_KIND_BITS | np.uint64(2 * kind)


@kernel_part
def _spell(letters: NDArray[np.uint32], is_han: bool, keys: NDArray[np.uint64], size: int) -> int:
    """Appends the keys of every one or two characters of a Chinese word, or four letters of another."""
    shortest, longest, edge = (1, 2, 0) if is_han else (4, 4, 1)
    for start in range(-edge, len(letters)):
        state = EMPTY_HASH
        for at in range(start, min(start + longest, len(letters) + edge)):
            state = extend_hash(state, letters[at] if 0 <= at < len(letters) else _WORD_EDGE)
            if at - start >= shortest - 1:
                keys[size] = _key(LETTERS, state, np.uint64(0))
                size += 1
    return size


@kernel
def _count(
    text_offsets: NDArray[np.int64],
    fields: int,
    type_of_token: NDArray[np.intp],
    is_denied: NDArray[np.bool_],
    lemmas: NDArray[np.uint64],
    kinds: NDArray[np.uint8],
    is_stop: NDArray[np.bool_],
    is_term: NDArray[np.bool_],
    is_dropped: NDArray[np.bool_],
    letters: NDArray[np.uint32],
    letter_offsets: NDArray[np.int64],
    sememe_offsets: NDArray[np.int64],
    sememes: NDArray[np.int64],
    sememe_weights: Floats,
    slots: NDArray[np.int32],
    found: Counts,
) -> None:
    """A token's features are appended, then merged with the record's earlier ones through the hash table `slots`."""
    keys, counts, origins, offsets, words = found
    mask, items, zero = np.uint64(len(slots) - 1), 0, np.uint64(0)
    for text in range(len(text_offsets) - 1):
        first_item, first, last, before = offsets[text // fields], text_offsets[text], text_offsets[text + 1] - 1, -1
        for token in range(first, last + 1):
            word, is_affirmed = type_of_token[token], not is_denied[token]
            lemma, size = lemmas[word] if is_affirmed else lemmas[word] ^ _DENIED, items + 1
            keys[items] = words[token] = _key(WORD, lemma, zero)
            if is_dropped[word]:
                continue
            if is_term[word] and is_affirmed:
                keys[size], size = _key(WORD, _ANY_TERM, zero), size + 1
            if fields > 1:
                keys[size], size = _key(FIELD_WORD, lemma, np.uint64(text % fields)), size + 1
            if before >= 0:
                keys[size], size = _key(PAIR, lemmas[before], lemma), size + 1
            if token == last:
                keys[size], size = _key(EDGE, lemma, zero), size + 1
            if token - first < _SPELT_WORDS and is_affirmed and not is_stop[word]:
                spelling = letters[letter_offsets[word] : letter_offsets[word + 1]]
                size = _spell(spelling, kinds[word] == HAN_WORD, keys, size)
                if before >= 0 and kinds[before] == kinds[word] == HAN_WORD:
                    across = extend_hash(extend_hash(EMPTY_HASH, letters[letter_offsets[before + 1] - 1]), spelling[0])
                    keys[size], size = _key(LETTERS, across, zero), size + 1
            counts[items:size] = 1
            if token == first:
                keys[size], counts[size], size = _key(EDGE, lemma, np.uint64(1)), _FIRST_WORD_COUNT, size + 1
            for at in range(sememe_offsets[word], sememe_offsets[word + is_affirmed]):
                keys[size], counts[size] = _key(SEMEME, np.uint64(sememes[at]), zero), sememe_weights[at] ** 2
                size += 1

            weight, before = _BY_POSITION[min(token - first, len(_BY_POSITION) - 1)], word
            for at in range(items, size):
                key, count = keys[at], counts[at] * weight
                slot = key >> np.uint64(32) & mask
                while slots[slot] >= first_item and keys[slots[slot]] != key:
                    slot = slot + np.uint64(1) & mask
                if slots[slot] >= first_item:
                    counts[slots[slot]] += count
                else:
                    slots[slot], keys[items], counts[items], origins[items] = items, key, count, token
                    items += 1
        offsets[text // fields + 1] = items
