"""Finding people, and correcting what was found."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field

from semsieve.people.fields.hierarchy import Hierarchy
from semsieve.people.finder import PeopleFinder
from semsieve.people.person import Person
from semsieve.web.api.calls import Call, Route
from semsieve.web.api.parameters import FILE_ANSWER, Body, Id, Names, Number, Page, TextList, Title, listed
from semsieve.web.jobs import Job
from semsieve.web.responses import Download
from semsieve.web.sessions.finding import People, PeopleSession
from semsieve.web.workspace.files import Format, write_results
from semsieve.web.workspace.tasks import Task

router = APIRouter(tags=["People"], route_class=Route)


class NewSearch(Body):
    name: Title = ""
    collection: Number = Field(description="Profiles, biographies or staff lists.")
    field: Title = Field("", description="One of /api/fields, in either language. Without any, everyone is listed.")
    terms: Names = Field([])
    like: Names = Field([])
    papers: Number | None = Field(None, description="A collection of papers, which speak for their authors.")


class Conditions(Body):
    field: Title = ""
    subfield: Title = ""
    occupation: Title = ""
    institution: Title = ""
    words: Title = ""
    in_field: bool | None = None
    unsure: bool = Field(False, description="Only those who need review, the least sure first.")

    def query(self) -> dict[str, Any]:
        return self.model_dump(include=set(Conditions.model_fields))


class View(Conditions, Page):
    pass


class Export(Conditions):
    format: Format = "csv"


class Correction(Body):
    person: Number
    in_field: bool | None = None
    name: Title | None = None
    field: Title | None = None
    subfield: Title | None = None
    occupations: Names | None = None
    post: Title | None = None
    institution: Title | None = None


class Biographies(Body):
    texts: TextList


@dataclass(frozen=True)
class KnownField:
    """`path` is "economics" or "economics/finance", and `names` has it in both languages."""

    path: str
    names: tuple[str, ...]


ThisView = Annotated[View, Query()]


@router.post("/biographies", response_model=list[Person])
async def read_biographies(given: Biographies, call: Call) -> Response:
    """The people in these texts, with their occupations and likeliest field. `source` is a text's place, from 0."""

    def read(job: Job) -> list[Person]:
        workspace = call.workspace
        with workspace.using("biographies", None, job, lambda: PeopleFinder(store=workspace.store)) as finder:
            return finder.find(given.texts)

    return await call.run(read)


@router.get("/fields", response_model=list[KnownField])
async def list_the_known_fields(call: Call) -> Response:
    return await call.run(lambda _: [KnownField(field.path, field.names) for field in Hierarchy.bundled()])


@router.post("/people", response_model=Task)
async def find_people(new: NewSearch, call: Call) -> Response:
    """As `semsieve people`. Say what the field is by its name, by `terms`, or by people whom the wanted are `like`."""
    settings = new.model_dump() | {"terms": listed(new.terms), "like": listed(new.like)}

    def find(job: Job) -> Task:
        name = new.name or new.field or ", ".join([*settings["terms"], *settings["like"]][:3])[:80]
        name = name or call.workspace.collections.get(new.collection).name
        return PeopleSession.create(call.workspace, name, new.collection, settings, job)

    return await call.run(find)


@router.get("/people/{id}", response_model=People)
async def search_the_people(id: Id, view: ThisView, call: Call) -> Response:
    return await _people_after(call, id, view, lambda session, job: None)


@router.post("/people/{id}/corrections", response_model=People)
async def correct_a_person(id: Id, new: Correction, view: ThisView, call: Call) -> Response:
    """Give only what changes."""
    changes = new.model_dump(exclude={"person"}, exclude_none=True)
    changes |= {} if new.occupations is None else {"occupations": listed(new.occupations)}
    return await _people_after(call, id, view, lambda session, _: session.correct(new.person, changes))


@router.post("/people/{id}/undo", response_model=People)
async def take_back_the_last_correction(id: Id, view: ThisView, call: Call) -> Response:
    return await _people_after(call, id, view, lambda session, _: session.undo())


@router.post("/people/{id}/retrain", response_model=People)
async def retrain_with_the_corrections(id: Id, view: ThisView, call: Call) -> Response:
    return await _people_after(call, id, view, PeopleSession.retrain)


@router.get("/people/{id}/results", response_class=Response, responses=FILE_ANSWER)
async def export_the_people(id: Id, asked: Annotated[Export, Query()], call: Call) -> Response:
    def export(session: PeopleSession, job: Job) -> Download:
        return write_results(
            job.name, asked.format, lambda as_cells: session.results(asked.query(), as_cells, job), call.workspace
        )

    return await call.run_in(PeopleSession, id, export)


@router.get("/people/{id}/database", response_class=Response, responses=FILE_ANSWER)
async def export_the_database(id: Id, call: Call) -> Response:
    """With the corrections, for `semsieve people --db`."""
    return await call.run_in(PeopleSession, id, lambda session, _: session.database_file())


async def _people_after(
    call: Call, id: int, view: View, change: Callable[[PeopleSession, Job], int | None]
) -> Response:
    return await call.run_in(
        PeopleSession,
        id,
        lambda session, job: session.people(view.query(), view.offset, view.limit, change(session, job)),
    )
