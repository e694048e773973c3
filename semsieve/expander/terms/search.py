"""Find a term in texts, whatever its case, width, script, hyphens and number."""

import re
from typing import NamedTuple, Self

import numpy as np

from semsieve.storage.arrays import Ints, offsets_of
from semsieve.text.compiled import lengths_of
from semsieve.text.folding import Folding
from semsieve.text.vocabulary import Vocabulary

_LATIN = "[a-z0-9]"
_ENDS_IN_Y = re.compile(r"(.*[a-z]{2}[^aeiou])(y|ies)")
# Not "analysis", "loss", "status" or "economics".
_TAKES_S = re.compile(r"(.*[a-z]{3}(?<![isu])(?<!ic))s?")


class Mentions(NamedTuple):
    """The texts that have a term, and how often each does."""

    texts: Ints
    counts: Ints


class Search(NamedTuple):
    """The folded texts end to end, and where each starts."""

    folded: str
    starts: Ints
    folding: Folding

    @classmethod
    def over(cls, texts: list[str], folding: Folding) -> Self:
        return cls(folding.fold("|".join(texts)), offsets_of(lengths_of(texts) + 1), folding)

    def mentions(self, term: str, vocabulary: Vocabulary) -> Mentions:
        folded = self.folding.fold(term)
        # "News" is a word of its own, and no plural of "new".
        (row,) = vocabulary.rows_of([folded])
        pattern = pattern_of(
            folded, as_written=bool(folded.endswith("s") and row >= 0 and vocabulary.words[row] == folded)
        )
        places = np.fromiter((match.start() for match in pattern.finditer(self.folded)), np.int64)
        return Mentions(*np.unique(self.starts.searchsorted(places, side="right") - 1, return_counts=True))


def pattern_of(folded_term: str, *, as_written: bool = False) -> re.Pattern[str]:
    """Latin words match whole, with spaces or hyphens between them, and the last in the singular or the plural."""
    words, ending = re.split(r"(?<=\w)[ -](?=\w)", folded_term), ""
    if not as_written and (stem := _ENDS_IN_Y.fullmatch(words[-1]) or _TAKES_S.fullmatch(words[-1])):
        words[-1], ending = stem[1], "(?:y|ies)" if stem.re is _ENDS_IN_Y else "(?:e?s)?"
    first, *rest = map(re.escape, words)
    # The test for a word's start comes after the word, since a search is far faster if it begins with a literal.
    first += f"(?<!{_LATIN}{first})" if re.match(_LATIN, words[0]) else ""
    ending += f"(?!{_LATIN})" if re.match(_LATIN, words[-1][-1]) else ""
    return re.compile(r"[\s-]+".join([first, *rest]) + ending)
