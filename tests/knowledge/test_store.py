import subprocess
import sys

import numpy as np
import pytest

from semsieve.errors import InputError
from semsieve.knowledge.store import SememeStore
from semsieve.storage.container import save_container
from semsieve.text.vocabulary import Tag


@pytest.fixture(scope="module")
def store():
    return SememeStore.default()


def first_sememes(store, word):
    return {sememe.name for sememe in store.senses(word)[0].sememes}


def lemma_of(store, word):
    vocabulary = store.lexicon.vocabulary
    row = vocabulary.rows_of([word])[0]
    assert row >= 0
    return vocabulary.words[row]


@pytest.mark.parametrize(
    ("field", "words"),
    [
        ("finance", "银行 股票 基金 利率 mortgage investor dividend"),
        ("sport", "球队 冠军 篮板 姚明 basketball quarterback tournament"),
        ("medicine", "医院 癌症 患者 diabetes nurse surgery"),
        ("computing", "软件 数据库 laptop app"),
        ("education", "学生 高考 teacher university"),
    ],
)
def test_words_of_a_field_share_its_sememe_in_both_languages(store, field, words):
    assert [word for word in words.split() if field not in first_sememes(store, word)] == []


def test_a_chinese_bank_is_no_river_bank(store):
    assert store.senses("银行")[0].sememes[0].name == "bank"
    assert store.senses("银行")[0].prior > 0.9
    assert [sense.tree.name for sense in store.senses("bank")] == ["bank", "slope"]


@pytest.mark.parametrize(
    ("written", "plain"), [("銀行", "银行"), ("Banks", "bank"), ("ＭＩＣＥ", "mouse"), (" studied ", "study")]
)
def test_other_forms_of_a_word_have_its_senses(store, written, plain):
    assert store.senses(written) == store.senses(plain) != []


@pytest.mark.parametrize(
    ("form", "lemma"),
    [("was", "be"), ("children", "child"), ("buildings", "building"), ("hoping", "hope"), ("blogs", "blog")],
)
def test_an_inflected_form_has_its_lemmas_row(store, form, lemma):
    assert lemma_of(store, form) == lemma


@pytest.mark.parametrize("word", ["news", "physics", "windows", "building", "meeting", "as", "us", "number", "google"])
def test_a_word_that_only_looks_inflected_keeps_its_own_row(store, word):
    assert lemma_of(store, word) == word


def test_function_words_are_stop_words_and_topical_words_are_not(store):
    vocabulary = store.lexicon.vocabulary
    assert vocabulary.is_stop[vocabulary.rows_of(["the", "was", "don't", "的", "我们", "因为"])].all()
    assert not vocabulary.is_stop[vocabulary.rows_of(["bank", "computer", "美元", "经济", "股"])].any()


def test_words_are_tagged_by_their_commonest_use(store):
    vocabulary = store.lexicon.vocabulary
    tags = vocabulary.tags[vocabulary.rows_of(["hospital", "eat", "happy", "london", "of", "医院"])]
    assert tags.tolist() == [Tag.NOUN, Tag.VERB, Tag.ADJECTIVE, Tag.PROPER_NOUN, Tag.FUNCTION_WORD, Tag.NOUN]


def test_the_frequencies_of_each_language_sum_to_nearly_one(store):
    vocabulary = store.lexicon.vocabulary
    is_english = np.array([word.isascii() for word in vocabulary.words.tolist()])
    assert 0.85 < vocabulary.frequency[is_english].sum() <= 1.01
    assert 0.85 < vocabulary.frequency[~is_english].sum() <= 1.01


def test_an_undefined_compound_is_predicted_from_its_parts(store):
    (sense,) = store.senses("篮球医院")
    assert sense.is_predicted
    assert {"hospital", "basketball"} <= {sememe.name for sememe in sense.sememes}
    assert not store.senses("医院")[0].is_predicted


@pytest.mark.parametrize("word", ["", " ", "😀", "zzxqjv", "Привет", "\ud800"])
def test_an_unknown_word_has_no_senses_and_is_like_nothing(store, word):
    assert store.senses(word) == []
    assert store.similarity(word, "bank") == store.similarity(word, word) == 0


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [("医生", "doctor", "football"), ("car", "truck", "banana"), ("足球", "篮球", "利率"), ("银行", "loan", "river")],
)
def test_similarity_ranks_a_related_word_above_an_unrelated_one(store, word, near, far):
    assert store.similarity(word, word) == pytest.approx(1)
    assert store.similarity(word, near) == pytest.approx(store.similarity(near, word))
    assert store.similarity(word, near) > store.similarity(word, far) + 0.1


def test_priors_sum_to_one_and_senses_have_unit_length(store):
    table = store.sense_table
    assert len(table.word_offsets) == len(store.lexicon.vocabulary) + 1
    assert np.abs(np.add.reduceat(table.priors, np.unique(table.word_offsets)[:-1]) - 1).max() < 0.002
    assert np.diff(table.sense_offsets).min() > 0
    assert np.abs(np.add.reduceat(table.weights**2, table.sense_offsets[:-1]) - 1).max() < 0.002


def test_senses_come_likeliest_first(store):
    table = store.sense_table
    rises = np.flatnonzero(np.diff(table.priors) > 0) + 1
    assert np.isin(rises, table.word_offsets).all()


def test_there_are_about_two_thousand_sememes_with_distinct_names_and_chinese_labels(store):
    names = store.sense_table.sememe_names.tolist()
    assert 1800 < len({name.partition("|")[0] for name in names}) == len(names) < 2500
    assert len({name.partition("|")[2] for name in names} - {""}) == len(names)
    assert str(store.senses("医院")[0].sememes[0]) == "hospital|医院"


def test_a_saved_store_gives_the_same_senses(store, tmp_path):
    store.save(tmp_path / "copy.store")
    assert SememeStore.load(tmp_path / "copy.store", mapped=False).senses("發展") == store.senses("发展")


def test_a_store_without_its_tables_is_reported(tmp_path):
    save_container(tmp_path / "empty.store", "store", {"other": np.zeros(1)}, {}, version=2)
    with pytest.raises(InputError, match=r"empty\.store: the tables of this store do not fit"):
        SememeStore.load(tmp_path / "empty.store")


@pytest.mark.parametrize(
    "name",
    [
        "lexicon.segmenter.folding.page_starts",
        "lexicon.segmenter.dictionary.nodes",
        "lexicon.vocabulary.forms.slots",
        "lexicon.vocabulary.words.offsets",
        "senses.word_senses",
        "vectors.of_row",
        "vectors.pieces.labels",
    ],
)
def test_a_table_that_would_lead_a_kernel_astray_is_found(store, name):
    arrays = store.to_arrays()
    arrays[name] = arrays[name].copy()
    arrays[name][0] = 1 << 30
    with pytest.raises(ValueError, match=r"not in|do not rise"):
        SememeStore.from_arrays(arrays).check()


def test_a_lemma_is_spelt_as_simplified_chinese_writes_it(store):
    assert [lemma_of(store, word) for word in store.lexicon.spellings(["著名", "顯著", "覆蓋", "接著"])] == [
        "著名",
        "显著",
        "覆盖",
        "接着",
    ]


def test_opening_the_store_imports_neither_the_compiler_nor_sparse_matrices():
    script = (
        "import sys; from semsieve.knowledge.store import SememeStore; SememeStore.default();"
        "assert not {'semsieve.knowledge.compile', 'scipy.sparse', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
