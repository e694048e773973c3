"""The job of `semsieve filter`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import ClassVar, Literal

import numpy as np

from semsieve.documents.writing import Form
from semsieve.filter.profile import Profile
from semsieve.workflows.bulk.jobs import Asker, Note, Scored

Side = Literal["kept", "dropped", "all"]


@dataclass(frozen=True)
class Filtering:
    """Passes on one `side` of the cut, which is the profile's own unless a `recall` or a `threshold` is given."""

    side: Side = "kept"
    recall: float | None = None
    threshold: float | None = None
    encoder: str | None = field(default=None, repr=False)
    pieces: ClassVar[int] = 1

    def load(self, path: str, *, mapped: bool = True) -> Profile:
        return self.with_cut(Profile.load(path, mapped=mapped, encoder=self.encoder))

    def with_cut(self, profile: Profile) -> Profile:
        profile = profile if self.recall is None else profile.with_recall(self.recall)
        return profile if self.threshold is None else profile.with_threshold(self.threshold)

    def asker(self, model: Profile, source: str, note: Note) -> Asker:
        return attrgetter("records", "texts")

    def piece(self, question: list[str], rows: range) -> list[str]:
        return question[rows.start : rows.stop]

    def answer(self, model: Profile, question: list[str], form: Form) -> Scored:
        rows: Sequence[int] = range(len(question))
        if self.side != "all":
            rows = np.flatnonzero(model.predict(question) == (self.side == "kept")).tolist()
        texts = [question[row] for row in rows]
        explanations = model.explain_all(texts)
        results = [
            {
                "score": round(why.score, 3),
                "kept": why.kept,
                "nearest": why.nearest,
                "words": why.words,
                "sememes": why.sememes,
                "against": why.against,
            }
            for why in explanations
        ]
        shown = {}
        if form == "table":
            nearest = [", ".join(name.rpartition("/")[2] for name in why.nearest[:1]) for why in explanations]
            shown = {"text": texts, "nearest": nearest}
        kept = len(question) - len(rows) if self.side == "dropped" else sum(why.kept for why in explanations)
        return Scored(rows, results, len(question), kept, shown)

    def answer_all(self, model: Profile, question: list[str], form: Form) -> tuple[Scored, list[float]]:
        scored = replace(self, side="all").answer(model, question, form)
        return scored, [abs(result["score"] - model.threshold) for result in scored.results]
