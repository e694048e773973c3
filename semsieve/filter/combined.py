"""The default method: rank the sample by words, sememes, vectors and the stream's own structure, then distil that."""

from dataclasses import dataclass

import numpy as np

from semsieve.features.bags import LANGUAGES
from semsieve.features.linear import LinearFeatures
from semsieve.features.matrices import Floats, unit, unit_rows
from semsieve.features.sememes import SememeSpace
from semsieve.features.space import Space
from semsieve.filter.distilling import blend, distil
from semsieve.filter.ranking import view_weights, with_feedback
from semsieve.filter.roles import Roles
from semsieve.filter.sample import Sample
from semsieve.filter.scoring import Scores, WordScorer
from semsieve.filter.threshold import Evidence, choose_cut, recall_cuts
from semsieve.filter.views import View, space_views, word_views
from semsieve.knowledge.store import SememeStore

# A smaller stream has no structure to learn.
SMALLEST_SPACE = 20
# Translated examples resemble each other more than they do real texts, so each counts as this much of one.
TRANSLATED_EXAMPLE = 0.15
# How far from the cut the labelled texts are put, and how many other texts each is worth.
LABEL_MARGIN, LABEL_IMPORTANCE = 1.0, 4.0
# A text whose words say nothing either way lies at least this far below the cut.
UNKNOWN_MARGIN = 1.0


@dataclass(frozen=True, eq=False)
class _Head:
    """What scores the texts of one language."""

    table: Floats
    bias: float
    recall_cuts: Scores


def fit_combined(sample: Sample, sememes: SememeSpace, store: SememeStore) -> tuple[WordScorer, Scores]:
    """The scorer, and for each language the cuts for RECALLS."""
    heads = [_fit_head(sample.in_language(language, store), sememes, store) for language in LANGUAGES]
    scorer = WordScorer(np.array([head.table for head in heads]), np.array([head.bias for head in heads]))
    return scorer, np.array([head.recall_cuts for head in heads])


def _fit_head(sample: Sample, sememes: SememeSpace, store: SememeStore) -> _Head:
    roles = sample.roles
    both_forms, origins = sample.in_both_forms()
    all_features = LinearFeatures.of(
        both_forms, sample.as_written[: sample.real_count], sample.words, store, sememes.weights
    )
    features = all_features.head(roles.row_count)

    linear_views = word_views(features, roles)
    views: list[View] = [*linear_views]
    space = None
    if len(roles.stream) >= SMALLEST_SPACE:
        of_sememes = sememes.vectors(sememes.keywords(sample.counts))
        space = Space.fit(unit_rows(features.spelling), of_sememes, unit(features.vectors))
        views += space_views(space, roles)
    weights = view_weights(views, roles, sample.likeness)
    trials = roles.standardised(np.tensordot(weights.astype(np.float32), [view.scores for view in views], 1))
    if space:
        trials = with_feedback(trials, space, roles)

    held_out = roles.held_out(trials)
    evidence = Evidence(
        held_out, len(held_out) * (1 - (1 - TRANSLATED_EXAMPLE) * sample.translated_share), sample.likeness
    )
    scores = trials[:, 0]
    cut = choose_cut(scores, roles, evidence, roles.held_out_ranks(views[-1].scores) if space else np.empty(0, np.intp))

    start = blend([view.coefficients for view in linear_views], weights[: len(linear_views)].tolist())
    slope, intercept = _line(features.scores(start), scores, roles)
    intercept = min(intercept, cut - UNKNOWN_MARGIN)
    targets, importance = _targets(scores, cut, roles)
    model = distil(all_features, targets[origins] - np.float32(intercept), importance[origins], blend([start], [slope]))
    table = np.stack([features.word_weights(model), features.rarity], axis=1)
    return _Head(table, intercept - cut, recall_cuts(scores, roles, evidence) - cut)


def _line(guesses: Floats, scores: Floats, roles: Roles) -> tuple[float, float]:
    """The slope and intercept that lead from the guesses to the standardised scores."""
    slope = float(roles.ordinary @ (roles.standardised(guesses) * scores) / roles.spread(guesses))
    return slope, -slope * float(roles.ordinary @ guesses)


def _targets(scores: Floats, cut: float, roles: Roles) -> tuple[Floats, Floats]:
    """What the user said overrules the ranking."""
    targets, importance = scores.copy(), np.ones_like(scores)
    targets[roles.examples] = np.maximum(scores[roles.examples], cut + LABEL_MARGIN)
    targets[roles.counterexamples] = np.minimum(scores[roles.counterexamples], cut - LABEL_MARGIN)
    importance[roles.examples] = importance[roles.counterexamples] = LABEL_IMPORTANCE
    return targets, importance
