"""Everything that the text package needs to know about the two languages."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from semsieve.storage.arrays import Saved
from semsieve.text.keys import spelling_of
from semsieve.text.segmenter import Segmenter
from semsieve.text.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Lexicon(Saved):
    segmenter: Segmenter
    vocabulary: Vocabulary

    def with_terms(self, terms: Iterable[str]) -> Self:
        """A lexicon whose segmenter keeps these field terms whole."""
        return replace(self, segmenter=self.segmenter.with_terms(terms))

    def spellings(self, words: Sequence[str]) -> list[str]:
        """Each word as the vocabulary would spell it."""
        return [spelling_of(word) for word in self.segmenter.folding.fold_each(words)]

    def check(self) -> None:
        self.segmenter.check()
        self.vocabulary.check()
