import threading
from contextlib import closing

import pytest

from semsieve import InputError
from semsieve.sources.feeds.following import new_items
from tests.services.feeds import RssFeed, opml, rss
from tests.services.server import Reply, Server
from tests.services.sites import page


@pytest.fixture
def problems():
    return []


@pytest.fixture
def items(client, tmp_path, problems):
    return lambda *sources, **options: new_items(
        list(map(str, sources)), state=tmp_path / "state", client=client, on_problem=problems.append, **options
    )


@pytest.fixture(autouse=True)
def no_pace(monkeypatch):
    monkeypatch.setattr("semsieve.sources.feeds.subscriptions._DELAY", 0)


def titles(items):
    return [item.title for item in items]


@pytest.mark.parametrize(("validator", "unchanged"), [("ETag", 304), ("Last-Modified", 304), (None, 200)])
def test_only_new_items_come_by_conditional_requests(validator, unchanged, items):
    feed = RssFeed("降息", "Rates", validator=validator)
    with Server({"/": feed}) as server:
        first = list(items(server.url))
        assert titles(items(server.url)) == []
        feed.items.insert(0, "Bonds")
        assert titles(items(server.url)) == ["Bonds"]
        assert titles(items(server.url, again=True)) == ["Bonds", "降息", "Rates"]
    assert (titles(first), first[1].fields["url"]) == (["降息", "Rates"], f"{server.url}/story/Rates")
    assert feed.statuses == [200, unchanged, 200, 200]


def test_an_item_that_was_not_dealt_with_comes_again(items):
    with Server({"/": RssFeed("a", "b", "c")}) as server:
        with closing(items(server.url)) as first:
            assert [next(first).title, next(first).title] == ["a", "b"]
        assert titles(items(server.url)) == ["b", "c"]


def test_repeats_are_known_but_items_that_only_share_an_id_or_address_are_not(items):
    def item(title, guid, link):
        return f'<title>{title}</title><guid isPermaLink="false">{guid}</guid><link>http://news.test/{link}</link>'

    one = RssFeed(item("Rates", 1, "a"), item("Shared", 2, "s"), validator=None)
    two = RssFeed(item("Bonds", 1, "b"), item("Shared", 7, "s"), item("Stocks", 8, "b"), validator=None)
    with Server({"/1": one, "/2": two}) as server:
        sources = f"{server.url}/1", f"{server.url}/2"
        assert titles(items(*sources)) == ["Rates", "Shared", "Bonds", "Stocks"]
        one.items = [item("Rates, corrected", 1, "a")]
        assert titles(items(*sources)) == []


def test_without_ids_an_edit_is_no_new_item_but_the_next_days_forecast_is(items):
    def item(title, day):
        return f"<title>{title}</title><link>/weather</link><pubDate>0{day} Jan 2024 08:00:00 GMT</pubDate>"

    with Server() as server:
        found = []
        for title, day in (("Rian", 1), ("Rain", 1), ("Sun", 2)):
            server.pages["/"] = rss([item(title, day)])
            found += titles(items(server.url))
    assert found == ["Rian", "Sun"]


def test_undated_bulletins_of_one_title_and_address_are_told_apart_by_their_text(items):
    bulletins = [
        f"<title>通知</title><link>/a</link><guid>{n}</guid><description>第{n}号</description>" for n in (1, 2)
    ]
    with Server({"/": RssFeed(*bulletins)}) as server:
        assert [item.text for item in items(server.url)] == ["第1号", "第2号"]


def test_an_id_that_every_item_has_is_no_id(items):
    with Server({"/": RssFeed(*(f"<title>{title}</title><guid>news</guid>" for title in "ab"))}) as server:
        assert titles(items(server.url)) == ["a", "b"]


def test_a_feed_that_is_cut_off_gives_no_half_item(items):
    with Server({"/": rss(["a whole headline"])}) as server:
        server.upcoming = [Reply(rss(["a whole headline"]).partition(" headline")[0])]
        with pytest.raises(InputError, match="cut off"):
            list(items(server.url))
        assert titles(items(server.url)) == ["a whole headline"]


