import sqlite3
from contextlib import closing

import pytest

from semsieve import Document, InputError
from semsieve.web.jobs import Job
from semsieve.web.refusals import NotFound
from semsieve.web.workspace import workspace as module
from semsieve.web.workspace.collections import Report
from semsieve.web.workspace.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    with closing(Workspace(tmp_path)) as opened:
        yield opened


def add(workspace, *documents):
    return workspace.collections.add("texts", [documents], Report()).id


def test_documents_come_back_as_they_were_stored(workspace):
    documents = [
        Document("a", "Title", "Title\nagain", "<p>again</p>", ("one", "两个"), {"n": 10**30, "list": [1.5, None]}),
        Document("b", title="only a title"),
        Document("c", text="half \ud83d of\r\nan emoji"),
        Document("d", keywords=("only",)),
    ]
    id = add(workspace, *documents)
    assert list(workspace.collections.documents(id, Job(), "loading")) == documents
    assert list(workspace.collections.records(id, [1, 0])) == [
        {"id": "b", "title": "only a title", "text": ""},
        documents[0].fields,
    ]


def test_fewer_things_are_held_the_larger_their_collections(workspace, monkeypatch):
    monkeypatch.setattr(module, "_HELD_BYTES", 5 * module._BYTES_OF_EACH + 10_000)

    def held_of(text):
        id = add(workspace, Document(text=text))
        for key in range(8):
            with workspace.using((id, key), id, Job(), object):
                pass
        return [key for key in range(8) if workspace.peek((id, key))]

    assert held_of("short") == [3, 4, 5, 6, 7]
    assert held_of("long " * 1000) == [4, 5, 6, 7]


def test_what_was_being_made_from_a_deleted_collection_is_dropped(workspace):
    id = add(workspace, Document(text="words"))
    with (
        pytest.raises(NotFound, match="deleted"),
        workspace.using("key", id, Job(), lambda: [workspace.delete_collection(id)]),
    ):
        pass
    assert workspace.peek("key") is None


def test_a_workspace_of_another_format_is_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / "semsieve.db")) as database:
        database.execute("PRAGMA user_version = 1")
    with pytest.raises(InputError, match="another --workspace"):
        Workspace(tmp_path)
