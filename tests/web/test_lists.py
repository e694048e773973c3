import pytest

from semsieve import Expander, read_documents

pytestmark = pytest.mark.filterwarnings("ignore:.*is not a name")


def names(grown):
    return [candidate["name"] for candidate in grown["candidates"]]


def test_verdicts_steer_the_librarys_expander_and_outlast_the_server(serving, examples_folder):
    expander = Expander().fit(read_documents(examples_folder / "pages", whole_pages=True))
    with serving() as api:
        path = f"/lists/{api.ok('POST', '/examples/members')['id']}"
        assert names(api.ok("GET", path)) == [entry.name for entry in expander.expand(["Canada", "France"])]
        for name, verdict in (("Japan", "accepted"), ("Georgia", "rejected"), ("Peru", "rejected")):
            api.ok("POST", f"{path}/verdicts", {"name": name, "verdict": verdict})
        assert api.ok("POST", f"{path}/undo")["changed"] == "Peru"
    with serving() as api:
        expected = [entry.name for entry in expander.expand(["Canada", "France", "Japan"], exclude=["Georgia"])]
        assert names(api.ok("GET", path)) == expected
        assert api.get(f"{path}/results?format=txt").text.splitlines() == ["Canada", "France", "Japan", *expected]


@pytest.mark.parametrize("example", ["members", "terms", None])
def test_a_candidate_is_linked_to_a_seed(api, example):
    task = api.ok("POST", f"/examples/{example}") if example else api.ok("POST", "/lists", {"seeds": "apple、pear"})
    grown = api.ok("GET", path := f"/lists/{task['id']}")
    links = api.ok("GET", f"{path}/links", name=names(grown)[0])
    start, *others = links["nodes"]
    assert start["label"] == names(grown)[0]
    assert {node["label"] for node in others if node["kind"] == "seed"} & set(grown["seeds"])
    assert {end for edge in links["edges"] for end in edge} == set(range(len(links["nodes"])))


def test_one_question_stores_nothing_and_tells_of_meanings_and_spellings(api):
    collection = api.ok("POST", "/examples/members")["collection"]
    assert len(api.ok("POST", "/expansions", {"seeds": ["Georgia"], "collection": collection})["sets"]) > 1
    found = api.ok("POST", "/expansions", {"seeds": "Cnada, France", "collection": collection, "limit": 2})
    assert (len(found["candidates"]), found["unknown"][0]["near_spellings"][0]) == (2, "Canada")
    assert len(api.ok("GET", "/workspace")["tasks"]) == 1


@pytest.mark.parametrize("example", ["members", "terms"])
def test_an_index_is_kept_made_again_if_damaged_and_deleted_with_its_collection(serving, example):
    with serving() as api:
        task = api.ok("POST", f"/examples/{example}")
        before, index = (
            api.ok("GET", f"/lists/{task['id']}"),
            api.workspace.collections.file(task["collection"], f"{example}.index"),
        )
    written = index.stat().st_mtime_ns
    with serving() as api:
        assert (api.ok("GET", f"/lists/{task['id']}"), index.stat().st_mtime_ns) == (before, written)
    index.write_bytes(b"damaged")
    with serving() as api:
        assert api.ok("GET", f"/lists/{task['id']}") == before
        api.ok("DELETE", f"/collections/{task['collection']}")
    assert not index.exists()


def test_a_refused_change_is_not_stored_and_a_change_of_seeds_is_undone(api):
    path = f"/lists/{api.ok('POST', '/examples/terms')['id']}"
    before = api.ok("POST", f"{path}/verdicts", {"name": "monetary policy", "verdict": "rejected"})
    assert "both a seed and excluded" in api.post(f"{path}/seeds", json={"seeds": "Monetary Policy"}).text
    assert api.ok("GET", path)["seeds"] == ["货币政策", "inflation"]
    assert api.ok("POST", f"{path}/seeds", {"seeds": "M2"})["seeds"] == ["货币政策", "inflation", "M2"]
    assert api.ok("POST", f"{path}/undo") == before | {"changed": None}
