import random

import numpy as np
import pytest

from semsieve import Classifier, InputError
from semsieve.classify.acceptance import Acceptance, Outcomes

_SPELT = "apple river stone cloud tiger piano sock forest rocket pen mirror rose snow tin island ox"
WORDS = _SPELT.split()
NONE = Outcomes(np.empty(0, np.float32), np.empty(0, np.float32))


def survey(count, seed):
    """Each word points to one of eight classes. A record has from none to three words of its own class."""
    draw, records, labels = random.Random(seed), [], []
    for _ in range(count):
        label = draw.randrange(8)
        words = [draw.choice(WORDS[label::8] if draw.random() < 0.7 else WORDS) for _ in range(3)]
        records.append(" ".join([*words, str(draw.randrange(10**6))]))
        labels.append(f"c{label}")
    return records, labels


@pytest.fixture(scope="module")
def trial():
    records, labels = survey(4000, 2)
    answers = Classifier().fit(*survey(2000, 1)).classify(records, precision=0.95)
    return answers, np.array([answer.labels[0] == label for answer, label in zip(answers, labels, strict=True)])


def test_a_reliability_is_the_share_of_such_answers_that_are_right(trial):
    answers, right = trial
    reliability = np.array([answer.reliability for answer in answers])
    for band in (reliability < 0.7, reliability > 0.9):
        assert band.sum() > 300
        assert right[band].mean() == pytest.approx(reliability[band].mean(), abs=0.05)


def test_the_precision_holds_on_new_records(trial):
    answers, right = trial
    accepted = np.array([answer.accepted for answer in answers])
    assert right.mean() < 0.9
    assert accepted.mean() > 0.5
    assert right[accepted].mean() > 0.94


def test_easy_repeats_in_training_do_not_lower_the_cut_for_new_texts():
    (records, labels), (new, true) = survey(2000, 1), survey(4000, 2)
    classifier = Classifier().fit(records + ["apple"] * 8000, labels + ["c0"] * 8000)
    answers = classifier.classify(new)
    assert np.mean([each.labels[0] == label for each, label in zip(answers, true, strict=True) if each.accepted]) > 0.94
    assert classifier.classify(["apple"])[0].accepted


def test_coders_errors_among_many_repeats_put_a_precision_out_of_reach():
    draw, texts = random.Random(0), [f"{one} {other}" for one in WORDS for other in WORDS]
    numbers = draw.choices(range(len(texts)), [1 / (rank + 3) for rank in range(len(texts))], k=4000)
    labels = [f"c{draw.randrange(16) if draw.random() < 0.1 else number % 16}" for number in numbers]
    classifier = Classifier().fit([texts[number] for number in numbers], labels)
    assert not any(answer.accepted for answer in classifier.classify(texts))
    assert classifier.promise(0.85).share > 0.9


def test_a_few_conflicts_do_not_spoil_the_texts_that_were_coded_once(coder):
    (answer,) = coder.classify(["electrician"])
    assert answer.accepted


def test_an_answer_that_says_nothing_is_not_trusted_for_having_come_from_the_same_town(jobs):
    towns, codes = [f"{word}ton" for word in WORDS], sorted(set(jobs[1]))
    records = [record | {"town": towns[at % 16]} for at, record in enumerate(jobs[0])]
    retired = [{"title": "retired", "town": town} for town in towns]
    classifier = Classifier().fit(records + retired, jobs[1] + (codes * 2)[:16])
    assert max(answer.reliability for answer in classifier.classify(retired)) < 0.5


def test_random_labels_reach_no_precision_even_when_texts_repeat():
    records = survey(200, 3)[0]
    labels = random.Random(0).choices(["c1", "c2", "c3"], k=200)
    classifier = Classifier().fit(records * 5, labels * 5)
    answers = classifier.classify(survey(200, 4)[0])
    assert np.mean([answer.reliability for answer in answers]) < 0.45
    assert not any(answer.accepted for answer in answers)


def test_a_precision_out_of_reach_is_said_to_be():
    classifier = Classifier().fit(survey(300, 3)[0], random.Random(0).choices(["c1", "c2"], k=300))
    with pytest.warns(UserWarning, match="95% cannot be reached.*ask for [5-7]"):
        answers = classifier.classify(survey(20, 4)[0], precision=0.95)
    assert not any(answer.accepted for answer in answers)
    assert classifier.promise(classifier.promise().best - 0.001).is_reachable
    with pytest.raises(InputError, match=r"such as 0\.95"):
        classifier.classify(["apple"], precision=95)


