"""What records hold, before anything is weighed: their words, the counts of their features, and their vectors."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semsieve.classify.reading.identity import tokenize
from semsieve.classify.reading.negation import find_denied
from semsieve.classify.records import Records
from semsieve.features.bags import bags_of
from semsieve.features.encoder import Encoder
from semsieve.features.matrices import Floats
from semsieve.features.ngrams import Counts, count_features
from semsieve.features.typos import Speller
from semsieve.features.word_types import WordTypes, is_real_word
from semsieve.knowledge.store import SememeStore
from semsieve.knowledge.vectors import unit
from semsieve.text.keys import KeyTable, keys_of
from semsieve.text.tokens import NUMBER_WORD, SYMBOL_WORD, Tokens

# A sentence encoder's vector, beside 1 for that of the words.
_ENCODER_WEIGHT = 1.5
# A word that no lexicon defines is taken for a misspelling unless it comes up so often.
_TRUSTED_USES = 3


@dataclass(frozen=True)
class Reduction:
    """Leaves out features of fewer than `min_df` records, and stop words; joins the words of one stem."""

    min_df: int = 1
    drop_stop_words: bool = False
    stems: bool = False


class Words(NamedTuple):
    """The words of one chunk of records. `keys` tell them apart, and `denied` is as `find_denied` gives it."""

    records: Records
    keys: NDArray[np.uint64]
    tokens: Tokens
    types: WordTypes
    is_content: NDArray[np.bool_]
    denied: dict[int, int]

    @staticmethod
    def of(chunk: Records, store: SememeStore) -> "Words":
        tokens, keys = tokenize(chunk, store.lexicon.segmenter)
        types = WordTypes.of(chunk.texts, tokens, store)
        is_content = (~types.is_stop & (types.kinds != NUMBER_WORD))[types.of_token]
        return Words(chunk, keys, tokens, types, is_content, find_denied(chunk.texts, tokens, is_content))


class Contents(NamedTuple):
    counts: Counts
    vectors: Floats
    is_content: NDArray[np.bool_]
    word_offsets: NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class RecordReader:
    store: SememeStore
    reduction: Reduction
    speller: Speller
    encoder: Encoder | None

    def read(self, words: Words) -> Contents:
        """On the calling thread."""
        chunk, tokens, store = words.records, words.tokens, self.store
        types, is_denied = words.types.corrected_by(self.speller, store), np.zeros(len(tokens.keys), bool)
        is_denied[[*words.denied]] = True
        lemmas, is_term = types.lemma_keys(store, self.reduction.stems), self._terms.find(types.keys) >= 0
        of_types = lemmas, types.sememes(store), is_term, types.is_stop & self.reduction.drop_stop_words
        counts = count_features(tokens, len(chunk.fields), is_denied, types, *of_types)
        # Bags leave symbols out.
        affirmed = replace(tokens, kinds=np.where(is_denied, np.uint8(SYMBOL_WORD), tokens.kinds))
        word_offsets = tokens.offsets[:: len(chunk.fields)].copy()
        return Contents(counts, self._vectors(chunk, affirmed, types), words.is_content, word_offsets)

    @cached_property
    def _terms(self) -> KeyTable:
        terms = self.store.lexicon.segmenter.terms
        keys = keys_of(terms.words() if terms else [])
        return KeyTable.build(keys, np.zeros(len(keys)))

    def _vectors(self, chunk: Records, tokens: Tokens, types: WordTypes) -> Floats:
        of_words = unit(types.vectors_of(bags_of(tokens), len(chunk.fields), self.store))
        if not self.encoder:
            return of_words
        # An encoder reads only so far, so the fields with the least text come first.
        encoded = self.encoder.encode(chunk.only(chunk.fields[::-1]).joined())
        return unit(np.hstack([of_words, np.float32(_ENCODER_WEIGHT) * encoded]))


def speller_of(chunks: Iterable[Words], store: SememeStore) -> Speller:
    """It corrects to the real words of these chunks, and to the others that keep coming up."""
    uses: Counter[str] = Counter()
    for types in (words.types for words in chunks):
        counts = np.bincount(types.of_token) * np.where(is_real_word(types.rows, store), 10, 1)
        uses.update(dict(zip(types.spellings, counts.tolist(), strict=True)))
    return Speller.of([word for word, count in uses.most_common() if count >= _TRUSTED_USES])
