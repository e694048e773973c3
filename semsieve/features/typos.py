"""Finds the known word that a misspelt one is a single slip away from, by the deletions that the two share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.storage.arrays import Saved
from semsieve.text.compiled import kernel, lengths_of
from semsieve.text.keys import EMPTY_HASH, KeyTable, code_points, extend_hash, finish_key
from semsieve.text.strings import StringTable

# Shorter words are one slip away from too many others; longer ones are addresses and checksums.
_SHORTEST, _LONGEST = 4, 24


@dataclass(frozen=True, eq=False)
class Speller(Saved):
    words: StringTable
    variants: KeyTable
    """Each word, and each word less one letter, leads to the commonest word that gives it."""

    @classmethod
    def of(cls, commonest_first: Sequence[str]) -> Self:
        words = [word for word in commonest_first if _can_slip(word)]
        keys, owners = _variants(words)
        return cls(StringTable.build(words), KeyTable.build(keys, owners))

    def correct(self, words: Sequence[str]) -> list[str]:
        """Each folded word, with one wrong, missing, extra or swapped letter put right where that gives a known one."""
        keys, owners = _variants(words)
        found = self.variants.find(keys)
        corrected = list(words)
        # The commonest word comes last, and so wins.
        hits = np.flatnonzero(found >= 0)
        hits = hits[np.argsort(-found[hits], kind="stable")]
        for owner, known in zip(owners[hits].tolist(), self.words.take(found[hits]), strict=True):
            if words[owner] == known or _is_one_slip(words[owner], known):
                corrected[owner] = known
        return corrected

    def check(self) -> None:
        self.words.check()
        self.variants.check(len(self.words))


def _can_slip(word: str) -> bool:
    return _SHORTEST <= len(word) <= _LONGEST and word.isascii() and word.isalpha()


def _variants(words: Sequence[str]) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    """The keys of each word and its deletions, and the word that each came from."""
    owners = np.flatnonzero([*map(_can_slip, words)])
    chosen = [words[at] for at in owners.tolist()]
    lengths = lengths_of(chosen)
    keys = np.empty(lengths.sum() + len(chosen), np.uint64)
    _hash_deletions(code_points("".join(chosen)), lengths, keys)
    return keys, np.repeat(owners, lengths + 1)


@kernel
def _hash_deletions(letters: NDArray[np.uint32], lengths: NDArray[np.int64], keys: NDArray[np.uint64]) -> None:
    start = 0
    for word, length in enumerate(lengths):
        for deleted in range(start, start + length + 1):
            state = EMPTY_HASH
            for at in range(start, start + length):
                state = state if at == deleted else extend_hash(state, letters[at])
            keys[deleted + word] = finish_key(state)
        start += length


def _is_one_slip(typed: str, known: str) -> bool:
    """Words of one length may share a deletion and still differ in two places."""
    if len(typed) != len(known):
        return True
    wrong = [at for at, letter in enumerate(typed) if letter != known[at]]
    return len(wrong) == 1 or (
        len(wrong) == 2 and typed[wrong[0]] + typed[wrong[1]] == known[wrong[0] : wrong[1] + 1][::-1]
    )
