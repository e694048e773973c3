import re
import socket

import pytest

from semsieve import InputError
from semsieve.storage.container import save_container
from semsieve.web.server import listen, rules_for
from semsieve.web.workspace.workspace import Workspace

TOKEN = "a-token-of-sixteen-letters"


def test_only_the_servers_own_names_and_pages_are_answered(api):
    def status(**headers):
        return api.get(
            "/workspace", headers={name.replace("_", "-"): value for name, value in headers.items()}
        ).status_code

    port = api.base_url.port
    assert [status(), status(host=f"LOCALHOST:{port}"), status(host=f"[::1]:{port}"), status(origin=api.address)] == [
        200
    ] * 4
    for host in ("rebound.invalid", "localhost.rebound.invalid", "127.0.0.1.rebound.invalid", ""):
        assert status(host=host) == 403
    for origin in ("http://other.invalid", "null", f"http://127.0.0.1:{port + 1}"):
        assert status(origin=origin) == 403
    assert status(sec_fetch_site="cross-site") == status(sec_fetch_site="same-site") == 403


def test_a_token_guards_all_but_the_empty_pages(serving):
    with serving(token=TOKEN, hosts={"lab.invalid"}) as api:
        assert api.get(f"{api.address}/").status_code == 200
        for path in ("/workspace", f"{api.address}/openapi.json", f"/workspace?token={TOKEN}"):
            assert api.get(path).json()["code"] == "token"
        assert api.get("/workspace", headers={"authorization": f"Bearer {TOKEN}x"}).status_code == 401
        api.headers["authorization"] = f"Bearer {TOKEN}"
        assert api.get("/workspace", headers={"host": "lab.invalid:80"}).status_code == 200
        assert api.get("/workspace", headers={"host": "other.invalid"}).status_code == 403


def test_any_address_but_loopback_gets_a_token():
    assert rules_for("127.0.0.1", [], None, 1).token is rules_for("::1", [], "", 1).token is None
    tokens = [
        rules_for(host, names, None, 1).token for host, names in (("0.0.0.0", []), ("", []), ("localhost", ["a"]))
    ]
    assert len(set(tokens)) == 3 and min(map(len, tokens)) >= 32
    assert rules_for("127.0.0.1", [], TOKEN, 1).token == TOKEN
    with pytest.raises(InputError, match="16 or more"):
        rules_for("0.0.0.0", [], "short", 1)


@pytest.mark.parametrize("is_announced", [True, False])
def test_an_upload_over_the_limit_is_refused_and_leaves_nothing(serving, is_announced):
    body = (
        b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
        + b"word " * 220_000
        + b"\r\n--b--"
    )
    with serving(upload_megabytes=1) as api:
        headers = {"content-type": "multipart/form-data; boundary=b"}
        refusal = api.post("/collections/files", content=body if is_announced else iter([body]), headers=headers)
        assert (refusal.status_code, "limit of 1 MB" in refusal.json()["detail"]) == (413, True)
        assert api.ok("GET", "/workspace")["collections"] == []


def test_json_has_a_limit_of_its_own(api):
    chunks = (b" " * (1 << 20) for _ in range(33))
    refusal = api.post("/biographies", content=chunks, headers={"content-type": "application/json"})
    assert (refusal.status_code, "32 MB" in refusal.text) == (413, True)


@pytest.mark.filterwarnings("ignore:.*is not a name")
def test_no_request_names_a_path(api, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("zebra crossing")
    for name in (str(secret), "../../../secret.txt", "..\\..\\secret.txt", "..", "*", "-", "NUL.txt"):
        id = api.upload({name: "a harmless line"}).json()["id"]
        [text] = api.ok("GET", f"/collections/{id}/texts")["texts"]
        assert text["text"] == "a harmless line" and "/" not in text["id"]
    assert secret.read_text() == "zebra crossing"
    assert list((api.workspace.folder / "semsieve-scratch").iterdir()) == []

    task = api.ok("POST", "/filters", {"wanted": [str(secret)], "terms": str(secret)})
    assert not api.ok("POST", f"/filters/{task['id']}/scores", {"texts": ["zebra crossing"]})[0]["kept"]
    assert api.ok("POST", "/expansions", {"seeds": str(secret)})["unknown"][0]["name"] == str(secret)
    for path in ("/static/..%2fapp.py", f"/static/{secret}", f"/?name={secret}", "/docs"):
        assert "zebra" not in (answer := api.get(api.address + path)).text and "import" not in answer.text


@pytest.mark.parametrize(("path", "kind"), [("/filters/files", "profile"), ("/codings/files", "model")])
def test_a_saved_file_cannot_name_an_encoders_folder(api, tmp_path, path, kind):
    save_container(tmp_path / "saved", kind, {}, {"encoder": {"source": {"name": str(tmp_path)}}})
    refusal = api.post(path, files={"file": (tmp_path / "saved").read_bytes()})
    assert (refusal.status_code, "start the server with --encoder" in refusal.text) == (400, True)


def test_every_answer_forbids_outside_content_and_framing(api):
    for response in (
        api.get(f"{api.address}/"),
        api.get("/nothing"),
        api.get("/workspace", headers={"host": "a.invalid"}),
    ):
        assert "default-src 'self'" in response.headers["content-security-policy"]
        assert "frame-ancestors 'none'" in response.headers["content-security-policy"]


def test_a_busy_port_and_a_busy_workspace_are_explained(api):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(InputError, match="another --port"):
        listen("127.0.0.1", taken.getsockname()[1])
    with pytest.raises(InputError, match=re.escape("another `semsieve serve`")):
        Workspace(api.workspace.folder)
