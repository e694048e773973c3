"""The chance that a text with a given score is wanted, and from that how many wanted texts are still unread."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.features.bags import LANGUAGES
from semsieve.features.matrices import logistic
from semsieve.filter.scoring import Scores

# The log-odds gained for each unit of score. Higher counts fewer unread texts, and tempts the reader to stop early.
# Marks may steepen it but never flatten it: they come from the top, where the hardest cases are.
SLOPE, _SLOPE_DOUBT = 2.0, 1.0
# The log-odds at the cut. F1 is best a little below even.
ODDS_AT_CUT = -0.5
# How far marks are expected to move the log-odds of all texts, and those of one language.
_ODDS_DOUBT, _LANGUAGE_DOUBT = 1.5, 0.7
# A real curve is no exact logistic one, so the count's logarithm stays this uncertain after any number of marks.
_LASTING_DOUBT = 0.7
# Standard deviations on either side that hold 80%.
_REACH = 1.28
_NEWTON_STEPS = 40

_PRIOR = np.array([SLOPE, *[ODDS_AT_CUT] * len(LANGUAGES)])
_ODDS_COVARIANCE = _ODDS_DOUBT**2 + _LANGUAGE_DOUBT**2 * np.eye(len(LANGUAGES))
_PRECISION = np.pad(np.linalg.inv(_ODDS_COVARIANCE), (1, 0))
_PRECISION[0, 0] = _SLOPE_DOUBT**-2


@dataclass(frozen=True, slots=True)
class Estimate:
    """The expected number of wanted texts, and a range that is meant to hold the true number four times in five."""

    expected: float
    low: int
    high: int


@dataclass(frozen=True, eq=False)
class Chances:
    """A logistic curve for each language. `odds` are the log-odds at a score of 0."""

    slope: float = SLOPE
    odds: Scores = field(default_factory=_PRIOR[1:].copy)
    covariance: Scores = field(default_factory=_ODDS_COVARIANCE.copy)

    @classmethod
    def fit(cls, scores: Scores, languages: NDArray[np.uint8], is_wanted: NDArray[np.bool_]) -> Self:
        """Each text must have been scored without its own mark. That they were chosen by score does no harm."""
        design, numbers = np.column_stack([scores, *(languages == at for at in LANGUAGES)]), _PRIOR.copy()
        for _ in range(_NEWTON_STEPS):
            chances = logistic(design @ numbers)
            curvature = _PRECISION + design.T * (chances * (1 - chances)) @ design
            gradient = design.T @ (is_wanted - chances) - _PRECISION @ (numbers - _PRIOR)
            step = np.linalg.solve(curvature, gradient)
            if numbers[0] + step[0] < SLOPE:
                step[0] = SLOPE - numbers[0]
                step[1:] = np.linalg.solve(curvature[1:, 1:], gradient[1:] - curvature[1:, 0] * step[0])
            numbers += step / max(1, np.abs(step).max())
            if np.abs(step).max() < 1e-5:
                break
        return cls(float(numbers[0]), numbers[1:], np.linalg.inv(curvature[1:, 1:]))

    @property
    def cuts(self) -> Scores:
        """For each language, the score at which to cut."""
        return (ODDS_AT_CUT - self.odds) / self.slope

    def counted_from(self, zeros: Scores) -> Self:
        """The same curves for scores from which each language's item of `zeros` has been taken."""
        return replace(self, odds=self.odds + self.slope * zeros)

    def of(self, scores: Scores, languages: NDArray[np.uint8]) -> Scores:
        return logistic(self.slope * scores + self.odds[languages])

    def estimate(self, scores: Scores, languages: NDArray[np.uint8]) -> Estimate:
        chances = self.of(scores, languages)
        count, variances = float(chances.sum()), np.bincount(languages, chances * (1 - chances), len(LANGUAGES))
        gradient = variances / max(count, 1e-9)
        factor = np.exp(_REACH * np.sqrt(gradient @ self.covariance @ gradient + _LASTING_DOUBT**2))
        luck = _REACH * np.sqrt(variances.sum())
        low, high = count - np.hypot(count - count / factor, luck), count + np.hypot(count * factor - count, luck)
        return Estimate(count, max(0, round(low)), min(len(scores), round(high)))
