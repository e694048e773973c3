"""The compiled steps against plain references."""

import numpy as np
import pytest
from scipy.sparse import csc_array, csr_array, random_array
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import chi2
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import MultinomialNB

from semsieve import Classifier, InputError
from semsieve.classify.classes.hierarchy import Hierarchy
from semsieve.classify.classes.labels import in_one_spelling
from semsieve.classify.methods.bayes import chi_square
from semsieve.classify.methods.svm import svm_learner
from semsieve.classify.ranking import Lessons
from semsieve.classify.reading.features import Features
from semsieve.classify.reliability.folds import held_out_folds
from semsieve.classify.reliability.network import Network
from semsieve.classify.reliability.regression import fit_logistic
from semsieve.classify.sparse import Sparse, add_product, best_columns
from semsieve.features.typos import Speller


def sparse(shape, density, seed):
    return random_array(shape, density=density, format="csr", dtype=np.float32, rng=seed)


@pytest.mark.parametrize("density", [0.02, 0.15, 0.9])
def test_the_product_equals_scipys(density):
    features, weights, scores = sparse((20, 50), 0.2, 0), sparse((50, 40), density, 1), np.zeros((20, 40), np.float32)
    add_product(Sparse.of(features), Sparse.of(weights).with_full_rows(40), scores)
    assert scores == pytest.approx((features @ weights).toarray(), abs=1e-5)


@pytest.mark.parametrize("width", [7, 70, 700])
def test_the_best_columns_are_those_of_a_sort(width):
    scores = np.random.default_rng(0).normal(size=(30, width)).astype(np.float32)
    assert (best_columns(scores, 10) == np.argsort(-scores, axis=1)[:, :10]).all()


def test_an_svm_separates_its_class_and_knows_nothing_of_unused_records():
    labels = np.arange(60) % 3
    matrix = csr_array(np.hstack([np.eye(3)[labels], np.eye(60)]).astype(np.float32))
    features = Features(Sparse.of(matrix), np.zeros((60, 4), np.float32), None, None, None, None)
    shares = csc_array(np.eye(3, dtype=np.float32)[labels])
    linear = svm_learner(features, 63, shares, csc_array(np.ones((60, 3), bool)))(np.arange(60) < 45)
    weights = linear.sparse.as_csr(3)
    assert (((matrix @ weights).toarray() + linear.biases > 0) == shares.toarray()).all()
    assert weights[3 + 45 :].nnz == 0


def test_the_start_that_folds_share_does_not_give_their_labels_away():
    matrix, labels = sparse((600, 900), 0.02, 0), np.random.default_rng(0).integers(2, size=600)
    features = Features(Sparse.of(matrix), np.zeros((600, 4), np.float32), None, None, None, None)
    learn = svm_learner(features, 900, csc_array(np.eye(2, dtype="f")[labels]), csc_array(np.ones((600, 2), bool)))
    is_used = np.arange(600) < 400
    is_right = (matrix @ learn(is_used).sparse.as_csr(2)).toarray().argmax(axis=1) == labels
    assert is_right[is_used].mean() > 0.9
    assert 0.38 < is_right[~is_used].mean() < 0.55


def test_logistic_regression_equals_scikit_learns():
    random = np.random.default_rng(0)
    inputs = random.normal(size=(300, 4)).astype(np.float32)
    targets = inputs @ [3, -1, 0, 1] + random.normal(size=300) > 1
    reference = LogisticRegression(C=0.5, tol=1e-8).fit(inputs, targets)
    ours = fit_logistic(inputs, targets, np.zeros(5), np.array([2, 2, 2, 2, 0]))
    assert ours == pytest.approx([*reference.coef_[0], *reference.intercept_], abs=0.01)


def test_the_network_learns_what_no_line_can():
    inputs = np.column_stack([np.ones(3000), np.zeros(3000), np.random.default_rng(0).normal(size=(3000, 2))]).astype(
        "f"
    )
    targets, classes = inputs[:, 2] * inputs[:, 3] > 0, np.zeros(3000, np.int32)
    network = Network.mean_of(Network.fit(inputs, classes, targets.astype("f"), np.ones((2, 3000), bool), 1, 1))
    assert ((network.chances(inputs, classes) > 0.5) == targets).mean() > 0.9


def test_chi_square_equals_scikit_learns():
    counts, labels = (sparse((60, 15), 0.4, 2) * 4).ceil(), np.arange(60) % 4 % 3
    members = csr_array(np.eye(3, dtype=np.float32)[labels].T)
    assert chi_square(members @ counts, members.sum(axis=1)) == pytest.approx(chi2(counts, labels)[0], abs=1e-3)


