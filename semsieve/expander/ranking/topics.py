"""The LDA topics of a list's context, and of the passages that mention a name."""

import numpy as np

from semsieve.expander.indexing.index import Index
from semsieve.storage.arrays import Floats, Ints


def topics_of_lists(index: Index, lists: Ints) -> Floats:
    """Lists by topics; a row sums to about 1."""
    passages = index.topics.passages_of(index.lists.first_places(lists))
    return index.topics.shares.take(passages, axis=0) * np.float32(1 / 255)


def topic_likeness(index: Index, names: Ints, count: int) -> Floats:
    """Names by the first `count` of them: the Bhattacharyya coefficient of their topics, from 0 to 1."""
    roots = index.name_topics.take(names, axis=0) * np.float32(1 / 255)
    return roots @ roots[:count].T
