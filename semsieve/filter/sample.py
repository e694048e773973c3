"""Prepare the texts that a filter learns from."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from semsieve.errors import InputError
from semsieve.features.bags import bags_of
from semsieve.features.boilerplate import find_boilerplate
from semsieve.features.copies import first_copies
from semsieve.features.corpus import Words, bags_without, tokenize
from semsieve.features.general import MOST_TEXTS, general_texts
from semsieve.features.translation import translate
from semsieve.knowledge.store import SememeStore

# The lengths, in distinct words, that made-up texts may have.
_SHORTEST, _LONGEST = 6, 120


@dataclass(frozen=True, eq=False)
class Sample:
    """Texts by words: the examples, then the counterexamples, the stream, and made-up texts of general language.

    `counts` is without boilerplate, and `as_written` with it.
    """

    counts: csr_array
    as_written: csr_array
    languages: NDArray[np.uint8]
    words: Words
    examples: slice
    counterexamples: slice
    stream: slice
    translated_share: float = 0.0

    @classmethod
    def read(cls, examples: list[str], counterexamples: list[str], stream: list[str], store: SememeStore) -> Self:
        """Leave out texts without words, and all but the first of near-copies."""
        texts = [*examples, *counterexamples, *stream]
        tokens = tokenize(texts, store.lexicon)
        bags = bags_of(tokens)
        words = Words.of(texts, tokens, bags, store.lexicon)
        counts = as_written = words.count(bags)
        if (boilerplate := find_boilerplate(tokens, len(examples))).any():
            counts = words.count(bags_without(tokens, boilerplate))
        usable = np.flatnonzero(np.diff(counts.indptr))
        if not (usable < len(examples)).any():
            raise InputError(
                "the examples have no usable words, only numbers, symbols or words such as 'the' and '的'; "
                "give texts that say what you want"
            )
        rows = usable[first_copies(counts[usable]) == np.arange(len(usable))]
        first, second = np.searchsorted(rows, [len(examples), len(examples) + len(counterexamples)]).tolist()
        parts = slice(0, first), slice(first, second), slice(second, len(rows))
        return cls(counts[rows], as_written[rows], bags.languages[rows], words, *parts)

    @property
    def unlabelled(self) -> slice:
        """The stream and the made-up texts."""
        return slice(self.stream.start, self.counts.shape[0])

    @property
    def example_count(self) -> int:
        return int(self.examples.stop)

    @property
    def stream_count(self) -> int:
        return int(self.stream.stop - self.stream.start)

    def in_language(self, language: int, store: SememeStore) -> "Sample":
        """The stream's texts in one language, padded with made-up ones if few, and all examples put into it."""
        labelled = self.stream.start
        stream = labelled + np.flatnonzero(self.languages[self.stream] == language)
        models = self.counts[stream] if len(stream) else self.counts
        lengths = np.resize(np.diff(models.indptr), max(MOST_TEXTS - len(stream), 0)).clip(_SHORTEST, _LONGEST)
        general = general_texts(store, language, lengths, len(self.words))
        unlabelled = vstack([self.counts[stream], general], "csr")

        is_foreign = self.languages[:labelled] != language
        counts, as_written = self.counts[:labelled], self.as_written[:labelled]
        if is_foreign.any():
            native = vstack([counts[~is_foreign], unlabelled], "csr")
            translated = translate(counts[is_foreign], native, self.words, store.vectors)
            order = np.argsort(np.argsort(is_foreign, kind="stable"))
            counts, as_written = (vstack([own[~is_foreign], translated], "csr")[order] for own in (counts, as_written))
        return Sample(
            counts=vstack([counts, unlabelled], "csr"),
            as_written=vstack([as_written, self.as_written[stream], general], "csr"),
            languages=np.full(labelled + unlabelled.shape[0], language, np.uint8),
            words=self.words,
            examples=self.examples,
            counterexamples=self.counterexamples,
            stream=slice(labelled, labelled + len(stream)),
            translated_share=float(is_foreign[self.examples].mean()),
        )
