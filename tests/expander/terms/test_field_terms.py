import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from semsieve import Document, InputError, read_documents, segment
from semsieve.expander.terms.field_terms import FieldTerms

ECONOMICS = ["宏观经济学", "审计", "金融", "保险"]
ECONOMICS_PAPERS = {f"p{number:02}" for number in (*range(1, 13), *range(27, 35))}


@pytest.fixture(scope="module")
def papers(examples_folder):
    return list(read_documents(examples_folder / "papers.jsonl"))


@pytest.fixture(scope="module")
def fitted(papers):
    return FieldTerms().fit(papers)


def names(dictionary):
    return [term.name for term in dictionary]


def test_the_dictionary_has_the_fields_terms_in_both_languages_and_no_others(fitted):
    found = fitted.grow(ECONOMICS)
    assert {"货币政策", "上市公司", "*ST股", "M2", "corporate finance"} <= set(names(found))
    assert {evidence.source for term in found for evidence in term.evidence} <= ECONOMICS_PAPERS
    assert not set(ECONOMICS) & set(names(found))
    scores = [term.score for term in found]
    assert scores == sorted(scores, reverse=True)
    assert 0.5 <= scores[-1] < scores[0] <= 1


def test_evidence_is_a_paper_that_lists_the_term_or_the_words_around_it(fitted):
    terms = {term.name: term for term in fitted.grow(ECONOMICS)}
    (listed,) = terms["*ST股"].evidence
    assert (listed.kind, listed.text, listed.source) == ("keyword", "*ST股的审计意见与股价反应", "p06")
    unlisted = terms["数字普惠金融"]
    assert unlisted.count == 2
    assert {(piece.kind, piece.source) for piece in unlisted.evidence} == {("sentence", "p09"), ("sentence", "p12")}
    assert all("数字普惠金融" in piece.text for piece in unlisted.evidence)


def test_evidence_has_whole_words_and_one_sentence():
    long = "Unquestionably extraordinary circumstances surrounded the inflation that overshadowed internationalisation"
    long += " throughout."
    found = FieldTerms().fit([long, "首先是背景.通货膨胀很高.然后是结论."]).grow(["inflation", "通货膨胀"])
    assert [seed.evidence[0].text for seed in found.seeds] == [
        "…circumstances surrounded the inflation that overshadowed internationalisation…",
        "通货膨胀很高",
    ]


def test_a_limit_cuts_the_same_order_and_says_when_it_goes_past_the_field(fitted):
    own = fitted.grow(["货币政策"])
    assert fitted.grow(["货币政策"], limit=3) == own[:3]
    assert fitted.grow(["货币政策"], limit=0) == []
    more = fitted.grow(["货币政策"], limit=1000)
    assert more[: len(own)] == own
    assert more[-1].score < 0.5
    assert f"the field has {len(own)} terms" in more.notes[0]


def test_excluded_terms_take_their_field_along(fitted):
    assert {"盈余管理", "审计质量"} <= set(names(fitted.grow(["金融", "货币政策"], limit=100)))
    found = names(fitted.grow(["金融", "货币政策"], limit=100, exclude=["审计"]))
    assert "通货膨胀" in found
    assert not [name for name in found if "审计" in name or name in ("盈余管理", "内部控制")]


@pytest.mark.parametrize("typed", ["Interest-Rates", "interest  rate", "ＩＮＴＥＲＥＳＴ RATE"])
def test_a_seed_is_found_however_it_is_typed(fitted, typed):
    assert fitted.grow([typed]) == fitted.grow(["interest rates"]) != []


def test_traditional_seeds_find_simplified_texts(fitted):
    assert fitted.grow(["貨幣政策"]) == fitted.grow(["货币政策"]) != []


def test_seeds_that_no_text_has_give_nothing_and_are_named(fitted):
    found = fitted.grow(["flat", "量子纠缠"])  # "inflation" has the first inside it.
    assert (found, found.notes) == ([], ("no text mentions flat, 量子纠缠",))
    assert fitted.grow(["flat", "cancer"]) == fitted.grow(["cancer"])


@pytest.mark.parametrize(
    ("subject", "seeds", "others"),
    [("finance", ["bank", "loan"], ["football", "medicine"]), ("医学", ["手术", "疫苗"], ["金融", "烹饪"])],
)
def test_plain_text_yields_its_subjects_words_and_not_everyday_ones(about, subject, seeds, others):
    inside, outside = about(subject, 60), [text for other in others for text in about(other, 60)]
    texts = [text.replace(" ", ", ") for text in inside + outside]
    found = names(FieldTerms().fit(texts).grow(seeds))
    assert len(found) >= 8
    assert not {word for text in outside for word in segment(text)} & set(found)


def test_a_corpus_of_one_field_is_taken_whole(papers):
    economics = [paper for paper in papers if paper.id in ECONOMICS_PAPERS]
    found = set(names(FieldTerms().fit(economics).grow([*ECONOMICS, "economics", "finance"])))
    keywords = {keyword for paper in economics for keyword in paper.keywords}
    assert len(found & keywords) > 0.8 * len(keywords)


