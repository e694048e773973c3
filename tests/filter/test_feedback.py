import pickle

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.exceptions import NotFittedError
from sklearn.svm import LinearSVC

from semsieve import Document, InputError, InterestFilter, Profile
from semsieve.filter.feedback.chances import SLOPE, Chances
from semsieve.filter.feedback.margins import separate
from semsieve.filter.feedback.pile import Pile
from semsieve.filter.learning import learn

SUBJECTS = ("finance", "football", "medicine", "cooking", "space", "music", "金融", "足球", "医学", "烹饪")


@pytest.fixture(scope="module")
def stream(about):
    return [text for subject in SUBJECTS for text in about(subject, 30)]


@pytest.fixture(scope="module")
def mixed_up(about, stream):
    """A learner whose examples are on two subjects, and the marks that say that only the first is wanted."""
    learner = learn([*about("medicine", 2, 1), *about("space", 2, 1)], background=stream)
    return learner, about("medicine", 8), about("space", 8)


@pytest.fixture
def learner(mixed_up):
    learner, wanted, unwanted = mixed_up
    learner.mark(wanted, unwanted)
    yield learner
    learner.unmark([*wanted, *unwanted])


def test_marks_drop_a_subject_even_from_texts_never_seen(learner, about):
    assert learner.fitted.predict(about("space", 20, 5)).mean() > 0.7
    assert learner.profile.predict(about("space", 20, 5)).mean() < 0.2
    assert learner.profile.predict(about("medicine", 20, 5)).mean() > 0.8


def test_marks_add_a_subject_and_it_carries_over_to_the_other_language(about, stream):
    sieve = InterestFilter().fit(about("medicine", 2, 1), background=stream)
    sieve.update(wanted=about("足球", 8), unwanted=[*about("烹饪", 4), *about("music", 4)])
    assert sieve.predict(about("足球", 20, 5)).mean() > 0.8
    football, cooking = (sieve.decision_function(about(subject, 20, 5)) for subject in ("football", "cooking"))
    assert np.median(football) > cooking.max()


def test_taking_a_mark_back_restores_the_scores(learner, stream):
    before = learner.profile.decision_function(stream)
    learner.mark(["a zorblax played the violin"])
    assert np.abs(learner.profile.decision_function(stream) - before).max() > 0.1
    learner.unmark(["a zorblax played the violin"])
    assert learner.profile.decision_function(stream) == pytest.approx(before, abs=1e-4)


def test_a_pile_scores_as_the_texts_do_even_once_new_words_are_learned(learner, stream):
    texts = [*stream, "quuxite deposits", "", "the of"]
    pile, before = Pile(texts, learner.fitted), learner.profile.decision_function(["quuxite deposits"])
    learner.mark(["quuxite prices"])
    assert (pile.scores(learner.profile) == learner.profile.decision_function(texts)).all()
    assert pile.scores(learner.profile)[-3] > before
    assert "quuxite" in learner.profile.explain("quuxite deposits").words
    learner.unmark(["quuxite prices"])
    assert (pile.scores(learner.fitted) == learner.fitted.decision_function(texts)).all()


@pytest.mark.parametrize("options", [{}, {"recall": 0.99}, {"method": "sememe-knn"}])
def test_the_latest_mark_on_a_text_decides_it_and_is_saved(options, liked, inbox, tmp_path):
    sieve = InterestFilter(**options).fit(liked, background=inbox)
    scores = sieve.decision_function(inbox)
    best, worst = inbox[scores.argmax()], inbox[scores.argmin()]
    sieve.update(wanted=[best]).update(wanted=[worst], unwanted=[best, liked[0]])
    sieve.save(tmp_path / "p")
    profile = Profile.load(tmp_path / "p")
    assert profile.predict([worst, best, liked[0]]).tolist() == [True, False, False]
    assert profile.explain(worst).nearest[0] == worst.id
    assert profile.explain_all(inbox) == sieve.explain_all(inbox)
    assert profile.recall == options.get("recall")


