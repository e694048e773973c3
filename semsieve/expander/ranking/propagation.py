"""Label propagation over seeds, candidates, lists and topics, with the list as the unit.

A list takes the mean label of all its items, so a list in which a seed has another sense stays low. A topic takes the
labels of its lists and hands them back. A candidate takes the mean label of all the lists that it is in,
so one that is mostly listed with other things stays low.
"""

from typing import NamedTuple

import numpy as np

from semsieve.expander.ranking.lists import UNSEEN_LISTS, Lists
from semsieve.expander.sparse import Rows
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


def propagate(holds: Rows, lists: Lists, degrees: Ints, topics: Floats, start: Floats, seed_count: int) -> Labels:
    """`holds` is lists by candidates and `topics` lists by topics. The first candidates are the seeds, held fixed.

    `degrees` counts each candidate's lists in the whole corpus. What is outside this graph has the label 0.
    """
    per_item, per_topic = 1 / (lists.sizes + 1).astype(np.float32), 1 / (np.ones(len(topics), np.float32) @ topics + 1)
    per_list = 1 / (degrees + UNSEEN_LISTS).astype(np.float32)
    labels = start.copy()
    for _ in range(ROUNDS):
        labels[:seed_count] = start[:seed_count]
        given = labels
        of_lists = holds.times(given) * per_item
        agreement = topics @ (of_lists**2 @ topics * per_topic)
        weights = np.sqrt(np.minimum(agreement * of_lists.sum() / (agreement @ of_lists + _TINY), 1))
        # What a candidate gave a list does not come back to it.
        offered, returned = (holds.times(weights * part, transposed=True) for part in (of_lists, per_item))
        received = np.maximum(offered - returned * given, 0) * per_list
        labels = _KEPT * start + (1 - _KEPT) * received / (received[seed_count:].max(initial=0) + _TINY)
    sizes, best = holds.sizes(), np.zeros(len(labels), np.float32)
    offers = of_lists.repeat(sizes) - per_item.repeat(sizes) * given.take(holds.columns)
    np.maximum.at(best, holds.columns, offers * (weights * np.sqrt(lists.trust)).repeat(sizes))
    return Labels(received, lists.trust * weights * of_lists, best)
