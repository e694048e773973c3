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
from semsieve.storage.arrays import Bools, Bytes, Floats, Ints, Saved, run_starts
from semsieve.text.keys import KeyTable
from semsieve.text.lexicon import Lexicon
from semsieve.text.strings import StringTable

# Enough for a billion words, and leaves room for the term and for a length in words.
_PLACE_BITS = 30


@dataclass(frozen=True, eq=False)
class Candidates(Saved):
    """Term `t` is in `passages[offsets[t]:offsets[t + 1]]`. Some of them list it as a keyword.

    In the others, its first use is `sizes` characters from `starts`. `quality`, from 0 to 1, says how much each
    looks like a term by its use in running text.
    """

    names: StringTable
    quality: Floats
    offsets: Ints
    passages: Ints
    starts: Ints
    sizes: Bytes

    @classmethod
    def of(cls, stream: Stream, keywords: Sequence[list[str]], lexicon: Lexicon) -> Self:
        # A passage without words has no place at which to note its keywords.
        keywords = [some if size else [] for some, size in zip(keywords, np.diff(stream.tokens.offsets), strict=True)]
        listed = list(chain.from_iterable(keywords))
        # The commonest spelling of a keyword comes first, and so names the term.
        spellings = {name: number for number, (name, _) in enumerate(Counter(listed).most_common())}
        names = Names.of(list(spellings), lexicon)
        named = names.uses_in(stream)
        phrases = find_phrases(stream, lexicon.vocabulary, named)
        every_key = np.concatenate([names.keys, Names.of(phrases.names, lexicon).keys])
        keys, firsts, terms = np.unique(every_key, return_index=True, return_inverse=True)
        of_spellings, of_phrases = np.split(terms, [len(spellings)])
        quality = np.zeros(len(keys), np.float32)
        np.maximum.at(quality, of_phrases, phrases.quality)

        of_listed = of_spellings[np.fromiter(map(spellings.get, listed), np.intp, len(listed))]
        of_named = KeyTable.build(keys, np.arange(len(keys))).find(named.keys)
        # A keyword is a use of no words at the start of its passage, so that it comes before the others there.
        openings = stream.tokens.offsets[:-1].repeat(list(map(len, keywords)))
        places = np.concatenate([openings, named.places, phrases.uses.places])
        lengths = np.concatenate([openings, named.ends, phrases.uses.ends]) - places
        terms = np.concatenate([of_listed, of_named, of_phrases[phrases.numbers]])
        # Each use is one number, so that a plain sort orders them by term and place.
        used = np.sort(terms << _PLACE_BITS + 7 | places << 7 | lengths)
        terms, places, lengths = used >> _PLACE_BITS + 7, used >> 7 & (1 << _PLACE_BITS) - 1, used & 127
        passages = stream.tokens.text_numbers().astype(np.int32)[places]
        is_first = run_starts(terms) | run_starts(passages)
        terms, places, lengths, passages = (column[is_first] for column in (terms, places, lengths, passages))
        starts = stream.tokens.starts[places]
        sizes = np.where(lengths > 0, np.minimum(stream.tokens.ends[places + lengths - 1] - starts, 255), 0)
        written = [*spellings, *phrases.names]
        table = StringTable.build(written[first] for first in firsts.tolist())
        offsets = terms.searchsorted(np.arange(len(keys) + 1))
        return cls(table, quality, offsets, passages, starts, sizes.astype(np.uint8))

    def __len__(self) -> int:
        return len(self.quality)

    @cached_property
    def is_keyword(self) -> Bools:
        """For each use."""
        return np.asarray(self.sizes == 0)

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

    def are_named(self, terms: Ints, names: Iterable[str], lexicon: Lexicon) -> Bools:
        """Whether each of the terms is one of the names, however either is spelt."""
        ours, theirs = (Names.of(some, lexicon).keys for some in (self.names.take(terms), [*names]))
        return np.isin(ours, theirs)
