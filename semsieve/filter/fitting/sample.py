"""Prepare the texts that a filter learns from."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from semsieve.errors import InputError
from semsieve.features.bags import bags_of
from semsieve.features.boilerplate import find_boilerplate
from semsieve.features.copies import first_copies
from semsieve.features.corpus import Words, bags_without, tokenize
from semsieve.features.encoder import Encoder
from semsieve.features.general import MOST_TEXTS, general_texts
from semsieve.features.matrices import Floats
from semsieve.features.translation import translate
from semsieve.filter.fitting.encodings import Encodings
from semsieve.filter.fitting.roles import Roles, Rows
from semsieve.knowledge.store import SememeStore

# The lengths, in distinct words, that made-up texts may have.
_SHORTEST, _LONGEST = 6, 120
# So many counterexamples, if they outnumber the stream, show what the texts to come are like.
_FEWEST_AS_STREAM = 20
# Examples of at least this share of the stream's usual length are as telling as its own texts.
_FULL_LENGTH = 2 / 3


@dataclass(frozen=True, eq=False)
class Sample:
    """Texts by words: the examples, then the counterexamples, the stream, and made-up texts of general language.

    The counts say how many rows there are up to the end of each of the first three. `counts` is without boilerplate,
    and `as_written` with it. `sources` numbers the examples as they were given.
    """

    counts: csr_array
    as_written: csr_array
    languages: NDArray[np.uint8]
    words: Words
    sources: Rows
    labelled_count: int
    real_count: int
    translated_share: float = 0.0
    encodings: Encodings | None = None

    @classmethod
    def read(
        cls,
        examples: list[str],
        counterexamples: list[str],
        stream: list[str],
        store: SememeStore,
        encoder: Encoder | None = None,
    ) -> Self:
        """Leave out texts without words, and all but the first of near-copies."""
        texts = [*examples, *counterexamples, *stream]
        tokens = tokenize(texts, store.lexicon)
        bags = bags_of(tokens)
        words = Words.of(texts, tokens, bags, store.lexicon)
        counts = as_written = words.count(bags)
        if (boilerplate := find_boilerplate(texts, tokens, len(examples))).any():
            changed, shorter = bags_without(tokens, boilerplate)
            counts = _with_rows_replaced(as_written, changed, words.count(shorter))
        usable = np.flatnonzero(np.diff(counts.indptr))
        if not (usable < len(examples)).any():
            raise InputError(
                "the examples have no usable words, only numbers, symbols or words such as 'the' and '的'; "
                "give texts that say what you want"
            )
        labelled = len(examples) + len(counterexamples)
        is_counterexample = (usable >= len(examples)) & (usable < labelled)
        rows = usable[(first_copies(counts[usable]) == np.arange(len(usable))) | is_counterexample]
        sources, labelled_count = rows[rows < len(examples)], int(rows.searchsorted(labelled))
        sample = cls(counts[rows], as_written[rows], bags.languages[rows], words, sources, labelled_count, len(rows))
        return replace(sample, encodings=Encodings.of(encoder, texts, rows, tokens, boilerplate)) if encoder else sample

    @property
    def example_count(self) -> int:
        return len(self.sources)

    @property
    def real(self) -> csr_array:
        """The texts that are not made up, as written."""
        return self.as_written if self.real_count == len(self.languages) else self.as_written[: self.real_count]

    @property
    def home_language(self) -> int:
        """That of most examples."""
        return int(np.bincount(self.languages[: self.example_count]).argmax())

    def is_encoded_in(self, language: int) -> bool:
        """Whether an encoder can compare the examples with texts in this language. If not, it would add only noise."""
        return bool(self.encodings and self.encodings.encoder.links[self.home_language, language])

    @cached_property
    def roles(self) -> Roles:
        parts = np.split(np.arange(self.counts.shape[0]), [self.example_count, self.labelled_count, self.real_count])
        examples, counterexamples, stream, general = parts
        if len(counterexamples) >= max(_FEWEST_AS_STREAM, len(stream)):
            stream = np.arange(self.real_count)
        return Roles(examples, counterexamples, stream, general, self.counts.shape[0])

    @cached_property
    def likeness(self) -> float:
        """From 0 to 1: how well the examples stand for the stream's wanted texts, in language and length."""
        lengths = np.diff(self.counts.indptr)
        usual = np.median(lengths[self.roles.stream if len(self.roles.stream) else self.roles.examples])
        ratio = np.median(lengths[self.roles.examples]) / max(usual, 1)
        return float((1 - self.translated_share) * min(1, ratio / _FULL_LENGTH) ** 2)

    def in_both_forms(self) -> tuple[csr_array, Rows]:
        """`counts`, then those texts once more that have boilerplate, as written; and the row that each stands for."""
        again = np.flatnonzero(np.diff(self.as_written.indptr) != np.diff(self.counts.indptr))
        both = vstack([self.counts, self.as_written[again]], "csr") if len(again) else self.counts
        return both, np.concatenate([np.arange(len(self.languages)), again])

    def encoded_as_written(self, rows: Rows | slice) -> Floats:
        """These texts by the encoder's dimensions, of which there are none without an encoder."""
        return (
            self.encodings.as_written[rows] if self.encodings else np.zeros((len(self.languages), 0), np.float32)[rows]
        )

    def without_stream(self, language: int, store: SememeStore) -> Self:
        """Only the examples, and made-up texts as long as the stream's."""
        examples = replace(self._with_rows(self.roles.examples), labelled_count=self.example_count, encodings=None)
        return examples.padded(language, store, self)

    def padded(self, language: int, store: SememeStore, model: "Sample | None" = None) -> Self:
        """With made-up texts in this language after the stream, if that is small."""
        model = model or self
        missing = MOST_TEXTS - (self.real_count - self.labelled_count)
        if missing <= 0:
            return self
        rows = model.roles.stream if len(model.roles.stream) else model.roles.examples
        lengths = np.resize(np.diff(model.counts.indptr)[rows], missing).clip(_SHORTEST, _LONGEST)
        general = general_texts(store, language, lengths, len(self.words))
        counts, as_written = (vstack([real, general], "csr") for real in (self.counts, self.as_written))
        languages = np.pad(self.languages, (0, missing), constant_values=language)
        encodings = self.encodings and self.encodings.padded(language, missing)
        return replace(self, counts=counts, as_written=as_written, languages=languages, encodings=encodings)

    def in_language(self, language: int, store: SememeStore) -> Self:
        """The labelled texts, and the stream's texts in one language, padded."""
        rows = np.flatnonzero((self.languages == language) | (np.arange(self.real_count) < self.labelled_count))
        return (self if len(rows) == self.real_count else self._with_rows(rows)).padded(language, store)

    def translated(self, language: int, store: SememeStore) -> Self:
        """With all texts put into this language."""
        rows = np.flatnonzero(self.languages != language)
        if not len(rows):
            return self
        translated = translate(self.counts[rows], self.counts[self.languages == language], self.words, store.vectors)
        counts, as_written = (_with_rows_replaced(own, rows, translated) for own in (self.counts, self.as_written))
        share = float((rows < self.example_count).sum() / self.example_count)
        return replace(self, counts=counts, as_written=as_written, translated_share=share)

    def _with_rows(self, rows: Rows) -> Self:
        counts, as_written, languages = self.counts[rows], self.as_written[rows], self.languages[rows]
        sample = replace(self, counts=counts, as_written=as_written, languages=languages, real_count=len(rows))
        return replace(sample, encodings=self.encodings.take(rows)) if self.encodings else sample


def _with_rows_replaced(matrix: csr_array, rows: Rows, new: csr_array) -> csr_array:
    order = np.arange(matrix.shape[0])
    order[rows] = len(order) + np.arange(len(rows))
    return vstack([matrix, new], "csr")[order]