def test_one_long_text_is_read_as_passages(about):
    book = "\n".join(". ".join(about(subject, 150)).replace(" ", ", ") for subject in ("space", "cooking", "music"))
    found = names(FieldTerms().fit([book]).grow(["telescope"]))
    assert {"comet", "asteroid"} <= set(found)
    assert not {"garlic", "violin"} & set(found)


def test_repeated_papers_count_once(papers, fitted):
    assert FieldTerms().fit(papers * 2).grow(ECONOMICS) == fitted.grow(ECONOMICS)


def test_keywords_in_one_string_are_parted():
    paper = Document(text="利率", keywords="货币政策；通货膨胀 汇率, 2,4-D; interest rates。")
    assert set(names(FieldTerms().fit([paper]).grow(["利率"]))) == {
        "货币政策",
        "通货膨胀",
        "汇率",
        "2,4-D",
        "interest rates",
    }


def test_snowballing_follows_shared_keywords_round_by_round():
    lists = [("aa", "bb", "cc"), ("aa", "cc"), ("bb", "dd"), ("dd", "ee"), ("xx", "yy")]
    snowball = FieldTerms(method="snowball").fit(Document(id=str(n), keywords=some) for n, some in enumerate(lists))
    found = snowball.grow(["AA"])
    assert [(term.name, term.score) for term in found] == [("cc", 1), ("bb", 1), ("dd", 0.5), ("ee", 0.3333)]
    assert found[2].evidence[0].source == "2"
    assert names(snowball.grow(["aa"], exclude=["bb"])) == ["cc"]
    with pytest.raises(InputError, match="have none"):
        FieldTerms(method="snowball").fit(["plain text"]).grow(["text"])


def test_a_saved_or_pickled_copy_gives_the_same_terms(fitted, tmp_path):
    fitted.save(tmp_path / "papers.index")
    found = fitted.grow(ECONOMICS)
    assert FieldTerms.load(tmp_path / "papers.index").grow(ECONOMICS) == found
    assert pickle.loads(pickle.dumps(found)).as_text() == found.as_text()


def test_the_number_of_threads_changes_nothing(about, monkeypatch):
    texts = [text for subject in ("finance", "space", "music") for text in about(subject, 400)]
    results = []
    for threads in "13":
        monkeypatch.setenv("SEMSIEVE_THREADS", threads)
        results.append(FieldTerms().fit(texts).grow(["bank"]))
    assert results[0] == results[1] != []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda fitted: FieldTerms().grow(["金融"]), "call fit"),
        (lambda fitted: FieldTerms(method="paper"), "choose from: default, snowball"),
        (lambda fitted: FieldTerms().fit(["", "…"]), "no text"),
        (lambda fitted: FieldTerms().fit([]), "no text"),
        (lambda fitted: FieldTerms().fit("one text"), "put it in a list"),
        (lambda fitted: fitted.grow([]), "no seeds"),
        (lambda fitted: fitted.grow(["金融"], limit=-1), "whole number"),
        (lambda fitted: fitted.grow(["Audit"], exclude=["audit"]), "both a seed and excluded"),
    ],
)
def test_a_mistake_names_its_remedy(fitted, call, message):
    with pytest.raises(InputError, match=message):
        call(fitted)


PIECES = st.sampled_from([*"的内卷股*-|(\\\n\0ß\xad\ud800", " ", "the ", "bank ", "of ", "M2", "金融", "1", "é"])
TEXTS = st.lists(PIECES, max_size=12).map("".join)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(TEXTS, st.lists(TEXTS, max_size=2)), max_size=14), TEXTS.filter(str.strip))
@pytest.mark.filterwarnings("error")
def test_any_texts_give_distinct_terms_with_evidence(records, seed):
    documents = [Document(text=text, keywords=keywords) for text, keywords in [*records, ("bank", [])]]
    random.Random(0).shuffle(documents)
    found = FieldTerms().fit(documents).grow([seed, "bank"], limit=50, exclude=["M2M2M2 the"])
    assert len(set(names(found))) == len(found)
    assert all(term.evidence and 0 <= term.score <= 1 for term in found)
    assert len(found.as_text().splitlines()) == len(found.names)


def test_a_last_passage_may_have_a_keyword_and_no_words():
    texts = ["oil prices fall", "oil prices rise", Document(text="…", keywords=["½½"])]
    assert [term.name for term in FieldTerms().fit(texts).grow(["oil"])] == ["oil prices"]


def test_a_few_texts_within_a_larger_field_give_their_own_terms_first(about):
    dental = ["braces", "enamel", "molar", "plaque", "filling", "crown"]
    papers = [Document(text=text, keywords=text.split()[:3]) for text in about("medicine", 300)]
    papers += [Document(text=text) for subject in ("finance", "football", "space") for text in about(subject, 300)]
    papers += [
        Document(text=f"{text} dentistry", keywords=[term])
        for text, term in zip(about("medicine", 6, seed=1), dental, strict=True)
    ]
    assert set(FieldTerms().fit(papers).grow(["dentistry"]).names[1:7]) == set(dental)
