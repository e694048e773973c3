"""Every term that the passages offer, as a keyword or in their text, and which passages use it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from semsieve.expander.terms.phrases import find_phrases
from semsieve.expander.terms.stream import Names, Stream
from semsieve.storage.arrays import Bools, Floats, Ints, Saved, run_starts
from semsieve.text.keys import KeyTable
from semsieve.text.lexicon import Lexicon
from semsieve.text.strings import StringTable


@dataclass(frozen=True, eq=False)
class Candidates(Saved):
    """Term `t` is in `passages[offsets[t]:offsets[t + 1]]`. `is_keyword` says which of them list it as a keyword.

    `quality`, from 0 to 1, says how much each looks like a term by its use in running text.
    """

    names: StringTable
    quality: Floats
    offsets: Ints
    passages: Ints
    is_keyword: Bools

    @classmethod
    def of(cls, stream: Stream, keywords: Sequence[list[str]], lexicon: Lexicon) -> Self:
        listed = list(chain.from_iterable(keywords))
        # The commonest spelling of a keyword comes first, and so names the term.
        spellings = {name: number for number, (name, _) in enumerate(Counter(listed).most_common())}
        names = Names.of(list(spellings), lexicon)
        named = names.uses_in(stream)
        phrases = find_phrases(stream, lexicon.vocabulary, named)
        every_key = np.concatenate([names.keys, Names.of(phrases.names, lexicon).keys])
        keys, firsts, terms = np.unique(every_key, return_index=True, return_inverse=True)
        of_spellings, of_phrases = np.split(terms, [len(spellings)])
        quality, count = np.zeros(len(keys), np.float32), len(keywords)
        np.maximum.at(quality, of_phrases, phrases.quality)

        # Each use is one number, so that a plain sort orders them by term and passage.
        of_listed = of_spellings[np.fromiter(map(spellings.get, listed), np.intp, len(listed))]
        as_keyword = of_listed * count + np.repeat(np.arange(count), list(map(len, keywords)))
        of_named = KeyTable.build(keys, np.arange(len(keys))).find(named.keys)
        in_text = np.concatenate([of_named, of_phrases[phrases.numbers]]) * count
        in_text += stream.text_numbers(np.concatenate([named.places, phrases.places]))
        used = np.sort(np.concatenate([as_keyword, in_text]))
        used = used[run_starts(used)]
        terms, passages = np.divmod(used, count)
        is_keyword = np.zeros(len(used), bool)
        is_keyword[used.searchsorted(as_keyword)] = True
        written = [*spellings, *phrases.names]
        table = StringTable.build(written[first] for first in firsts.tolist())
        offsets = terms.searchsorted(np.arange(len(keys) + 1))
        return cls(table, quality, offsets, passages.astype(np.int32), is_keyword)

    def __len__(self) -> int:
        return len(self.quality)

    @cached_property
    def passage_counts(self) -> Ints:
        return np.diff(self.offsets)

    @cached_property
    def keyword_counts(self) -> Ints:
        return np.diff(np.flatnonzero(self.is_keyword).searchsorted(self.offsets))

    def matrix(self, passage_count: int, weights: Floats | Bools | None = None) -> csr_array:
        """Terms by passages, with a weight for each use, or else ones."""
        data = np.ones(len(self.passages), np.float32) if weights is None else weights.astype(np.float32)
        return csr_array((data, self.passages, self.offsets), (len(self), passage_count))

    def uses_of(self, term: int) -> tuple[Ints, Bools]:
        """The passages, and whether each lists the term as a keyword."""
        uses = slice(self.offsets[term], self.offsets[term + 1])
        return self.passages[uses], self.is_keyword[uses]

    def are_named(self, terms: Ints, names: Iterable[str], lexicon: Lexicon) -> Bools:
        """Whether each of the terms is one of the names, however either is spelt."""
        ours, theirs = (Names.of(some, lexicon).keys for some in ([self.names[t] for t in terms.tolist()], [*names]))
        return np.isin(ours, theirs)
