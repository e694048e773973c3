import re
from pathlib import Path

import numpy as np
import pytest

from semsieve import Document
from semsieve.errors import InputError
from semsieve.knowledge.compile.words.phrases import is_phrase
from semsieve.knowledge.segmenting import segment


@pytest.mark.parametrize(
    "words",
    [
        "研究 生命 起源",
        "结婚 的 和 尚未 结婚 的",
        "他 来到 了 网易 杭研 大厦",
        "我 在 微信 上 看到 区块链 的 新闻",
        "统一 三 个 标准 …… 千万 不要 乱七八糟",
        "貨幣 政策 傳導 機制 ， ＧＤＰ 增長 ５％ 。",
        "A股 上涨 ， 穿 T恤 去 4S店 ， 方案 C 位于 其后",
        "2019 ， 100 家 企业 融资 1,000,000 元",
    ],
)
def test_chinese_is_divided_as_a_reader_would(words):
    assert segment(words.replace(" ", "")) == words.split()


def test_punctuation_is_kept_and_white_space_is_not():
    assert segment(" The bank's rate...\n👍🏽") == ["The", "bank", "'s", "rate", "...", "👍🏽"]


@pytest.mark.parametrize("terms", [["货币政策"], "货币政策", {"貨幣政策"}])
def test_terms_come_first(terms):
    assert segment("货币政策传导机制", terms=terms) == ["货币政策", "传导", "机制"]


@pytest.mark.parametrize("collection", [list, tuple, iter, np.array])
def test_several_texts_give_several_lists(collection):
    assert segment(collection(["中国银行 bank", "", "Bank bank"]))[1:] == [[], ["Bank", "bank"]]
    assert segment(collection([])) == []


def test_a_batch_gives_what_its_texts_give_alone_on_any_number_of_threads(monkeypatch):
    texts = [f"第{number}条：央行宣布降息 rates fall {number}% " * 30 for number in range(400)]
    expected = [segment(text) for text in texts]
    for threads in "13":
        monkeypatch.setenv("SEMSIEVE_THREADS", threads)
        assert segment(texts) == expected


def test_documents_and_missing_values_are_texts_as_everywhere_else():
    assert segment(Document("a", text="央行降息")) == ["央行", "降息"]
    assert segment([Document("a", text="Rates fall"), np.nan, None]) == [["Rates", "fall"], [], []]


@pytest.mark.parametrize(
    ("texts", "message"), [(None, "NoneType"), ({"text": "a"}, "dict"), (np.eye(2), "table"), ([b"a"], "item 0")]
)
def test_what_is_not_text_is_named(texts, message):
    with pytest.raises(InputError, match=message):
        segment(texts)


@pytest.mark.parametrize(
    ("entry", "is_name", "expected"),
    [
        ("三个", False, True),
        ("很大", False, True),
        ("手中", False, True),
        ("银行政策", True, True),
        ("银行家", False, False),
        ("大有", True, False),
    ],
)
def test_phrases_are_told_from_words(entry, is_name, expected):
    assert is_phrase(entry, {"个", "大", "手", "家", "银行", "政策"}, is_name=is_name) == expected


def test_the_table_in_the_documentation_is_true():
    page = (Path(__file__).parents[2] / "docs" / "segment.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| [^|`]+ \| `(.+)` \| `(.+)` \|$", page, re.MULTILINE)
    assert rows
    assert [" / ".join(segment(text)) for text, _ in rows] == [words for _, words in rows]
