"""Collections, the tasks on them, and the bundled examples."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Query, Response
from pydantic import Field

from semsieve.documents.document import Document
from semsieve.web.api.calls import Call, Route
from semsieve.web.api.parameters import Body, Id, Name, Search, Title
from semsieve.web.api.uploads import takes_files
from semsieve.web.bundled import Example, start_example
from semsieve.web.jobs import Job
from semsieve.web.sessions.texts import Text, Texts
from semsieve.web.workspace.collections import Collection, Report
from semsieve.web.workspace.files import read_files
from semsieve.web.workspace.tasks import Task

router = APIRouter(tags=["Collections"], route_class=Route)


class NewCollection(Body):
    name: Name
    texts: list[str]


class Reading(Body):
    name: Title = ""
    column: list[Name] = Field([])
    encoding: Name | None = None
    format: Name | None = None


class NewName(Body):
    name: Name


@dataclass(frozen=True)
class Overview:
    collections: list[Collection]
    tasks: list[Task]
    upload_megabytes: int


@dataclass(frozen=True)
class Found:
    texts: list[Text]
    found: int


@router.get("/workspace", response_model=Overview)
async def list_collections_and_tasks(call: Call) -> Response:
    workspace, limit = call.workspace, call.app.state.rules.upload_megabytes
    return await call.run(lambda _: Overview(workspace.collections.all(), workspace.tasks.all(), limit))


@router.post("/collections", response_model=Collection)
async def make_a_collection_from_texts(new: NewCollection, call: Call) -> Response:
    documents = [Document(str(number), text=text) for number, text in enumerate(new.texts, 1)]
    return await call.run(lambda _: call.workspace.collections.add(new.name, [documents], Report()))


@router.post("/collections/files", response_model=Collection, openapi_extra=takes_files(several=True))
async def make_a_collection_from_files(reading: Annotated[Reading, Query()], call: Call) -> Response:
    """Any format that the command line reads. `column`, `encoding` and `format` are its options of those names."""

    def read(paths: list[Path], job: Job) -> Collection:
        job.name, report = reading.name or paths[0].name + (f" +{len(paths) - 1:,}" if paths[1:] else ""), Report()
        options = {"columns": reading.column, "encoding": reading.encoding, "format": reading.format}
        return call.workspace.collections.add(
            job.name, read_files(paths, paths[0].parent, report, job, **options), report
        )

    return await call.run_on_files(read)


@router.get("/collections/{id}/texts", response_model=Found)
async def search_a_collection(id: Id, search: Annotated[Search, Query()], call: Call) -> Response:
    def find(job: Job) -> Found:
        texts = Texts.of(call.workspace, id, job)
        rows = np.flatnonzero(texts.matching(search.query) & texts.is_first).tolist()
        return Found(list(map(texts.shown, rows[search.offset :][: search.limit])), len(rows))

    return await call.run(find)


@router.get("/collections/{id}/texts/{row}", response_model=Text)
async def get_a_whole_text(id: Id, row: Id, call: Call) -> Response:
    def whole(job: Job) -> Text:
        texts = Texts.of(call.workspace, id, job)
        texts.first_copy(row)
        return texts.shown(row, None)

    return await call.run(whole)


@router.delete("/collections/{id}")
async def delete_a_collection(id: Id, call: Call) -> Response:
    """Its tasks and their clicks go with it. It is refused while a coding of other records learns from it."""
    return await call.run(lambda _: call.workspace.delete_collection(id))


@router.patch("/tasks/{id}", response_model=Task)
async def rename_a_task(id: Id, new: NewName, call: Call) -> Response:
    """A task is a filter, a list, a search for people or a coding."""

    def rename(_: Job) -> Task:
        call.workspace.tasks.rename(id, new.name)
        return call.workspace.tasks.get(id)

    return await call.run(rename)


@router.delete("/tasks/{id}")
async def delete_a_task(id: Id, call: Call) -> Response:
    return await call.run(lambda _: call.workspace.delete_task(id))


@router.post("/examples/{example}", response_model=Task)
async def start_from_a_bundled_example(example: Example, call: Call, name: Title = "") -> Response:
    """Makes a small collection and a task on it."""
    return await call.run(lambda job: start_example(call.workspace, example, name, job))
