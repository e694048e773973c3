"""The situations that users meet, on made-up texts whose subjects are known."""

import random

import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from semsieve import InputError
from semsieve.filter import limits
from semsieve.filter.learning import learn

ENGLISH = ["finance", "football", "medicine", "cooking", "space", "music"]
CHINESE = ["金融", "足球", "医学", "烹饪"]
FOOTER = " Sign up for the Quayside evening bulletin. Copying without our written leave is forbidden."


@pytest.fixture(scope="module")
def stream_of(about):
    def stream(subjects, each=80, seed=1):
        texts = [text for subject in subjects for text in about(subject, each, seed)]
        return texts, np.repeat(subjects, each)

    return stream


def f1(profile, texts, wanted):
    kept = profile.predict(texts)
    return 2 * (kept & wanted).sum() / (kept.sum() + wanted.sum())


@pytest.mark.parametrize("method", ["combined", "sememe-knn"])
@pytest.mark.parametrize("subjects", [ENGLISH, CHINESE])
def test_it_keeps_the_subject_in_texts_that_it_has_not_seen(about, stream_of, method, subjects):
    profile = learn(about(subjects[2], 10), background=stream_of(subjects)[0], method=method).fitted
    later, labels = stream_of(subjects, seed=2)
    assert f1(profile, later, labels == subjects[2]) > 0.85


def test_unrelated_interests_are_all_kept(about, stream_of):
    texts, labels = stream_of(ENGLISH)
    profile = learn(about("space", 5) + about("cooking", 5), background=texts).fitted
    assert f1(profile, texts, np.isin(labels, ["space", "cooking"])) > 0.9


@pytest.mark.parametrize(
    "example", ["astronomy", "The probe reached Jupiter and photographed its rings", "天文学 宇宙"]
)
def test_one_typed_example_finds_texts_that_share_no_word_with_it(stream_of, example):
    texts, labels = stream_of(ENGLISH)
    assert f1(learn([example], background=texts).fitted, texts, labels == "space") > 0.8


@pytest.mark.parametrize(
    ("liked", "subjects", "wanted"), [("足球", ENGLISH, "football"), ("medicine", CHINESE, "医学")]
)
def test_examples_find_texts_in_the_other_language(about, stream_of, liked, subjects, wanted):
    texts, labels = stream_of(subjects)
    assert f1(learn(about(liked, 5), background=texts).fitted, texts, labels == wanted) > 0.85


def test_it_works_without_a_background_in_both_languages(about, stream_of):
    texts, labels = stream_of(ENGLISH + CHINESE)
    assert f1(learn(about("medicine", 10)).fitted, texts, np.isin(labels, ["medicine", "医学"])) > 0.8


def test_a_language_that_the_stream_lacks_is_judged_by_meaning(about, stream_of):
    profile = learn(about("football", 5), background=stream_of(ENGLISH)[0]).fitted
    texts, labels = stream_of(CHINESE)
    assert f1(profile, texts, labels == "足球") > 0.9


@pytest.mark.parametrize("method", ["combined", "sememe-knn"])
def test_given_texts_stay_on_their_side_wherever_the_cut_lies(about, stream_of, method):
    liked, disliked, both = [*about("music", 30), *about("space", 1)], about("music", 2, 7), about("cooking", 1, 7)
    given = {"counterexamples": [*disliked, *both], "background": stream_of(ENGLISH)[0], "method": method}
    profile = learn([*liked, *both, "of the"], **given).fitted
    assert profile.with_recall(0.1).predict(liked).all()
    assert not profile.with_recall(0.999).predict([*disliked, "of the"]).any()
    assert not profile.with_threshold(30).predict(both).any()


def test_half_of_the_stream_may_be_wanted(about, stream_of):
    texts = about("music", 200, 1) + stream_of(ENGLISH[:5], 40)[0]
    assert f1(learn(about("music", 10), background=texts).fitted, texts, np.arange(400) < 200) > 0.9


def test_examples_may_outnumber_the_wanted_texts(about, stream_of):
    texts, labels = stream_of(ENGLISH)
    assert f1(learn(about("music", 200), background=texts).fitted, texts, labels == "music") > 0.9


def test_next_to_nothing_is_kept_if_nothing_is_wanted(about, stream_of):
    texts, _ = stream_of(ENGLISH[:5])
    assert learn(about("music", 10), background=texts).fitted.predict(texts).mean() < 0.015


def test_a_footer_on_the_examples_is_not_taken_for_their_subject(about, stream_of):
    texts, labels = stream_of(ENGLISH)
    texts = [text + FOOTER * (row % 10 == 0) for row, text in enumerate(texts)]
    profile = learn([text + FOOTER for text in about("finance", 10)], background=texts).fitted
    assert f1(profile, texts, labels == "finance") > 0.9
    assert not profile.predict([text + FOOTER for text in about("music", 20, 5)]).any()


