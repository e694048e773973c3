"""The features of records: a sparse part that the training records define, and a dense part from vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.classify.reading.features import Described, Features
from semsieve.classify.reading.reader import Contents, RecordReader, Reduction, Words, speller_of
from semsieve.classify.records import Records
from semsieve.classify.sparse import Ints, Sparse
from semsieve.features.encoder import Encoder
from semsieve.features.matrices import Floats, principal_axes
from semsieve.features.ngrams import FIELD_WORD, KINDS, kinds_of
from semsieve.features.typos import Speller
from semsieve.knowledge.store import SememeStore
from semsieve.knowledge.vectors import unit
from semsieve.storage.arrays import run_starts
from semsieve.storage.consistency import expect
from semsieve.storage.container import Arrays, nested, part
from semsieve.text.compiled import kernel
from semsieve.text.keys import KeyTable
from semsieve.text.threads import map_in_threads

# The length that each kind of feature has in every record: words, pairs, edges, words by field, letters, sememes.
KIND_LENGTHS = np.array([0.6, 0.5, 0.25, 0.3, 0.7, 0.5], np.float32)
# Below plain IDF, because the learner weighs features by class as well.
_RARITY_POWER = 0.7
# At 0.5 every direction of the vectors would count alike, noise included.
_WHITENING = 0.3
# Bounds a model's size. Past this, the features of the fewest records go.
_MOST_FEATURES = 2_000_000
_MOST_WHITENED, _CHUNKS_AT_ONCE = 20_000, 32
_TABLES = ("kinds", "rarity", "centre", "whitening")


@dataclass(frozen=True, eq=False)
class RecordSpace:
    """Columns are in the order of their `kinds`. `rarity` has one more item, for features that training lacked."""

    reader: RecordReader
    columns: KeyTable
    kinds: NDArray[np.uint8]
    rarity: Floats
    centre: Floats
    whitening: Floats

    @classmethod
    def fit(
        cls, records: Records, store: SememeStore, reduction: Reduction, encoder: Encoder | None
    ) -> tuple[Self, Features]:
        """Also the features of these records."""
        # Each step takes the chunks out of the last one's dict, so that they are not held in two forms.
        words = dict(enumerate(map_in_threads(lambda chunk: Words.of(chunk, store), records.chunks())))
        reader = RecordReader(store, reduction, speller_of(words.values(), store), encoder)
        contents = dict(enumerate(map_in_threads(lambda at: reader.read(words.pop(at)), [*words])))
        keys, uses = _most_used([own.counts.keys for own in contents.values()], reduction.min_df)
        rarity = (np.log((len(records) + 1) / (np.append(uses, 0) + 1)) + 1) ** _RARITY_POWER
        sample = np.concatenate([own.vectors[:: len(records) // _MOST_WHITENED + 1] for own in contents.values()])
        columns = KeyTable.build(keys, np.arange(len(keys)))
        space = cls(reader, columns, kinds_of(keys), rarity.astype(np.float32), *_whitening_of(sample))
        return space, Features.joined(map_in_threads(lambda at: space._weighed(contents.pop(at))[0], [*contents]))

    @cached_property
    def lexical_columns(self) -> int:
        """The first so many columns are whole words, alone or in pairs."""
        return int(self.kinds.searchsorted(FIELD_WORD))

    def describe(self, chunk: Records) -> Described:
        """On the calling thread."""
        words = Words.of(chunk, self.reader.store)
        features, item_tokens = self._weighed(self.reader.read(words))
        return Described(**vars(features), source=words, item_tokens=item_tokens)

    def to_arrays(self) -> Arrays:
        """The store's notes are left out: no answer depends on them."""
        store = {name: array for name, array in self.reader.store.to_arrays().items() if not name.startswith("notes.")}
        tables = nested("speller", self.reader.speller.to_arrays()) | nested("columns", self.columns.to_arrays())
        return {name: getattr(self, name) for name in _TABLES} | tables | nested("store", store)

    @classmethod
    def from_arrays(cls, arrays: Arrays, reduction: Reduction, encoder: Encoder | None) -> Self:
        store, speller = SememeStore.from_arrays(part("store", arrays)), Speller.from_arrays(part("speller", arrays))
        reader, columns = (
            RecordReader(store, reduction, speller, encoder),
            KeyTable.from_arrays(part("columns", arrays)),
        )
        return cls(reader, columns, *(arrays[name] for name in _TABLES))

    def check(self) -> None:
        self.reader.store.check()
        self.reader.speller.check()
        self.columns.check(len(self.kinds))
        expect(self.kinds, np.uint8, None, within=range(len(KINDS)))
        expect(self.kinds[: self.lexical_columns], np.uint8, None, within=range(FIELD_WORD))
        expect(self.rarity, np.float32, len(self.kinds) + 1)
        expect(self.centre, np.float32, None if self.reader.encoder else len(self.reader.store.vector("")))
        expect(self.whitening, np.float32, len(self.centre), len(self.centre))

    def _weighed(self, contents: Contents) -> tuple[Features, Ints]:
        """Also the token that gave each stored item. The contents are used up."""
        counts, vectors = contents.counts, contents.vectors
        found = Sparse(counts.offsets.astype(np.int32), self.columns.find(counts.keys), counts.counts)
        used = _weigh(found, kinds_of(counts.keys), self.rarity, KIND_LENGTHS, counts.tokens)
        sparse = Sparse(found.offsets, found.columns[:used], found.values[:used].copy())
        whitened = unit((vectors - self.centre) @ self.whitening)
        whitened[np.vecdot(vectors, vectors) == 0] = 0
        of_tokens = self.columns.find(counts.words), contents.is_content, contents.word_offsets
        return Features(sparse, whitened, vectors @ unit(self.centre[None])[0], *of_tokens), counts.tokens[:used]


