"""A classifier over a collection, with a queue of the records that it is unsure of."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from semsieve.classify.answers import Answer, Candidate, Reasons
from semsieve.classify.model import Model
from semsieve.classify.records import Record, Records
from semsieve.errors import InputError
from semsieve.web.jobs import Job
from semsieve.web.refusals import NotFound
from semsieve.web.sessions.session import Session
from semsieve.web.sessions.teaching import teach
from semsieve.web.sessions.texts import SHOWN_CHARACTERS
from semsieve.web.sessions.uncoded import Uncoded
from semsieve.web.workspace.files import Results
from semsieve.web.workspace.tasks import Task, standing
from semsieve.web.workspace.workspace import Workspace

Status = Literal["unsure", "accepted", "reviewed"]

_MODEL = "model"
_CODED_AT_ONCE = 2000


@dataclass(frozen=True)
class Queued:
    """`row` is the first of the `copies` rows with these `fields`, and `label` is the one that a review gave it."""

    row: int
    copies: int
    fields: dict[str, str]
    answer: Answer
    label: str | None


@dataclass(frozen=True)
class Queue:
    """`records` is one page of the distinct ones with the status asked for, and `distinct` counts those of each status.

    `given`, `accepted`, `reviewed` and `unsure` count rows. `best_precision` is the highest that can be promised.
    """

    records: list[Queued]
    distinct: dict[Status, int]
    given: int
    accepted: int
    reviewed: int
    unsure: int
    precision: float
    best_precision: float
    can_retrain: bool
    unlearned: int
    notes: list[str]
    changed: int | None


def classify(model: Model, records: Sequence[Record], precision: float) -> list[Answer]:
    """A precision that is out of reach gives no warning here: the queue tells of it."""
    return model.answer(Records.of(records, model.fields), model.promise(precision))


class CodingSession(Session):
    KIND = "coding"

    def __init__(self, workspace: Workspace, task: Task, job: Job) -> None:
        super().__init__(workspace, task, job)
        if self._settings["upload"]:
            self.model = self._load(Model.load)
        elif self._file(_MODEL).exists():
            self.model = self._load(Model.load, _MODEL)
        else:
            self.model = teach(workspace, self._settings, [], self._encoder(), self._note, job)
            self.model.save(self._file(_MODEL))
        self._uncoded = Uncoded(workspace, task.collection, self._settings, self.model, self._note)
        self._answers = self._classify(self.model, self.precision, job)

    @property
    def precision(self) -> float:
        return float(self._settings["precision"])

    def review(self, row: int, label: str | None, is_new: bool) -> int:
        if (first := self._uncoded.first.get(row)) is None:
            raise NotFound(f"row {row} is not among the records to be coded")
        if label is not None and not is_new and label not in self.classes():
            raise InputError(f"{label!r} is not one of the classes; check it, or set is_new to add it")
        self._click(first, label)
        return first

    def undo(self) -> int:
        return int(self._undo())

    def set_precision(self, precision: float, job: Job) -> None:
        answers = self._classify(self.model, precision, job)
        job.commit()
        self._change(precision=precision)
        self._answers = answers

    def retrain(self, job: Job) -> None:
        if self._settings["upload"]:
            raise InputError("this model was trained elsewhere; export the results, and train it again with them")
        reviewed = standing(self._clicks)
        reviews = [(self._uncoded.fields(row), label) for row, label in reviewed.items()]
        model = teach(self._workspace, self._settings, reviews, self._encoder(), self._note, job)
        answers = self._classify(model, self.precision, job)
        job.commit()
        model.save(self._file(_MODEL))
        self._change(learned=list(reviewed.items()))
        self.model, self._answers = model, answers

    def classes(self) -> dict[str, str]:
        """Each label with its name, those that reviews have added included."""
        labels = [*self.model.hierarchy.labels, *standing(self._clicks).values()]
        return {label: self.model.hierarchy.names.get(label, "") for label in labels}

    def queue(self, shown: Status, offset: int, limit: int, changed: int | None = None) -> Queue:
        """The most repeated first, and then those nearest to sure. Of the reviewed, the latest first."""
        uncoded, reviewed, learned = self._uncoded, standing(self._clicks), self._learned()
        rows: dict[Status, list[int]] = {"unsure": [], "accepted": [], "reviewed": list(reviewed)[::-1]}
        for row, answer in self._answers.items():
            if row not in reviewed:
                rows["accepted" if answer.accepted and row not in learned else "unsure"].append(row)
        return Queue(
            [
                Queued(
                    row,
                    uncoded.copies[row],
                    uncoded.fields(row, SHOWN_CHARACTERS),
                    self._answers[row],
                    reviewed.get(row),
                )
                for row in rows[shown][offset : offset + limit]
            ],
            {status: len(own) for status, own in rows.items()},
            len(uncoded.given) - len(uncoded.first),
            uncoded.count(rows["accepted"]),
            uncoded.count(rows["reviewed"]),
            uncoded.count(rows["unsure"]),
            self.precision,
            self.model.promise().best,
            not self._settings["upload"],
            sum(reviewed.get(row) != learned.get(row) for row in reviewed.keys() | learned.keys()),
            self._settings.get("notes", []),
            changed,
        )

    def results(self, as_cells: bool, job: Job) -> Results:
        """Every record in its order. `decided_by` is given, review or model, and null where it is still unsure."""
        reviewed, learned, given = standing(self._clicks), self._learned(), self._uncoded.given
        as_written, classes = Answer.as_cells if as_cells else Answer.as_row, self.classes()
        records = self._workspace.collections.records(self._task.collection) if self._task.collection else ()
        by: str | None
        for row, record in enumerate(job.through(records, len(given), "writing")):
            first = self._uncoded.first.get(row)
            if first is None or first in reviewed:
                labels, by = (given[row], "given") if first is None else ([reviewed[first]], "review")
                chosen = tuple(Candidate(label, classes.get(label, ""), 1.0) for label in labels)
                answer = Answer(tuple(labels), 1.0, True, None, chosen, Reasons((), ()))
            else:
                answer = replace(self._answers[first], accepted=False) if first in learned else self._answers[first]
                by = "model" if answer.accepted else None
            yield record, as_written(answer) | {"decided_by": by}

    def _classify(self, model: Model, precision: float, job: Job) -> dict[int, Answer]:
        """In the queue's order."""
        copies, answers = self._uncoded.copies, list[Answer]()
        rows = list(copies)
        for start in range(0, len(rows), _CODED_AT_ONCE):
            job.report("coding", start / len(rows))
            answers += classify(model, list(map(self._uncoded.fields, rows[start : start + _CODED_AT_ONCE])), precision)
        pairs = zip(rows, answers, strict=True)
        return dict(sorted(pairs, key=lambda pair: (-copies[pair[0]], -pair[1].reliability)))

    def _note(self, note: str) -> None:
        if note not in (notes := self._settings.get("notes", [])):
            self._change(notes=[*notes, note])

    def _learned(self) -> dict[int, str]:
        """The reviews that the model was trained on. It is sure of these records even if a review is taken back."""
        return dict(self._settings.get("learned", ()))
