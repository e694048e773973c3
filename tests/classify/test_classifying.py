import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, cross_val_score

from semsieve import Classifier, Document, InputError


def test_new_records_get_their_codes_in_both_languages(coder):
    records = [
        {"title": "children's nurse"},
        {"title": "冷链货车司机"},
        {"duties": "repairs leaking pipes"},
        "tax auditor",
    ]
    assert coder.predict(records).tolist() == ["0102", "1302", "1202", "0301"]


@pytest.mark.parametrize("typed", ["plumbr", "plummber", "pulmber", "plimber"])
def test_a_typing_error_is_tolerated(coder, typed):
    (answer,) = coder.classify([typed])
    assert answer.labels == ("1202",)
    assert answer.reliability > 0.8


def test_an_answer_gives_its_deciding_words_and_nearest_records(coder):
    (answer,) = coder.classify([{"title": "Veteran Plumber of the town"}])
    assert answer.reasons.words[0] == "Plumber"
    assert "plumber" in answer.reasons.nearest


def test_a_record_for_review_shows_three_named_candidates(coder):
    (answer,) = coder.classify(["driver"])
    assert not answer.accepted
    assert len(answer.candidates) == 3
    assert [each.name for each in answer.candidates[:2]] == ["Lorry drivers", "Bus and taxi drivers"]


def test_the_parent_is_named_when_only_it_is_sure(coder):
    unsure, sure, lost = coder.classify(["night driver", "lorry driver", "qzxv"], precision=0.95)
    assert (unsure.sure_ancestor, sure.sure_ancestor, lost.sure_ancestor) == ("13", None, None)


def test_a_codebook_alone_classifies_but_promises_nothing(codebook):
    classifier = Classifier(classes=codebook).fit()
    with pytest.warns(UserWarning, match="cannot be reached"):
        answers = classifier.classify(["night nurse", "truck driver", "注册会计师", "qzxv wkjh"], precision=0.9)
    assert [answer.labels[0] for answer in answers[:3]] == ["0102", "1302", "0301"]
    assert not any(answer.accepted for answer in answers)
    assert answers[3].reliability < 0.3


def test_a_class_without_records_is_chosen_by_its_name(jobs, codebook):
    classifier = Classifier(classes=codebook | {"1401": ["Farmers", "grow crops and raise cattle"]}).fit(*jobs)
    assert classifier.predict(["cattle farmer"]).tolist() == ["1401"]


def test_every_class_may_have_a_single_example():
    classifier = Classifier().fit(["bus driver", "head chef", "staff nurse"], ["c1", "c2", "c3"])
    assert classifier.predict(["night nurse", "taxi driver", "cook"]).tolist() == ["c3", "c1", "c2"]


def test_a_record_gets_several_labels_where_training_records_have_them(about):
    texts = {subject: about(subject, 90, 1) for subject in ("finance", "football", "medicine")}
    records = [text for own in texts.values() for text in own[:60]]
    labels = [[subject] for subject in texts for _ in range(60)]
    both = [f"{one} {other}" for one, other in zip(texts["finance"][60:], texts["football"][60:], strict=True)]
    classifier = Classifier().fit(records + both[:25], labels + [["finance", "football"]] * 25)
    assert {frozenset(answer.labels) for answer in classifier.classify(both[25:])} == {
        frozenset({"finance", "football"})
    }
    assert {answer.labels for answer in classifier.classify(texts["medicine"][60:])} == {("medicine",)}


def test_a_word_means_something_else_in_another_field():
    others = ["north", "south", "east", "west", "city", "village", "harbour", "valley", "county", "island"]
    records = [
        {"job": f"{job} {word}", "father": f"{other} {word}"}
        for word in others
        for job, other in (("cook", "judge"), ("judge", "cook"))
    ]
    classifier = Classifier().fit(records, ["c1", "c2"] * 10)
    assert classifier.predict([{"job": "judge", "father": "cook"}, {"job": "cook", "father": "judge"}]).tolist() == [
        "c2",
        "c1",
    ]


def test_a_field_term_stays_whole_and_decides():
    records = [
        "研究货币政策传导",
        "货币政策传导与利率",
        "研究神经传导",
        "心脏电传导",
        "cost of capital",
        "capital of France",
    ]
    classifier = Classifier(terms=["货币政策传导", "cost of capital"]).fit(
        records, ["c1", "c1", "c2", "c2", "c1", "c2"]
    )
    answers = classifier.classify(["论货币政策传导", "the Cost of Capital"])
    assert [answer.reasons.words[0] for answer in answers] == ["货币政策传导", "Cost of Capital"]


