"""Answer a query from an index: find the seeds, grow the set, merge aliases, end the list, and explain it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from semsieve.expander import seeds as typed_names
from semsieve.expander.aliases import group_aliases, usual_name
from semsieve.expander.disambiguation import Reading
from semsieve.expander.evidence import evidence_for
from semsieve.expander.graph import graph_of
from semsieve.expander.growth import grow
from semsieve.expander.indexing.arrays import Floats, Ints
from semsieve.expander.kinds import leading_sememes, shared_kind
from semsieve.expander.ranking import NOMINEES, Ranker, Ranking
from semsieve.expander.results import Entry, Expansion, PossibleSet, UnknownName
from semsieve.expander.threshold import chances, set_size

# A set that fills this share of what the lists may nominate is looked for again among so many times as many.
_CROWDED, _WIDENING = 0.8, 8
# Aliases are looked for this far beyond twice the number of entries.
_SPARE_NAMES = 60
_EXAMPLES = 4
_LEAST_COHERENCE_TO_NAME = 0.3


class _Answer(NamedTuple):
    """For each entry: its position in the pool, its chance, and its name followed by its aliases."""

    chosen: Ints
    chances: Floats
    names: list[list[str]]


def expand_from_corpus(ranker: Ranker, seeds: Sequence[str], excluded: Sequence[str], limit: int | None) -> Expansion:
    index = ranker.index
    wanted, unwanted = (typed_names.find(index, ranker.store, names) for names in (seeds, excluded))
    unknown = wanted.unknown + unwanted.unknown
    notes = [describe_unknown(name, "the corpus") for name in unknown]
    if not len(wanted.names):
        return Expansion([], unknown=unknown, notes=notes)
    avoided = np.setdiff1d(unwanted.names, wanted.names)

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
    sets = _possible_sets(ranker, readings, wanted.typed)
    notes += _describe_sets(sets, wanted.typed)
    graph = partial(graph_of, index, ranking, answer.chosen, tuple(entries))
    return Expansion(entries, unknown=unknown, sets=sets, notes=notes, graph=graph)


def describe_unknown(unknown: UnknownName, where: str) -> str:
    if unknown.stand_in:
        return f"{unknown.name} is not a name in {where}; using {unknown.stand_in} for it"
    near = f"; near spellings: {', '.join(unknown.near_spellings)}" if unknown.near_spellings else ""
    return f"{unknown.name} is not a name in {where}{near}"


def _answer(ranker: Ranker, ranking: Ranking, avoided: Ints, limit: int | None) -> _Answer:
    of_pool, order = chances(ranking, ranker.index.scarcity), ranking.best()
    order = order[~np.isin(ranking.names[order], avoided)]
    order = order[np.argsort(-of_pool[order], kind="stable")]
    falling = of_pool[order]
    order = order[: 2 * max(limit or 0, set_size(falling)) + _SPARE_NAMES]
    # The seeds and the excluded names go first, so that their aliases are dropped with them.
    given = np.append(ranking.members.seeds, avoided)
    names = np.append(given, ranking.names[order])
    spellings = ranker.index.spellings(names)
    likely = np.append(np.full(len(given), falling.max(initial=0)), falling[: len(order)])
    firsts = (
        np.arange(len(names))
        if "aliases" in ranker.without
        else group_aliases(ranker.index, ranker.store, names, spellings, likely)
    )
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


def _possible_sets(ranker: Ranker, readings: list[Reading], seeds: list[str]) -> list[PossibleSet]:
    """Besides the chosen set: those that every seed is listed with, or a seed that the chosen one lacks."""
    others = [other for other in readings[1:] if other.has_seed.all() or (other.has_seed & ~readings[0].has_seed).any()]
    return [
        PossibleSet(
            _label(ranker, reading.names),
            tuple(ranker.index.spellings(reading.names[:_EXAMPLES])),
            tuple(seed for seed, is_held in zip(seeds, reading.has_seed, strict=False) if is_held),
        )
        for reading in (readings[:1] + others if others else [])
    ]


def _label(ranker: Ranker, names: Ints) -> str:
    """What the corpus calls most of these names, or else what the store does."""
    lists, forms = ranker.index.lists, ranker.index.forms
    classes = lists.classes.by_name.columns_of(names)
    having = lists.classes.by_name.part(names, classes)
    strength = having.sum(axis=0) * (2 * np.bincount(having.indices, minlength=len(classes)) > len(names))
    if strength.any():
        return ranker.index.spellings(lists.class_names[classes[[strength.argmax()]]])[0]
    kind = shared_kind(
        ranker.store.sense_table, np.where(forms.is_defined[names], forms.rows[names], -1), np.ones(len(names))
    )
    in_chinese = bool(forms.is_han[names].any())
    return (
        "".join(leading_sememes(ranker.store.sense_table, kind, 1, in_chinese))
        if kind.coherence >= _LEAST_COHERENCE_TO_NAME
        else ""
    )


def _describe_sets(sets: list[PossibleSet], seeds: list[str]) -> list[str]:
    if not sets:
        return []
    named = [
        f"{found} for {', '.join(found.seeds)}" if 0 < len(found.seeds) < len(seeds) else str(found) for found in sets
    ]
    subject = "the seeds fit" if len(seeds) > 1 else f"{seeds[0]} fits"
    return [
        f"{subject} several sets: {'; '.join(named)}. This is the first; add a seed or exclude a name to get another"
    ]
