"""Answer a query from an index: find the seeds, grow the set, merge aliases, end the list, and explain it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from semsieve.errors import InputError
from semsieve.expander import seeds as typed_names
from semsieve.expander.answer.aliases import group_aliases, usual_name
from semsieve.expander.answer.evidence import evidence_for
from semsieve.expander.answer.graph import graph_of
from semsieve.expander.answer.threshold import chances, set_size
from semsieve.expander.growth import grow
from semsieve.expander.ranking.ranker import NOMINEES, Ranker, Ranking
from semsieve.expander.results import Entry, Expansion
from semsieve.expander.senses.possible_sets import describe_sets, possible_sets
from semsieve.expander.sparse import positions_in
from semsieve.storage.arrays import Floats, Ints

# A set that fills this share of what the lists may nominate is looked for again among so many times as many.
_CROWDED, _WIDENING = 0.8, 8
# Aliases are looked for this far beyond twice the number of entries.
_SPARE_NAMES = 60


class _Answer(NamedTuple):
    """For each entry: its position in the pool, its chance, and its name followed by its aliases."""

    chosen: Ints
    chances: Floats
    names: list[list[str]]


def expand_from_corpus(ranker: Ranker, seeds: Sequence[str], excluded: Sequence[str], limit: int | None) -> Expansion:
    index = ranker.index
    wanted, unwanted = (typed_names.find(index, ranker.store, names) for names in (seeds, excluded))
    unknown = wanted.unknown + unwanted.unknown
    notes = [name.describe("the corpus") for name in unknown]
    if not len(wanted.names):
        return Expansion([], unknown=unknown, notes=notes)
    avoided = unwanted.names
    if both := [name for name, at in zip(wanted.typed, positions_in(avoided, wanted.names), strict=True) if at >= 0]:
        raise InputError(f"{both[0]} is both a seed and excluded; leave it out of one of the two")

    ranker = replace(ranker, scale=max(1, min(limit or 0, len(index.names)) / NOMINEES["earlier"]))
    while True:
        ranking, readings = grow(ranker, wanted.names, avoided)
        answer = _answer(ranker, ranking, avoided, limit)
        if limit is not None or len(answer.chosen) < _CROWDED * ranker.scale * NOMINEES["lists"]:
            break
        ranker = replace(ranker, scale=_WIDENING * ranker.scale)

    details = zip(answer.names, answer.chances.tolist(), evidence_for(index, ranking, answer.chosen), strict=True)
    entries = [
        Entry(name, round(chance, 4), tuple(aliases), evidence) for (name, *aliases), chance, evidence in details
    ]
    sets = possible_sets(ranker, readings, wanted.typed)
    if sets:
        notes.append(describe_sets(sets, wanted.typed))
    graph = partial(graph_of, index, ranking, answer.chosen, tuple(entries))
    return Expansion(entries, unknown=unknown, sets=sets, notes=notes, graph=graph)


def _answer(ranker: Ranker, ranking: Ranking, avoided: Ints, limit: int | None) -> _Answer:
    of_pool, order = chances(ranking, ranker.index.scarcity), ranking.order
    order = order[positions_in(avoided, ranking.names[order]) < 0]
    order = order[np.argsort(-of_pool[order], kind="stable")]
    falling = of_pool[order]
    order = order[: 2 * max(limit or 0, set_size(falling)) + _SPARE_NAMES]
    # The seeds and the excluded names go first, so that their aliases are dropped with them.
    given = np.append(ranking.members.seeds, avoided)
    names = np.append(given, ranking.names[order])
    spellings = ranker.index.spellings(names)
    likely = np.append(np.full(len(given), falling.max(initial=0)), falling[: len(order)])
    firsts: Ints = np.arange(len(names))
    if "aliases" not in ranker.without:
        firsts = group_aliases(ranker.index, ranker.store, names, spellings, likely)
    heads = np.unique(firsts[firsts >= len(given)])
    heads = heads[: set_size(np.append(likely[heads], falling[len(order) :])) if limit is None else limit]
    groups: dict[int, list[int]] = {head: [] for head in heads.tolist()}
    for at, first in enumerate(firsts.tolist()):
        groups.get(first, []).append(at)
    for group in groups.values():
        if len(group) > 1:
            group.insert(0, group.pop(usual_name(ranker.index, names[group], likely[group])))
    return _Answer(
        order[heads - len(given)], likely[heads], [[spellings[at] for at in group] for group in groups.values()]
    )
