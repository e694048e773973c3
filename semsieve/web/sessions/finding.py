"""The people of a collection, in a people database of their own, which the command line can open too."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from semsieve.documents.document import Document
from semsieve.errors import InputError
from semsieve.people.database.database import PeopleDatabase
from semsieve.people.database.entries import Entry
from semsieve.people.fields.hierarchy import Hierarchy
from semsieve.people.finder import PeopleFinder
from semsieve.web.jobs import Job
from semsieve.web.responses import Download
from semsieve.web.sessions.session import Session
from semsieve.web.workspace.files import Results, file_name
from semsieve.web.workspace.tasks import Click, Task
from semsieve.web.workspace.workspace import Workspace
from semsieve.workflows.finding import Question, find_people, retrain

_MOST_PROBLEMS = 20


@dataclass(frozen=True)
class People:
    """`people` is one page of the `found`. `tallies` has every field, sub-field and occupation with its number.

    `question` is the field that was asked for, or empty. `unlearned` counts the corrections since the last training.
    """

    people: list[Entry]
    found: int
    question: str
    total: int
    in_field: int
    unsure: int
    unlearned: int
    tallies: dict[str, list[tuple[str, int]]]
    problems: list[str]
    changed: int | None


@dataclass(frozen=True)
class _Watched:
    """A collection's documents, which can be read several times, with a chance to cancel at each."""

    workspace: Workspace
    collection: int
    job: Job

    def __iter__(self) -> Iterator[Document]:
        return self.workspace.collections.documents(self.collection, self.job, "finding")


class PeopleSession(Session):
    KIND = "people"

    def __init__(self, workspace: Workspace, task: Task, job: Job) -> None:
        super().__init__(workspace, task, job)
        self._path = self._file("people.sqlite")
        if not self._path.exists():
            self._find(job)
        # The server may have stopped between storing a click and passing it on.
        for person, _ in self._clicks[-1:]:
            self._apply(person, self._clicks)

    def correct(self, person: int, changes: dict[str, Any]) -> int:
        if not changes:
            raise InputError("the correction is empty; say what to change")
        with self._database() as database:
            if not database.get(person).question and "in_field" in changes:
                raise InputError("no field was asked for, so nobody can be in it; correct the person's field instead")
        self._click(person, changes)
        self._apply(person, self._clicks)
        return person

    def undo(self) -> int:
        for person, _ in self._clicks[-1:]:
            self._apply(person, self._clicks[:-1])
        return int(self._undo())

    def retrain(self, job: Job) -> None:
        job.report("learning")
        # On a copy, so that cancelling leaves every answer as it was.
        with self._workspace.scratch() as folder:
            with PeopleDatabase(copy := shutil.copyfile(self._path, folder / "people"), create=False) as database:
                retrain(database, self._workspace.store)
            job.commit()
            copy.replace(self._path)
        self._change(learned=list(self._clicks))

    def people(self, query: dict[str, Any], offset: int, limit: int, changed: int | None = None) -> People:
        settings, clicks = self._settings, self._clicks
        with self._database() as database:
            question = database.questions()[-1]
            return People(
                list(database.search(limit=limit, offset=offset, **query)),
                database.count(**query),
                question,
                database.count(),
                database.count(in_field=True) if question else 0,
                database.count(unsure=True) if question else 0,
                sum(now != then for now, then in zip_longest(clicks, map(tuple, settings.get("learned", ())))),
                database.tallies(),
                settings.get("problems", []),
                changed,
            )

    def results(self, query: dict[str, Any], as_cells: bool, job: Job) -> Results:
        with self._database() as database:
            for entry in job.through(database.search(**query), database.count(**query), "writing"):
                yield entry.columns, entry.as_result(as_cells)

    def database_file(self) -> Download:
        return Download(f"{file_name(self._task.name)}.sqlite", self._path.read_bytes())

    def _find(self, job: Job) -> None:
        workspace, settings, problems = self._workspace, self._settings, list[object]()
        if settings["field"]:
            Hierarchy.bundled().find(settings["field"])
        papers = list(_Watched(workspace, settings["papers"], job)) if settings["papers"] is not None else []
        question = Question(
            field=settings["field"] or None, terms=settings["terms"], like=settings["like"], papers=papers
        )
        finder = PeopleFinder(store=workspace.store, on_problem=problems.append)
        with PeopleDatabase(self._path) as database:
            find_people(_Watched(workspace, self._task.collection or 0, job), database, question, finder)
        self._change(problems=[*dict.fromkeys(map(str, problems))][:_MOST_PROBLEMS])

    def _apply(self, person: int, clicks: list[Click]) -> None:
        """Give the person the corrections that these clicks add up to."""
        changes = {name: value for clicked, own in clicks if clicked == person for name, value in own.items()}
        with self._database() as database:
            database.correct(person)
            if changes:
                database.correct(person, **changes)

    def _database(self) -> PeopleDatabase:
        """Each job has a thread of its own, and so needs its own connection."""
        return PeopleDatabase(self._path, create=False)