def test_a_feed_in_a_legacy_encoding(items):
    title = "央行宣布下调存款准备金率"
    declared = f'<?xml version="1.0" encoding="gb2312"?>{rss([title])}'.encode("gbk")
    with Server({"/": Reply(declared, headers={"Content-Type": "text/xml"})}) as server:
        assert titles(items(server.url)) == [title]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_each_dead_feed_of_an_outline_is_named_and_stops_no_other(encoding, items, problems, tmp_path):
    home = page("Home", head='<link rel="alternate" type="application/rss+xml" href="/rss">')
    pages = {"/?a=1&region=2": RssFeed("alive"), "/busy": Reply("", 503), "/home": home, "/junk": "Sorry!"}
    with Server(pages) as server:
        addresses = [server.url + path for path in ("/gone", *pages)]
        (tmp_path / "my.opml").write_text(opml([*addresses, "file:///rss.xml"]), encoding)
        assert titles(items(tmp_path / "my.opml")) == ["alive"]
    named = {problem.source.removeprefix(server.url): problem.message for problem in problems}
    assert named.keys() == {"/gone", "/busy", "/home", "/junk", str(tmp_path / "my.opml")}
    assert named["/home"].endswith(f"{server.url}/rss")


def test_a_list_of_addresses_and_a_saved_feed(items, tmp_path):
    (tmp_path / "saved.xml").write_text(rss(["saved"]))
    with Server({"/": RssFeed("listed")}) as server:
        (tmp_path / "feeds.txt").write_text(f"# mine\r\n\r\n央行：{server.url}， # daily\r\n", "utf-8")
        assert sorted(titles(items(tmp_path / "feeds.txt", tmp_path / "saved.xml"))) == ["listed", "saved"]


@pytest.mark.parametrize("line", ["{}/a,{}/b", "{}/a、{}/b（每日）", '- [A]({}/a) and "{}/b"'])
def test_every_address_on_a_line_is_followed(line, items, problems, tmp_path):
    with Server({"/a": RssFeed("a"), "/b": RssFeed("b")}) as server:
        (tmp_path / "feeds.txt").write_text(line.format(server.url, server.url), "utf-8")
        assert (titles(items(tmp_path / "feeds.txt")), problems) == (["a", "b"], [])


def test_a_fetched_outline_leads_to_no_private_address_or_file(items, problems, tmp_path):
    (saved := tmp_path / "saved.xml").write_text(rss(["saved"]))
    with Server({"/": RssFeed("private")}) as private, Server({"/own": RssFeed("own"), "/path": str(saved)}) as server:
        server.pages["/"] = opml([private.url, saved, saved.as_uri(), f"{server.url}/own", f"{server.url}/path"])
        assert titles(items(server.url)) == ["own"]
    assert (private.requests, len(problems)) == ([], 4)


@pytest.mark.parametrize("name", ["feeds.opml", "feeds.txt", "lists/feeds", "./feeds", "订阅"])
def test_a_missing_file_is_not_taken_for_a_host(name, items, monkeypatch):
    monkeypatch.delattr("semsieve.sources.routes.look_up")
    with pytest.raises(InputError, match="no such file"):
        list(items(name))


def test_a_silent_feed_holds_up_no_other(items):
    over = threading.Event()
    with Server({"/": lambda request: over.wait() and rss(["slow"])}) as slow, Server({"/": RssFeed("quick")}) as quick:
        arriving = items(slow.url, quick.url)
        assert next(arriving).title == "quick"
        over.set()
        assert titles(arriving) == ["slow"]


def test_a_watch_outlives_an_outage_and_names_it_once(items, problems, notes):
    feed = RssFeed("a")
    with Server({"/": feed}) as server, closing(items(server.url, every=0.001)) as watch:
        assert next(watch).title == "a"
        server.upcoming = [Reply("", 503)] * 4 + [Reply("", 404)]
        feed.items.append("b")
        assert next(watch).title == "b"
    assert (len(problems), notes) == (1, [f"{server.url}/: answers again"])


def test_a_feeds_key_is_neither_shown_nor_stored(items, problems, tmp_path):
    with Server({"/?token=sesame": RssFeed("<title>a</title><link>#1</link>")}) as server:
        address = server.url.replace("//", "//ann:hunter@")
        found = list(items(f"{address}/?token=sesame", f"{address}/gone?token=sesame"))
    kept = repr([found, problems]).encode() + (tmp_path / "state").read_bytes()
    assert (len(found), len(problems)) == (1, 1)
    assert b"sesame" not in kept and b"hunter" not in kept
