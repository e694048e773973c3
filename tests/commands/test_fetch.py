import json
import os
import subprocess
import sys
import threading
from collections import Counter
from subprocess import PIPE

import pytest
from click.testing import CliRunner

from semsieve import read_documents
from semsieve.cli import main
from tests.services.feeds import RssFeed
from tests.services.openalex import SPENT, OpenAlex
from tests.services.server import Server
from tests.services.sites import page, tree
from tests.services.wikidata import Wikidata
from tests.services.wikipedia import Wikipedia

SEMSIEVE = [sys.executable, "-m", "semsieve"]


@pytest.fixture(autouse=True)
def at_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("click.get_app_dir", lambda name: str(tmp_path / "home" / name))


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def titles(source):
    return [document.title for document in read_documents(source)]


def printed(result):
    return [json.loads(line)["title"] for line in result.stdout.splitlines()]


@pytest.mark.parametrize("kind", ["site", "feed", "papers", "biographies", "wikipedia"])
def test_help_shows_an_example(kind):
    assert f"semsieve fetch {kind} " in run("fetch", kind, "--help").stdout.partition("Examples:")[2]


def test_a_crawl_of_500_pages_that_is_killed_and_resumed_has_each_page_once(tmp_path):
    pages, reached, killed = tree(500), threading.Event(), threading.Event()
    with Server(pages | {"/page/250": lambda request: (reached.set(), killed.wait(), pages["/page/250"])[-1]}) as site:
        arguments = ["fetch", "site", site.url, "--delay", "0", "-o", "pages.jsonl"]
        with subprocess.Popen([*SEMSIEVE, *arguments]) as process:
            assert reached.wait(120)
            process.kill()
        killed.set()
        assert not (tmp_path / "pages.jsonl").exists()
        result = run(*arguments)
    assert (result.exit_code, "going on from the 250 pages" in result.stderr) == (0, True)
    assert titles("pages.jsonl") == [f"Page {number}" for number in range(500)]
    # Only the request that was never answered is made again.
    assert Counter(site.targets) == Counter([*pages, "/page/250", "/robots.txt", "/robots.txt"])
    assert os.listdir(tmp_path) == ["pages.jsonl"]  # noqa: PTH208


def test_a_crawl_accounts_for_every_link_and_a_kept_state_goes_further():
    pages = {"/robots.txt": "User-agent: *\nDisallow: /no", "/a": page("A", "/b"), "/b": page("B")}
    with Server(pages | {"/": page("Home", "/a", "/no", "/gone", "/cv.pdf")}) as site:
        arguments = ["fetch", "site", site.url, "--delay", "0", "--state", "crawl"]
        first, second = run(*arguments, "--depth", "1"), run(*arguments)
    assert (first.exit_code, printed(first), printed(second)) == (1, ["Home", "A"], ["Home", "A", "B"])
    assert first.stderr.splitlines()[-1] == (
        "semsieve: fetched 2 pages; left out 1 forbidden by robots.txt, 1 not a web page, 1 broken; "
        "1 link not followed, beyond --depth 1"
    )
    assert site.targets.count("/a") == 1


@pytest.mark.parametrize("kind", ["site", "feed", "papers"])
@pytest.mark.parametrize("output", ["absent/out.jsonl", "out.doc"])
def test_a_bad_output_is_reported_before_any_request(kind, output):
    with OpenAlex([]) as server:
        result = run("fetch", kind, server.url, "-o", output)
    assert (result.exit_code, output in result.stderr, server.requests) == (2, True, [])


@pytest.mark.parametrize("kind", ["site", "feed"])
def test_a_wrong_address_gets_one_line_and_leaves_no_file(kind, tmp_path):
    with Server() as server:
        result = run("fetch", kind, f"{server.url}/absent", "-o", "out.jsonl", *["--delay", "0"] * (kind == "site"))
    assert (result.exit_code, result.stderr.count("\n"), "404" in result.stderr) == (2, 1, True)
    assert list(tmp_path.iterdir()) == []


def test_feed_items_are_added_to_the_file_once_even_after_a_crash(tmp_path):
    feed, output = RssFeed("a", "b", "c"), tmp_path / "news.jsonl"
    with Server({"/": feed}) as server:
        arguments = ["fetch", "feed", server.url, "-o", "news.jsonl"]
        run(*arguments)
        # As if the items had been written, the last only in part, but never counted as seen.
        output.write_bytes(output.read_bytes()[:-20])
        (tmp_path / "news.jsonl.state").unlink()
        assert "fetched 1 new item" in run(*arguments).stderr
        assert titles(output) == ["a", "b", "c"]
        output.unlink()
        feed.items.append("d")
        run(*arguments)
    assert titles(output) == ["d"]


def test_a_pipe_remembers_what_it_was_given_and_a_dead_feed_sets_the_status():
    with Server({"/": RssFeed("a")}) as server:
        first = run("fetch", "feed", server.url, f"{server.url}/gone")
        second, third = run("fetch", "feed", server.url), run("fetch", "feed", server.url, "--all")
    assert (first.exit_code, printed(first), "/gone: the server answered 404" in first.stderr) == (1, ["a"], True)
    assert (second.exit_code, printed(second), printed(third)) == (0, [], ["a"])


