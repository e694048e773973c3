"""Expanding: once, or as a list that learns from clicks."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field

from semsieve.web.api.calls import Call, Route
from semsieve.web.api.parameters import FILE_ANSWER, LONGEST_PAGE, Body, Id, Name, Names, Number, Title, listed
from semsieve.web.jobs import Job
from semsieve.web.responses import Download
from semsieve.web.sessions.expanding import Candidates, Goal, GrowingList, ListSession, Verdict, grow
from semsieve.web.sessions.links import Links
from semsieve.web.workspace.files import Format, file_name, write_results
from semsieve.web.workspace.tasks import Task

router = APIRouter(tags=["Expand"], route_class=Route)

Limit = Annotated[int | None, Query(ge=1, le=LONGEST_PAGE, description="Default: up to where the set ends.")]


class Seeds(Body):
    seeds: Names


class Start(Seeds):
    collection: Number | None = Field(None, description="Without one, members come from the sememe store.")
    goal: Goal = Field("members", description="More members of the seeds' set, or more terms of their field.")


class Question(Start):
    exclude: Names = Field([])
    limit: int | None = Field(None, ge=1, le=LONGEST_PAGE)


class NewList(Start):
    name: Title = ""


class NewVerdict(Body):
    name: Name
    verdict: Verdict | None


@router.post("/expansions", response_model=Candidates)
async def expand_seeds(asked: Question, call: Call) -> Response:
    """As `semsieve expand` or `semsieve terms`. Nothing is stored."""
    names = listed(asked.seeds), listed(asked.exclude)
    return await call.run(lambda job: grow(call.workspace, asked.collection, asked.goal, *names, asked.limit, job)[0])


@router.post("/lists", response_model=Task)
async def start_a_list(new: NewList, call: Call) -> Response:
    seeds = listed(new.seeds)
    name, settings = new.name or ", ".join(seeds[:3])[:80], {"goal": new.goal, "seeds": seeds}
    return await call.run(lambda job: ListSession.create(call.workspace, name, new.collection, settings, job))


@router.get("/lists/{id}", response_model=GrowingList)
async def get_the_candidates(id: Id, call: Call, limit: Limit = None) -> Response:
    return await call.run_in(ListSession, id, lambda session, job: session.current(limit, job))


@router.post("/lists/{id}/verdicts", response_model=GrowingList)
async def accept_or_reject_a_name(id: Id, new: NewVerdict, call: Call, limit: Limit = None) -> Response:
    """The list is ranked again. A verdict of null clears the name's earlier one."""
    return await call.run_in(ListSession, id, lambda session, job: session.judge(new.name, new.verdict, limit, job))


@router.post("/lists/{id}/undo", response_model=GrowingList)
async def take_back_the_last_change(id: Id, call: Call, limit: Limit = None) -> Response:
    return await call.run_in(ListSession, id, lambda session, job: session.undo(limit, job))


@router.put("/lists/{id}/seeds", response_model=GrowingList)
async def replace_the_seeds(id: Id, new: Seeds, call: Call, limit: Limit = None) -> Response:
    return await call.run_in(ListSession, id, lambda session, job: session.set_seeds(listed(new.seeds), limit, job))


@router.post("/lists/{id}/seeds", response_model=GrowingList)
async def add_seeds(id: Id, new: Seeds, call: Call, limit: Limit = None) -> Response:
    return await call.run_in(ListSession, id, lambda session, job: session.add_seeds(listed(new.seeds), limit, job))


@router.get("/lists/{id}/links", response_model=Links)
async def get_a_candidates_links_to_the_seeds(id: Id, name: str, call: Call, limit: Limit = None) -> Response:
    return await call.run_in(ListSession, id, lambda session, job: session.links(name, limit, job))


@router.get("/lists/{id}/results", response_class=Response, responses=FILE_ANSWER)
async def export_the_list(id: Id, call: Call, format: Format | Literal["txt"] = "csv", limit: Limit = None) -> Response:
    """The seeds, the accepted names and the candidates, each with its `status`. txt has only the names."""

    def export(session: ListSession, job: Job) -> Download:
        if format != "txt":
            return write_results(job.name, format, lambda cells: session.results(limit, cells, job), call.workspace)
        lines = (f"{result['name']}\n" for _, result in session.results(limit, False, job))
        return Download(f"{file_name(job.name)}.txt", "".join(lines).encode(errors="replace"))

    return await call.run_in(ListSession, id, export)