def test_near_copies_of_the_examples_change_nothing(about, stream_of):
    texts, _ = stream_of(ENGLISH)
    examples = about("finance", 10)
    copies = [f"{text} ({number})" for text in examples for number in range(3)]
    with_copies = learn(examples + copies[:9:3], background=texts + copies).fitted
    assert (with_copies.predict(texts) == learn(examples, background=texts).fitted.predict(texts)).all()


@pytest.mark.parametrize("method", ["combined", "sememe-knn"])
def test_counterexamples_steer_away_from_their_subject(about, stream_of, method):
    texts, labels = stream_of(ENGLISH)
    both = about("finance", 6) + about("cooking", 4)
    unwanted = about("cooking", 4, 3)
    plain = learn(both, background=texts, method=method).fitted
    steered = learn(both, background=texts, counterexamples=unwanted, method=method).fitted
    assert steered.predict(texts)[labels == "cooking"].mean() < plain.predict(texts)[labels == "cooking"].mean() / 2
    assert steered.predict(texts)[labels == "finance"].mean() >= plain.predict(texts)[labels == "finance"].mean()
    assert not steered.predict(unwanted).any()


@pytest.mark.parametrize("example", ["gardening and flowers", "考古 文物"])
def test_a_phrase_on_a_subject_that_the_stream_lacks_keeps_next_to_nothing(stream_of, example):
    texts, _ = stream_of(["finance", "football", "space", "music"])
    assert learn([example], background=texts).fitted.predict(texts).mean() < 0.03


def test_a_name_that_nothing_knows_matches_only_itself(stream_of):
    texts, _ = stream_of(ENGLISH)
    profile = learn(["Zorblatix"], background=texts).fitted
    assert profile.predict(texts).mean() < 0.02
    assert profile.predict(["Zorblatix opens an office"]).all()


@pytest.mark.parametrize("size", [0, 1, 2, 5, 19, 20, 21, 45])
@pytest.mark.parametrize("method", ["combined", "sememe-knn"])
def test_a_stream_of_any_size_gives_a_working_filter(liked, inbox, on_monetary_policy, size, method):
    scores = learn(liked, background=inbox[:size], method=method).fitted.decision_function(inbox)
    assert len({inbox[row].id for row in np.argsort(-scores)[:9]} & on_monetary_policy) >= 7


@pytest.mark.parametrize("background", [[""] * 50, ["the same text again"] * 50, [f"qx{n}z" for n in range(50)]])
def test_a_degenerate_stream_does_no_harm(about, background):
    profile = learn(about("space", 4), background=background).fitted
    assert profile.predict(about("space", 10, 1)).mean() > 0.6
    assert not profile.predict(background + about("cooking", 10)).any()


def test_a_sorted_background_is_sampled_from_end_to_end(about, stream_of, monkeypatch):
    monkeypatch.setattr(limits, "SAMPLE_TEXTS", 100)
    texts = stream_of(ENGLISH)[0] + stream_of(CHINESE, 120)[0]
    assert learn(about("music", 5), background=texts).fitted.language_shares == pytest.approx([0.5, 0.5], abs=0.15)


def test_the_number_of_threads_changes_no_score(about, stream_of, monkeypatch):
    texts, _ = stream_of(ENGLISH, 200)
    results = []
    for threads in "13":
        monkeypatch.setenv("SEMSIEVE_THREADS", threads)
        results.append(learn(about("music", 5), background=texts).fitted.decision_function(texts))
    assert (results[0] == results[1]).all()


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ([], "no examples"),
        (["", "😀", "the of 123", "的"], "no usable words"),
        ("a text", "put it in a list"),
        (None, "a list of texts"),
    ],
)
def test_useless_examples_get_a_message(examples, message):
    with pytest.raises(InputError, match=message):
        learn(examples)


def test_an_unknown_method_lists_the_known_ones():
    with pytest.raises(InputError, match="combined, sememe-knn"):
        learn(["bank"], method="knn")


def test_a_script_without_word_vectors_is_learned_from_the_stream():
    chance = random.Random(0)
    common, *subjects = (["".join(chance.choices("абвгдежзиклмн", k=6)) for _ in range(60)] for _ in range(16))
    texts = [" ".join(chance.choices(common, k=2) + chance.choices(subjects[at % 15], k=5)) for at in range(900)]
    scores = learn(texts[:45:15], background=texts[45:]).fitted.decision_function(texts[45:])
    assert average_precision_score(np.arange(45, 900) % 15 == 0, scores) > 0.9
