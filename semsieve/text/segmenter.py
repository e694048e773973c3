"""Divide texts of any mixture of languages into words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from semsieve.errors import InputError
from semsieve.storage.container import Arrays, nested, part
from semsieve.text.best_path import COSTS, claim_dictionary_words
from semsieve.text.folding import FoldedChunk, Folding
from semsieve.text.maximum_match import claim_terms, term_trie
from semsieve.text.mixed_words import claim_mixed_words
from semsieve.text.tokens import Kind, Tokens, read_tokens
from semsieve.text.trie import Trie
from semsieve.text.viterbi import HiddenMarkovModel
from semsieve.text.word_lists import word_lists


@dataclass(frozen=True, eq=False)
class Segmenter:
    """The tables that tokenising needs, and no others: saved profiles hold a copy."""

    folding: Folding
    dictionary: Trie
    unknown_words: HiddenMarkovModel
    terms: Trie | None = None

    def with_terms(self, terms: Iterable[str]) -> Self:
        """A segmenter that keeps these field terms whole, besides any that this one has."""
        terms = [terms] if isinstance(terms, str) else list(terms)
        if not terms:
            return self
        for term in terms:
            if not isinstance(term, str):
                raise InputError(f"a term must be a string, not {term!r}; remove it from the terms")
        earlier = self.terms.words() if self.terms else []
        return replace(self, terms=term_trie([*earlier, *terms], self.folding))

    def fold(self, text: str) -> str:
        """Lower case, plain width, simplified characters, no accents, straight apostrophes; the length is kept."""
        return self.folding.fold(text)

    def tokenize(self, texts: Sequence[str], *, symbols: bool = False) -> Tokens:
        """Segment one chunk of texts on the calling thread. Punctuation is left out unless `symbols` is set."""
        return read_tokens(self._with_words_claimed(texts), symbols)

    def words(self, texts: Sequence[str]) -> list[list[str]]:
        """As `tokenize`, but each text's words and punctuation as they were written."""
        chunk = self._with_words_claimed(texts)
        return word_lists(texts, chunk, read_tokens(chunk, symbols=True))

    def _with_words_claimed(self, texts: Sequence[str]) -> FoldedChunk:
        chunk = self.folding.fold_chunk(texts)
        if self.terms:
            claim_terms(self.terms.labels, self.terms.nodes, chunk.codes, chunk.roles)
        if chunk.has_han:
            claim_mixed_words(self.dictionary.labels, self.dictionary.nodes, chunk.codes, chunk.roles)
            claim_dictionary_words(self.dictionary, chunk.codes, chunk.roles)
            self.unknown_words.claim_unknown_words(chunk.codes, chunk.roles)
        return chunk

    def check(self) -> None:
        """For a loader to call within `checking`, as it does `check` of every other table that comes from a user."""
        self.folding.check()
        self.dictionary.check(COSTS)
        self.unknown_words.check()
        if self.terms:
            self.terms.check(range(len(Kind)))

    def to_arrays(self) -> Arrays:
        return {
            **nested("folding", self.folding.to_arrays()),
            **nested("dictionary", self.dictionary.to_arrays()),
            **nested("unknown_words", self.unknown_words.to_arrays()),
            **nested("terms", self.terms.to_arrays() if self.terms else {}),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        terms = part("terms", arrays)
        return cls(
            Folding.from_arrays(part("folding", arrays)),
            Trie.from_arrays(part("dictionary", arrays)),
            HiddenMarkovModel.from_arrays(part("unknown_words", arrays)),
            Trie.from_arrays(terms) if terms else None,
        )