def test_bayes_answers_as_scikit_learns_naive_bayes():
    random = np.random.default_rng(0)
    texts = [" ".join(f"w{number}" for number in random.integers(30, size=6)) for _ in range(300)]
    labels, counter = [f"c{number}" for number in random.integers(4, size=200)], CountVectorizer()
    reference = MultinomialNB(alpha=0.1).fit(counter.fit_transform(texts[:200]), labels)
    ours = Classifier("bayes").fit(texts[:200], labels).predict(texts[200:])
    assert ours.tolist() == reference.predict(counter.transform(texts[200:])).tolist()


def test_bayes_decides_the_top_level_first():
    # Alone, b/1 is the likeliest class for "w0"; but a, whose three classes share it, is the likelier top level.
    labels = ["a/1"] * 4 + ["a/2"] * 4 + ["a/3"] * 4 + ["b/1"] * 6
    texts = [f"w0 w{number + 1}" for number in range(len(labels))]
    assert Classifier("bayes").fit(texts, labels).predict(["w0"])[0].startswith("a/")


def test_bilstm_rebalances_to_a_floor_and_a_cap():
    pytest.importorskip("torch")
    from semsieve.classify.methods.bilstm import rebalanced

    labels = np.repeat([0, 1, 2], [3, 120, 900])
    texts, classes = rebalanced(csr_array(np.eye(3)[labels].T), np.random.default_rng(0))
    assert np.bincount(classes).tolist() == [50, 120, 500]
    assert (labels[texts] == classes).all()


def test_folds_hold_out_each_record_once_and_no_codebook_text():
    matrix = csr_array(np.eye(2)[np.arange(50) % 2])
    folds = held_out_folds(Lessons(None, None, Features(Sparse.of(matrix), *[None] * 5), matrix, None), 40, 10)
    assert sorted(np.concatenate(folds).tolist()) == list(range(40))


def test_a_slip_is_corrected_to_the_commonest_word_and_two_are_not():
    speller = Speller.of(["driver", "diver", "nurse"])
    typed = ["drver", "dirver", "nurze", "nursee", "nruze", "ursen", "nur", "护士"]
    assert speller.correct(typed) == ["driver", "driver", "nurse", "nurse", "nruze", "ursen", "nur", "护士"]


@pytest.mark.parametrize(
    ("codes", "groups"),
    [
        ("2 24 2411 2412 25 2511 5 51 5120", {"2411": "2 24", "2412": "2 24", "2511": "2 25", "5120": "5 51"}),
        ("29-0000 29-1140 29-1141 29-1151", {"29-1141": "29-0000 29-1140", "29-1151": "29-0000"}),
        ("A 01 01.1 01.11 B 05 05.10", {"01.11": "A 01 01.1", "05.10": "B 05"}),
        (" ".join(map(str, range(1, 100))), dict.fromkeys(map(str, range(1, 100)), "")),
        ("0110 0210 1100 1111", dict.fromkeys(["0110", "0210", "1100", "1111"], "")),
    ],
)
def test_the_groups_that_a_codebook_lists_are_no_classes(codes, groups):
    hierarchy = Hierarchy.of([], {code: ["name"] for code in codes.split()})
    assert {label: " ".join(hierarchy.groups_of(label)) for label in hierarchy.labels} == groups


def test_spellings_of_one_label_are_joined_unless_the_codebook_has_both():
    given = [["102"], ["0102"], ["nurses"], ["Nurses"], ["Nurses"], ["a / b"], ["1"], ["01"], ["Pa"], ["PA"], ["102.0"]]
    labels, _ = in_one_spelling(given, {"a/b": [], "1": [], "01": []})
    assert [own[0] for own in labels] == [
        "0102",
        "0102",
        "Nurses",
        "Nurses",
        "Nurses",
        "a/b",
        "1",
        "01",
        "Pa",
        "PA",
        "0102",
    ]


def test_parents_give_the_groups_in_any_spelling_but_not_in_a_circle():
    hierarchy = Hierarchy.of(["0102", "7"], {"01": ["Health"]}, parents={102: 1, "01": "A", "7": None})
    assert {label: hierarchy.groups_of(label) for label in hierarchy.labels} == {"0102": ["A", "01"], "7": []}
    with pytest.raises(InputError, match="above itself"):
        Hierarchy.of(["a", "b"], {}, parents={"a": "c", "c": "a"})


def test_a_code_is_the_same_in_full_width_or_after_an_apostrophe():
    assert in_one_spelling([["０１０２"], ["'0102"], ["0102"]], {})[0] == [["0102"]] * 3


def test_levels_that_give_no_group_are_refused():
    with pytest.raises(InputError, match="as long as the codes, such as '11'"):
        Hierarchy.of(["11", "12"], {}, [2])