def _most_used(of_chunks: Sequence[NDArray[np.uint64]], least: int) -> tuple[NDArray[np.uint64], NDArray[np.intp]]:
    """The keys of the features, by kind and then the commonest first, and how many records have each."""
    keys, uses = np.empty(0, np.uint64), np.empty(0, np.intp)
    for start in range(0, len(of_chunks), _CHUNKS_AT_ONCE):
        counted = map_in_threads(np.unique_counts, of_chunks[start : start + _CHUNKS_AT_ONCE])
        keys, uses = map(np.concatenate, zip((keys, uses), *counted, strict=True))
        # Each part is in order already, which this sort makes use of.
        order = np.argsort(keys, kind="stable")
        is_first = run_starts(keys[order])
        keys, uses = keys[order[is_first]], np.add.reduceat(uses[order], np.flatnonzero(is_first))
        if len(keys) > _MOST_FEATURES:
            kept = np.argsort(-uses, kind="stable")[:_MOST_FEATURES]
            keys, uses = keys[kept], uses[kept]
    order = np.lexsort((-uses, kinds_of(keys)))
    order = order[uses[order] >= least]
    return keys[order], uses[order]


def _whitening_of(vectors: Floats) -> tuple[Floats, Floats]:
    """The centre, and the matrix that evens out the spread around it."""
    # A few records are a poor guide to what is ordinary, and their mean would swallow what they share.
    centre = vectors.sum(axis=0) / np.float32(len(vectors) + 10)
    squares, axes = principal_axes(vectors - centre)
    evened = (squares + squares.mean() * (1 + 100 / len(vectors)) + 1e-9) ** -_WHITENING
    return centre, (axes * evened).astype(np.float32)


@kernel
def _weigh(found: Sparse, kinds: NDArray[np.uint8], rarity: Floats, kind_lengths: Floats, origins: Ints) -> int:
    """Turns counts into weights in place. Unknown features take their part of the length, and are then left out."""
    offsets, columns, values = found
    squares, used, end = np.empty(len(kind_lengths), np.float32), np.uint64(0), np.uint64(0)
    for record in range(len(offsets) - 1):
        start, end = end, np.uint64(offsets[record + 1])
        squares[:] = 0
        for item in range(start, end):
            values[item] = np.sqrt(values[item]) * rarity[columns[item]]
            squares[kinds[item]] += values[item] * values[item]
        for kind in range(len(squares)):
            squares[kind] = kind_lengths[kind] / np.sqrt(squares[kind] + np.float32(1e-9))
        for item in range(start, end):
            column = columns[item]
            columns[used], values[used], origins[used] = column, values[item] * squares[kinds[item]], origins[item]
            used += np.uint64(column >= 0)
        offsets[record + 1] = used
    return int(used)
