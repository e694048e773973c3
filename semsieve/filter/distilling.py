"""Fit a linear model to the sample's scores, so that any further text is scored in one pass over its words."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg

from semsieve.features.linear import Coefficients, LinearFeatures
from semsieve.features.matrices import Floats, mean_square

# Each part's share in the likeness of two texts, in the order of `Coefficients`.
PART_WEIGHTS = (1.0, 0.1, 0.2)
# Lower copies the sample's scores more closely; higher smooths them.
PENALTY = 0.4
STEPS = 16


def distil(features: LinearFeatures, targets: Floats, importance: Floats, start: Coefficients) -> Coefficients:
    """Weighted ridge regression without an intercept, which departs from `start` only where the targets need it."""
    scales = [np.float32(weight / mean_square(part)) for weight, part in zip(PART_WEIGHTS, features.parts, strict=True)]
    root = np.sqrt(importance)

    def change(of_texts: Floats) -> Coefficients:
        return Coefficients(
            *(scale * (root * of_texts @ part) for scale, part in zip(scales, features.parts, strict=True))
        )

    def kernel(of_texts: Floats) -> Floats:
        return np.asarray(root * features.scores(change(of_texts)) + np.float32(PENALTY) * of_texts, np.float32)

    system = LinearOperator((len(targets), len(targets)), kernel, dtype=np.float32)
    solution, _ = cg(system, root * (targets - features.scores(start)), rtol=1e-2, maxiter=STEPS)
    return blend([start, change(solution)], [1, 1])


def blend(models: Sequence[Coefficients], weights: Sequence[float]) -> Coefficients:
    return Coefficients(*(np.asarray(weights, np.float32) @ np.array(part) for part in zip(*models, strict=True)))
