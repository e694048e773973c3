import gzip
import json

import pytest

from semsieve.web.workspace import files

SLOW = {"prefer": "respond-async"}


def test_files_are_read_as_the_command_line_reads_them(api):
    uploads = {
        "新闻.csv": "标题;正文\n央行降息;利率下调\n".encode("gb18030"),
        "a.jsonl.gz": gzip.compress(b'{"text": "rates rose"}\n{"text": \n'),
        "page.html": "<html><title>Banks</title><body><p>Loans grew.</p></body></html>",
    }
    collection = api.upload(uploads).json()
    assert (collection["name"], collection["size"], collection["skipped"]) == ("新闻.csv +2", 3, 1)
    assert collection["problems"][0].startswith("a.jsonl.gz:2: ")
    texts = api.ok("GET", f"/collections/{collection['id']}/texts")["texts"]
    assert [(text["title"], text["text"]) for text in texts] == [
        ("央行降息", "利率下调"),
        ("", "rates rose"),
        ("Banks", "Loans grew."),
    ]
    assert "semsieve-scratch" not in json.dumps([collection, texts])
    assert api.ok("GET", f"/collections/{collection['id']}/texts", query="RATES")["found"] == 1


@pytest.mark.parametrize(
    ("uploads", "query", "cause"),
    [
        ({"empty.txt": ""}, {}, "empty.txt: there are no texts"),
        ({"a.csv": "title,text\nx,y\n"}, {"column": "body"}, "body"),
        ({"a.pdf": "%PDF-1.4 cut short"}, {}, "a.pdf: "),
        ({"a.txt": "text"}, {"encoding": "klingon"}, "klingon"),
        ({}, {}, "no files"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_leaves_nothing(api, uploads, query, cause):
    refusal = api.upload(uploads, **query)
    assert refusal.status_code == 400
    assert cause in refusal.json()["detail"] and "semsieve-scratch" not in refusal.text
    assert api.ok("GET", "/workspace")["collections"] == []


def test_an_upload_that_is_cut_short_is_refused_whole(api):
    part = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\nsome words\r\n'
    headers = {"content-type": "multipart/form-data; boundary=b"}
    assert "did not arrive whole" in api.post("/collections/files", content=part * 2, headers=headers).text
    assert api.ok("GET", "/workspace")["collections"] == []
    assert list((api.workspace.folder / "semsieve-scratch").iterdir()) == []


def test_a_body_in_another_encoding_is_explained(api):
    body = '{"texts": ["经济学家"]}'.encode("gb18030")
    assert (
        "not JSON in UTF-8" in api.post("/biographies", content=body, headers={"content-type": "application/json"}).text
    )


def test_a_long_text_is_listed_in_part_and_fetched_whole(api):
    id = api.ok("POST", "/collections", {"name": "long", "texts": ["Title\n" + "word " * 2000 + "end"]})["id"]
    [listed] = api.ok("GET", f"/collections/{id}/texts")["texts"]
    assert (listed["title"], listed["is_whole"]) == ("Title", False)
    assert api.ok("GET", f"/collections/{id}/texts/0")["text"].endswith("word end")
    assert api.get(f"/collections/{id}/texts/1").status_code == 404


def test_slow_work_becomes_a_job_that_can_be_followed_or_cancelled(api):
    api.headers.update(SLOW)
    with files._reading:
        kept, dropped = (api.upload({name: "a line"}) for name in ("kept.txt", "dropped.txt"))
        assert (kept.status_code, kept.json()["stage"]) == (202, "reading")
        assert [job["name"] for job in api.ok("GET", "/jobs")] == ["kept.txt", "dropped.txt"]
        assert api.ok("DELETE", f"/jobs/{dropped.json()['id']}")["is_done"]
        assert api.get(f"/jobs/{dropped.json()['id']}/answer").json()["code"] == "cancelled"
    # Another tab may be following the same job.
    assert [api.ok("GET", f"/jobs/{kept.json()['id']}/answer")["size"] for _ in range(2)] == [1, 1]
    del api.headers["prefer"]
    assert [collection["name"] for collection in api.ok("GET", "/workspace")["collections"]] == ["kept.txt"]


def test_deleting_a_collection_deletes_its_tasks_and_their_files(api):
    task = api.ok("POST", "/examples/people")
    assert api.ok("PATCH", f"/tasks/{task['id']}", {"name": "Staff"})["name"] == "Staff"
    api.ok("DELETE", f"/collections/{task['collection']}")
    assert api.get(f"/people/{task['id']}").status_code == 404
    assert list((api.workspace.folder / "semsieve-tasks").iterdir()) == []


def test_what_a_crash_left_half_made_is_gone_at_the_next_start(serving):
    with serving() as api:
        making = api.workspace.tasks.making("filter", "half", None, {})
        folder = api.workspace.tasks.file(making.__enter__().id, "")
        assert folder.exists() and api.ok("GET", "/workspace")["tasks"] == []
        api.workspace.tasks.delete = lambda id: None
    with serving() as api:
        assert not folder.exists()


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/filters", {"wanted": "one text"}, "body.wanted"),
        ("/filters", {"wnated": ["typo"]}, "body.wnated"),
        ("/filters", {"wanted": []}, "no examples"),
        ("/filters", {"wanted": ["bank"], "collection": 7}, "no collection 7"),
        ("/filters/1/scores", {"texts": ["bank"]}, "no filter 1"),
        (f"/filters/{10**30}/scores", {"texts": []}, "path.id"),
        ("/lists", {"seeds": " , "}, "no seeds"),
        ("/expansions", {"seeds": ["bank"], "goal": "terms"}, "choose a collection"),
        ("/codings", {}, "no labels"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it(api, path, body, cause):
    refusal = api.post(path, json=body)
    assert 400 <= refusal.status_code < 500 and cause in refusal.json()["detail"]
    assert api.ok("GET", "/workspace")["tasks"] == []


def test_half_of_an_emoji_is_no_error(api):
    id = api.upload({"a.jsonl": '{"id": "\\ud83d", "text": "rates \\ud83d rose"}'}).json()["id"]
    body = f'{{"wanted": ["rates \\ud83d"], "collection": {id}}}'
    task = api.post("/filters", content=body, headers={"content-type": "application/json"}).json()
    assert api.ok("GET", f"/filters/{task['id']}")["found"] == 1
    assert b"\\ud83d" in api.get(f"/filters/{task['id']}/results?format=jsonl&side=all").content


def test_the_openapi_description_has_a_schema_for_each_job(api):
    paths = api.get(f"{api.address}/openapi.json").json()["paths"]
    for path in ("filters/{id}/scores", "expansions", "codings/{id}/answers", "biographies"):
        operation = paths[f"/api/{path}"]["post"]
        assert all("$ref" in json.dumps(part) for part in (operation["requestBody"], operation["responses"]["200"]))
