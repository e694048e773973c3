import numpy as np
import pytest
from gensim.models import LdaModel

from semsieve.expander.indexing.lda import Lda


@pytest.mark.parametrize("iterations", [1, 20, 200])
def test_the_compiled_model_learns_what_gensims_own_does(iterations):
    chance, bags = np.random.default_rng(0), []
    for number in range(120):
        drawn = chance.integers(40, size=chance.integers(1, 60)) + 30 * (number % 4)
        bags.append(np.column_stack(np.unique(drawn, return_counts=True)))
    options = {"id2word": dict.fromkeys(range(130), ""), "chunksize": 50, "passes": 2, "alpha": 0.1, "eval_every": None}
    # With more than five topics, gensim draws random numbers for its log.
    ours, theirs = (kind(bags, 5, iterations=iterations, random_state=0, **options) for kind in (Lda, LdaModel))
    assert ours.get_topics() == pytest.approx(theirs.get_topics(), rel=0.01)
    assert ours.inference(bags)[0] == pytest.approx(theirs.inference(bags)[0], abs=0.05)
