"""Which passages are in the field: from the seeds' passages outwards, to where the neighbour graph thins out."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from semsieve.expander.ranking.random_walk import RESTART, walk_from
from semsieve.expander.sparse import Rows
from semsieve.expander.terms.search import Mentions
from semsieve.expander.terms.space import PassageSpace
from semsieve.features.matrices import logistic
from semsieve.storage.arrays import Floats

# The nearness at which a field may end. 1 is that of its most typical passages, and 0 that of the average one.
EDGE_STEP = 0.05
EDGES = np.arange(5, 14) * EDGE_STEP
# One try looks for the edge in every round. The other first reaches far, to take in a field that has several parts.
WIDE_EDGE = 0.3
TRIES = ((None, None), (WIDE_EDGE, WIDE_EDGE, None))
# A round that leaves the seeds' passages less than this share of their first lead has drifted, and is undone.
LEAST_LEAD_KEPT = 0.75
# Beside 1 each for the broad view, the neighbours and the walk. Higher separates neighbouring fields more sharply.
FINE_WEIGHT = 2.0
# The part of the first nearness in the last, which puts the seeds' own corner of the field first.
SEED_SHARE = 0.1
# A field in which a smaller share of the passages mention a seed is drawn back towards those that do.
LEAST_SEEDED = 0.1
# How fast membership falls from 1 to 0 at the edge.
_SHARPNESS = 20
_MOST_TYPICAL = 30
# More excluded terms act as one, since each alone would take away whatever is near its own few passages.
_MOST_RIVALS = 5
# A smaller corpus has no structure to learn, and its field is the passages that mention a seed.
FEWEST_PASSAGES = 8
# Uses that every term is taken to have besides, so that a seed in one passage, or used once there, counts less.
_UNSEEN_USES = 2


class Field(NamedTuple):
    """`nearness` has an item for each passage. The field is those above `edge`."""

    nearness: Floats
    edge: float

    @property
    def membership(self) -> Floats:
        return np.asarray(logistic(_SHARPNESS * (self.nearness - self.edge)), np.float32)


@dataclass(frozen=True, eq=False)
class FieldFinder:
    """`shared` is terms by passages, for the terms that several passages use."""

    space: PassageSpace
    shared: Rows

    def find(self, seeds: Sequence[Mentions], allowed: Floats) -> Field:
        start = self._votes(seeds)
        if len(start) < FEWEST_PASSAGES:
            return Field((start > 0).astype(np.float32), 0.5)
        first = _relative(_likeness(self.space.broad, start))
        tries = [self._grown(first * allowed, start, allowed, edges) for edges in TRIES]
        nearness, edge = min(map(self._bounded, tries), key=lambda bounded: bounded[1])[0]
        return self._narrowed(Field((1 - SEED_SHARE) * nearness + SEED_SHARE * first, edge), start, allowed)

    def allowed(self, seeds: Sequence[Mentions], excluded: Sequence[Mentions]) -> Floats:
        """Near 0 for the passages that are more like an excluded term's than like the seeds', and otherwise near 1."""

        def nearness(mentions: Sequence[Mentions]) -> Floats:
            votes = self._votes(mentions)
            return _relative(_likeness(self.space.broad, votes) + _likeness(self.space.fine, votes))

        ours = np.maximum(nearness(seeds), WIDE_EDGE)
        allowed = np.ones_like(ours)
        for rival in [[mentions] for mentions in excluded] if len(excluded) <= _MOST_RIVALS else [excluded]:
            allowed = np.minimum(allowed, logistic(_SHARPNESS * (ours - nearness(rival))))
        return allowed

    def _votes(self, mentions: Sequence[Mentions]) -> Floats:
        """Each term shares about one vote among its passages."""
        votes = np.zeros(len(self.space.fine), np.float32)
        for passages, counts, *_ in mentions:
            weights = counts / (counts + _UNSEEN_USES)
            votes[passages] += weights / (weights.sum() + _UNSEEN_USES)
        return votes

    def _grown(self, nearness: Floats, start: Floats, allowed: Floats, edges: Sequence[float | None]) -> Floats:
        """Label propagation: each round, the passages within the edge lend their label to those like them."""
        least_lead = LEAST_LEAD_KEPT * _lead(nearness, start)
        for edge in edges:
            if edge:
                labels = np.maximum(Field(nearness, edge).membership, allowed * (start > 0))
            else:
                labels = self._bounded(nearness)[0].membership
            spread = allowed * _relative(
                FINE_WEIGHT * _likeness(self.space.fine, labels)
                + _likeness(self.space.broad, labels)
                + _standardised(self.space.graph @ labels)
                + self._walked(labels)
            )
            if _lead(spread, start) < least_lead:
                break
            nearness = spread
        return nearness

    def _narrowed(self, field: Field, start: Floats, allowed: Floats) -> Field:
        """A small field has no edge in the graph, so the one found is that of a larger field that it lies in."""
        is_inside = field.nearness > field.edge
        lack = 1 - np.count_nonzero(start[is_inside]) / (LEAST_SEEDED * max(is_inside.sum(), 1))
        if lack <= 0:
            return field
        corner = allowed * _relative(_likeness(self.space.fine, start))
        return Field(field.nearness + np.float32(lack) * (corner - field.nearness), field.edge)

    @cached_property
    def _term_counts(self) -> Floats:
        return np.bincount(self.shared.columns, minlength=len(self.space.fine)).astype(np.float32)

    def _walked(self, labels: Floats) -> Floats:
        """The labels that a random walk brings to each passage through its terms."""
        start = labels * self._term_counts
        return _standardised((walk_from(start, self.shared) - RESTART * start) / (self._term_counts + _UNSEEN_USES))

    def _bounded(self, nearness: Floats) -> tuple[Field, float]:
        """The field whose edge cuts the fewest links, and those as a share of what a random group would lose."""
        inside = (nearness[:, None] > EDGES).astype(np.float32)
        sizes = inside.sum(axis=0)
        cut = sizes - (inside * (self.space.graph @ inside)).sum(axis=0)
        conductance = (cut + 1e-3) / (sizes * (1 - sizes / len(nearness)) + 1e-3)
        return Field(nearness, float(EDGES[conductance.argmin()])), float(conductance.min())


def _likeness(view: Floats, labels: Floats) -> Floats:
    return _standardised(view @ ((labels - labels.mean()) @ view))


def _standardised(scores: Floats) -> Floats:
    return np.asarray((scores - scores.mean()) / (scores.std() + 1e-9), np.float32)


def _relative(scores: Floats) -> Floats:
    """As a share of the score of the most typical passages."""
    count = min(_MOST_TYPICAL, len(scores) // 20 + 1)
    return np.asarray(scores / (np.partition(scores, -count)[-count:].mean() + 1e-9), np.float32)


def _lead(nearness: Floats, votes: Floats) -> float:
    """How far the seeds' passages are ahead: their average precision, with the first few ranks taken as equal."""
    ranked = votes[np.argsort(-nearness)]
    return float((ranked * ranked.cumsum() / (np.arange(len(ranked)) + 20)).sum())