@pytest.mark.parametrize("reopened", [True, False])
def test_without_a_space_marks_correct_their_own_words(reopened, about, stream, tmp_path):
    sieve = InterestFilter().fit(about("medicine", 4, 1), background=stream if reopened else ())
    if reopened:
        sieve.save(tmp_path / "p")
        sieve = InterestFilter.load(tmp_path / "p")
    assert sieve.predict(about("music", 20, 5)).mean() < 0.2
    sieve.update(wanted=about("music", 12), unwanted=about("cooking", 12))
    assert sieve.predict(about("music", 20, 5)).mean() > 0.6
    assert sieve.predict(about("medicine", 20, 5)).mean() > 0.8
    assert sieve.predict(about("football", 20, 5)).mean() < 0.2


def test_the_estimate_of_unread_texts_falls_as_they_are_found(about, stream):
    wanted, sieve = about("space", 30), InterestFilter().fit(about("space", 3, 1), background=stream)
    sieve = pickle.loads(pickle.dumps(sieve))

    unread, estimates = stream, []
    for _ in range(7):
        ranked = [unread[row] for row in np.argsort(-sieve.decision_function(unread))]
        read, unread = ranked[:10], ranked[10:]
        sieve.update([text for text in read if text in wanted], [text for text in read if text not in wanted])
        estimates.append(sieve.estimate_wanted(unread))
    assert estimates[0].low <= 20 <= estimates[0].high
    assert not set(unread) & set(wanted)
    assert estimates[-1].low == 0 and estimates[-1].expected < 3


def test_texts_that_differ_in_a_number_or_in_word_order_keep_their_own_marks(liked):
    wanted, unwanted = ["iPhone 14 review", "dog bites man"], ["iPhone 15 review", "man bites dog"]
    sieve = InterestFilter().fit(liked).update(wanted, unwanted)
    assert sieve.predict([*wanted, *unwanted, "IPHONE 14, review!"]).tolist() == [True, True, False, False, True]


def test_mistakes_are_named_and_change_nothing(liked):
    with pytest.raises(NotFittedError):
        InterestFilter().update(["bank"])
    sieve = InterestFilter().fit(liked)
    before = sieve.profile_.decision_function(["bank"])
    with pytest.raises(InputError, match="'n1' is given as both"):
        sieve.update([Document("n1", text="bank")], [Document("n1", text="bank")])
    with pytest.raises(InputError, match="put it in a list"):
        sieve.update("bank")
    assert sieve.update(["", None, "12 %"]).decision_function(["bank"]) == before


def test_the_descent_finds_the_weights_of_liblinear():
    random = np.random.default_rng(0)
    texts, signs = random.normal(size=(40, 60)).astype(np.float32) / 8, random.choice([-1.0, 1.0], 40)
    weights, pulls = separate(csr_array(texts), signs, np.ones(40), np.full(40, 0.5))
    assert weights == pytest.approx(LinearSVC(C=0.25, fit_intercept=False).fit(texts, signs).coef_[0], abs=0.02)
    assert weights == pytest.approx(pulls @ texts, abs=1e-5)


def test_the_chances_find_each_languages_odds():
    random = np.random.default_rng(0)
    scores, languages = random.normal(size=6000), random.integers(2, size=6000).astype(np.uint8)
    is_wanted = random.random(6000) < 1 / (1 + np.exp(-SLOPE * scores - np.array([-3, 1])[languages]))
    chances = Chances.fit(scores, languages, is_wanted)
    assert chances.odds == pytest.approx([-3, 1], abs=0.2)
    assert chances.estimate(scores, languages).expected == pytest.approx(is_wanted.sum(), rel=0.01)


def test_a_mark_holds_for_a_text_that_is_longer_than_any_example(about):
    long = " ".join([*about("finance", 400), "zebra"])
    sieve = InterestFilter().fit(about("finance", 5, seed=1), background=about("space", 40) + about("finance", 40))
    assert sieve.update(wanted=about("finance", 30, seed=2), unwanted=[long]).predict([long]).tolist() == [False]
