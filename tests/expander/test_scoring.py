"""The votes that make a score, against hand calculations."""

import numpy as np
import pytest

from semsieve.expander.ranking.members import Members
from semsieve.expander.ranking.weights import score

SIGNALS = {
    "lists": {"one": np.array([1, 0.5]), "other": np.array([1, 0])},
    "topics": {"one": np.array([0, 1.0])},
}
FLAWS = {"form": {"one": np.array([1, 0]), "other": np.array([0.5, 0])}}


@pytest.mark.parametrize(
    ("scarcity", "without", "scores"),
    [(0, [], [0.5, 1.5]), (0, ["form"], [2, 1.5]), (0, ["lists"], [-1.5, 1]), (1, [], [0.5, 0.5])],
)
def test_a_step_votes_with_the_mean_of_its_signals_and_each_flaw_costs_a_vote(scarcity, without, scores):
    assert score(SIGNALS, FLAWS, scarcity, without) == pytest.approx(scores)


@pytest.mark.parametrize("scale", [1e-3, 1, 1e3])
def test_support_is_a_share_of_the_best_candidates_whatever_the_scale_and_the_seeds_own_score(scale):
    scores = scale * np.array([100, *[4] * 10, 1, 0])
    assert Members.of_seeds(np.array([0])).support(scores) == pytest.approx([1] * 11 + [0.5, 0])
