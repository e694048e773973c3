import sqlite3
from contextlib import closing
from itertools import islice, pairwise
from urllib.parse import quote

import httpx
import pytest

from semsieve import InputError
from semsieve.sources.failures import FetchError
from semsieve.sources.site.crawl import crawl_site, open_crawl
from semsieve.sources.site.links import page_key
from tests.services.server import Reply, Server, redirect
from tests.services.sites import page, tree


@pytest.fixture
def problems():
    return []


@pytest.fixture
def crawl(client, problems):
    return lambda url, **options: crawl_site(url, **{"delay": 0, **options}, client=client, on_problem=problems.append)


def titles(pages):
    return [document.title for document in pages]


@pytest.mark.parametrize(("options", "count"), [({}, 30), ({"depth": 0}, 1), ({"depth": 1}, 9), ({"limit": 12}, 12)])
def test_pages_come_breadth_first_up_to_the_depth_and_limit(options, count, crawl):
    with Server(tree(30)) as site:
        assert titles(crawl(site.url, **options)) == [f"Page {number}" for number in range(count)]
    assert len(site.requests) == 1 + count


def test_a_page_is_fetched_once_however_it_is_linked(crawl):
    links = ["a", "./a#x", "/%61", " /a\n", "/a?utm_source=x", "/a;jsessionid=1", "/old", "/index.html", "/later", "/b"]
    home = page("Home", *links)
    pages = {"/": home, "/index.html": home, "/a": page("A"), "/b": page("B")}
    with Server(pages | {"/old": redirect("/a"), "/later": redirect("/b")}) as site:
        found = list(crawl(site.url))
    assert [(document.title, document.id) for document in found[1:]] == [("A", f"{site.url}/a"), ("B", f"{site.url}/b")]
    assert site.targets == ["/robots.txt", "/", "/a", "/old", "/index.html", "/later", "/b"]


def test_a_server_that_answers_any_path_with_its_home_page_is_no_trap(crawl):
    with Server() as site:
        site.answer = lambda request: page("Home", "a/", "b/", "c/", "d/")
        assert titles(crawl(site.url)) == ["Home"]
    assert len(site.requests) == 2 + 4


def test_equal_framesets_each_lead_to_their_own_pages(crawl):
    frames = '<frameset><frame src="main.htm"></frameset>'
    pages = {"/li/": frames, "/wu/": frames, "/li/main.htm": page("Li"), "/wu/main.htm": page("Wu")}
    with Server(pages | {"/": page("Home", "li/", "wu/")}) as site:
        assert titles(crawl(site.url))[-2:] == ["Li", "Wu"]


def test_www_and_https_make_no_other_page_but_a_query_does():
    addresses = ["http://www.a.test/x", "https://a.test/x", "https://a.test/x?id=1", "https://a.test/x?id=%C4%E3"]
    assert len({page_key(httpx.URL(address)) for address in addresses}) == 3


def test_frames_refreshes_bases_and_backslashes_are_followed(crawl):
    head = '<base href="/en/"><meta http-equiv="Refresh" content="0; URL=\'next\'">'
    home = page("Home", "staff\\li", head=head).replace("<p>", "<div>" * 400 + '<iframe src="menu"></iframe><p>')
    with Server({"/": home, "/en/next": page("N"), "/en/menu": page("M"), "/en/staff/li": page("L")}) as site:
        assert sorted(titles(crawl(site.url))) == ["Home", "L", "M", "N"]


def test_links_and_redirects_stay_on_the_site_and_off_the_disk(crawl, tmp_path, problems):
    (tmp_path / "private.html").write_text(page("Private"))
    file = (tmp_path / "private.html").as_uri()
    with Server({"/": page("Other")}) as other:
        links = [other.url, file, "javascript:go()", "mailto:a@b", "http://[", "/away", "/disk"]
        with Server({"/": page("Home", *links), "/away": redirect(other.url), "/disk": redirect(file)}) as site:
            assert titles(crawl(site.url)) == ["Home"]
            with pytest.raises(FetchError, match="private address"):
                list(crawl(site.url + "/away"))
    assert other.requests == []
    assert [problem.source for problem in problems] == [f"{site.url}/disk"]


