import numpy as np
import pytest
from scipy.special import stdtrit

from semsieve.filter.fitting.roles import Roles
from semsieve.filter.fitting.threshold import Evidence, choose_cut, recall_cuts, student_quantiles, wanted_count
from semsieve.filter.scoring import RECALLS

NONE = np.empty(0, np.intp)


def drawn(seed, wanted, distance=4.0, size=2000, examples=10):
    """Two normal classes. The examples come first, then the wanted texts."""
    scores = np.random.default_rng(seed).normal(size=examples + size).astype(np.float32)
    scores[: examples + wanted] += distance
    roles = Roles(np.arange(examples), NONE, np.arange(examples, examples + size), NONE, len(scores))
    scores = roles.standardised(scores)
    ranks = (scores[examples:] > scores[:examples, None]).sum(axis=1)[None]
    return scores, roles, Evidence(scores[:examples], examples, 1.0), ranks


@pytest.mark.parametrize("wanted", [60, 200, 1000])
def test_the_cut_is_nearly_as_good_as_the_best_one(wanted):
    f1s = []
    for seed in range(10):
        scores, roles, evidence, ranks = drawn(seed, wanted)
        kept = scores[10:] > choose_cut(scores, roles, evidence, ranks)
        f1s.append(2 * kept[:wanted].sum() / (kept.sum() + wanted))
    # Classes four deviations apart allow .90 to .98.
    assert np.mean(f1s) > 0.82


def test_examples_that_beat_the_whole_stream_keep_next_to_nothing():
    scores, roles, evidence, ranks = drawn(0, wanted=0)
    assert (scores[10:] > choose_cut(scores, roles, evidence, ranks)).sum() <= 2


def test_wanted_count_by_hand():
    # One example with 19 or 59 texts above it bounds the count by 20 or 60 times 1 + 2 / sqrt(1). Their harmonic
    # mean is 90, of which a third counts.
    assert wanted_count(np.array([[19], [59]])) == pytest.approx(30)


@pytest.mark.parametrize("freedom", [3, 4.5, 13, 2003])
def test_student_quantiles_agree_with_scipy(freedom):
    assert student_quantiles(RECALLS, freedom) == pytest.approx(stdtrit(freedom, RECALLS), abs=0.01)


def test_the_recall_that_is_asked_for_is_reached_on_average():
    reached = []
    for seed in range(50):
        scores, roles, evidence, _ = drawn(seed, wanted=100, distance=2.5)
        reached.append((scores[10:110] > np.interp(0.95, RECALLS, recall_cuts(scores, roles, evidence))).mean())
    assert 0.94 < np.mean(reached) < 0.995
