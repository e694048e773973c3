"""LSA and the neighbour graph, against plain references."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from semsieve.features.axes import leading_axes
from semsieve.features.graph import nearest, neighbour_graph, smooth
from semsieve.features.lsa import lsa
from semsieve.features.matrices import product
from semsieve.knowledge.vectors import unit


@pytest.mark.parametrize("blank", [0, 1])
def test_lsa_keeps_the_dot_products_of_a_matrix_of_low_rank_with_or_without_vectors(blank):
    chance = np.random.default_rng(0)
    matrix = (chance.normal(size=(60, 5)) @ chance.normal(size=(5, 40))).astype(np.float32)
    reduced = lsa(csr_array(matrix), np.linalg.qr(matrix[:, :5])[0] * (1 - blank), blank, 5, rounds=1)
    assert reduced @ reduced.T == pytest.approx(matrix @ matrix.T, abs=0.02 * float((matrix @ matrix.T).max()))


def test_the_leading_axes_are_those_that_vary_most():
    rows = np.random.default_rng(0).normal(size=(500, 8)).astype(np.float32) * np.float32([1, 9, 1, 1, 6, 1, 1, 1])
    assert (leading_axes(rows, 2) ** 2).sum(axis=1) == pytest.approx([0, 1, 0, 0, 1, 0, 0, 0], abs=0.02)


def test_the_sparse_product_agrees_with_the_dense_one():
    chance = np.random.default_rng(0)
    left, right = chance.random((1100, 12)) * (chance.random((1100, 12)) < 0.3), chance.random((12, 9), np.float32)
    np.testing.assert_allclose(product(csr_array(left), right), left @ right, atol=1e-5)


def test_the_cells_find_nearly_all_true_neighbours(monkeypatch):
    texts = unit(np.random.default_rng(0).normal(size=(2000, 6)))
    by_cells = neighbour_graph(texts, 10)
    monkeypatch.setattr("semsieve.features.graph.MOST_EXACT", 2000)
    exact = neighbour_graph(texts, 10)
    assert (by_cells * exact).nnz > 0.98 * exact.nnz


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
