"""Words as 64-bit keys, so that no Python string is made for a word, and a hash table over such keys."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect
from semsieve.text.compiled import kernel, kernel_part, lengths_of

# Stores and profiles hold keys, so a change to the hash is a change of file format.
EMPTY_HASH = np.uint64(0xCBF29CE484222325)
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)

# Folding keeps a text's length, so two things are left to do before hashing: to drop this soft hyphen, which stands
# for every invisible character, and to spell out ligatures.
INVISIBLE_CHARACTER = "\xad"
LIGATURES = {"ß": "ss", "æ": "ae", "œ": "oe"} | {
    ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ĳﬀﬁﬂﬃﬄﬆⅱⅲⅳⅵⅶⅷⅸⅺⅻ"
}
_SPELLING = str.maketrans({INVISIBLE_CHARACTER: "", **LIGATURES})
_NEEDS_SPELLING = re.compile(f"[{INVISIBLE_CHARACTER}{''.join(LIGATURES)}]")

# More slots for each key mean fewer second probes and a larger file.
_SLOTS_PER_KEY = 2


def code_points(text: str) -> NDArray[np.uint32]:
    """A read-only array with one item for each character, lone surrogates included."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def string_of(codes: NDArray[np.uint32]) -> str:
    """The inverse of `code_points`."""
    return str(codes.data, "utf-32-le", "surrogatepass")


def spelling_of(folded_word: str) -> str:
    """The characters that a word's key stands for: none invisible, ligatures spelt out, single spaces."""
    spelt = folded_word.translate(_SPELLING) if _NEEDS_SPELLING.search(folded_word) else folded_word
    return " ".join(spelt.split())


def keys_of(folded_words: Sequence[str]) -> NDArray[np.uint64]:
    """The non-zero key that the tokeniser gives to each of these words."""
    if _NEEDS_SPELLING.search("".join(folded_words)):
        folded_words = [word.translate(_SPELLING) for word in folded_words]
    keys = np.empty(len(folded_words), np.uint64)
    _hash_words(code_points("".join(folded_words)), lengths_of(folded_words), keys)
    return keys


@kernel_part
def extend_hash(state: np.uint64, code: np.uint32) -> np.uint64:
    return (state ^ np.uint64(code)) * _MULTIPLIER


@kernel_part
def finish_key(state: np.uint64) -> np.uint64:
    return (state ^ (state >> _HALF)) * _MULTIPLIER | np.uint64(1)


@dataclass(frozen=True, eq=False)
class KeyTable(Saved):
    """Maps keys to int32 values by linear probing.

    `slots` is uint64[capacity, 2]: a key beside its value, so that a probe reads one cache line. An empty slot holds
    key 0 and value -1.
    """

    slots: NDArray[np.uint64]

    @classmethod
    def build(cls, keys: ArrayLike, values: ArrayLike) -> Self:
        """A repeated key keeps its first value. Earlier keys are found faster, so put the common ones first."""
        keys, values = np.array(keys, np.uint64), np.array(values, np.int32)
        if keys.ndim != 1 or keys.shape != values.shape or not keys.all():
            raise ValueError("a key table needs non-zero keys and one value for each")
        slots = np.zeros((_SLOTS_PER_KEY * len(keys) + 1, 2), np.uint64)
        slots[:, 1] = np.iinfo(np.uint64).max
        _insert(slots, keys, values)
        return cls(slots)

    def find(self, keys: NDArray[np.uint64]) -> NDArray[np.int32]:
        """The value of each key, or -1."""
        values = np.empty(len(keys), np.int32)
        _find(self.slots, np.ascontiguousarray(keys, np.uint64), values)
        return values

    def items(self) -> tuple[NDArray[np.uint64], NDArray[np.int32]]:
        """All keys and their values, in no particular order."""
        used = self.slots[:, 0] != 0
        return self.slots[used, 0], self.slots[used, 1].astype(np.int32)

    def __len__(self) -> int:
        return int(np.count_nonzero(self.slots[:, 0]))

    def check(self, value_count: int) -> None:
        """Values must lie below `value_count`, and a search must have an empty slot to end at."""
        expect(self.slots, np.uint64, None, 2)
        expect(self.slots[:, 1].view(np.int64), np.int64, None, within=range(-1, value_count))
        if self.slots[:, 0].all():
            raise ValueError("a key table is full")


@kernel_part
def slot_of(slots: NDArray[np.uint64], key: np.uint64) -> np.uint64:
    """The slot that holds `key`, or else the empty one where it would go."""
    capacity = np.uint64(len(slots))
    slot = (key >> _HALF) * capacity >> _HALF
    while (slots[slot, 0] != key) & (slots[slot, 0] != 0):
        slot += np.uint64(1)
        if slot == capacity:
            slot = np.uint64(0)
    return slot


@kernel
def _insert(slots: NDArray[np.uint64], keys: NDArray[np.uint64], values: NDArray[np.int32]) -> None:
    for index in range(len(keys)):
        slot = slot_of(slots, keys[index])
        if slots[slot, 0] == 0:
            slots[slot, 0] = keys[index]
            slots[slot, 1] = values[index]


@kernel
def _find(slots: NDArray[np.uint64], keys: NDArray[np.uint64], values: NDArray[np.int32]) -> None:
    for index in range(len(keys)):
        values[index] = slots[slot_of(slots, keys[index]), 1]


@kernel
def _hash_words(codes: NDArray[np.uint32], lengths: NDArray[np.int64], keys: NDArray[np.uint64]) -> None:
    start = 0
    for word in range(len(lengths)):
        state = EMPTY_HASH
        for position in range(start, start + lengths[word]):
            state = extend_hash(state, codes[position])
        keys[word] = finish_key(state)
        start += lengths[word]
