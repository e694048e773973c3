import json
import threading
from contextlib import contextmanager

import httpx
import pytest
import uvicorn

from semsieve.web.app import create_app
from semsieve.web.guard import Rules
from semsieve.web.server import listen
from semsieve.web.workspace.workspace import Workspace


class Api(httpx.Client):
    """A client of a real server on a loopback port. Paths are below /api."""

    def __init__(self, address, workspace):
        super().__init__(base_url=f"{address}/api", trust_env=False, timeout=120)
        self.address, self.workspace = address, workspace

    def ok(self, method, path, body=None, **query):
        response = self.request(method, path, json=body, params=query)
        assert response.status_code == 200, response.text
        return response.json()

    def upload(self, files, **query):
        parts = [
            ("file", (name, content.encode() if isinstance(content, str) else content))
            for name, content in files.items()
        ]
        return self.post("/collections/files", files=parts, params=query)

    def collection(self, name, records):
        return self.upload({name: "\n".join(map(json.dumps, records))}).json()["id"]


@pytest.fixture
def serving(tmp_path):
    """Starts a server on the test's workspace, again if need be."""

    @contextmanager
    def start(encoder=None, **rules):
        workspace = Workspace(tmp_path / "workspace", encoder=encoder)
        config = uvicorn.Config(create_app(workspace, Rules(**rules)), log_level="warning", lifespan="off", ws="none")
        with listen("127.0.0.1", 0) as listener:
            server, port = uvicorn.Server(config), listener.getsockname()[1]
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            try:
                with Api(f"http://127.0.0.1:{port}", workspace) as api:
                    yield api
            finally:
                server.should_exit = server.force_exit = True
                thread.join()
                workspace.close()

    return start


@pytest.fixture
def api(serving):
    with serving() as started:
        yield started


@pytest.fixture(scope="session")
def sheet(about):
    """A table in which some rows have a code. Two distinct ones lie between two codes, and one of them repeats."""
    coded = [{"text": text, "code": code} for code in ("music", "cooking", "space") for text in about(code, 40)]
    clear = [{"text": text, "code": ""} for text in about("cooking", 4, 9)]
    mixed = ["ordinary widget", "Ordinary  WIDGET", "ordinary widget", "plumber zinc"]
    return [*coded, *clear, *({"text": text, "code": ""} for text in mixed)]


@pytest.fixture(scope="session")
def profiles():
    return [
        {"name": "Ada Brook", "text": "Ada Brook is an economist who studies monetary policy and inflation."},
        {"name": "Carl Dunn", "text": "Carl Dunn is a physicist who works on quantum optics and lasers."},
        {
            "name": "Eve Frost",
            "text": "Eve Frost is a historian. She has written on trade, prices and banks in Venice.",
        },
        {"name": "Gil Hart", "text": "Gil Hart is a lecturer. His research is on markets, law and politics."},
        {"name": "林岚", "text": "林岚，女，经济学教授，研究方向为金融学和货币政策。"},
    ]
