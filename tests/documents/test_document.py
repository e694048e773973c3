import numpy as np
import pandas as pd
import pytest

from semsieve.documents.document import Document, texts_of
from semsieve.documents.pages import read_page
from semsieve.errors import InputError

ARTICLE = "The central bank lifted its benchmark rate on Thursday, saying that inflation is still too high. " * 4


def test_content_is_title_text_and_keywords_a_line_each():
    assert Document(title="T", text="body", keywords=["a", "b"]).content == "T\nbody\na\nb"
    assert Document(text="body", keywords="货币").content == "body\n货币"
    assert Document(html="<p>only <b>mark</b>up</p>").content == "only markup"


@pytest.mark.parametrize(
    "items",
    [
        ["a", None, Document(text="b")],
        iter(["a", float("nan"), "b"]),
        np.array(["a", "", "b"]),
        pd.Series(["a", None, "b"], index=[7, 8, 9]),
        pd.Series(["a", None, "b"], dtype="string"),
    ],
)
def test_texts_come_from_any_column(items):
    assert texts_of(items) == ["a", "", "b"]


@pytest.mark.parametrize("items", ["text", Document(), pd.DataFrame({"text": ["a"]}), [1], [b"a"], None, {"a": "b"}])
def test_what_is_not_a_column_of_texts_is_refused(items):
    with pytest.raises(InputError):
        texts_of(items)


def test_a_page_gives_its_article_without_menus_or_scripts():
    html = f"<html><title>Rates</title><script>go()</script><nav><a>Login</a></nav><article><p>{ARTICLE}</p></article>"
    assert read_page(html) == ("Rates", ARTICLE.strip())


def test_deep_nesting_loses_no_text():
    assert (
        read_page("<p>before</p>" + "<div>" * 5000 + "deep" + "</div>" * 5000 + "after").text == "before\ndeep\nafter"
    )
