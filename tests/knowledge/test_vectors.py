import numpy as np
import pytest

from semsieve.knowledge.vectors import WIDTH, WordVectors, unit

PIECES = {"▁in": 1, "▁inter": 2, "net": 3, "t": 4}


@pytest.fixture(scope="module")
def vectors():
    table = np.random.default_rng(0).normal(size=(6, WIDTH)).astype(np.float32)
    table[0] = 0
    return WordVectors.build(table, np.array([0, 1, 2, 3, 4, 5], np.int32), PIECES)


@pytest.fixture(scope="module")
def table(vectors):
    return vectors.levels * vectors.scales[:, None]


def test_a_spelling_sums_its_longest_pieces(vectors, table):
    words = {"internet": [2, 3], "int": [1, 4], "in in?": [1, 1], "?": [0], "": [0], "t" * 99: [0]}
    expected = [unit(table[pieces].sum(axis=0)) for pieces in words.values()]
    np.testing.assert_allclose(vectors.of_spellings(list(words)), expected, atol=1e-6)


@pytest.mark.parametrize("length", [0, 1e-6, 1e6])
def test_products_agree_with_floating_point_for_a_direction_of_any_length(vectors, table, length):
    direction = unit(table[1] + table[5]) * np.float32(length)
    np.testing.assert_allclose(vectors.along(direction), table @ direction, atol=1e-3 * length)


def test_cosines_of_only_some_rows_leave_the_others_at_zero(vectors, table):
    is_wanted = np.arange(6) % 2 == 1
    expected = unit(table) @ unit(table[3]) * is_wanted
    np.testing.assert_allclose(vectors.only(is_wanted).cosines(table[3]), expected, atol=1e-4)
