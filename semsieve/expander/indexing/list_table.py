"""Every list of the corpus, from structure or from sentences, as a set of names."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from semsieve.expander.indexing.incidence import Counts, Incidence
from semsieve.expander.indexing.names import Names
from semsieve.expander.indexing.surroundings import rarity_weighted
from semsieve.expander.reading.corpus import SECTION, Corpus, SpanLists, Spans
from semsieve.expander.reading.words import Words
from semsieve.storage.arrays import Bytes, Floats, Ints, Saved, grouped, mixed, offsets_of, ranges, run_starts

# The lists of a section may be one set under letters of the alphabet, or quite different sets.
_SECTION_RELIABILITY = 0.1


@dataclass(frozen=True, eq=False)
class ListTable(Saved):
    """A list that recurs, as a menu does on every page, is held once. A label is a name's number, or -1."""

    members: Incidence
    kinds: Bytes
    labels: Ints
    documents: Ints
    classes: Incidence
    """The labels under which each name is listed: a column's header, or "fruits" in "fruits such as"."""
    class_names: Ints

    @classmethod
    def build(cls, lists: SpanLists, corpus: Corpus, words: Words, names: Names) -> Self:
        def numbers(spans: Spans) -> Ints:
            return np.where(
                spans.sizes > 0, names.find(words.keys_of_spans(corpus.stream, spans.starts, spans.sizes)), -1
            )

        labels, items = numbers(lists.labels), numbers(lists.items)
        owners = np.repeat(np.arange(len(lists.sizes)), lists.sizes)
        pairs, firsts = np.unique(owners << 32 | items, return_index=True)
        owners, items, places = pairs >> 32, pairs & 0xFFFFFFFF, lists.items.starts[firsts]
        starts = np.flatnonzero(run_starts(owners))
        sizes = np.diff(starts, append=len(owners))

        contents = np.diff(np.append(np.uint64(0), names.keys[items].cumsum())[offsets_of(sizes)])
        order, is_first = grouped(mixed(contents))
        chosen = order[is_first & (sizes[order] > 1)]
        entries = ranges(starts[chosen], sizes[chosen])
        counts = Counts(sizes[chosen], items[entries], np.ones(len(entries), np.float32), places[entries])

        labelled = np.flatnonzero(labels[owners] >= 0)
        labelled = labelled[np.argsort(items[labelled], kind="stable")]
        label_of_item = labels[owners[labelled]]
        classes = Counts.of(mixed(label_of_item), items[labelled], label_of_item)
        return cls(
            members=Incidence.build(counts, None, len(names), keep_places=True),
            kinds=lists.kinds[chosen],
            labels=labels[chosen].astype(np.int32),
            documents=corpus.documents_of(places[starts[chosen]]).astype(np.int32),
            classes=Incidence.build(classes, rarity_weighted(classes, len(names)), len(names)),
            class_names=classes.places[offsets_of(classes.sizes)[:-1]].astype(np.int32),
        )

    def reliability(self, lists: Ints) -> Floats:
        return np.where(self.kinds[lists] == SECTION, np.float32(_SECTION_RELIABILITY), np.float32(1))

    def first_places(self, lists: Ints) -> Ints:
        return self.members.places[self.members.by_feature.offsets[lists]]
