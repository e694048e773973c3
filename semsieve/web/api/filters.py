"""Filtering."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import Field

from semsieve.filter.profile import Profile
from semsieve.filter.reasons import Explanation
from semsieve.web.api.calls import Call, Route
from semsieve.web.api.parameters import FILE_ANSWER, Body, Id, Names, Number, Search, TextList, Title, listed
from semsieve.web.api.uploads import takes_files
from semsieve.web.jobs import Job
from semsieve.web.responses import Download, respond
from semsieve.web.sessions.filtering import FilterSession, Mark, Ranking, Shown
from semsieve.web.sessions.texts import Texts, heading_of
from semsieve.web.workspace.files import Format, write_results, write_saved
from semsieve.web.workspace.tasks import Task

router = APIRouter(prefix="/filters", tags=["Filter"], route_class=Route)

# Up to this many characters, scoring takes less time than handing it to another thread would.
_QUICK_CHARACTERS = 50_000


class NewFilter(Body):
    name: Title = ""
    collection: Number | None = Field(None, description="The texts to rank, which the filter also learns from.")
    wanted: TextList = Field([])
    unwanted: TextList = Field([])
    wanted_rows: list[Number] = Field([], description="Examples within the collection.")
    unwanted_rows: list[Number] = Field([])
    terms: Names = Field([])


class SavedFilter(Body):
    name: Title = ""
    collection: Number | None = None


class View(Search):
    shown: Shown = "unread"


class NewMark(Body):
    row: Number
    mark: Mark | None


class NewCut(Body):
    threshold: float = Field(ge=-19, le=1000, description="0 is the filter's own cut.")


class ToScore(Body):
    texts: TextList
    reasons: Literal["kept", "all", "none"] = Field("kept", description="For which texts. They take most of the time.")


@dataclass
class Score:
    score: float
    kept: bool


ThisView = Annotated[View, Query()]


@router.post("", response_model=Task)
async def fit_a_filter(new: NewFilter, call: Call) -> Response:
    def fit(job: Job) -> Task:
        texts = Texts.of(call.workspace, new.collection, job)
        first = [*new.wanted[:1], *(texts.contents[texts.first_copy(row)] for row in new.wanted_rows[:1]), ""][0]
        settings = new.model_dump(exclude={"name", "collection"}) | {"terms": listed(new.terms)}
        name = new.name or heading_of(first)
        return FilterSession.create(call.workspace, name, new.collection, settings, job)

    return await call.run(fit)


@router.post("/files", response_model=Task, openapi_extra=takes_files())
async def open_a_saved_profile(new: Annotated[SavedFilter, Query()], call: Call) -> Response:
    """One that `semsieve filter --save` wrote, or this API."""
    return await call.run_on_files(
        lambda paths, job: FilterSession.create(
            call.workspace, new.name or paths[0].name, new.collection, {}, job, paths[0]
        )
    )


@router.post("/{id}/scores", response_model=list[Explanation | Score])
async def score_texts(id: Id, given: ToScore, call: Call) -> Response:
    """Each text's score, with all marks so far."""
    # A profile never changes, so scoring need not wait for a mark that is being learned.
    if session := call.workspace.peek(("filter", id)):
        if not session.profile.encoder and sum(map(len, given.texts)) + 50 * len(given.texts) <= _QUICK_CHARACTERS:
            return respond(_judge(session.profile, given))
        return await call.run(lambda _: _judge(session.profile, given))
    return await call.run_in(FilterSession, id, lambda opened, _: _judge(opened.profile, given))


@router.get("/{id}", response_model=Ranking)
async def get_the_ranking(id: Id, view: ThisView, call: Call) -> Response:
    return await _ranking_after(call, id, view, lambda session, job: None)


@router.post("/{id}/prepare")
async def prepare_for_marks(id: Id, call: Call) -> Response:
    """Optional: does now what the first mark would wait for. A filter that only ranks and scores never needs it."""
    return await call.run_in(FilterSession, id, lambda session, _: session.prepare())


@router.post("/{id}/marks", response_model=Ranking)
async def mark_a_text(id: Id, new: NewMark, view: ThisView, call: Call) -> Response:
    """The filter learns from it and ranks again. A mark of null makes the text unread."""
    return await _ranking_after(call, id, view, lambda session, job: session.mark(new.row, new.mark, job))


@router.post("/{id}/undo", response_model=Ranking)
async def take_back_the_last_mark(id: Id, view: ThisView, call: Call) -> Response:
    return await _ranking_after(call, id, view, FilterSession.undo)


@router.put("/{id}/cut", response_model=Ranking)
async def move_the_cut(id: Id, new: NewCut, view: ThisView, call: Call) -> Response:
    return await _ranking_after(call, id, view, lambda session, _: session.move_cut(new.threshold))


@router.get("/{id}/results", response_class=Response, responses=FILE_ANSWER)
async def export_the_texts(
    id: Id, call: Call, format: Format = "csv", side: Literal["kept", "wanted", "all"] = "kept"
) -> Response:
    """The collection's own columns with the results, best first. Kept are the wanted and the unread above the cut."""

    def export(session: FilterSession, job: Job) -> Download:
        return write_results(job.name, format, lambda _: session.results(side, job), call.workspace)

    return await call.run_in(FilterSession, id, export)


@router.get("/{id}/profile", response_class=Response, responses=FILE_ANSWER)
async def export_the_profile(id: Id, call: Call) -> Response:
    """With its marks and its cut, for `semsieve filter --profile`."""

    def export(session: FilterSession, job: Job) -> Download:
        return write_saved(job.name, "profile", session.profile.save, call.workspace)

    return await call.run_in(FilterSession, id, export)


def _judge(profile: Profile, given: ToScore) -> Sequence[Explanation | Score]:
    if given.reasons == "all":
        return profile.explain_all(given.texts)
    scores = profile.decision_function(given.texts).tolist()
    explained = [given.reasons == "kept" and score > profile.threshold for score in scores]
    reasons = iter(profile.explain_all(list(compress(given.texts, explained))))
    return [
        next(reasons) if is_explained else Score(score, score > profile.threshold)
        for score, is_explained in zip(scores, explained, strict=True)
    ]


async def _ranking_after(
    call: Call, id: int, view: View, change: Callable[[FilterSession, Job], int | None]
) -> Response:
    def changed(session: FilterSession, job: Job) -> Ranking:
        job.commit()
        return session.ranking(view.shown, view.query, view.offset, view.limit, change(session, job))

    return await call.run_in(FilterSession, id, changed)
