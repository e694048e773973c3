import json

from semsieve import Classifier


def results(api, path):
    return list(map(json.loads, api.get(f"{path}/results?format=jsonl").text.splitlines()))


def test_each_distinct_unsure_record_is_reviewed_once_and_then_learned_from(serving, sheet):
    with serving() as api:
        id = api.collection("sheet.jsonl", sheet)
        path = f"/codings/{api.ok('POST', '/codings', {'collection': id, 'training': id, 'label': 'code'})['id']}"
        queue = api.ok("GET", path)
        assert (queue["given"], queue["accepted"], queue["unsure"], queue["distinct"]["unsure"]) == (120, 4, 4, 2)
        first = queue["records"][0]
        assert (first["fields"], first["copies"], len(first["answer"]["candidates"])) == (
            {"text": "ordinary widget"},
            3,
            3,
        )
        assert api.post(f"{path}/reviews", json={"row": first["row"], "label": "musci"}).status_code == 400
        api.ok("POST", f"{path}/reviews", {"row": first["row"] + 1, "label": "tools", "is_new": True})
    with serving() as api:
        assert (api.ok("GET", path)["reviewed"], api.ok("GET", path)["distinct"]["unsure"]) == (3, 1)
        rows = results(api, path)
        assert [row["decided_by"] for row in rows[119:]] == ["given", *["model"] * 4, *["review"] * 3, None]
        assert [row["labels"] for row in rows[123:127]] == [["cooking"], *[["tools"]] * 3]
        assert api.ok("POST", f"{path}/retrain")["unlearned"] == 0
        assert api.ok("POST", f"{path}/answers", {"records": ["a widget"]})[0]["labels"] == ["tools"]
        assert api.ok("POST", f"{path}/undo")["distinct"]["unsure"] >= 1


def test_a_model_trained_elsewhere_answers_as_it_does_there(api, about, tmp_path):
    subjects = ["金融", "足球", "医学"]
    model = Classifier().fit(
        [text for own in subjects for text in about(own, 20)], [own for own in subjects for _ in range(20)]
    )
    model.save(tmp_path / "m")
    texts = [*about("足球", 2, 5), "今天"]
    collection = api.ok("POST", "/collections", {"name": "new", "texts": texts})["id"]
    task = api.post(
        "/codings/files", params={"collection": collection}, files={"file": (tmp_path / "m").read_bytes()}
    ).json()
    path, expected = f"/codings/{task['id']}", [answer.reliability for answer in model.classify(texts)]
    assert [answer["reliability"] for answer in api.ok("POST", f"{path}/answers", {"records": texts})] == expected
    assert [row["reliability"] for row in results(api, path)] == expected
    assert api.ok("GET", path)["records"][0]["fields"] == {"text": "今天"}
    assert "trained elsewhere" in api.post(f"{path}/retrain").text


def test_a_wrong_column_is_answered_with_the_right_ones(api, sheet):
    refusal = api.post("/codings", json={"training": api.collection("sheet.jsonl", sheet), "label": "class"})
    assert refusal.status_code == 400 and "text, code" in refusal.json()["detail"]


def test_an_automatic_code_can_be_seen_and_corrected(api):
    path = f"/codings/{api.ok('POST', '/examples/coding')['id']}"
    before = api.ok("GET", path, shown="accepted")
    first = before["records"][0]
    assert all(record["answer"]["accepted"] for record in before["records"])
    other = first["answer"]["candidates"][1]["label"]
    after = api.ok("POST", f"{path}/reviews", {"row": first["row"], "label": other}, shown="reviewed")
    assert [(record["row"], record["label"]) for record in after["records"]] == [(first["row"], other)]
    assert after["accepted"] == before["accepted"] - first["copies"]
    assert results(api, path)[first["row"]]["labels"] == [other]


def test_the_records_that_a_coding_learns_from_cannot_be_deleted_before_it(api, sheet):
    training = api.collection("sheet.jsonl", sheet)
    task = api.ok("POST", "/codings", {"name": "Survey", "training": training, "label": "code"})
    refusal = api.delete(f"/collections/{training}")
    assert (refusal.status_code, "“Survey” learns from" in refusal.text) == (409, True)
    api.ok("DELETE", f"/tasks/{task['id']}")
    api.ok("DELETE", f"/collections/{training}")
