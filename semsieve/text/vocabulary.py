"""What is known about each word of either language: its lemma, part of speech and frequency."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect
from semsieve.text.keys import KeyTable, keys_of
from semsieve.text.strings import StringTable

# The share of running words that a word added later is taken to have: that of a term of a field.
_ADDED_FREQUENCY = 1e-6
# The first byte, in UTF-8, of the lowest Han character.
_FIRST_HAN_BYTE = 0xE3


def has_han(word: str) -> bool:
    """As `Vocabulary.is_chinese`, for one word."""
    return max(word.encode(errors="replace"), default=0) >= _FIRST_HAN_BYTE


class Tag(IntEnum):
    """Parts of speech, coarse enough to serve both languages. Stores hold these numbers."""

    NOUN = 0
    PROPER_NOUN = 1
    VERB = 2
    ADJECTIVE = 3
    ADVERB = 4
    NUMBER = 5
    FUNCTION_WORD = 6
    OTHER = 7


@dataclass(frozen=True, eq=False)
class Vocabulary(Saved):
    """One row for each lemma.

    `words` are folded, but for a few Chinese ones that folding would misspell (著名). `forms` maps the key of a lemma,
    folded or not, or of any inflected form of it, to the row. `frequency` is the lemma's share of the running words of
    its own language.
    """

    words: StringTable
    forms: KeyTable
    tags: NDArray[np.uint8]
    frequency: NDArray[np.float32]
    is_stop: NDArray[np.bool_]

    @classmethod
    def build(
        cls,
        words: Sequence[str],
        tags: ArrayLike,
        frequency: ArrayLike,
        is_stop: ArrayLike,
        inflections: Mapping[str, str],
    ) -> Self:
        """`inflections` maps a folded form to one of `words`. A form that is itself in `words` keeps its own row."""
        tags, frequency, is_stop = np.array(tags, np.uint8), np.array(frequency, np.float32), np.array(is_stop, bool)
        row_of = {word: row for row, word in enumerate(words)}
        if not len(row_of) == len(words) == len(tags) == len(frequency) == len(is_stop):
            raise ValueError("a vocabulary needs distinct words, each with one tag, frequency and stop flag")
        row_of = {form: row_of[lemma] for form, lemma in inflections.items()} | row_of
        rows = np.fromiter(row_of.values(), np.int32, len(row_of))
        common_first = np.argsort(-frequency[rows], kind="stable")
        forms = KeyTable.build(keys_of(list(row_of))[common_first], rows[common_first])
        return cls(StringTable.build(words), forms, tags, frequency, is_stop)

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def is_chinese(self) -> NDArray[np.bool_]:
        """Whether each word has a Han character, as T恤 does."""
        return np.logical_or.reduceat(self.words.content >= _FIRST_HAN_BYTE, self.words.offsets[:-1])

    def rows_of(self, folded_words: Sequence[str]) -> NDArray[np.int32]:
        """The row of each word's lemma, or -1."""
        return self.forms.find(keys_of(folded_words))

    def with_words(self, folded_words: Sequence[str], tags: ArrayLike) -> tuple[Self, NDArray[np.int32]]:
        """A vocabulary that has a row for each of these distinct words, and their rows. Old rows stay as they are."""
        rows = self.rows_of(folded_words)
        is_new = np.array([row < 0 or self.words[row] != word for row, word in zip(rows, folded_words, strict=True)])
        new = np.flatnonzero(is_new)
        rows[new] = len(self) + np.arange(len(new))
        words = [folded_words[at] for at in new.tolist()]
        keys, old_rows = self._forms_common_first()
        return type(self)(
            self.words.extended(words),
            KeyTable.build(np.concatenate([keys_of(words), keys]), np.concatenate([rows[new], old_rows])),
            np.concatenate([self.tags, np.array(tags, np.uint8)[new]]),
            np.pad(self.frequency, (0, len(new)), constant_values=_ADDED_FREQUENCY),
            np.pad(self.is_stop, (0, len(new))),
        ), rows

    def with_forms(self, forms: Mapping[str, int], leads_to: NDArray[np.int32]) -> Self:
        """Add the `forms` that are new, each with its row. Then every form of row `r` leads to `leads_to[r]`."""
        keys, rows = self._forms_common_first()
        rows = np.concatenate([rows, np.fromiter(forms.values(), np.int32)])
        return replace(self, forms=KeyTable.build(np.concatenate([keys, keys_of(list(forms))]), leads_to[rows]))

    def _forms_common_first(self) -> tuple[NDArray[np.uint64], NDArray[np.int32]]:
        keys, rows = self.forms.items()
        order = np.argsort(-self.frequency[rows], kind="stable")
        return keys[order], rows[order]

    def check(self) -> None:
        self.words.check()
        self.forms.check(len(self))
        expect(self.tags, np.uint8, len(self), within=range(len(Tag)))
        expect(self.frequency, np.float32, len(self))
        expect(self.is_stop, np.bool_, len(self))
