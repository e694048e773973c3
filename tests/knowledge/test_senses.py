import numpy as np
import pytest

from semsieve.knowledge.senses import SenseTable
from semsieve.text.strings import StringTable


@pytest.fixture
def table():
    """The first word has two senses, the second none, and the third shares one of the first's."""
    return SenseTable(
        word_offsets=np.array([0, 2, 2, 3], np.int32),
        word_senses=np.array([1, 0, 0], np.int32),
        priors=np.array([0.75, 0.25, 1], np.float32),
        is_predicted=np.array([False, False, True]),
        sense_offsets=np.array([0, 2, 3], np.int32),
        sense_sememes=np.array([2, 0, 0], np.int16),
        weights=np.array([0.8, 0.6, 1], np.float32),
        sememe_names=StringTable.build(["money|货币", "slope", "institution"]),
    )


def test_a_words_sememes_are_the_sum_of_its_senses_weighted_by_their_priors(table):
    expected = [[0.6, 0, 0.8], [0, 0, 0], [0.75 + 0.25 * 0.6, 0, 0.25 * 0.8]]
    np.testing.assert_allclose(table.word_sememes([2, 1, 0]).toarray(), expected, rtol=1e-6)


def test_an_unknown_word_has_no_sememes(table):
    assert table.word_sememes([-1]).nnz == 0
    assert table.word_sememes([]).shape == (0, 3)


def test_summing_sememes_leaves_the_table_as_it_was(table):
    table.word_sememes([0, -1, 2])
    assert table.senses_of(0) == [(1, 0.75), (0, 0.25)]
    assert table.sense_sememes.tolist() == [2, 0, 0]


def test_a_table_comes_back_from_its_arrays_with_the_same_types(table):
    restored = SenseTable.from_arrays(table.to_arrays())
    for name in vars(table).keys() - {"sememe_names"}:
        assert getattr(restored, name).dtype == getattr(table, name).dtype
        np.testing.assert_allclose(getattr(restored, name), getattr(table, name), atol=5e-4)
    assert restored.sememe_names.tolist() == table.sememe_names.tolist()
