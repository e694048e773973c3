"""Texts as one run of words, in which a phrase has the same key however it is inflected, cased or hyphenated."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from semsieve.features.corpus import tokenize
from semsieve.storage.arrays import Bools, Ints, Keys, mixed, offsets_of
from semsieve.text.compiled import lengths_of
from semsieve.text.keys import KeyTable, code_points
from semsieve.text.lexicon import Lexicon
from semsieve.text.tokens import HAN_WORD, Tokens
from semsieve.text.vocabulary import Tag

_SPACE, _HYPHEN, _A, _G = map(ord, " -Ag")
_CASE_BIT = 0x20
# These make another term of what follows: *ST股, .NET.
_PREFIXES = ("*", ".", "#", "$")
_STARRED = re.compile(r"(?<![*\dA-Za-z])\*[A-Z]+[\u3400-\u9fff]")


class Uses(NamedTuple):
    """For each use of a term: its key, the place of its first word, and the place after its last."""

    keys: Keys
    places: Ints
    ends: Ints

    @classmethod
    def joined(cls, parts: Iterable["Uses"]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def only(self, wanted: Bools) -> "Uses":
        return Uses(self.keys[wanted], self.places[wanted], self.ends[wanted])


@dataclass(frozen=True, eq=False)
class Stream:
    """`rows` are the vocabulary's, or -1. `runs_on` says whether the next word follows with no punctuation
    between, and `is_hyphenated` whether after a hyphen.

    A gerund is listed under its verb, but in a term it is a noun: "machine learning".
    """

    texts: Sequence[str]
    tokens: Tokens
    rows: Ints
    runs_on: Bools
    is_hyphenated: Bools
    has_capital: Bools
    is_gerund: Bools

    @classmethod
    def of(cls, texts: Sequence[str], lexicon: Lexicon) -> Self:
        tokens = tokenize(texts, lexicon)
        numbers, is_han = tokens.text_numbers(), tokens.kinds == HAN_WORD
        codes = code_points("\n".join([*texts, ""]))
        ends = offsets_of(lengths_of(texts) + 1)[numbers] + tokens.ends
        after, rows = codes[ends[:-1]], lexicon.vocabulary.forms.find(tokens.keys)
        gaps = tokens.starts[1:] - tokens.ends[:-1]
        is_linked = (gaps == 1) & ((after == _SPACE) | (after == _HYPHEN)) & ~(is_han[1:] & is_han[:-1])
        runs_on = np.zeros(len(numbers), bool)
        runs_on[:-1] = ((gaps == 0) | is_linked) & (numbers[1:] == numbers[:-1])
        is_gerund = (lexicon.vocabulary.tags[rows] == Tag.VERB) & (codes[ends - 1] | _CASE_BIT == _G)
        has_capital = codes[ends - (tokens.ends - tokens.starts)] - np.uint32(_A) < 26
        return cls(texts, tokens, rows, runs_on, runs_on & (codes[ends] == _HYPHEN), has_capital, is_gerund)

    def __len__(self) -> int:
        return len(self.rows)

    def text_numbers(self, places: Ints) -> Ints:
        return self.tokens.offsets.searchsorted(places, side="right") - 1

    def keys_at(self, places: Ints, shorter: Keys | None, length: int) -> Keys:
        """The keys of the phrases of this length, from those of the phrases that lack the last word."""
        last = places + (length - 1)
        rows = self.rows[last]
        words = np.where(rows < 0, self.tokens.keys[last], rows.astype(np.uint64))
        return (mixed(words) if shorter is None else mixed(shorter + self.runs_on[last - 1], words)) | np.uint64(1)

    def written(self, places: Ints, lengths: Ints) -> list[str]:
        starts, ends = self.tokens.starts[places].tolist(), self.tokens.ends[places + lengths - 1].tolist()
        spans = zip(self.text_numbers(places).tolist(), starts, ends, strict=True)
        return [_with_star(self.texts[text], start, end) for text, start, end in spans]


class Names(NamedTuple):
    """The key of each name. `beginnings[n]` holds 1 for a whole name of n + 1 words, and 0 for the start of one."""

    keys: Keys
    beginnings: list[KeyTable]

    @classmethod
    def of(cls, names: Sequence[str], lexicon: Lexicon) -> Self:
        stream = Stream.of(names, lexicon)
        starts, lengths = stream.tokens.offsets[:-1], np.diff(stream.tokens.offsets)
        is_plain = np.array([not name.startswith(_PREFIXES) for name in names], bool)
        keys, beginnings = np.ones(len(names), np.uint64), []
        for length in range(1, lengths.max(initial=0) + 1):
            going = np.flatnonzero(lengths >= length)
            keys[going] = stream.keys_at(starts[going], keys[going] if length > 1 else None, length)
            going = going[is_plain[going]]
            going = going[np.argsort(lengths[going], kind="stable")]
            beginnings.append(KeyTable.build(keys[going], lengths[going] == length))
        keys[~is_plain] = mixed(keys[~is_plain]) | np.uint64(1)
        return cls(keys, beginnings)

    def uses_in(self, stream: Stream) -> Uses:
        """Every use of every name, also within a longer one."""
        places, keys = np.arange(len(stream)), None
        found = [Uses(self.keys[:0], places[:0], places[:0])]
        for length, beginnings in enumerate(self.beginnings, 1):
            keys = stream.keys_at(places, keys, length)
            states = beginnings.find(keys)
            found.append(Uses(keys, places, places + length).only(states > 0))
            going = (states >= 0) & (places + length < len(stream))
            places, keys = places[going], keys[going]
        return Uses.joined(found)


def _with_star(text: str, start: int, end: int) -> str:
    """The star of *ST股 belongs to it, unlike those of *emphasis*, a bullet or a product."""
    is_starred = start > 0 and text[start - 1] == "*" and _STARRED.match(text, start - 1)
    return text[start - bool(is_starred) : end]
