import networkx
import numpy as np
import pytest

from semsieve.errors import InputError
from semsieve.knowledge.matrices import unit_rows
from semsieve.knowledge.store import SememeStore
from semsieve.knowledge.vectors import unit
from semsieve.text.vocabulary import Tag

STORE = SememeStore.default()


def heads(word):
    return [sense.tree.name for sense in STORE.senses(word)]


def test_a_sense_is_a_tree_of_all_its_sememes_with_a_gloss():
    (sense,) = STORE.senses("银行")
    roles = {node.full_name: node.role for _, node in sense.tree.walk()}
    assert set(roles) == set(map(str, sense.sememes))
    assert (roles["bank|银行"], roles["financial institution|金融机构"], roles["finance|金融"]) == (
        "",
        "kindOf",
        "domain",
    )
    assert "deposits" in sense.gloss


@pytest.mark.parametrize(
    ("word", "wanted"),
    [("Georgia", {"American state", "Asian country"}), ("苹果", {"apple", "company"}), ("in", {"preposition"})],
)
def test_a_word_has_its_everyday_senses(word, wanted):
    assert wanted <= set(heads(word))


@pytest.mark.parametrize("written", ["Interest Rates", "interest-rate", "interest_rate"])
def test_a_phrase_is_found_however_it_is_joined(written):
    assert heads(written) == heads("利率") == ["interest rate"]


@pytest.mark.parametrize("word", ["量化宽松", "monetary policy", "区块链", "bitcoins", "fintech", "新冠"])
def test_words_of_finance_and_of_recent_life_are_defined(word):
    assert not STORE.senses(word)[0].is_predicted


@pytest.mark.parametrize(
    ("written", "plain"), [("bank.", "bank"), ("“银行”，", "银行"), ("U.S.", "u.s"), ("COVID-19", "covid")]
)
def test_a_word_is_found_as_it_is_copied_from_a_sentence(written, plain):
    assert STORE.senses(written) == STORE.senses(plain) != []
    assert STORE.similarity(written, plain) > 0.9


@pytest.mark.parametrize("language", [None, "en", "zh"])
def test_the_nearest_words_are_those_of_a_search_through_all(language):
    table, vocabulary = STORE.sense_table, STORE.lexicon.vocabulary
    (own,) = vocabulary.rows_of(["loan"])
    rows = np.flatnonzero(table.is_defined & (vocabulary.is_chinese != (language == "en") if language else True))
    rows = rows[rows != own]
    sememes = unit_rows(table.word_matrix[rows] @ table.sense_matrix)
    scores = sememes @ unit((table.word_matrix[[own]] @ table.sense_matrix).toarray()[0])
    scores = (scores + STORE.vectors.cosines(STORE.vector("loan"))[rows]) / 2
    found = STORE.nearest("loan", 30, language)
    assert [match.score for match in found] == pytest.approx(np.sort(scores)[:-31:-1], abs=1e-4)


def test_currencies_are_nouns():
    vocabulary = STORE.lexicon.vocabulary
    assert vocabulary.tags[vocabulary.rows_of(["美元", "英镑", "本"])].tolist() == [
        Tag.NOUN,
        Tag.NOUN,
        Tag.FUNCTION_WORD,
    ]


def test_brands_are_names_though_they_share_a_sense():
    vocabulary = STORE.lexicon.vocabulary
    assert set(vocabulary.tags[vocabulary.rows_of(["天猫", "拼多多", "nokia"])]) == {Tag.PROPER_NOUN}


def test_a_word_without_known_parts_is_predicted_from_its_vector():
    (sense,) = STORE.senses("geopolitically")
    assert sense.is_predicted
    assert any("politic" in sememe.name for sememe in sense.sememes)


def test_the_taxonomy_is_a_forest_that_leads_from_general_to_narrow():
    graph = STORE.taxonomy()
    assert networkx.is_branching(graph)
    assert networkx.has_path(graph, "organization|组织", "bank|银行")
    assert graph.nodes["bank|银行"] == {"name": "bank", "label": "银行"}


def test_words_with_sememes_have_them_all_in_one_sense():
    matches = STORE.words_with(["finance", "人"], 30)
    assert len(matches) == 30
    for match in matches:
        assert any({"finance", "person"} <= {s.name for s in sense.sememes} for sense in STORE.senses(match.word))


def test_an_unknown_sememe_is_answered_with_near_ones():
    with pytest.raises(InputError, match=r"did you mean money\|货币"):
        STORE.words_with("mony")


def test_nearest_words_cross_languages_and_agree_with_similarity():
    matches = STORE.nearest("医生", 5, "en")
    assert matches[0].word in ("doctor", "physician")
    assert {match.language for match in matches} == {"en"}
    assert [match.score for match in matches] == pytest.approx(
        [STORE.similarity("医生", m.word) for m in matches], abs=2e-3
    )
    assert "doctor" not in [match.word for match in STORE.nearest("doctors")]
    assert STORE.nearest("zzxqjv") == STORE.nearest("doctor", 0) == []


@pytest.mark.parametrize("method", ["sememes", "liu-li"])
def test_sememes_alone_tell_kinds_apart(method):
    assert STORE.similarity("护士", "doctor", method) > STORE.similarity("护士", "river", method) + 0.1


@pytest.mark.parametrize(
    ("text", "word", "head"),
    [
        ("我去银行存钱", "银行", "bank"),
        ("she sat on the river bank", "bank", "slope"),
        ("The bank approved her loan.", "bank", "bank"),
        ("苹果发布了新款电脑", "苹果", "company"),
        ("她吃了一个苹果和一根香蕉", "苹果", "apple"),
        ("They cut interest rates.", "interest rates", "interest rate"),
    ],
)
def test_the_sentence_chooses_the_sense(text, word, head):
    (choice,) = [choice for choice in STORE.choose_senses(text) if choice.word == word]
    assert (choice.sense.tree.name, text[choice.start : choice.end]) == (head, word)


@pytest.mark.parametrize("text", ["", "of the", "12 😀"])
def test_a_text_without_content_words_has_no_choices(text):
    assert STORE.choose_senses(text) == []


def test_a_store_without_its_notes_still_looks_up():
    arrays = {name: array for name, array in STORE.to_arrays().items() if not name.startswith("notes.")}
    assert SememeStore.from_arrays(arrays).senses("银行")[0].sememes == STORE.senses("银行")[0].sememes
