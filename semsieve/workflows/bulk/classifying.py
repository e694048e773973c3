"""The job of `semsieve classify`. Its reader must be opened `as_records`, with `headings` as the columns."""

from dataclasses import dataclass, field
from functools import partial
from typing import ClassVar

import numpy as np

from semsieve.classify.answers import Answer
from semsieve.classify.model import Model
from semsieve.classify.records import Records
from semsieve.documents.batch import Batch, picked
from semsieve.documents.writing import Form, Shown
from semsieve.workflows.bulk.jobs import Asker, Note, RecordsAt, Scored
from semsieve.workflows.coding import FieldFinder


@dataclass(frozen=True)
class Classifying:
    """`columns` are as `--column` gives them."""

    precision: float | None = None
    columns: tuple[str, ...] = ()
    encoder: str | None = field(default=None, repr=False)
    pieces: ClassVar[int] = 4

    def load(self, path: str) -> Model:
        return Model.load(path, encoder=self.encoder)

    def headings(self, model: Model) -> list[str]:
        return FieldFinder(model.fill, self.columns, "", lambda note: None).headings

    def asker(self, model: Model, source: str, note: Note) -> Asker:
        return partial(_ask, FieldFinder(model.fill, self.columns, source, note))

    def piece(self, question: Records, rows: range) -> Records:
        return question.take(np.array(rows))

    def answer(self, model: Model, question: Records, form: Form) -> Scored:
        answers = model.answer(question, model.promise(self.precision))
        results = list(map(Answer.as_cells if form == "cells" else Answer.as_row, answers))
        shown: Shown = {}
        if form == "table":
            words = [answer.reasons.words for answer in answers]
            shown = {"text": question.joined(), "answer": [*map(_spelled, answers)], "words": words}
        return Scored(range(len(answers)), results, len(answers), sum(answer.accepted for answer in answers), shown)

    def answer_all(self, model: Model, question: Records, form: Form) -> tuple[Scored, list[float]]:
        scored, promise = self.answer(model, question, form), model.promise(self.precision)

        def distance(reliability: float, accepted: bool) -> float:
            # Only a repeat of a training record can be on the other side of the usual cut.
            cut = promise.cut if accepted == (reliability >= promise.cut) else promise.cut_of_repeats
            return abs(reliability - min(cut, 1.0))

        return scored, [distance(result["reliability"], result["accepted"]) for result in scored.results]


def _ask(finder: FieldFinder, batch: Batch) -> tuple[RecordsAt, Records]:
    rows = batch.records()
    return partial(picked, rows), finder.records(rows)


def _spelled(answer: Answer) -> str:
    offered = map(str, answer.candidates[: len(answer.labels) if answer.accepted else None])
    surely = f" (surely {answer.sure_ancestor})" if answer.sure_ancestor else ""
    return (", " if answer.accepted else " or ").join(offered) + surely
