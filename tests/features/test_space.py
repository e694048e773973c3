"""LSA and the neighbour graph, against plain references."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from semsieve.features.graph import nearest, neighbour_graph, smooth
from semsieve.features.lsa import lsa_from
from semsieve.features.matrices import unit


def test_lsa_keeps_the_dot_products_of_a_matrix_of_low_rank():
    chance = np.random.default_rng(0)
    matrix = (chance.random((60, 5)) @ chance.random((5, 40))).astype(np.float32)
    reduced = lsa_from(csr_array(matrix), np.linalg.qr(matrix[:, :5])[0])
    assert reduced @ reduced.T == pytest.approx(matrix @ matrix.T, rel=1e-2)


def test_nearest_agrees_with_a_full_sort():
    texts = unit(np.random.default_rng(0).random((700, 8)))
    found = nearest(texts, texts, 4).sorted_indices().indices.reshape(-1, 4)
    assert (found == np.sort(np.argsort(-(texts @ texts.T), axis=1)[:, :4], axis=1)).all()


def test_smoothing_spreads_a_value_within_its_cluster_only():
    texts = unit(np.array([[1, 0.1], [1, 0], [1, -0.1], [-1, 0.1], [-1, 0], [-1, -0.1]]))
    graph = neighbour_graph(texts, 2)
    assert graph.sum(axis=1) == pytest.approx(np.ones(6))
    smoothed = smooth(np.eye(6, 1, dtype=np.float32), graph, pull=0.5, rounds=1).ravel()
    assert smoothed == pytest.approx([0.5, 0.25, 0.25, 0, 0, 0], abs=0.01)
