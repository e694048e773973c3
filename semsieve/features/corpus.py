"""A fixed set of texts as a sparse matrix over the words that they use."""

import operator
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from semsieve.features.bags import CHINESE, ENGLISH, Bags, bags_of
from semsieve.storage.arrays import offsets_of, ranges
from semsieve.storage.container import Arrays
from semsieve.text.compiled import chunks_of
from semsieve.text.keys import KeyTable, code_points, spelling_of
from semsieve.text.lexicon import Lexicon
from semsieve.text.strings import StringTable
from semsieve.text.threads import map_in_threads
from semsieve.text.tokens import Tokens
from semsieve.text.vocabulary import Vocabulary

# The first byte, in UTF-8, of the lowest Han character.
_FIRST_HAN_BYTE = 0xE3
_FIRST_HAN, _HAN_COUNT = 0x4E00, 0x5200


@dataclass(frozen=True, eq=False)
class WordIndex:
    """Numbers the words: first the vocabulary's rows, then one for all unseen words, then a corpus's own words."""

    forms: KeyTable
    own_words: KeyTable
    unseen: int

    def find(self, keys: NDArray[np.uint64]) -> NDArray[np.int32]:
        words = self.forms.find(keys)
        missing = np.flatnonzero(words < 0)
        words[missing] = np.maximum(self.own_words.find(keys[missing]), self.unseen)
        return words

    def check(self, word_count: int) -> None:
        self.forms.check(word_count)
        self.own_words.check(word_count)
        if not 0 <= self.unseen < word_count:
            raise ValueError("unseen words have no number")

    def to_arrays(self) -> Arrays:
        return {"forms": self.forms.slots, "own_words": self.own_words.slots, "unseen": np.array([self.unseen])}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(KeyTable(arrays["forms"]), KeyTable(arrays["own_words"]), operator.index(arrays["unseen"][0]))


@dataclass(frozen=True, eq=False)
class Words:
    """The vocabulary, extended by the words of a corpus that it lacks. All arrays go by the numbers of `index`."""

    vocabulary: Vocabulary
    index: WordIndex
    own_spellings: list[str]
    frequency: NDArray[np.float32]
    is_stop: NDArray[np.bool_]

    @classmethod
    def of(cls, texts: Sequence[str], tokens: Tokens, bags: Bags, lexicon: Lexicon) -> Self:
        vocabulary = lexicon.vocabulary
        unknown = np.flatnonzero(vocabulary.forms.find(bags.keys) < 0)
        keys, first_items = np.unique(bags.keys[unknown], return_index=True)
        places = bags.first_tokens[unknown[first_items]]
        spellings = spellings_of(written_forms(texts, tokens, places), lexicon)
        own_words = KeyTable.build(keys, len(vocabulary) + 1 + np.arange(len(keys)))
        added = (0, 1 + len(keys))
        index = WordIndex(vocabulary.forms, own_words, len(vocabulary))
        return cls(vocabulary, index, spellings, np.pad(vocabulary.frequency, added), np.pad(vocabulary.is_stop, added))

    def __len__(self) -> int:
        return len(self.frequency)

    @cached_property
    def languages(self) -> NDArray[np.uint8]:
        return np.concatenate([_vocabulary_languages(self.vocabulary.words), languages_of(self._own)])

    @cached_property
    def characters(self) -> csr_array:
        """Words by Han characters."""
        return vstack([_vocabulary_characters(self.vocabulary.words), _characters(self._own)], "csr")

    @cached_property
    def _own(self) -> StringTable:
        return StringTable.build(["unseen", *self.own_spellings])

    def rows(self, words: NDArray[np.int32]) -> NDArray[np.int32]:
        """The vocabulary row of each word, or -1."""
        return np.where(words < self.index.unseen, words, np.int32(-1))

    def spellings(self, words: NDArray[np.int32]) -> list[str]:
        known, unseen = iter(self.vocabulary.words.take(words[words < self.index.unseen])), self.index.unseen
        return [next(known) if word < unseen else self.own_spellings[word - unseen - 1] for word in words.tolist()]

    def count(self, bags: Bags) -> csr_array:
        """Texts by words, without stop words."""
        columns = self.index.find(bags.keys)
        weights = bags.weights * ~self.is_stop.take(columns)
        counts = csr_array((weights, columns, bags.offsets.astype(np.int32)), (len(bags.languages), len(self)))
        counts.eliminate_zeros()
        counts.sum_duplicates()
        return counts


def languages_of(words: StringTable) -> NDArray[np.uint8]:
    is_han = words.content.take(words.offsets[:-1], mode="clip") >= _FIRST_HAN_BYTE
    return np.where(is_han, np.uint8(CHINESE), np.uint8(ENGLISH))


def _characters(words: StringTable) -> csr_array:
    codes = code_points(words.content.tobytes().decode("utf-8", "surrogatepass")) - np.uint32(_FIRST_HAN)
    han = np.flatnonzero(codes < _HAN_COUNT)
    first_bytes = np.flatnonzero(words.content & 0xC0 != 0x80)[han]
    offsets = first_bytes.searchsorted(words.offsets).astype(np.int32)
    return csr_array((np.ones(len(han), np.float32), codes[han].astype(np.int32), offsets), (len(words), _HAN_COUNT))


_vocabulary_languages, _vocabulary_characters = lru_cache(maxsize=2)(languages_of), lru_cache(maxsize=2)(_characters)


def tokenize(texts: Sequence[str], lexicon: Lexicon) -> Tokens:
    """The tokens of all texts, found on all cores."""
    parts = map_in_threads(lexicon.segmenter.tokenize, chunks_of(texts) or [[]])
    joined = {
        name: np.concatenate([getattr(part, name) for part in parts]) for name in ("keys", "starts", "ends", "kinds")
    }
    lengths = np.concatenate([[0], *(np.diff(part.offsets) for part in parts)])
    return Tokens(**joined, offsets=lengths.cumsum())


def written_forms(texts: Sequence[str], tokens: Tokens, places: NDArray[np.integer]) -> list[str]:
    """The tokens at these places, as their texts spell them."""
    numbers = np.searchsorted(tokens.offsets, places, side="right") - 1
    spans = zip(numbers.tolist(), tokens.starts[places].tolist(), tokens.ends[places].tolist(), strict=True)
    return [texts[number][start:end] for number, start, end in spans]


def spellings_of(written: Sequence[str], lexicon: Lexicon) -> list[str]:
    """The folded spelling of each token. All are folded in one call, so a NUL within a term must not part them."""
    joined = "\0".join([word.replace("\0", " ") for word in written])
    return spelling_of(lexicon.segmenter.fold(joined)).split("\0") if written else []


def bags_without(tokens: Tokens, dropped: NDArray[np.bool_]) -> tuple[NDArray[np.intp], Bags]:
    """The texts that have dropped tokens, and the bags that they would have if those had never been written."""
    texts, lost = np.unique(tokens.offsets.searchsorted(np.flatnonzero(dropped), side="right") - 1, return_counts=True)
    lengths = np.diff(tokens.offsets)[texts]
    places = ranges(tokens.offsets[texts], lengths)
    kept, offsets = places[~dropped[places]], offsets_of(lengths - lost)
    return texts, bags_of(replace(tokens, keys=tokens.keys[kept], kinds=tokens.kinds[kept], offsets=offsets))
