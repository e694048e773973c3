"""How alike two names are, by each source of evidence. Choosing a sense and steering away both compare names so."""

from typing import NamedTuple

import numpy as np

from semsieve.expander.ranking.kinds import sense_likeness, vector_likeness
from semsieve.expander.ranking.lists import UNSEEN_LISTS, saturated
from semsieve.expander.ranking.ranker import Ranker
from semsieve.expander.ranking.topics import topic_likeness
from semsieve.expander.ranking.weights import say_of
from semsieve.expander.reading.corpus import SECTION
from semsieve.expander.sparse import Rows
from semsieve.storage.arrays import Floats, Ints


class Likeness(NamedTuple):
    """Each is names by the first few of them, from about 0 to 1."""

    shared_lists: Floats
    list_cosine: Floats
    contexts: Floats
    topics: Floats
    vectors: Floats
    senses: Floats

    def total(self) -> Floats:
        total: Floats = np.sum(self, axis=0)
        return total


_STEPS = ("lists", "lists", "contexts", "topics", "vectors", "store")


def likeness_of(ranker: Ranker, names: Ints, count: int) -> Likeness:
    index, store = ranker.index, ranker.store
    lists, contexts = index.lists.members, index.contexts
    numbers = lists.by_name.columns_of(names[:count])
    numbers = numbers[index.lists.kinds[numbers] != SECTION]
    shared = _products(lists.by_name, names, count, numbers, lists.by_feature.sizes(numbers) ** -0.5)
    degrees, lengths = lists.by_name.sizes(names) + UNSEEN_LISTS, contexts.lengths[names]
    beside = _products(contexts.by_name, names, count, contexts.by_name.columns_of(names[:count]))
    views = (
        np.sqrt(saturated(shared)),
        np.sqrt(shared / np.sqrt(np.outer(degrees, degrees[:count]))),
        np.sqrt(beside / np.outer(lengths, lengths[:count])),
        topic_likeness(index, names, count),
        vector_likeness(index, store, names, count),
        sense_likeness(store.sense_table, index.forms.defined_rows(names), count),
    )
    shares = [say_of(step, index.scarcity, ranker.without) for step in _STEPS]
    return Likeness(*(view * share for view, share in zip(views, shares, strict=True)))


def _products(by_name: Rows, names: Ints, count: int, features: Ints, weights: Floats | None = None) -> Floats:
    """Names by the first `count` of them: the weighted sum of the products of their values in these features."""
    by_feature = by_name.part(names, features).transposed()
    firsts = by_feature.dense(count)
    return by_feature.times(firsts if weights is None else firsts * weights[:, None], transposed=True)
