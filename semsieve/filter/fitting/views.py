"""Several ways to score each text of a sample by its likeness to the examples."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from semsieve.features.linear import Coefficients, LinearFeatures
from semsieve.features.matrices import Floats, moments, sampled, with_data
from semsieve.features.space import Space
from semsieve.filter.fitting.roles import Roles

# Where few real texts are at hand, the views of single words have to do, and the vectors know the most.
SPELLING_WEIGHT, SHARED_WEIGHT, SEMEME_WEIGHT, VECTOR_WEIGHT = 0.5, 0.35, 0.25, 1.0
# A sentence encoder's view, and what it gains along with the space, so that it keeps its share of the whole.
ENCODER_WEIGHT, ENCODER_GAIN = 1.0, 2.0
# Smoothing suits broad subjects, and whitening narrow or several ones.
SMOOTHED_WEIGHT, SMOOTHED_FINE_WEIGHT, FINE_WEIGHT = 3.5, 2.7, 0.8
# The space has half of its weight when it was learned from this many texts.
HALF_TRUSTED_STREAM = 40
# Lower weakens the directions that all texts vary in more.
VECTOR_DAMPING = 10.0
_VECTOR_SAMPLE = 2000


@dataclass(frozen=True, eq=False)
class View:
    """`scores` is rows by trials, standardised."""

    weight: float
    scores: Floats


@dataclass(frozen=True, eq=False)
class WordView(View):
    """A view that is linear in the features. `coefficients` give the scores of trial 0, but for a constant."""

    coefficients: Coefficients


def word_views(features: LinearFeatures, roles: Roles) -> list[WordView]:
    """Views that need no stream: spelling, the spelling that examples share, sememes and vectors."""

    def view(weight: float, part: str, directions: Floats) -> WordView:
        scores = getattr(features, part) @ directions
        coefficients = features.zeros()._replace(**{part: directions[:, 0] / roles.spread(scores)[0]})
        return WordView(weight, roles.standardised(scores), coefficients)

    return [
        view(SPELLING_WEIGHT, "spelling", features.spelling.T @ roles.contrast),
        view(SHARED_WEIGHT, "spelling", _shared_spelling(features.spelling, roles)),
        view(SEMEME_WEIGHT, "sememes", features.sememes.T @ roles.contrast),
        view(VECTOR_WEIGHT, "vectors", _vector_directions(features.vectors, roles)),
    ]


def encoder_view(encoded: Floats, roles: Roles) -> tuple[View, Floats]:
    """Nearness to the examples by a sentence encoder, and the direction that gives the scores of trial 0."""
    directions = _vector_directions(encoded, roles)
    scores = encoded @ directions
    view = View(ENCODER_WEIGHT + ENCODER_GAIN * _trust(roles), roles.standardised(scores))
    return view, directions[:, 0] / roles.spread(scores)[0]


def space_views(space: Space, roles: Roles) -> list[View]:
    """Nearness to the examples' centre in the space that was learned from the stream. The finest view is last."""
    trust = _trust(roles)
    weighted = (SMOOTHED_WEIGHT, space.smoothed), (SMOOTHED_FINE_WEIGHT, space.smoothed_fine), (FINE_WEIGHT, space.fine)
    return [View(trust * weight, roles.standardised(texts @ (texts.T @ roles.contrast))) for weight, texts in weighted]


def _trust(roles: Roles) -> float:
    return len(roles.stream) / (len(roles.stream) + HALF_TRUSTED_STREAM)


def _shared_spelling(spelling: csr_array, roles: Roles) -> Floats:
    """Favour the words that two examples or more have and other texts seldom do."""
    has = with_data(spelling, np.ones(spelling.nnz, np.float32))
    uses = has[roles.examples].T @ roles.seen
    shared = np.flatnonzero(uses[:, 0] > 1)
    share = np.maximum(uses[shared] - 1, 0) / np.maximum(roles.seen.sum(axis=0) - 1, 1)
    usual = np.minimum((has.T @ roles.ordinary)[shared, None] + 0.5 / roles.row_count, 1)
    directions = np.zeros_like(uses)
    # The features are weighted by rarity already, so that is divided out.
    directions[shared] = np.sqrt(share) * np.log(np.maximum(share / usual, 1)) / (0.5 - np.log(usual))
    return np.asarray(directions, np.float32)


def _vector_directions(vectors: Floats, roles: Roles) -> Floats:
    some = vectors[sampled(len(vectors), _VECTOR_SAMPLE)]
    squares = moments(some - some.mean(axis=0)) / np.float32(len(some))
    squares[np.diag_indices_from(squares)] += VECTOR_DAMPING * squares.trace() / len(squares) + 1e-12
    return np.asarray(np.linalg.solve(squares, vectors.T @ roles.contrast), np.float32)
