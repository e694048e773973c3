"""Name the sets that the seeds may mean, when there are several."""

import numpy as np

from semsieve.expander.ranking.kinds import leading_sememes, shared_kind
from semsieve.expander.ranking.ranker import Ranker
from semsieve.expander.results import PossibleSet
from semsieve.expander.senses.disambiguation import Reading
from semsieve.storage.arrays import Ints

_EXAMPLES = 4
# The store names a set only if it finds its members this alike.
_LEAST_COHERENCE = 0.3


def possible_sets(ranker: Ranker, readings: list[Reading], seeds: list[str]) -> list[PossibleSet]:
    """The chosen set, then those that list every seed or a seed that the chosen one lacks. Empty if none does."""
    others = [other for other in readings[1:] if other.has_seed.all() or (other.has_seed & ~readings[0].has_seed).any()]
    return [
        PossibleSet(
            _label(ranker, reading.names),
            tuple(ranker.index.spellings(reading.names[:_EXAMPLES])),
            tuple(seed for seed, is_held in zip(seeds, reading.has_seed, strict=False) if is_held),
        )
        for reading in (readings[:1] + others if others else [])
    ]


def describe_sets(sets: list[PossibleSet], seeds: list[str]) -> str:
    def describe(found: PossibleSet) -> str:
        return f"{found} for {', '.join(found.seeds)}" if 0 < len(found.seeds) < len(seeds) else str(found)

    subject = "the seeds fit" if len(seeds) > 1 else f"{seeds[0]} fits"
    remedy = "This is the first; add a seed or exclude a name to get another"
    return f"{subject} several sets: {'; '.join(map(describe, sets))}. {remedy}"


def _label(ranker: Ranker, names: Ints) -> str:
    """What the corpus calls most of these names, or else what the store does."""
    lists, forms, table = ranker.index.lists, ranker.index.forms, ranker.store.sense_table
    classes = lists.classes.by_name.columns_of(names)
    having = lists.classes.by_name.part(names, classes).dense()
    strength = having.sum(axis=0) * (2 * (having > 0).sum(axis=0) > len(names))
    if strength.any():
        return ranker.index.spellings(lists.class_names[classes[[strength.argmax()]]])[0]
    kind = shared_kind(table, forms.defined_rows(names), np.ones(len(names)))
    if kind.coherence < _LEAST_COHERENCE:
        return ""
    return "".join(leading_sememes(table, kind, 1, in_chinese=bool(forms.is_han[names].any())))
