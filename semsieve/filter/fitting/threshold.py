"""Choose the cut, and estimate the recall at any cut, from left-out examples and the stream's own scores."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from semsieve.features.matrices import Floats
from semsieve.filter.fitting.roles import Roles, Rows
from semsieve.filter.scoring import RECALLS

# Before any example is heard, a wanted text is expected this far up, plus a share of the stream's best scores.
BASE_LEVEL, SHARE_OF_BEST = 0.6, 0.25
# Made-up texts are easier to beat than real ones, so without a stream the level is expected here instead.
LEVEL_OVER_GENERAL = 3.2
# That expectation counts as this many examples.
PRIOR_EXAMPLES = 1.0
# So few examples that are unlike each other are separate interests, not a sign that most of the stream is wanted.
TOO_FEW_TO_LOWER = 2.5
# The cut lies this far from the unwanted texts' mean to that level, and further for each log-odds of rarity.
MIDWAY, PER_LOG_ODDS = 0.52, 0.06
LARGEST_SHARE = 0.75
# A cautious bound on the number of wanted texts is usually this many times too high. Higher keeps fewer texts.
CAUTION = 3
# Keeping more than this many times the texts that seem wanted raises the cut. Lower loses recall on real interests.
SURPLUS_ALLOWED, SURPLUS_POWER = 1.2, 1.4
# Centring on the stream hides a subject that fills it, so the count is raised by this times the kept share squared.
UNDERCOUNT = 8
# A cut in a gap between the scores stays. It moves freely if this share of the kept count lies this close to it.
CROWDED, CLOSE_TO_CUT = 0.8, 0.3
# Counts from a stream of this size are half trusted.
HALF_TRUSTED_COUNT = 400
# The wanted texts' spread before any example is heard, in the stream's standard deviations, and what that counts as.
PRIOR_SPREAD, PRIOR_SPREAD_EXAMPLES = 1.5, 3
_ROUNDS, _USUAL_EXAMPLES = 5, 10


@dataclass(frozen=True, eq=False)
class Evidence:
    """The left-out examples' standardised scores, which count as `weight` examples. `likeness` is as in `Sample`."""

    scores: Floats
    weight: float
    likeness: float


def choose_cut(scores: Floats, roles: Roles, evidence: Evidence, ranks: Rows) -> float:
    """Aim at the best F1. `scores` has an item for each row; `ranks` are as for `wanted_count`."""
    expected = _expected_level(scores, roles)
    least = expected * min(1, TOO_FEW_TO_LOWER / len(roles.examples))
    cut = _between_classes(scores, roles.ordinary, max(_wanted_level(expected, evidence), least))
    kept, size = int((scores[roles.stream] > cut).sum()), len(roles.stream)
    if not kept or not ranks.size:
        return cut
    crowding = (np.abs(scores[roles.stream] - cut) < CLOSE_TO_CUT).sum() / kept
    wanted = wanted_count(ranks) * (1 + UNDERCOUNT * (kept / size) ** 2)
    share = min(1, SURPLUS_ALLOWED * wanted / kept) ** (SURPLUS_POWER * min(1, crowding / CROWDED))
    trust = evidence.likeness * size / (size + HALF_TRUSTED_COUNT)
    # Whatever the estimate, a text that beats most of the examples is kept.
    return max(cut, min(cut_for(round(kept * share**trust), scores, roles), float(np.median(evidence.scores))))


def cut_for(count: int, scores: Floats, roles: Roles) -> float:
    """The score that so many of the stream's texts exceed."""
    return float(np.sort(scores[roles.stream])[-1 - count]) if count < len(roles.stream) else -np.inf


def wanted_count(ranks: Rows) -> float:
    """About how many of the stream's texts are wanted. `ranks` is views by left-out examples.

    They cannot outnumber the texts kept divided by the recall, in any view and at any cut. The lowest such bound is a
    matter of luck, so their harmonic mean is taken.
    """
    found = np.arange(1, ranks.shape[1] + 1)
    bounds = (np.sort(ranks) + 1) * len(found) / found * (1 + 2 / np.sqrt(found))
    # With many examples there is no need to trust the luckiest few.
    return float(1 / np.mean(1 / bounds[:, max(len(found) - _USUAL_EXAMPLES, 0) // 4 :]) / CAUTION)


def recall_cuts(scores: Floats, roles: Roles, evidence: Evidence) -> NDArray[np.float64]:
    """For each of RECALLS, the score that this share of the wanted texts should exceed: a Student prediction bound."""
    weight = evidence.weight * (1 + evidence.likeness) / 2
    squares = weight * float(evidence.scores.var()) if len(evidence.scores) else 0.0
    variance = (squares + PRIOR_SPREAD_EXAMPLES * PRIOR_SPREAD**2) / (max(weight - 1, 0) + PRIOR_SPREAD_EXAMPLES)
    spread = np.sqrt(variance * (1 + 1 / (weight + 2)))
    level = _wanted_level(_expected_level(scores, roles), evidence)
    return np.asarray(level - student_quantiles(RECALLS, weight + PRIOR_SPREAD_EXAMPLES) * spread)


def student_quantiles(shares: NDArray[np.float64], freedom: float) -> NDArray[np.float64]:
    """By summing the density over the angle `atan(t / sqrt(freedom))`. Importing SciPy's would slow every command."""
    edges = np.linspace(-np.pi / 2, np.pi / 2, 4001)
    below = np.append(0, (np.cos((edges[1:] + edges[:-1]) / 2) ** (freedom - 1)).cumsum())
    return np.asarray(np.sqrt(freedom) * np.tan(np.interp(shares * below[-1], below, edges)))


def _expected_level(scores: Floats, roles: Roles) -> float:
    """The mean score of a wanted text, judged by the stream alone."""
    expected = LEVEL_OVER_GENERAL
    if len(roles.stream):
        best = np.sort(scores[roles.stream])[-max(2, len(roles.stream) // 200) :].mean()
        expected += roles.ordinary[roles.stream].sum() * (BASE_LEVEL + SHARE_OF_BEST * best - expected)
    return float(expected)


def _wanted_level(expected: float, evidence: Evidence) -> float:
    heard = evidence.weight * float(evidence.scores.mean()) if len(evidence.scores) else 0.0
    return float((heard + PRIOR_EXAMPLES * expected) / (evidence.weight + PRIOR_EXAMPLES))


def _between_classes(scores: Floats, weights: Floats, level: float) -> float:
    """The cut decides which texts are unwanted, and their mean and share decide the cut."""
    order = np.argsort(scores)
    order = order[weights[order] > 0]
    ordered, shares = scores[order], weights[order].cumsum(dtype=np.float64)
    means = (ordered * weights[order]).cumsum(dtype=np.float64) / shares
    fewest, cut = int(shares.searchsorted(1 - LARGEST_SHARE)), 0.7 * level
    for _ in range(_ROUNDS):
        last = max(int(ordered.searchsorted(cut, side="right")) - 1, fewest)
        odds = (shares[last] + weights.max()) / (1 - shares[last] + weights.max())
        cut = means[last] + (MIDWAY + PER_LOG_ODDS * np.log(odds)) * (level - means[last])
    return float(max(cut, ordered[fewest]))
