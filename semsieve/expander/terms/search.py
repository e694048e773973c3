"""Find a term in texts, whatever its case, width, script, hyphens and number."""

import re
from itertools import pairwise
from os.path import commonprefix
from typing import NamedTuple, Self

import numpy as np

from semsieve.storage.arrays import Ints, offsets_of
from semsieve.text.compiled import lengths_of
from semsieve.text.folding import Folding
from semsieve.text.vocabulary import Vocabulary

_LATIN = "[a-z0-9]"
_TAKES_IES = re.compile(r".*[a-z][^aeiou]y")
_TAKES_ES = re.compile(r".*[a-z]{2}([sxz]|[cs]h|o)")
_TAKES_S = re.compile(r".*[a-z]{3}")


class Mentions(NamedTuple):
    """The texts that have a term, how often each does, and where in each its first use starts and ends."""

    texts: Ints
    counts: Ints
    starts: Ints
    ends: Ints


class Search(NamedTuple):
    """The folded texts end to end, and where each starts."""

    folded: str
    starts: Ints
    folding: Folding

    @classmethod
    def over(cls, texts: list[str], folding: Folding) -> Self:
        return cls(folding.fold("|".join(texts)), offsets_of(lengths_of(texts) + 1), folding)

    def mentions(self, term: str, vocabulary: Vocabulary) -> Mentions:
        pattern = _pattern_of(self.folding.fold(term), vocabulary)
        spans = np.array([match.span() for match in pattern.finditer(self.folded)], np.int64).reshape(-1, 2)
        numbers = self.starts.searchsorted(spans[:, 0], side="right") - 1
        texts, firsts, counts = np.unique(numbers, return_index=True, return_counts=True)
        return Mentions(texts, counts, *(spans[firsts].T - self.starts[texts]))


def _pattern_of(folded_term: str, vocabulary: Vocabulary) -> re.Pattern[str]:
    """Latin words match whole, with spaces or hyphens between them, and the last in the singular or the plural."""
    words = re.split(r"(?<=\w)[ _-](?=\w)", folded_term)
    forms = _in_either_number(words[-1], vocabulary)
    words[-1] = commonprefix(forms)  # noqa: RUF071 - they are no paths
    ending = f"(?:{'|'.join(form.removeprefix(words[-1]) for form in forms)})"
    ending += f"(?!{_LATIN})" if re.match(_LATIN, forms[0][-1]) else ""
    first = re.escape(words[0])
    # The test for a word's start comes after the word, since a search is far faster if it begins with a literal.
    pattern = f"{first}(?<!{_LATIN}{first})" if re.match(_LATIN, words[0]) else first
    for before, word in pairwise(words):
        # Chinese is written without the spaces that people type between its words.
        pattern += (r"[\s_-]+" if (before[-1] + word[:1]).isascii() else r"[\s_-]*") + re.escape(word)
    return re.compile(pattern + ending)


def _in_either_number(word: str, vocabulary: Vocabulary) -> list[str]:
    """The vocabulary knows that "taxes" is a plural, and that "news" and "economics" are none."""
    (row,) = vocabulary.rows_of([word])
    singular = word
    if word.endswith("s") and word.isascii() and len(word) > 3:
        lemma = vocabulary.words[row] if row >= 0 else re.sub("(?<![isu])s$", "", word)
        singular = lemma if lemma[:2] == word[:2] else word
    if _TAKES_IES.fullmatch(singular):
        plurals = [f"{singular[:-1]}ies"]
    elif singular.endswith("sis"):
        plurals = [f"{singular[:-2]}es"]
    else:
        plurals = [singular + end for end, takes in (("s", _TAKES_S), ("es", _TAKES_ES)) if takes.fullmatch(singular)]
    return list(dict.fromkeys([word, singular, *plurals]))
