import numpy as np
import pytest
from scipy.sparse import csr_array

from semsieve.knowledge.compile.disambiguation import weigh_senses

# The terms are bank and loan.
BANK = 0
RIVER_BANK, MONEY_BANK = 0, 1
PRIORS = csr_array(np.array([[0.7, 0.3, 0], [0, 0, 1]], np.float32))
# The sememes are land and money.
DEFINITIONS = csr_array(np.array([[1, 0], [0, 1], [0, 1]], np.float32))


def chances_of_bank(context):
    contexts = csr_array(np.array([context], np.float32))
    mention, owner = np.array([BANK], np.int32), np.array([0], np.int32)
    return weigh_senses(PRIORS[mention], mention, owner, contexts, PRIORS, DEFINITIONS).toarray()[0]


def test_a_neighbouring_word_overturns_the_prior():
    assert chances_of_bank([0, 0]).argmax() == RIVER_BANK
    assert chances_of_bank([0, 1]).argmax() == MONEY_BANK


def test_a_word_is_no_evidence_about_itself():
    assert chances_of_bank([5, 0]) == pytest.approx(chances_of_bank([0, 0]), abs=1e-4)
