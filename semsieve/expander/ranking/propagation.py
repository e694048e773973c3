"""Label propagation over seeds, candidates, lists and topics, with the list as the unit.

A list takes the mean label of all its items, so a list in which a seed has another sense stays low. A topic takes the
labels of its lists and hands them back. A candidate takes the mean label of all the lists that it is in,
so one that is mostly listed with other things stays low.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from semsieve.expander.ranking.lists import UNSEEN_LISTS, Lists
from semsieve.features.matrices import row_numbers
from semsieve.storage.arrays import Floats, Ints

# More rounds reach further from the seeds, and drift.
ROUNDS = 2
# The share of its first label that a candidate keeps in each round.
_KEPT = 0.5
_TINY = 1e-9


class Labels(NamedTuple):
    """`best` is the highest label that each name was offered by one list."""

    names: Floats
    lists: Floats
    best: Floats


def propagate(holds: csr_array, lists: Lists, degrees: Ints, topics: Floats, start: Floats, seed_count: int) -> Labels:
    """`holds` is lists by candidates and `topics` lists by topics. The first candidates are the seeds, held fixed.

    `degrees` counts each candidate's lists in the whole corpus. What is outside this graph has the label 0.
    """
    per_item = 1 / (lists.sizes + np.float32(1))
    rows, columns = row_numbers(holds), holds.indices
    labels = start.copy()
    for _ in range(ROUNDS):
        labels[:seed_count] = start[:seed_count]
        of_lists = holds @ labels * per_item
        of_topics = of_lists**2 @ topics / (topics.sum(axis=0) + 1)
        agreement = topics @ of_topics
        weights = np.sqrt(np.minimum(agreement * of_lists.sum() / (agreement @ of_lists + _TINY), 1))
        # What a candidate gave a list does not come back to it.
        offers = (weights * of_lists)[rows] - (weights * per_item)[rows] * labels[columns]
        received = np.bincount(columns, offers, len(labels)).clip(0) / (degrees + UNSEEN_LISTS)
        labels = _KEPT * start + (1 - _KEPT) * received / (received[seed_count:].max(initial=0) + _TINY)
    best = np.zeros(len(labels), offers.dtype)
    np.maximum.at(best, columns, offers * np.sqrt(lists.trust)[rows])
    return Labels(received, lists.trust * weights * of_lists, best)
