"""Join the views into one ranking of the sample."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from semsieve.features.linear import Coefficients, LinearFeatures, blend
from semsieve.features.matrices import Floats
from semsieve.features.space import Space
from semsieve.filter.fitting.roles import Roles, Rows
from semsieve.filter.fitting.views import View, encoder_view, space_views, word_views

# How far each left-out example moves the weights towards the views that rank it high. Higher follows luck.
ADAPTIVITY = 0.2
# Ranks within this top share of the stream, and so many more, are all about equally good.
TOP_SHARE, TOP_RANKS = 0.008, 8
# More examples than this move the weights no further.
MOST_EVIDENCE = 30
# The best texts of the stream join the examples with this weight, divided by the number of examples.
FEEDBACK_WEIGHT, FEEDBACK_TEXTS, FEEDBACK_SHARE = 1.3, 50, 0.025
# The same for what a text takes from its neighbours' scores.
NEIGHBOUR_WEIGHT = 0.8


@dataclass(frozen=True, eq=False)
class Ranking:
    """`scores` has an item for each row. `of_words` is the part of them that the views of single words gave.
    `of_encoder` is the direction that gives a sentence encoder's part, and empty without one.

    Each left-out example has a score in `held_out`, and if there is a space, a column of `ranks` in the sharpest views.
    """

    scores: Floats
    of_words: Coefficients
    of_encoder: Floats
    held_out: Floats
    ranks: Rows


def rank(
    features: LinearFeatures, space: Space | None, roles: Roles, likeness: float, encoded: Floats | None = None
) -> Ranking:
    of_words = word_views(features, roles)
    views: list[View] = [*of_words]
    direction = np.empty(0, np.float32)
    if encoded is not None:
        view, direction = encoder_view(encoded, roles)
        views.append(view)
    views += space_views(space, roles) if space else []
    weights = _view_weights(views, roles, likeness)
    trials = roles.standardised(np.tensordot(weights.astype(np.float32), [view.scores for view in views], 1))
    ranks = np.empty(0, np.intp)
    if space:
        trials = _with_feedback(trials, space, roles)
        ranks = np.array([roles.held_out_ranks(view.scores) for view in (of_words[0], of_words[-1], views[-1])])
    model = blend([view.coefficients for view in of_words], weights[: len(of_words)].tolist())
    if encoded is not None:
        direction *= weights[len(of_words)]
    return Ranking(trials[:, 0], model, direction, roles.held_out(trials), ranks)


def _view_weights(views: Sequence[View], roles: Roles, likeness: float) -> NDArray[np.float64]:
    """Trust the views that rank left-out examples high, as far as those are like the stream's texts (0 to 1)."""
    weights = np.array([view.weight for view in views])
    if len(roles.held_out_in) and len(roles.stream):
        shares = (np.array([roles.held_out_ranks(view.scores) for view in views]) + 0.5) / len(roles.stream)
        merit = -np.log(shares + TOP_SHARE + TOP_RANKS / len(roles.stream)).mean(axis=1)
        weights *= np.exp(ADAPTIVITY * likeness * min(len(roles.examples), MOST_EVIDENCE) * (merit - merit.max()))
    return np.asarray(weights / weights.sum())


def _with_feedback(scores: Floats, space: Space, roles: Roles) -> Floats:
    """Let the best texts stand in for further examples, and each text take a little from its neighbours."""
    reach = min(FEEDBACK_TEXTS, FEEDBACK_SHARE * len(roles.stream)) + 1
    best = roles.stream[np.argsort(-scores[roles.stream], axis=0)[: int(4 * reach)]]
    votes = np.zeros_like(scores)
    np.put_along_axis(votes, best, np.exp(-np.arange(len(best)) / reach)[:, None], axis=0)
    feedback = roles.standardised(space.smoothed @ (space.smoothed.T @ votes))
    scores = roles.standardised(scores + FEEDBACK_WEIGHT / len(roles.examples) * feedback)
    return roles.standardised(scores + NEIGHBOUR_WEIGHT / len(roles.examples) ** 0.5 * (space.graph @ scores))