def test_an_answer_does_not_depend_on_the_other_records_or_the_threads(coder, jobs, codebook, monkeypatch):
    records = ["hospital cook", "bank driver", "数学教授"]
    together = coder.classify(records * 3000)[-3:]
    monkeypatch.setenv("SEMSIEVE_THREADS", "1")
    again = Classifier(classes=codebook).fit(*jobs)
    alone = [again.classify([record])[0] for record in records]
    assert [(each.labels, each.reasons) for each in alone] == [(each.labels, each.reasons) for each in together]
    assert [each.reliability for each in alone] == pytest.approx([each.reliability for each in together], abs=2e-4)


def test_it_takes_pandas_tables_and_documents(coder, jobs):
    table = pd.DataFrame({"duties": [np.nan, "bakes bread"], "title": ["surgeon", None], "age": [40, 31]})
    assert coder.predict(table).tolist() == ["0101", "1101"]
    assert coder.predict([Document(text="surgeon"), Document(fields={"duties": "bakes bread"})]).tolist() == [
        "0101",
        "1101",
    ]
    assert coder.classify([]) == []


def test_numbers_stay_numbers_with_a_codebook_and_after_saving(jobs, codebook, tmp_path):
    table, codes = pd.DataFrame(jobs[0]), pd.Series([*map(int, jobs[1])])
    Classifier(classes=codebook | {"1401": "Farmers"}).fit(table, codes).save(tmp_path / "coder")
    loaded = Classifier.load(tmp_path / "coder")
    assert loaded.predict([table.iloc[0], *table[1:3].itertuples(), "farmer"]).tolist() == [*codes[:3], 1401]


def test_it_works_in_scikit_learn_with_numbers_as_labels(jobs):
    table, codes = pd.DataFrame(jobs[0]), np.array([*map(int, jobs[1])])
    assert cross_val_score(Classifier(), table, codes, cv=2).min() > 0.6
    search = GridSearchCV(Classifier("bayes"), {"min_df": [1, 500]}, cv=2, scoring="neg_log_loss").fit(table, codes)
    assert search.best_params_ == {"min_df": 1}
    assert search.predict(table[:1]).tolist() == codes[:1].tolist()
    assert clone(search.best_estimator_).get_params()["method"] == "bayes"


@pytest.mark.parametrize("method", ["combined", "bayes", "bilstm"])
def test_each_method_learns_explains_and_is_saved(method, jobs, codebook, tmp_path):
    if method == "bilstm":
        pytest.importorskip("torch")
    classifier = Classifier(method, classes=codebook, stems=True, drop_stop_words=True).fit(*jobs)
    records = ["emergency plumber", "餐厅的服务员", "", "zzyzx"]
    answers = classifier.classify(records)
    assert [answer.labels for answer in answers[:3]] == [("1202",), ("1102",), ()]
    assert answers[0].reasons.words[0] == "plumber"
    classifier.save(tmp_path / "coder")
    assert Classifier.load(tmp_path / "coder").classify(records) == answers


@pytest.mark.parametrize(
    ("records", "labels", "message"),
    [
        (["a cook", "a chef"], ["x", "x"], "every record has the label 'x'"),
        (["a cook", "a chef"], ["x"], "2 records but 1 labels"),
        (["a cook", "a chef"], [None, ""], "no labels"),
        (["", "!"], ["x", "y"], "no labelled record has a word"),
        (["a cook", "a chef"], [[0, 1], [1, 0]], "a matrix of 0 and 1"),
        ("a cook", ["x"], "put it in a list"),
    ],
)
def test_mistakes_are_named(records, labels, message):
    with pytest.raises(InputError, match=message):
        Classifier().fit(records, labels)


def test_records_without_any_known_field_are_refused(coder):
    with pytest.raises(InputError, match="the fields job; they need one of: title, duties"):
        coder.classify([{"job": "cook"}])


def test_a_field_is_found_in_another_case_or_spacing(coder):
    assert coder.predict([{"Title ": "surgeon", "duties": ""}]).tolist() == ["0101"]
