import numpy as np
import pytest

from semsieve.filter.learning import learn
from semsieve.filter.neighbours import NeighbourScorer


def test_relevance_is_the_mean_cosine_of_the_k_nearest_examples():
    scorer = NeighbourScorer(None, None, example_count=3, neighbours=2)
    assert scorer.relevance(np.array([[0.1, 0.8, 0.4]], np.float32)) == pytest.approx([0.6])


def test_a_counterexample_counts_only_when_it_is_among_the_k_nearest():
    scorer = NeighbourScorer(None, None, example_count=2, neighbours=2)
    cosines = np.array([[0.8, 0.4, 0.3], [0.8, 0.4, 0.6]], np.float32)
    assert scorer.relevance(cosines) == pytest.approx([0.6, 0.3])


def test_k_is_smaller_when_the_examples_are_on_several_subjects(about):
    one = learn(about("medicine", 12), method="sememe-knn").fitted
    three = learn(about("medicine", 4) + about("space", 4) + about("music", 4), method="sememe-knn").fitted
    assert one.scorer.neighbours >= 9
    assert 2 <= three.scorer.neighbours <= 5
