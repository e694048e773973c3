import random

import numpy as np
import pytest

from semsieve.errors import InputError
from semsieve.storage.container import load_container, save_container
from semsieve.text.keys import keys_of, spelling_of
from semsieve.text.segmenter import Segmenter
from semsieve.text.tokens import Kind

PIECES = [
    *"aAsSc15０.,'’+#%&*-  \n\t\0\xad\u200b\u0301ﬃßΩя😀\ud800\udc00𠀀，。…的一十万年月第银行貨幣",
    *["bank", "政策", "2001", "'s", "++"],
]
TERMS = ["货币政策", "*ST股", "M2", "monetary policy", "e-mail", "bank", "c", "a s", "1 5", "+"]


def random_texts(seed, count=400):
    generator = random.Random(seed)
    return ["".join(generator.choices(PIECES, k=generator.randrange(25))) for _ in range(count)]


@pytest.fixture(scope="module")
def with_terms(segmenter):
    return segmenter.with_terms(TERMS)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The bank's, banks' and BANK’S", "The bank banks and BANK"),
        ("don't we’re O'Brien's 'quoted'", "don't we’re O'Brien quoted"),
        ("c++ c# C++11 a+b issue#5", "c++ c# C++ 11 a b issue 5"),
        ("3.5 1,000 1,2 12,3456 50% end.Next 7.", "3.5 1,000 1 2 12 3456 50% end Next 7"),
        ("covid19 3D state-of-the-art snake_case", "covid19 3D state of the art snake case"),
        ("U.S. AT&T R&D salt&pepper", "U.S AT&T R&D salt pepper"),
        ("привет, हिन्दी TNFα iPhoneを", "привет हिन्दी TNF α iPhone を"),
        ("我用iPhone拍照", "我 用 iPhone 拍照"),
        ("2001年12月31日8时", "2001年 12月 31日 8时"),
        ("5年增长3.5万亿元", "5 年 增长 3.5万亿 元"),
        ("二〇〇一年十二月第二十三届", "二〇〇一年 十二月 第二十三 届"),
        ("😀🎉 …… \0", ""),
    ],
)
def test_words_are_found_run_by_run(segmenter, cut, text, words):
    assert cut(segmenter, text) == words.split()


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("貨幣政策與經濟發展", "货币政策与经济发展"),
        ("著名的乾隆看著頭髮", "著名的乾隆看着头发"),
        ("為什麼這裡很安寧", "为什么这里很安宁"),
        ("ＧＤＰ　３．５％", "gdp 3.5%"),
        ("Café cafe\u0301 İstanbul ŁÓDŹ", "cafe cafe istanbul lodz"),
        ("oﬃce Straße Ⅱ型", "office strasse II型"),
        ("\ufeffmone\xadtary ba\u200dnk 银\u200b行", "monetary bank 银行"),
        ("don’t bank’s", "don't bank"),
    ],
)
def test_ways_of_writing_a_word_share_its_key(segmenter, written, plain):
    assert segmenter.tokenize([written]).keys.tolist() == segmenter.tokenize([plain]).keys.tolist()


def test_folding_keeps_the_length_and_settles_in_one_step(segmenter):
    everything = "".join(map(chr, range(0x110000)))
    folded = segmenter.fold(everything)
    assert len(folded) == len(everything)
    assert [hex(ord(a)) for a, b in zip(folded, segmenter.fold(folded), strict=True) if a != b] == []


def test_the_ascii_shortcut_agrees_with_the_table(segmenter):
    ascii_characters = "".join(map(chr, range(128)))
    fast, slow = (segmenter.folding.fold_chunk([ascii_characters + last]) for last in "a银")
    assert fast.codes[:129].tolist() == slow.codes[:129].tolist()
    assert fast.roles[:129].tolist() == slow.roles[:129].tolist()


def test_each_word_has_its_kind(with_terms):
    kinds = with_terms.tokenize(["covid19 银行 3.5 2001年 мир ! *ST股 M2"], symbols=True).kinds
    assert " ".join(Kind(kind).name for kind in kinds) == "LATIN HAN NUMBER NUMBER OTHER_SCRIPT SYMBOL HAN LATIN"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("貨幣政策传导", ["貨幣政策", "传导"]),
        ("买入＊ｓｔ股", ["买入", "＊ｓｔ股"]),
        ("M2增速 M25 AM2 M2.5", ["M2", "增速", "M25", "AM2", "M2.5"]),
        ("Monetary \r\n Policy's e‑mail", ["Monetary \r\n Policy", "e‑mail"]),
        ("monetary policymakers", ["monetary", "policymakers"]),
        ("monetary\n\npolicy", ["monetary", "policy"]),
        ("c c++ c# banking", ["c", "c++", "c#", "banking"]),
    ],
)
def test_terms_stay_whole_and_split_no_longer_word(with_terms, cut, text, words):
    assert cut(with_terms, text) == words


def test_a_term_does_not_run_from_one_text_into_the_next(with_terms):
    assert with_terms.tokenize(["monetary ", "policy", "货币", "政策"]).offsets.tolist() == [0, 1, 2, 3, 4]


def test_terms_add_up_and_blank_ones_are_ignored(segmenter, cut):
    both = segmenter.with_terms([" ", "\u200b"]).with_terms("传导机制").with_terms(["", " 货币政策\n"])
    assert cut(both, "货币政策传导机制") == ["货币政策", "传导机制"]


def test_a_term_that_is_no_string_is_named(segmenter):
    with pytest.raises(InputError, match="None"):
        segmenter.with_terms(["bank", None])


@pytest.mark.parametrize("seed", range(3))
def test_any_text_is_covered_in_order_by_words_with_the_keys_of_their_spelling(with_terms, cut, seed):
    texts = random_texts(seed)
    tokens = with_terms.tokenize(texts, symbols=True)
    lists = with_terms.words(texts)
    assert lists == [cut(with_terms, text, symbols=True) for text in texts]

    def spelt(text):
        return spelling_of(with_terms.fold(text).replace("\0", " "))

    for text, words in zip(texts, lists, strict=True):
        assert spelt("".join(words)).replace(" ", "") == spelt(text).replace(" ", "")
    assert keys_of([spelt(word) for words in lists for word in words]).tolist() == tokens.keys.tolist()
    assert with_terms.tokenize(texts).keys.tolist() == tokens.keys[tokens.kinds != Kind.SYMBOL].tolist()


def test_no_texts_give_no_tokens(with_terms):
    tokens = with_terms.tokenize([])
    assert (len(tokens.keys), tokens.offsets.tolist(), with_terms.words([])) == (0, [0], [])


@pytest.mark.parametrize("unit", ["a", "1", "一", "的", "银行", "𠀀", "a'", "1,", "+", "'", " ", "\xad", "monetary "])
def test_a_long_text_without_a_break_is_covered(with_terms, unit):
    """A step that took quadratic time would never finish these."""
    text = "a" + unit * 1_000_000 + "a"
    tokens = with_terms.tokenize([text], symbols=True)
    assert (tokens.starts[0], tokens.ends[-1]) == (0, len(text))
    assert np.all(tokens.starts[1:] >= tokens.ends[:-1])


@pytest.mark.parametrize("terms", [[], TERMS])
def test_a_saved_segmenter_gives_the_same_keys(segmenter, tmp_path, terms):
    original, texts = segmenter.with_terms(terms), random_texts(9)
    save_container(tmp_path / "saved", "profile", original.to_arrays(), {})
    loaded = Segmenter.from_arrays(load_container(tmp_path / "saved", "profile")[0])
    assert loaded.tokenize(texts).keys.tolist() == original.tokenize(texts).keys.tolist()