def test_conflicting_codes_lower_the_reliability_of_a_text(jobs):
    records, labels = jobs
    added = [{"title": "Retired"}] * 12 + [{"title": "sommelier"}] * 12
    classifier = Classifier().fit(records + added, labels + ["0101", "0201", "1101"] * 4 + ["1102"] * 12)
    conflicting, agreed = classifier.classify(["retired.", "SOMMELIER"])
    assert 0.15 < conflicting.reliability < 0.4
    assert {each.label for each in conflicting.candidates} == {"0101", "0201", "1101"}
    assert agreed.reliability > 0.95


@pytest.mark.parametrize(
    "stranger",
    [
        "",
        "???",
        "qzxv wkjh pflm",
        "鑫淼焱垚",
        "The violinist rehearsed the sonata with the orchestra before the concert",
        "今天的天气很好",
    ],
)
def test_a_record_unlike_any_in_training_is_unreliable_even_with_two_classes(about, stranger):
    classifier = Classifier().fit(about("finance", 60, 1) + about("football", 60, 1), ["c1"] * 60 + ["c2"] * 60)
    strange, familiar = classifier.classify([stranger, about("finance", 1, 9)[0]])
    assert strange.reliability < 0.3
    assert not strange.accepted
    assert familiar.reliability > 0.9


def test_the_cut_takes_answers_until_the_precision_would_fail():
    reliability = np.repeat([0.99, 0.9, 0.85], 1000).astype(np.float32)
    right = np.concatenate([np.arange(1000) < count for count in (990, 900, 850)]).astype(np.float32)
    acceptance = Acceptance.fit(Outcomes(reliability, right), NONE, 3000)
    assert [acceptance.promise(asked).share for asked in (0.995, 0.95, 0.94, 0.9)] == pytest.approx(
        [0, 1 / 3, 2 / 3, 1]
    )


def test_a_few_right_answers_promise_nothing():
    few = Outcomes(np.ones(10, np.float32), np.ones(10, np.float32))
    assert not Acceptance.fit(few, NONE, 10).promise(0.95).is_reachable


def test_luck_at_the_top_sets_no_cut_where_the_precision_is_out_of_reach():
    """Nine in ten are right at best, but the reliabilities of the top hundredth promise more."""
    draw, reliability = np.random.default_rng(0), (1 - np.linspace(0.001, 0.4, 4000) ** 0.7).astype(np.float32)
    trials = (Outcomes(reliability, draw.random(4000) < np.minimum(reliability, 0.9)) for _ in range(200))
    assert sum(Acceptance.fit(own, NONE, 4000).promise(0.95).is_reachable for own in trials) <= 15


@pytest.mark.parametrize("denial", ["not a nurse", "no longer a registered nurse", "Non-teaching", "我不是护士"])
def test_what_a_record_denies_is_not_its_class(coder, denial):
    assert coder.classify([denial])[0].reliability < 0.3


def test_a_denial_ends_with_its_phrase_and_can_be_learnt(jobs):
    idle = ["not working", "not working now", "currently not working", "I am not working"]
    classifier = Classifier().fit(jobs[0] + idle + ["working in a bank"], jobs[1] + ["none"] * 4 + ["0302"])
    assert classifier.predict(["not a nurse but a plumber", "No, plumber"]).tolist() == ["1202", "1202"]
    (answer,) = classifier.classify(["sadly not working"])
    assert (answer.labels, answer.reasons.words[0]) == (("none",), "not working")


def test_one_known_word_is_enough_only_if_it_names_the_thing_and_one_class(coder):
    answers = coder.classify(["printer driver", "nurse shark", "Cook Islands", "护士鞋", "N/A", "emergency plumber"])
    assert [answer.accepted for answer in answers] == [False] * 5 + [True]


def test_texts_that_differ_in_punctuation_keep_their_own_codes(jobs):
    classifier = Classifier().fit([*jobs[0], "dip lube operator", "dip-lube operator"], [*jobs[1], "1201", "1202"])
    assert classifier.predict(["Dip Lube Operator.", "Dip-Lube Operator"]).tolist() == ["1201", "1202"]
