import gzip
import threading
import time
import tracemalloc
from itertools import pairwise, repeat

import httpx
import pytest

from semsieve import InputError
from semsieve.sources import client as client_module
from semsieve.sources import responses
from semsieve.sources.client import Client, Rules
from semsieve.sources.failures import FetchError
from tests.services.server import Reply, Server, redirect


def get(client, address, **rules):
    return client.get(client.trust(httpx.URL(address)), Rules(**rules))


@pytest.fixture
def sleeps(monkeypatch):
    asked = []
    monkeypatch.setattr(time, "sleep", lambda seconds: asked.append(round(seconds)) if seconds else None)
    return asked


def test_it_says_who_it_is_and_a_contact_stays_in_its_header(monkeypatch):
    monkeypatch.setenv("SEMSIEVE_CONTACT", "ann@example.org\r\nX-Extra: 安")
    with Server({"/": "hello"}) as server, Client() as client:
        assert get(client, server.url).body == b"hello"
    headers = server.requests[0].headers
    assert headers["User-Agent"].startswith("semsieve/") and "(ann@example.org" in headers["User-Agent"]
    assert "X-Extra" not in headers


def test_waits_double_and_the_last_answer_is_given(sleeps):
    with Server({"/": Reply("", 503)}) as server, Client() as client:
        assert get(client, server.url).status == 503
    assert (sleeps, len(server.requests)) == ([1, 2, 4], 4)


def test_retry_after_is_honoured_as_seconds_or_a_date(client, sleeps, notes):
    dates = {"Retry-After": "Mon, 01 Jan 2024 00:01:40 GMT", "Date": "Mon, 01 Jan 2024 00:00:00 GMT"}
    with Server({"/": "hello"}) as server:
        server.upcoming = [Reply("", 429, {"Retry-After": 40}), Reply("", 503, dates)]
        assert get(client, server.url).status == 200
    assert sleeps == pytest.approx([40, 100], abs=5)
    assert len(notes) == 2


def test_a_server_that_asks_for_a_long_pause_is_left_alone(client):
    with Server({"/": Reply("", 429, {"Retry-After": client_module.LONGEST_WAIT + 100})}) as server:
        assert get(client, server.url).status == 429
        with pytest.raises(FetchError, match="left alone"):
            get(client, server.url + "/other")
    assert len(server.requests) == 1


def test_a_time_stamp_in_retry_after_is_no_pause_of_decades(client):
    with Server({"/": Reply("", 429, {"Retry-After": 1_800_000_000})}) as server:
        assert get(client, server.url).retry_after == 24 * 3600


def test_a_missing_file_of_certificates_is_named(client, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "absent.pem")
    with Server() as server, pytest.raises(InputError, match="SSL_CERT_FILE cannot be read"):
        get(client, server.url.replace("http", "https"))


def test_a_mistake_is_not_retried_but_a_cut_connection_is(client):
    with Server({"/": "whole"}) as server:
        assert get(client, server.url + "/absent").status == 404
        server.upcoming = [Reply(iter([b"wh"]), headers={"Content-Length": 5})]
        assert get(client, server.url).body == b"whole"
    assert server.targets == ["/absent", "/", "/"]


def test_a_silent_server_times_out():
    over = threading.Event()
    with Server({"/": lambda request: str(over.wait())}) as server, Client(timeout=0.05) as client:
        with pytest.raises(FetchError, match="no answer in time"):
            get(client, server.url, attempts=1)
        over.set()


def test_a_body_that_never_ends_is_given_up(client, monkeypatch):
    with Server({"/": lambda request: Reply(repeat(b"x" * 65536))}) as server:
        with pytest.raises(FetchError, match="limit of 16 MB"):
            get(client, server.url)
        monkeypatch.setattr(responses, "BODY_SECONDS", -1)
        with pytest.raises(FetchError, match="still arriving"):
            get(client, server.url)


def test_the_size_limit_counts_what_a_body_expands_to(client):
    zipped = {"Content-Encoding": "gzip"}
    gigabyte = gzip.compress(bytes(1 << 20)) * 1024
    pages = {"/small": Reply(gzip.compress(b"hello"), headers=zipped), "/large": Reply(gigabyte, headers=zipped)}
    with Server(pages) as server:
        assert get(client, server.url + "/small").body == b"hello"
        tracemalloc.start()
        with pytest.raises(FetchError, match="limit of 16 MB"):
            get(client, server.url + "/large")
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < 100 << 20


def test_redirects_carry_cookies_and_end(client):
    def gate(request):
        return "in" if request.headers["Cookie"] == "a=1" else Reply("", 302, {"Location": "/", "Set-Cookie": "a=1"})

    with Server({"/": gate, "/loop": redirect("/loop")}) as server:
        assert get(client, server.url).body == b"in"
        with pytest.raises(FetchError, match="more than 10 times"):
            get(client, server.url + "/loop")


def test_gbk_in_a_header_goes_back_as_it_came(client):
    name = "教授".encode("gbk").decode("latin-1")
    door = Reply("", 302, {"Location": f"/list?type={name}", "Set-Cookie": f"type={name}"})
    with Server({"/": door, "/list?type=%BD%CC%CA%DA": "list"}) as server:
        assert get(client, server.url).body == b"list"
    assert server.requests[1].headers["Cookie"] == f"type={name}"


def test_a_login_goes_only_to_its_own_host(client):
    with Server({"/": "other"}) as other, Server({"/": redirect(other.url)}) as server:
        client.trust(httpx.URL(other.url))
        assert get(client, server.url.replace("//", "//ann:secret@")).body == b"other"
    assert server.requests[0].headers["Authorization"] == "Basic YW5uOnNlY3JldA=="
    assert other.requests[0].headers["Authorization"] is None


def test_threads_keep_to_one_hosts_pace(client):
    with Server() as server:
        threads = [threading.Thread(target=get, args=[client, server.url], kwargs={"delay": 0.03}) for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    assert [later.time - earlier.time >= 0.03 for earlier, later in pairwise(server.requests)] == [True] * 3