def test_the_site_is_where_the_start_leads_also_on_resuming(crawl, client, tmp_path):
    with Server(tree(4)) as new, Server({"/": redirect(new.url)}) as old:
        client.trust(httpx.URL(new.url))
        assert len(list(crawl(old.url, limit=1, state=tmp_path / "state"))) == 1
        new.pages["/page/1"] = page("Page 1", "/more")
        new.pages["/more"] = page("More")
        assert titles(crawl(old.url, state=tmp_path / "state"))[-2:] == ["Page 3", "More"]


def test_within_narrows_or_widens_the_site(crawl):
    with Server({"/li": page("Li")}) as staff:
        home = page("Home", "/econ", "/econ/a", "/economy", f"{staff.url}/li")
        with Server({"/": home, "/econ": page("E"), "/econ/a": page("A"), "/economy": page("X")}) as site:
            assert titles(crawl(site.url, within=["/econ/", staff.url])) == ["Home", "E", "A", "Li"]


@pytest.mark.parametrize("path", ["/econ/", "econ/", " econ"])
def test_within_a_path_is_on_the_site_where_the_start_leads(path, crawl, client):
    pages = {"/": page("Home", "/econ/a", "/law/b"), "/econ/a": page("A"), "/law/b": page("B")}
    with Server(pages) as new, Server({"/": redirect(new.url)}) as old:
        client.trust(httpx.URL(new.url))
        assert titles(crawl(old.url, within=[path])) == ["Home", "A"]


def test_a_gate_that_every_page_redirects_through_loses_none(crawl):
    with Server({"/": page("Home", "/a", "/b")}) as site:
        for name in "ab":
            site.pages[f"/{name}"] = lambda request: (
                page(request.path) if site.targets[-2] == "/gate" else redirect("/gate")
            )
        site.pages["/gate"] = lambda request: redirect(site.targets[-2])
        assert titles(crawl(site.url)) == ["Home", "/a", "/b"]


def test_robots_are_obeyed_in_links_redirects_and_pace(crawl):
    pages = {
        "/robots.txt": "\ufeffUser-agent: semsieve\r\nDisallow: /inner\r\nAllow: /inner/open\r\n"
        "Crawl-delay: 0.03\r\n\r\nUser-agent: *\r\nDisallow: /",
        "/": page("Home", "/inner/a", "/inner/open", "/door", "/end"),
        "/door": redirect("/inner/b"),
        "/inner/open": page("Open", "/hidden", head='<meta name="ROBOTS" content="index, nofollow">'),
        "/end": Reply(page("End", "/hidden"), headers={"X-Robots-Tag": "nofollow"}),
    }
    with Server(pages) as site:
        assert titles(crawl(site.url)) == ["Home", "Open", "End"]
    assert site.targets == ["/robots.txt", "/", "/inner/open", "/door", "/end"]
    assert all(later.time - earlier.time >= 0.03 for earlier, later in pairwise(site.requests))


@pytest.mark.parametrize("robots", ["User-agent: *\nDisallow: /", Reply("", 503)])
def test_a_site_that_forbids_crawling_or_cannot_say_is_left_alone(robots, crawl):
    with Server({"/robots.txt": robots, "/": page("Home")}) as site, pytest.raises(FetchError, match=r"robots\.txt"):
        list(crawl(site.url))
    assert set(site.targets) == {"/robots.txt"}


