import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

from semsieve import InputError, InterestFilter, read_documents


@pytest.fixture(scope="module")
def table(about):
    texts = about("space", 16) + about("music", 30) + about("cooking", 30)
    return pd.DataFrame({"text": texts, "wanted": [1] * 16 + [0] * 60}).sample(frac=1, random_state=0)


def test_it_keeps_the_wanted_texts_of_the_examples_folder(examples_folder, inbox, on_monetary_policy):
    sieve = InterestFilter().fit(read_documents(examples_folder / "liked"), background=iter(inbox))
    kept = sieve.predict(inbox)
    assert kept.dtype == bool
    assert len({inbox[row].id for row in np.flatnonzero(kept)} ^ on_monetary_policy) <= 2
    assert (kept == (sieve.decision_function(inbox) > 0)).all()


def test_it_is_cross_validated_in_a_pipeline_on_pandas_columns(table):
    pipeline = make_pipeline(FunctionTransformer(lambda frame: frame["text"]), InterestFilter())
    assert cross_val_score(pipeline, table, table["wanted"], cv=2, scoring="f1").min() > 0.85


def test_a_grid_search_sets_its_options(table):
    grid = {"method": ["combined", "sememe-knn"]}
    search = GridSearchCV(InterestFilter(), grid, cv=2, scoring="average_precision").fit(table["text"], table["wanted"])
    assert search.cv_results_["mean_test_score"].min() > 0.9
    assert search.predict(["orbit of a comet", None]).tolist() == [1, 0]


def test_it_survives_saving_and_pickling(liked, inbox, tmp_path):
    sieve = InterestFilter(recall=0.9, terms=["货币政策"]).fit(liked, background=inbox)
    sieve.save(tmp_path / "p")
    for copy in (InterestFilter.load(tmp_path / "p"), pickle.loads(pickle.dumps(sieve))):
        assert copy.get_params() == sieve.get_params()
        assert copy.explain_all(inbox) == sieve.explain_all(inbox)


def test_a_field_term_is_one_word_in_the_reasons():
    sieve = InterestFilter(terms=["传导机制"]).fit(["货币政策传导机制"])
    assert "传导机制" in sieve.explain("利率的传导机制").words


def test_a_background_passed_as_y_is_explained():
    with pytest.raises(InputError, match="background="):
        InterestFilter().fit(["bank"], ["one text", "another"])


def test_it_must_be_fitted_first():
    with pytest.raises(NotFittedError):
        InterestFilter().predict(["bank"])
