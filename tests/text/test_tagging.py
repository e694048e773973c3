import pytest

from semsieve.errors import InputError
from semsieve.text.keywords import keyword_weights, keywords
from semsieve.text.lexicon import Lexicon
from semsieve.text.tagging import Word, analyse
from semsieve.text.vocabulary import Tag, Vocabulary

ROWS = [
    ("the", Tag.FUNCTION_WORD, 5e-2, True),
    ("thing", Tag.NOUN, 1e-3, True),
    ("bank", Tag.NOUN, 1e-4, False),
    ("inflation", Tag.NOUN, 1e-5, False),
    ("rise", Tag.VERB, 1e-4, False),
    ("银行", Tag.NOUN, 1e-4, False),
    ("发展", Tag.VERB, 1e-3, False),
]


@pytest.fixture(scope="module")
def small(segmenter):
    vocabulary = Vocabulary.build(*zip(*ROWS, strict=True), {"banks": "bank", "rose": "rise"})
    return Lexicon.from_arrays(Lexicon(segmenter, vocabulary).to_arrays())


def test_words_carry_their_lemma_tag_language_and_place(small):
    assert analyse(["Banks rose, 銀行 3.5", "", "!"], small) == [
        [
            Word("Banks", "bank", Tag.NOUN, "en", 0, 5),
            Word("rose", "rise", Tag.VERB, "en", 6, 10),
            Word("銀行", "银行", Tag.NOUN, "zh", 12, 14),
            Word("3.5", "3.5", Tag.NUMBER, "", 15, 18),
        ],
        [],
        [],
    ]


@pytest.mark.parametrize(
    ("word", "tag"),
    [
        ("Zorblat", Tag.PROPER_NOUN),
        ("zorblat", Tag.NOUN),
        ("zorbly", Tag.ADVERB),
        ("zorbed", Tag.VERB),
        ("zorbous", Tag.ADJECTIVE),
        ("Don’t", Tag.FUNCTION_WORD),
        ("第二十三", Tag.NUMBER),
        ("政策", Tag.NOUN),
        ("мир", Tag.OTHER),
    ],
)
def test_an_unknown_word_is_tagged_by_its_shape(small, word, tag):
    assert [found.tag for found in analyse([word], small)[0]] == [tag]


def test_rare_nouns_weigh_most_and_stop_words_nothing(small):
    assert keyword_weights(small.vocabulary).tolist() == pytest.approx([0, 0, 0.5, 0.75, 0.3, 0.5, 0.15])


def test_keywords_rank_by_weight_and_repetition(small):
    texts = ["The bank thing rose 5% inflation", "bank banks Bank inflation", "發展銀行", "", "the"]
    expected = [["inflation", "bank"], ["bank", "inflation"], ["銀行", "發展"], [], []]
    assert keywords(texts, small, 2) == expected


def test_a_term_is_one_keyword(small):
    assert keywords(["The Monetary\n policy"], small.with_terms(["monetary policy"]), 5) == [["monetary policy"]]


def test_a_negative_limit_is_refused(small):
    with pytest.raises(InputError, match="limit"):
        keywords(["bank"], small, -1)


def test_the_default_lexicon_knows_both_languages(lexicon):
    (words,) = analyse(["The children bought 重要的机器"], lexicon)
    assert [word.lemma for word in words] == ["the", "child", "buy", "重要", "的", "机器"]
    assert [word.tag.name for word in words] == ["FUNCTION_WORD", "NOUN", "VERB", "ADJECTIVE", "FUNCTION_WORD", "NOUN"]
