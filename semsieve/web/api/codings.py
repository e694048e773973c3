"""Classifying, and reviewing what the classifier is unsure of."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from semsieve.classify.acceptance import USUAL_PRECISION
from semsieve.classify.answers import Answer
from semsieve.web.api.calls import Call, Route
from semsieve.web.api.parameters import FILE_ANSWER, MOST_TEXTS, Body, Id, Name, Number, Page, Title
from semsieve.web.api.uploads import takes_files
from semsieve.web.jobs import Job
from semsieve.web.responses import Download
from semsieve.web.sessions.coding import CodingSession, Queue, Status, classify
from semsieve.web.workspace.files import Format, write_results, write_saved
from semsieve.web.workspace.tasks import Task

router = APIRouter(prefix="/codings", tags=["Coding"], route_class=Route)


class View(Page):
    shown: Status = "unsure"


ThisView = Annotated[View, Query()]


class Precision(Body):
    precision: float = Field(USUAL_PRECISION, gt=0, lt=1, description="The share of accepted answers that is right.")


class SavedCoding(Precision):
    name: Title = ""
    collection: Number | None = Field(None, description="The records to code.")
    read_as: list[Name] = Field([], description="As `semsieve classify --column`: its columns, or FIELD=COLUMN.")


class NewCoding(SavedCoding):
    training: Number | None = Field(None, description="A collection with coded records. It may be the same one.")
    label: Title = Field("", description="Its column with the codes.")
    columns: list[Name] = Field([], description="Its columns with the text. Default: all that hold words.")
    codebook: Number | None = Field(None, description="A collection that is a table of codes and their names.")
    levels: list[Annotated[int, Field(ge=1, le=200)]] = Field([], description="The lengths of a code's groups.")
    classes: dict[Name, str] = Field({}, description="Each label with its name. These alone will do.")


class Review(Body):
    row: Number
    label: Name | None
    is_new: bool = Field(False, description="Set this for a label that the classifier does not know.")


class ToClassify(Body):
    records: list[str | dict[str, str | int | float | None]] = Field(max_length=MOST_TEXTS)
    precision: float | None = Field(None, gt=0, lt=1)


@router.post("", response_model=Task)
async def train_a_classifier(new: NewCoding, call: Call) -> Response:
    def train(job: Job) -> Task:
        source = new.collection if new.collection is not None else new.training
        name = new.name or (call.workspace.collections.get(source).name if source else ", ".join(new.classes)[:80])
        return CodingSession.create(call.workspace, name, new.collection, new.model_dump(), job)

    return await call.run(train)


@router.post("/files", response_model=Task, openapi_extra=takes_files())
async def open_a_saved_model(new: Annotated[SavedCoding, Query()], call: Call) -> Response:
    """One that `semsieve train` wrote, or this API."""
    return await call.run_on_files(
        lambda paths, job: CodingSession.create(
            call.workspace, new.name or paths[0].name, new.collection, new.model_dump(), job, paths[0]
        )
    )


@router.post("/{id}/answers", response_model=list[Answer])
async def classify_records(id: Id, given: ToClassify, call: Call) -> Response:
    """A record is a text, or an object with the model's fields."""

    def answer(session: CodingSession) -> list[dict[str, object]]:
        return list(map(Answer.as_row, classify(session.model, given.records, given.precision or session.precision)))

    # A model never changes, so this need not wait for a training that is under way.
    if session := call.workspace.peek(("coding", id)):
        return await call.run(lambda _: answer(session))
    return await call.run_in(CodingSession, id, lambda opened, _: answer(opened))


@router.get("/{id}", response_model=Queue)
async def get_the_review_queue(id: Id, view: ThisView, call: Call) -> Response:
    return await _queue_after(call, id, view, lambda session, job: None)


@router.post("/{id}/reviews", response_model=Queue)
async def code_a_record(id: Id, new: Review, view: ThisView, call: Call) -> Response:
    """It counts for all copies of the record. A label of null puts it back in the queue."""
    return await _queue_after(call, id, view, lambda session, _: session.review(new.row, new.label, new.is_new))


@router.post("/{id}/undo", response_model=Queue)
async def take_back_the_last_review(id: Id, view: ThisView, call: Call) -> Response:
    return await _queue_after(call, id, view, lambda session, _: session.undo())


@router.put("/{id}/precision", response_model=Queue)
async def set_the_precision(id: Id, new: Precision, view: ThisView, call: Call) -> Response:
    return await _queue_after(call, id, view, lambda session, job: session.set_precision(new.precision, job))


@router.post("/{id}/retrain", response_model=Queue)
async def retrain_with_the_reviews(id: Id, view: ThisView, call: Call) -> Response:
    return await _queue_after(call, id, view, CodingSession.retrain)


@router.get("/{id}/classes", response_model=dict[str, str])
async def list_the_classes(id: Id, call: Call) -> Response:
    """Each label with its name."""
    return await call.run_in(CodingSession, id, lambda session, _: session.classes())


@router.get("/{id}/results", response_class=Response, responses=FILE_ANSWER)
async def export_the_coded_records(id: Id, call: Call, format: Format = "csv") -> Response:
    def export(session: CodingSession, job: Job) -> Download:
        return write_results(job.name, format, lambda as_cells: session.results(as_cells, job), call.workspace)

    return await call.run_in(CodingSession, id, export)


@router.get("/{id}/model", response_class=Response, responses=FILE_ANSWER)
async def export_the_model(id: Id, call: Call) -> Response:
    """For `semsieve classify`."""
    return await call.run_in(
        CodingSession, id, lambda session, job: write_saved(job.name, "model", session.model.save, call.workspace)
    )


async def _queue_after(call: Call, id: int, view: View, change: Callable[[CodingSession, Job], int | None]) -> Response:
    return await call.run_in(
        CodingSession, id, lambda session, job: session.queue(view.shown, view.offset, view.limit, change(session, job))
    )