def test_a_look_in_a_terminal_takes_no_item_from_a_pipe(monkeypatch):
    with Server({"/": RssFeed("headline")}) as server:
        with monkeypatch.context() as patch:
            patch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda stream: True, raising=False)
            assert ["headline" in run("fetch", "feed", server.url).stdout for _ in range(2)] == [True, False]
        assert printed(run("fetch", "feed", server.url)) == ["headline"]


@pytest.mark.skipif(os.name != "posix", reason="needs a closed pipe")
def test_items_that_a_closed_pipe_did_not_take_come_again():
    reading, writing = os.pipe()
    os.close(reading)
    with Server({"/": RssFeed("a")}) as server:
        arguments = ["fetch", "feed", server.url, "--state", "seen"]
        assert subprocess.run([*SEMSIEVE, *arguments], stdout=writing).returncode == 141
        assert printed(run(*arguments)) == ["a"]
    os.close(writing)


def test_a_watch_piped_into_a_filter_passes_each_wanted_item_on_at_once(about, tmp_path):
    (tmp_path / "liked.txt").write_text("\n".join(about("finance", 8)))
    (tmp_path / "all.txt").write_text("\n".join(t for s in ("finance", "football", "space") for t in about(s, 30, 1)))
    assert run("filter", "all.txt", "--like", "liked.txt", "--save", "my.profile").exit_code == 0
    feed = RssFeed()
    with Server({"/": feed}) as server:
        watching = [*SEMSIEVE, "fetch", "feed", server.url, "--watch", "--every", "0.01", "--state", "seen"]
        filtering = [*SEMSIEVE, "filter", "-", "--profile", "my.profile"]
        with (
            subprocess.Popen(watching, stdout=PIPE) as watch,
            subprocess.Popen(filtering, stdin=watch.stdout, stdout=PIPE) as sieve,
        ):
            watchdog = threading.Timer(120, watch.kill)
            watchdog.start()
            try:
                for wanted, other in zip(about("finance", 3), about("football", 3, 1), strict=True):
                    feed.items += [other, wanted]
                    assert json.loads(sieve.stdout.readline())["title"] == wanted
                assert watch.poll() is None
            finally:
                watchdog.cancel()
                watch.kill()


def test_papers_are_read_back_with_their_keywords():
    with OpenAlex([{"title": "货币政策研究", "abstract": "利率", "keywords": ["Monetary policy", "China"]}]):
        assert run("fetch", "papers", "审计", "OR", "货币政策", "-o", "papers.csv").exit_code == 0
    (paper,) = read_documents("papers.csv")
    assert (paper.title, paper.text, paper.keywords) == ("货币政策研究", "利率", ("Monetary policy", "China"))


def test_a_phrase_among_other_arguments_keeps_the_quotes_that_the_shell_took():
    with OpenAlex([]) as service:
        for query in (["monetary policy", "OR", "inflation"], ["monetary policy"], ["a OR b", "NOT", "c"]):
            run("fetch", "papers", *query)
    sent = [request.query["search"] for request in service.requests]
    assert sent == ['"monetary policy" OR inflation', "monetary policy", "a OR b NOT c"]


def test_papers_that_came_before_a_failure_are_kept():
    with OpenAlex([{"title": f"Tax {number}"} for number in range(150)]) as service:
        service.upcoming = [None, SPENT, SPENT]
        partial, failed = (run("fetch", "papers", "tax", "-o", "papers.jsonl") for _ in range(2))
    assert (partial.exit_code, failed.exit_code, len(titles("papers.jsonl"))) == (1, 2, 100)


def test_wikipedias_pages_are_read_back_as_html():
    articles = {
        f"List {n}": "<ul><li>北京</li><li>上海</li><li>广州</li><li>深圳</li></ul>" + "。" * n for n in range(3)
    }
    with Wikipedia(articles):
        assert run("fetch", "wikipedia", "北京、上海", "-o", "corpus.jsonl").exit_code == 0
    assert [articles[page.title] in page.html for page in read_documents("corpus.jsonl")] == [True] * 3


def test_biographies_are_a_training_set(about, tmp_path):
    with Wikidata() as data, Wikipedia({}) as wiki:
        jobs = {"finance": data.item({"en": "banker"}), "music": data.item({"en": "singer"})}
        for subject, job in jobs.items():
            for number, text in enumerate(about(subject, 12)):
                data.person({"en": f"{job} {number}"}, [job] if number else jobs.values())
                wiki.articles[f"{job} {number}"] = f"<p>{text}</p>"
        assert run("fetch", "biographies", "banker,singer", "-o", "people.jsonl").exit_code == 0
    labels = Counter(tuple(person.fields["occupations"]) for person in read_documents("people.jsonl"))
    assert labels == {("banker",): 11, ("singer",): 11, ("banker", "singer"): 2}
    assert run("train", "people.jsonl", "--label", "occupations", "-o", "model").exit_code == 0
    (tmp_path / "new.txt").write_text("\n".join(about("finance", 1, 5) + about("music", 1, 5)))
    answers = run("classify", "new.txt", "--model", "model").stdout.splitlines()
    assert [json.loads(answer)["labels"][0] for answer in answers] == ["banker", "singer"]
