"""Fit a linear model to the sample's scores, so that any further text is scored in one pass over its words."""

import numpy as np

from semsieve.features.linear import Coefficients, LinearFeatures, blend
from semsieve.features.matrices import Floats, mean_square
from semsieve.features.ridge import solve_ridge
from semsieve.filter.fitting.ranking import Ranking
from semsieve.filter.fitting.roles import Roles, Rows

# Each part's share in the likeness of two texts, in the order of `Coefficients`, and a sentence encoder's.
PART_WEIGHTS, ENCODER_WEIGHT = (1.0, 0.1, 0.2), 0.5
# Lower copies the sample's scores more closely; higher carries over better to new texts.
PENALTY = 1.2
# Of conjugate gradients. More add next to nothing.
STEPS = 16
# Labelled texts are put at least this far from the cut.
LABEL_MARGIN = 2.0
# A few examples are put further still, or the model would score new wanted texts lower than those of the sample.
EXAMPLE_BONUS, FEW_LABELS = 3.0, 15
# How much more the labelled texts count, and those above this share of the cut, where the order matters.
IMPORTANCE, NEAR_CUT = 4.0, 0.7
# A text whose words say nothing either way lies at least this far below the cut.
UNKNOWN_MARGIN = 1.0


def distil(
    features: LinearFeatures, origins: Rows, ranking: Ranking, cut: float, roles: Roles, encoded: Floats | None
) -> tuple[Coefficients, Floats, float]:
    """The model, its direction in the encoder's dimensions, and its intercept.

    `features` and `encoded` start with the sample's rows; `origins` gives each text's row.
    """
    encoded = np.zeros((len(origins), 0), np.float32) if encoded is None else encoded
    guesses = (features.scores(ranking.of_words) + encoded @ ranking.of_encoder)[: roles.row_count]
    slope = float(roles.ordinary @ (roles.standardised(guesses) * ranking.scores) / roles.spread(guesses))
    slope /= max(float(roles.ordinary @ roles.standardised(guesses) ** 2), 1e-9)
    intercept = min(-slope * float(roles.ordinary @ guesses), cut - UNKNOWN_MARGIN)

    # What the user said overrules the ranking.
    targets, bonus = ranking.scores.copy(), EXAMPLE_BONUS * min(1, FEW_LABELS / len(roles.examples))
    targets[roles.examples] = np.maximum(targets[roles.examples], cut + LABEL_MARGIN + bonus)
    targets[roles.counterexamples] = np.minimum(targets[roles.counterexamples], cut - LABEL_MARGIN)
    importance = np.where(targets > NEAR_CUT * cut, np.float32(IMPORTANCE), np.float32(1))
    importance[roles.counterexamples] = IMPORTANCE * (1 + FEW_LABELS / max(len(roles.counterexamples), 2))
    start, direction = blend([ranking.of_words], [slope]), np.float32(slope) * ranking.of_encoder
    residuals = targets[origins] - np.float32(intercept) - features.scores(start) - encoded @ direction
    rest, turn = _ridge(features, encoded, residuals, importance[origins])
    return blend([start, rest], [1, 1]), direction + turn, intercept


def _ridge(
    features: LinearFeatures, encoded: Floats, targets: Floats, importance: Floats
) -> tuple[Coefficients, Floats]:
    """Weighted ridge regression without an intercept, solved for one number a text."""
    scales = [np.float32(weight / square) for weight, square in zip(PART_WEIGHTS, features.mean_squares(), strict=True)]
    root, encoder_scale = np.sqrt(importance), np.float32(ENCODER_WEIGHT / mean_square(encoded))
    transposed = [part.T for part in features.parts]

    def model(of_texts: Floats) -> Coefficients:
        return Coefficients(*(part @ (scale * root * of_texts) for scale, part in zip(scales, transposed, strict=True)))

    def direction(of_texts: Floats) -> Floats:
        return np.asarray(encoder_scale * (root * of_texts @ encoded), np.float32)

    def likeness(of_texts: Floats) -> Floats:
        return np.asarray(root * (features.scores(model(of_texts)) + encoded @ direction(of_texts)), np.float32)

    solution = solve_ridge(likeness, root * targets, PENALTY, STEPS)
    return model(solution), direction(solution)
