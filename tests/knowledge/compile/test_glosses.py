import pytest

from semsieve.knowledge.compile.chinese.glosses import Usage, parse_gloss, referenced_word
from semsieve.knowledge.compile.english.terms import Terms
from semsieve.knowledge.compile.lexicons.wordnet import NOUN, TOPIC, Synset, WordNet, WordSense

LEMMAS = ["finance", "stock", "interest", "interest rate", "apple", "company", "Paris", "capital", "singer", "king"]


@pytest.fixture(scope="module")
def terms():
    synsets = [Synset(NOUN, "noun.Tops", [lemma], [(TOPIC, 0)] if lemma == "stock" else [], "") for lemma in LEMMAS]
    senses = {lemma.lower(): [WordSense(number, NOUN, 1, 0)] for number, lemma in enumerate(LEMMAS)}
    return Terms.build(WordNet(synsets, senses, {}), {"rates": "rate"})


def meanings(gloss, terms, is_name=False):
    parsed = parse_gloss(gloss, terms, is_name=is_name)
    return [([LEMMAS[term] for term, _ in meaning.mentions], meaning.is_exact) for meaning in parsed.meanings]


@pytest.mark.parametrize(
    ("gloss", "expected"),
    [
        ("a company; stock", [(["company"], True), (["stock"], True)]),
        ("interest rates", [(["interest rate"], True)]),
        ("the interest rate of a company", [(["interest rate", "company"], False)]),
        ("CL:家[jia1]", []),
        ("surname King", []),
    ],
)
def test_a_gloss_is_a_term_or_a_description(terms, gloss, expected):
    assert meanings(gloss, terms) == expected


@pytest.mark.parametrize(
    ("gloss", "expected"),
    [
        ("Paris, capital of France", [(["Paris"], True)]),
        ("Apple (a company)", [(["company"], False)]),
        ("Ann King (1950-), singer and dancer", [(["singer"], False)]),
    ],
)
def test_a_name_does_not_mean_the_words_that_spell_it(terms, gloss, expected):
    assert meanings(gloss, terms, is_name=True) == expected


def test_to_marks_a_verb_and_brackets_name_a_field(terms):
    gloss = parse_gloss("(finance) to stock sth", terms, is_name=False)
    assert gloss.meanings[0].mentions == ((LEMMAS.index("stock"), Usage.VERB),)
    assert gloss.fields == [LEMMAS.index("finance")]


@pytest.mark.parametrize(
    ("gloss", "word"), [("old variant of 書|书[shu1]", "书"), ("see 明天[ming2 tian1]", "明天"), ("to see", None)]
)
def test_a_reference_gives_the_simplified_word(gloss, word):
    assert referenced_word(gloss) == word
