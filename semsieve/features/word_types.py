"""What each distinct word of a chunk of texts stands for: its lemma, its pieces, its sememes and its vector."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.bags import Bags
from semsieve.features.corpus import spellings_of, written_forms
from semsieve.features.matrices import Floats
from semsieve.features.typos import Speller
from semsieve.knowledge.store import SememeStore
from semsieve.text.compiled import kernel
from semsieve.text.keys import KeyTable, keys_of
from semsieve.text.tokens import LATIN_WORD, NUMBER_WORD, Tokens

# A word's fainter sememes cost time and tell classes apart no better.
_FAINTEST_SEMEME = 0.1


@dataclass(frozen=True, eq=False)
class WordTypes:
    """`of_token` gives each token's type; everything else has an item or a row for each type."""

    of_token: NDArray[np.intp]
    keys: NDArray[np.uint64]
    kinds: NDArray[np.uint8]
    spellings: list[str]
    rows: NDArray[np.int32]
    """In the vocabulary, after a misspelling is put right; -1 for a word that it lacks."""
    corrected: list[str]
    is_stop: NDArray[np.bool_]

    @classmethod
    def of(cls, texts: Sequence[str], tokens: Tokens, store: SememeStore) -> Self:
        vocabulary, places = store.lexicon.vocabulary, np.arange(len(tokens.keys))
        first_of_token = KeyTable.build(tokens.keys, places).find(tokens.keys)
        is_first = first_of_token == places
        firsts, of_token = places[is_first], (is_first.cumsum() - 1)[first_of_token]
        keys, spellings = tokens.keys[firsts], spellings_of(written_forms(texts, tokens, firsts), store.lexicon)
        rows = vocabulary.forms.find(keys)
        return cls(of_token, keys, tokens.kinds[firsts], spellings, rows, spellings, _is_stop(rows, store))

    def corrected_by(self, speller: Speller, store: SememeStore) -> Self:
        doubtful = np.flatnonzero((self.kinds == LATIN_WORD) & ~is_real_word(self.rows, store)).tolist()
        words = speller.correct([self.spellings[at] for at in doubtful])
        rows, corrected = self.rows.copy(), self.spellings.copy()
        rows[doubtful] = store.lexicon.vocabulary.rows_of(words)
        for at, word in zip(doubtful, words, strict=True):
            corrected[at] = word
        return replace(self, rows=rows, corrected=corrected, is_stop=_is_stop(rows, store))

    def lemma_keys(self, store: SememeStore, stems: bool) -> NDArray[np.uint64]:
        """Equal for all forms of a word, or with `stems` for all words of one stem."""
        if not stems:
            return np.where(self.rows >= 0, self.rows.astype(np.uint64), keys_of(self.corrected))
        from Stemmer import Stemmer

        words = store.lexicon.vocabulary.words
        lemmas = [
            words[row] if row >= 0 else word for row, word in zip(self.rows.tolist(), self.corrected, strict=True)
        ]
        return keys_of(Stemmer("english").stemWords(lemmas))

    def sememes(self, store: SememeStore) -> csr_array:
        sememes = store.sense_table.word_sememes(np.where(self.is_stop, -1, self.rows))
        sememes.data[sememes.data < _FAINTEST_SEMEME] = 0
        sememes.eliminate_zeros()
        return sememes

    def vectors_of(self, bags: Bags, texts_per_record: int, store: SememeStore) -> Floats:
        """The weighted sum of each record's words' vectors. A word without one has that of its spelling."""
        table = store.vectors
        numbers = np.where((self.rows >= 0) & ~self.is_stop, table.of_row[self.rows], np.int32(0))
        lacking = np.flatnonzero((numbers == 0) & ~self.is_stop & (self.kinds != NUMBER_WORD))
        spelt = table.of_spellings([self.corrected[at] for at in lacking.tolist()])
        numbers[lacking] = ~np.arange(len(lacking))
        offsets, items = bags.offsets[::texts_per_record].copy(), numbers[self.of_token[bags.first_tokens]]
        sums = np.zeros((len(offsets) - 1, spelt.shape[1]), np.float32)
        _add_vectors(offsets, items, bags.weights, table.levels, table.scales, spelt, sums)
        return sums


def _is_stop(rows: NDArray[np.int32], store: SememeStore) -> NDArray[np.bool_]:
    return (rows >= 0) & store.lexicon.vocabulary.is_stop[rows]


def is_real_word(rows: NDArray[np.int32], store: SememeStore) -> NDArray[np.bool_]:
    """The vocabulary also lists common misspellings, but defines none."""
    return (rows >= 0) & (store.sense_table.is_defined[rows] | store.lexicon.vocabulary.is_stop[rows])


@kernel
def _add_vectors(
    offsets: NDArray[np.int64],
    numbers: NDArray[np.int32],
    weights: Floats,
    levels: NDArray[np.int8],
    scales: Floats,
    spelt: Floats,
    sums: Floats,
) -> None:
    """A number is a row of `levels`, or the complement of a row of `spelt`."""
    for record in range(len(sums)):
        for item in range(offsets[record], offsets[record + 1]):
            number, weight = numbers[item], weights[item]
            if number > 0:
                weight *= scales[number]
                for at in range(sums.shape[1]):
                    sums[record, at] += weight * np.float32(levels[number, at])
            elif number < 0:
                for at in range(sums.shape[1]):
                    sums[record, at] += weight * spelt[~number, at]