@pytest.mark.parametrize(
    ("encoding", "header", "meta"),
    [
        ("gbk", "; charset=gb2312", ""),
        ("gbk", "", "gb2312"),
        ("gbk", "; charset=ISO-8859-1", "gbk"),
        ("gbk", "; charset=utf-8", ""),
        ("gbk", "; charset=nonsense", ""),
        ("big5", "", "big5"),
        ("utf-8", "", "gb2312"),
        ("utf-16", "", ""),
    ],
)
def test_a_pages_encoding_is_found_whatever_it_claims(encoding, header, meta, crawl):
    title = (
        "經濟學院的教授研究貨幣政策與金融市場" if encoding == "big5" else "经济学院的教授朱镕基研究货币政策与金融市场"
    )
    html = page(title, "/list?type=教授", head=f'<meta charset="{meta}">' * bool(meta))
    linked = "/list?type=" + quote("教授", encoding=encoding.replace("16", "8"))
    home = Reply(html.encode(encoding), headers={"Content-Type": f"text/html{header}"})
    with Server({"/": home, linked: page("List")}) as site:
        assert titles(crawl(site.url)) == [title, "List"]


def test_other_files_are_left_and_broken_links_are_named(crawl, problems):
    video = Reply(iter(lambda: b"x" * 65536, None), headers={"Content-Type": "video/mp4"})
    gone = Reply("", 404, {"Content-Type": "text/plain"})
    pages = {"/": page("Home", "/cv.PDF", "/video", "/gone", "/a"), "/video": video, "/gone": gone, "/a": page("A")}
    with Server(pages) as site:
        assert titles(crawl(site.url)) == ["Home", "A"]
    assert "/cv.PDF" not in site.targets
    assert list(map(str, problems)) == [f"{site.url}/gone: the server answered 404 Not Found"]


@pytest.mark.parametrize("status", [503, 403])
def test_a_crawl_stops_when_the_site_goes_down_or_blocks_it_and_later_misses_nothing(status, crawl, tmp_path):
    with Server(tree(20)) as site:
        site.upcoming = [None] * 6 + [Reply("", status)] * 100
        with pytest.raises(FetchError, match=f"answered {status}"):
            list(crawl(site.url, state=tmp_path / "state"))
        site.upcoming.clear()
        site.requests.clear()
        assert sorted(titles(crawl(site.url, state=tmp_path / "state"))) == sorted(f"Page {n}" for n in range(20))
    assert len(site.requests) == 1 + 15


@pytest.mark.parametrize("status", [500, 403])
def test_pages_that_always_fail_stop_no_others(status, crawl, problems):
    with Server(tree(9) | {f"/page/{number}": Reply("", status) for number in range(1, 8)}) as site:
        assert titles(crawl(site.url)) == ["Page 0", "Page 8"]
    assert len(problems) == 7


def test_a_login_and_a_key_are_used_but_not_kept(crawl, tmp_path):
    with Server({"/?token=sesame": page("Home", "#top", "/a"), "/a": page("A")}) as site:
        pages = list(crawl(site.url.replace("//", "//ann:hunter@") + "/?token=sesame", state=tmp_path / "state"))
    assert titles(pages) == ["Home", "A"]
    assert all(request.headers["Authorization"] for request in site.requests)
    kept = repr(pages).encode() + (tmp_path / "state").read_bytes()
    assert b"sesame" not in kept and b"hunter" not in kept


def test_a_state_serves_one_crawl_at_a_time_and_no_other_file_is_touched(crawl, tmp_path):
    state, notes, foreign = tmp_path / "state", tmp_path / "notes.txt", tmp_path / "people.sqlite"
    notes.write_text("my notes")
    with closing(sqlite3.connect(foreign)) as database:
        database.execute("CREATE TABLE people (name)")
    before = notes.read_bytes(), foreign.read_bytes()
    with Server(tree(3)) as site:
        with pytest.raises(FetchError, match="404"):
            list(crawl(site.url + "/mistyped", state=state))
        assert len(list(islice(crawl(site.url, state=state), 2))) == 2
        with pytest.raises(InputError, match="holds a crawl of"):
            list(crawl(site.url + "/page/1", state=state))
        with open_crawl(site.url, state=state), pytest.raises(InputError, match="another run"):
            list(crawl(site.url, state=state))
        for path in (notes, foreign):
            with pytest.raises(InputError, match="another --state"):
                list(crawl(site.url, state=path))
    assert (notes.read_bytes(), foreign.read_bytes()) == before
