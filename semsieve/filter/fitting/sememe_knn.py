"""Fit the paper's filter: choose k from the examples' own neighbours, and a threshold."""

from dataclasses import replace

import numpy as np

from semsieve.features.bags import LANGUAGES
from semsieve.features.matrices import Floats
from semsieve.features.sememes import SememeSpace
from semsieve.filter.fitting.roles import Roles
from semsieve.filter.fitting.sample import Sample
from semsieve.filter.fitting.threshold import Evidence, choose_cut, recall_cuts
from semsieve.filter.neighbours import NeighbourScorer
from semsieve.filter.scoring import Scores

# One example is another's neighbour if it is nearer to it than this share of the unlabelled texts are.
NEIGHBOUR_QUANTILE = 0.95


def fit_sememe_knn(sample: Sample, space: SememeSpace) -> tuple[NeighbourScorer, Scores]:
    """The scorer, and for each language the cuts for RECALLS. Both languages share the sememes, and so the cuts."""
    roles, count = sample.roles, sample.example_count
    vectors = space.vectors(space.keywords(sample.counts))
    known = vectors[: sample.labelled_count].toarray()
    cosines = vectors @ known.T
    cosines[roles.examples, roles.examples] = 0
    scorer = NeighbourScorer(space, known, count, _neighbour_count(cosines[:, :count], roles))

    relevance = scorer.relevance(cosines).astype(np.float32)
    scores = roles.standardised(relevance)
    held_out = scores[roles.examples[: len(roles.held_out_in)]]
    evidence = Evidence(held_out, len(held_out), sample.likeness)
    cut = choose_cut(scores, roles, evidence, (scores[roles.stream] > held_out[:, None]).sum(axis=1)[None])
    spread = float(roles.spread(relevance))
    scorer = replace(scorer, cut=float(roles.ordinary @ relevance) + cut * spread, spread=spread)
    return scorer, np.array([recall_cuts(scores, roles, evidence) - cut for _ in LANGUAGES])


def _neighbour_count(cosines: Floats, roles: Roles) -> int:
    """The number of neighbours that a typical example has among the others: few if there are several interests."""
    usual = np.quantile(cosines[roles.ordinary > 0], NEIGHBOUR_QUANTILE, axis=0)
    return max(1, int(np.median((cosines[roles.examples] > usual).sum(axis=0))))
