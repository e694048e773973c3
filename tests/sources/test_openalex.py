import traceback

import pytest

from semsieve import InputError
from semsieve.sources.failures import FetchError
from semsieve.sources.openalex import papers_about, search_papers
from tests.services.openalex import SPENT, OpenAlex
from tests.services.server import Reply

MANY = [{"title": f"Inflation {number}"} for number in range(250)]


def test_a_paper_has_its_abstract_in_order_and_its_keywords():
    paper = {
        "title": "Banks &amp; <i>M</i><sub>2</sub> when x<y",
        "abstract": "the bank lends to the firm",
        "keywords": ["Money supply", "Credit"],
        "authors": ["Li Wei", "Ann Roe"],
        "institution": "Fudan University",
        "journal": "Money",
        "doi": "10.1/a",
        "year": 1999,
    }
    with OpenAlex([paper, {"keywords": ["bank"]}]):
        full, bare = search_papers("bank")
    assert (full.title, full.text) == ("Banks & M2 when x<y", "the bank lends to the firm")
    assert full.keywords == ("Money supply", "Credit")
    assert [full.fields[name] for name in ("authors", "institutions", "journal", "doi", "year")] == [
        ["Li Wei", "Ann Roe"],
        ["Fudan University"],
        "Money",
        "10.1/a",
        "1999",
    ]
    assert (bare.id, bare.title, bare.text) == ("W2", "", "")


@pytest.mark.parametrize(("limit", "papers", "requests"), [(5, 5, 1), (200, 200, 2), (1000, 250, 4)])
def test_pages_are_followed_to_the_limit_or_the_empty_page(limit, papers, requests):
    with OpenAlex(MANY) as service:
        found = [paper.title for paper in search_papers("inflation", limit=limit)]
    assert found == [paper["title"] for paper in MANY[:papers]]
    assert len(service.requests) == requests


def test_language_and_year_narrow_the_search():
    papers = [{"title": "货币政策", "language": language, "year": y} for language in ("zh", "en") for y in (2009, 2010)]
    with OpenAlex(papers):
        assert [paper.id for paper in search_papers("货币政策", language="zh", since=2010)] == ["W2"]
        with pytest.raises(InputError, match="two letters"):
            list(search_papers("货币政策", language="zh,type:book"))


def test_nothing_in_a_term_is_an_operator():
    with OpenAlex([{"title": "ST股"}, {"title": "rates"}]) as service:
        found = list(papers_about(["*ST股", 'x" OR "rates', "R&D", "??"]))
    assert [paper.title for paper in found] == ["ST股"]
    assert service.requests[0].query["search"] == '"ST股" OR "x OR rates" OR "R&D"'


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("“货币政策” AND （a OR b）", {"search": '"货币政策" AND (a OR b)'}),
        ('Why 5" disks? A note: 1) C*', {"search": "Why 5 disks A note 1 C"}),
        ("econom* growth", {"search.exact": "econom* growth"}),
    ],
)
def test_a_query_keeps_its_operators_and_loses_stray_punctuation(typed, sent):
    with OpenAlex([]) as service:
        assert list(search_papers(typed)) == []
    assert sent.items() <= service.requests[0].query.items()


@pytest.mark.parametrize("status", [403, 429, 500])
def test_it_slows_down_and_tries_again(status, client):
    with OpenAlex(MANY) as service:
        service.upcoming = [None, Reply({"message": "slow down"}, status)]
        assert len(list(search_papers("inflation", client=client))) == 200


def test_a_spent_allowance_is_named_at_once(client):
    with OpenAlex(MANY) as service, pytest.raises(FetchError, match=r"midnight UTC.*OPENALEX_API_KEY"):
        service.upcoming = [SPENT]
        list(search_papers("inflation", client=client))
    assert len(service.requests) == 1


def test_the_key_is_sent_and_shows_in_no_error_or_log(monkeypatch, caplog):
    caplog.set_level("DEBUG")
    key = "sesame"[::-1]
    monkeypatch.setenv("OPENALEX_API_KEY", key)
    with OpenAlex(MANY, key=key) as service:
        assert key not in repr(list(search_papers("inflation", limit=1)))
        assert service.requests[0].query["api_key"] == key
        service.key = "another"
        with pytest.raises(FetchError, match=r"401.*\*\*\* not found; check OPENALEX_API_KEY") as caught:
            list(search_papers("inflation"))
    assert key not in "".join(traceback.format_exception(caught.value)) + caplog.text


@pytest.mark.parametrize("body", ["<html>Sign in to the hotel's network</html>", {"results": [{}]}, {}])
def test_an_answer_of_another_shape_is_an_error(body):
    with OpenAlex(MANY) as service, pytest.raises(FetchError, match=r"OpenAlex .* the answer is not"):
        service.upcoming = [Reply(body)]
        list(search_papers("inflation"))


@pytest.mark.parametrize("answered", [0, 1])
def test_pages_go_by_number_if_a_cursor_needs_a_key(answered):
    with OpenAlex(MANY) as service:
        service.upcoming = [None] * answered + [Reply({"message": "API key required"}, 401)]
        assert [paper.title for paper in search_papers("inflation", limit=999)] == [paper["title"] for paper in MANY]


def test_the_longest_query_that_is_sent_fits_the_services_limit():
    with OpenAlex(MANY) as service:
        assert len(list(search_papers("inflation OR " + "x" * 3480, language="en", since=2000))) == 200
        with pytest.raises(InputError, match="split it"):
            list(papers_about([f"货币政策{number}" for number in range(100)]))
    assert len(service.requests) == 2
