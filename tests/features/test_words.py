"""Bags, boilerplate, copies and translation."""

from itertools import pairwise

import numpy as np
import pytest

from semsieve import SememeStore
from semsieve.features.bags import CHINESE, ENGLISH, bags_of
from semsieve.features.boilerplate import find_boilerplate
from semsieve.features.copies import first_copies
from semsieve.features.corpus import Words, spellings_of, tokenize, written_forms
from semsieve.features.linear import Coefficients, LinearFeatures
from semsieve.features.sememes import SememeSpace
from semsieve.features.strongest import strongest
from semsieve.features.sums import sum_rows
from semsieve.features.translation import translate

STORE = SememeStore.default()


def counted(texts):
    tokens = tokenize(texts, STORE.lexicon)
    bags = bags_of(tokens)
    words = Words.of(texts, tokens, bags, STORE.lexicon)
    return words.count(bags), words


def test_a_bag_has_each_word_once_without_numbers():
    texts = ["Bank 42 loan bank", "", "iPhone 销量上升"]
    tokens = tokenize(texts, STORE.lexicon)
    bags = bags_of(tokens)
    assert written_forms(texts, tokens, bags.first_tokens) == ["Bank", "loan", "iPhone", "销量", "上升"]
    assert bags.languages.tolist() == [ENGLISH, ENGLISH, CHINESE]
    # A first word counts 3, and saturates to 3 / (3 + 3).
    assert bags.weights[2] == pytest.approx(0.5)
    assert bags.weights[0] > 0.5 > bags.weights[1]


def test_inflections_share_a_column_and_stop_words_have_none():
    counts, words = counted(["the loans", "a loan", "Zorblatix"])
    assert words.spellings(counts.indices) == ["loan", "loan", "zorblatix"]


def test_only_the_repeated_passage_is_boilerplate(about):
    footer = "subscribe today and never miss another story from our newsroom"
    texts = [f"{text} own{number} {footer}" for number, text in enumerate(about("space", 4))] + about("music", 20)
    tokens = tokenize(texts, STORE.lexicon)
    assert written_forms(texts, tokens, np.flatnonzero(find_boilerplate(texts, tokens, 4))) == footer.split() * 4


@pytest.mark.parametrize(
    ("ending", "signature"),
    [
        (" in adults with type 2 diabetes", ""),
        (" with diabetes. Sent by Ann Lee", "Sent by Ann Lee"),
        (" with diabetes\nSent by Ann Lee", "Sent by Ann Lee"),
        ("对货币政策传导的影响", ""),
        ("与货币政策 本报记者北京报道", "本报记者北京报道"),
    ],
)
def test_a_shared_ending_is_a_signature_only_where_it_is_set_off(ending, signature):
    openings = (
        ["Daily brisk walking", "Low fat diets", "Early metformin use"]
        if ending[0] == " "
        else ["房价上涨", "汇率波动", "银行竞争"]
    )
    texts = [opening + ending for opening in openings]
    tokens = tokenize(texts, STORE.lexicon)
    found = written_forms(texts, tokens, np.flatnonzero(find_boilerplate(texts, tokens, 3)))
    assert "".join(found) == signature.replace(" ", "") * 3


def test_the_strongest_items_are_those_of_a_full_sort():
    strengths, offsets = np.random.default_rng(0).normal(size=300).astype(np.float32), np.array([0, 0, 2, 40, 300])
    places, starts = strongest(strengths, offsets, 7, 0.6)
    for (first, end), found in zip(pairwise(offsets), np.split(places, starts[1:-1]), strict=True):
        best = first + np.argsort(-strengths[first:end])[:7]
        assert found.tolist() == [at for at in best if strengths[at] > max(0, 0.6 * strengths[best[0]])]


def test_near_copies_point_to_their_first(about):
    long = " ".join(about("space", 4) + about("music", 4))
    counts, _ = counted([long, *about("cooking", 3), f"{long} updated", long.upper()])
    assert first_copies(counts).tolist() == [0, 1, 2, 3, 0, 0]


def test_translation_uses_the_words_of_the_target_texts():
    counts, words = counted(["hospital NBA", "医院 足球 银行 音乐 NBA"])
    translated = translate(counts[:1], counts[1:], words, STORE.vectors)
    assert set(words.spellings(translated.indices[np.argsort(-translated.data)[:2]])) == {"医院", "nba"}


def test_a_linear_model_folds_into_word_weights_that_give_the_same_scores(inbox):
    counts, words = counted([document.content for document in inbox])
    features = LinearFeatures.of(counts, counts, words, STORE, SememeSpace.fit(counts, STORE).weights)
    chance = np.random.default_rng(0)
    model = Coefficients(*(chance.normal(size=len(part)).astype(np.float32) for part in features.zeros()))
    table = np.stack(
        [features.meaning_weights(model) + features.spelling_weights(model.spelling), features.rarity], axis=1
    )
    sums = sum_rows(counts, table)
    assert sums.weighted / sums.lengths == pytest.approx(features.scores(model), abs=1e-3)


def test_the_other_words_of_a_text_choose_the_sense(inbox):
    counts, _ = counted(["bank loan deposit credit", "bank river shore mud", *(text.content for text in inbox)])
    space = SememeSpace.fit(counts, STORE)
    assert 0 < np.count_nonzero(space.weights) <= 800
    keywords = space.keywords(counts[:2])
    _, of_keywords = space.of_texts_and_keywords(keywords)
    banks = np.flatnonzero(keywords.indices == STORE.lexicon.vocabulary.rows_of(["bank"])[0])
    institution = next(at for at, name in enumerate(space.table.names) if name.startswith("financial institution"))
    with_loan, with_river = of_keywords.toarray()[banks, institution]
    assert with_loan > 3 * with_river


def test_a_nul_within_a_term_does_not_shift_the_spellings():
    assert spellings_of(["Cost\0of Capital", "ＧＤＰ"], SememeStore.default().lexicon) == ["cost of capital", "gdp"]
