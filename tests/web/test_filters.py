import csv
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from semsieve import InterestFilter
from semsieve.cli import main


@pytest.fixture
def path(api):
    return f"/filters/{api.ok('POST', '/examples/filter')['id']}"


def scores_by_id(ranking):
    return {text["id"]: text["score"] for text in ranking["texts"]}


def test_the_ranking_is_the_librarys_before_and_after_marks(api, path, liked, inbox):
    sieve = InterestFilter().fit(liked, background=inbox)
    ranking = api.ok("GET", path, limit=60)
    assert scores_by_id(ranking) == pytest.approx(
        dict(zip((own.id for own in inbox), sieve.decision_function(inbox), strict=True))
    )
    assert sum(ranking["histogram"]["counts"]) == 60 and ranking["above"] == sieve.predict(inbox).sum()

    first, second = (text["row"] for text in ranking["texts"][:2])
    api.ok("POST", f"{path}/marks", {"row": first, "mark": "wanted"})
    ranking = api.ok("POST", f"{path}/marks", {"row": second, "mark": "unwanted"}, limit=60)
    unread = [own for row, own in enumerate(inbox) if row not in (first, second)]
    expected = sieve.update([inbox[first]], [inbox[second]]).decision_function(unread)
    assert scores_by_id(ranking) == pytest.approx(
        dict(zip((own.id for own in unread), expected, strict=True)), abs=1e-4
    )
    assert list(scores_by_id(ranking).values()) == sorted(scores_by_id(ranking).values(), reverse=True)
    assert ranking["estimate"]["expected"] == pytest.approx(sieve.estimate_wanted(unread).expected, rel=1e-3)


def test_undo_goes_back_through_changed_and_cleared_marks(api, path):
    before = api.ok("GET", path)
    for mark in ("wanted", "unwanted", None):
        api.ok("POST", f"{path}/marks", {"row": 3, "mark": mark})
    steps = [api.ok("POST", f"{path}/undo") for _ in range(3)]
    assert [(step["wanted"], step["unwanted"], step["changed"]) for step in steps] == [(0, 1, 3), (1, 0, 3), (0, 0, 3)]
    assert steps[-1]["texts"] == before["texts"]
    assert api.post(f"{path}/undo").json()["code"] == "undo"
    assert api.post(f"{path}/marks", json={"row": 60, "mark": "wanted"}).status_code == 404


def test_the_command_line_keeps_the_same_texts_with_the_exported_profile(api, path, examples_folder, tmp_path):
    best = api.ok("GET", path)["texts"][0]
    api.ok("POST", f"{path}/marks", {"row": best["row"], "mark": "unwanted"})
    api.ok("POST", f"{path}/marks", {"row": 0, "mark": "wanted"})
    api.ok("PUT", f"{path}/cut", {"threshold": -0.75})
    (tmp_path / "p").write_bytes(api.get(f"{path}/profile").content)
    done = CliRunner().invoke(main, ["filter", str(examples_folder / "inbox.jsonl"), "--profile", str(tmp_path / "p")])
    theirs = {row["id"]: row for row in map(json.loads, done.stdout.splitlines())}
    ours = {row["id"]: row for row in map(json.loads, api.get(f"{path}/results?format=jsonl").text.splitlines())}
    assert ours["n01"]["mark"] == "wanted" and best["id"] not in ours
    assert {id: {name: value for name, value in row.items() if name != "mark"} for id, row in ours.items()} == theirs

    reopened = api.post("/filters/files", files={"file": ("p", (tmp_path / "p").read_bytes())}).json()
    asked = {"texts": ["央行宣布降息", ""]}
    assert api.ok("POST", f"/filters/{reopened['id']}/scores", asked) == api.ok("POST", f"{path}/scores", asked)
    refusal = api.post("/filters/files", files={"file": ("p", b"not a profile")}).json()["detail"]
    assert refusal.startswith("p: not a semsieve profile")


def test_copies_are_read_once_and_the_users_columns_are_exported_as_they_were(api, about):
    lines = [
        f'{{"text": "{text}", "score": 1.50, "note": "=1+1"}}' for text in [*about("space", 3), *about("music", 3)] * 2
    ]
    collection = api.upload({"a.jsonl": "\n".join(lines)}).json()["id"]
    task = api.ok("POST", "/filters", {"collection": collection, "wanted_rows": [6], "unwanted_rows": [3]})
    ranking = api.ok("GET", path := f"/filters/{task['id']}")
    assert (ranking["unread"], ranking["wanted"], ranking["unwanted"]) == (4, 1, 1)
    assert {text["copies"] for text in ranking["texts"]} == {2}
    assert [text["row"] for text in api.ok("GET", path, shown="wanted")["texts"]] == [0]
    assert b'"score": 1.50' in api.get(f"{path}/results?format=jsonl").content
    rows = list(csv.DictReader(api.get(f"{path}/results?side=wanted").content.decode("utf-8-sig").splitlines()))
    assert [(row["score"], row["note"], row["mark"]) for row in rows] == [("1.50", "'=1+1", "wanted")] * 2
    for format in ("xlsx", "html", "ris"):
        exported = api.get(f"{path}/results", params={"format": format})
        assert exported.headers["content-disposition"].startswith("attachment") and len(exported.content) > 100


def test_many_clients_mark_and_score_while_another_filter_is_fitted(api, path):
    def client(row):
        if row == 0:
            return api.post("/examples/filter").status_code
        if row % 4:
            return api.post(f"{path}/scores", json={"texts": ["rates rose"]}).status_code
        return api.post(f"{path}/marks", json={"row": row, "mark": "unwanted"}).status_code

    with ThreadPoolExecutor(32) as pool:
        assert set(pool.map(client, range(60))) == {200}
    assert api.ok("GET", path)["unwanted"] == 14


def test_reasons_come_for_the_kept_texts_unless_asked_otherwise(api, path):
    def scored(**options):
        return api.ok("POST", f"{path}/scores", {"texts": ["球队赢了比赛", "央行宣布降息", ""], **options})

    explained = scored(reasons="all")
    bare = [{"score": pytest.approx(own["score"]), "kept": own["kept"]} for own in explained]
    assert [own["kept"] for own in explained] == [False, True, False] and explained[1]["words"]
    assert scored(reasons="none") == bare
    assert scored() == [bare[0], explained[1], bare[2]]


def test_a_picked_example_that_is_taken_back_no_longer_teaches(api, about):
    texts = [*about("space", 6), *about("music", 6)]
    collection = api.ok("POST", "/collections", {"name": "mixed", "texts": texts})["id"]
    path, without = (
        f"/filters/{api.ok('POST', '/filters', {'collection': collection, 'wanted_rows': rows})['id']}"
        for rows in ([0, 6], [0])
    )
    before = api.ok("GET", path)["texts"]
    assert api.ok("POST", f"{path}/marks", {"row": 6, "mark": None})["texts"] == api.ok("GET", without)["texts"]
    assert "the last of the examples" in api.post(f"{path}/marks", json={"row": 0, "mark": "unwanted"}).text
    assert api.ok("POST", f"{path}/undo")["texts"] == before
