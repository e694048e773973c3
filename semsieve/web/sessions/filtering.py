"""A filter over a collection, which ranks it again after every mark."""

from dataclasses import dataclass, fields, replace
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from semsieve.documents.document import Document
from semsieve.errors import InputError
from semsieve.filter.feedback.chances import Estimate
from semsieve.filter.feedback.learner import Learner
from semsieve.filter.feedback.pile import Pile
from semsieve.filter.learning import learn
from semsieve.filter.profile import Profile
from semsieve.filter.reasons import Explanation
from semsieve.filter.scoring import LOWEST_SCORE
from semsieve.web.jobs import Job
from semsieve.web.sessions.session import Session
from semsieve.web.sessions.texts import Text, Texts, heading_of
from semsieve.web.workspace.files import WRITTEN_AT_ONCE, Results
from semsieve.web.workspace.tasks import Click, Task, standing
from semsieve.web.workspace.workspace import Workspace

Mark = Literal["wanted", "unwanted"]
Shown = Literal["unread", "wanted", "unwanted"]

_SIGNS = {"unread": 0, "wanted": 1, "unwanted": -1}
_MARKS: dict[int, Mark | None] = {0: None, 1: "wanted", -1: "unwanted"}
_BINS = 48


@dataclass(frozen=True)
class RankedText(Text):
    """`copies` counts the rows with this very text. `nearest` has the examples' titles or opening words."""

    copies: int
    mark: Mark | None
    score: float
    kept: bool
    nearest: tuple[str, ...]
    words: tuple[str, ...]
    sememes: tuple[str, ...]
    against: tuple[str, ...]


@dataclass(frozen=True)
class Histogram:
    """The unread texts in equal bins from `low` to `high`."""

    low: float
    high: float
    counts: list[int]


@dataclass(frozen=True)
class Ranking:
    """Copies of a text count once. `found` is the number that match the query, and `texts` one page of them.

    `estimate` is about the wanted texts among the `unread`, and `above` counts the unread above the `threshold`.
    """

    texts: list[RankedText]
    found: int
    unread: int
    wanted: int
    unwanted: int
    above: int
    threshold: float
    estimate: Estimate
    histogram: Histogram
    changed: int | None


class FilterSession(Session):
    KIND = "filter"

    def __init__(self, workspace: Workspace, task: Task, job: Job) -> None:
        super().__init__(workspace, task, job)
        self._texts = texts = Texts.of(workspace, task.collection, job)
        self._first_picks: dict[int, Mark] = {
            texts.first_copy(row): mark for mark in get_args(Mark) for row in self._settings.get(f"{mark}_rows", ())
        }
        self._fit(self._picks_after(self._clicks), job)
        self._catch_up(job)

    def prepare(self) -> None:
        self._learner.prepare()

    def mark(self, row: int, mark: Mark | None, job: Job) -> int:
        row = self._texts.first_copy(row)
        picks = self._picks_after([*self._clicks, (row, mark)])
        if picks != self._picks and not (self._settings["wanted"] or "wanted" in picks.values()):
            raise InputError("this is the last of the examples that the filter started from; make a new filter instead")
        self._click(row, mark)
        self._catch_up(job)
        return row

    def undo(self, job: Job) -> int:
        row = self._undo()
        self._catch_up(job)
        return int(row)

    def move_cut(self, threshold: float) -> None:
        self._change(threshold=threshold)
        self._score()

    def ranking(self, shown: Shown, query: str, offset: int, limit: int, changed: int | None = None) -> Ranking:
        """The best first, but marked texts with the latest first."""
        texts, signs, threshold = self._texts, self._signs, self.profile.threshold
        rows = np.flatnonzero((signs == _SIGNS[shown]) & texts.is_first & texts.matching(query))
        order = {row: at for at, row in enumerate(self._marks, 1)}
        keys = self._scores[rows] if shown == "unread" else np.array([order.get(row, 0) for row in rows.tolist()])
        page = rows[_best_first(keys, offset + limit)[offset:]].tolist()
        reasons = self.profile.explain_all([texts.contents[row] for row in page])
        ranked = [
            RankedText(
                **vars(texts.shown(row)),
                copies=int(texts.copies[row]),
                mark=_MARKS[signs[row]],
                **_fields_of(replace(why, nearest=tuple(map(texts.label_of, why.nearest)))),
            )
            for row, why in zip(page, reasons, strict=True)
        ]
        is_unread = (signs == 0) & texts.is_first
        unread = self._scores[is_unread]
        wanted, unwanted = (int(((signs == sign) & texts.is_first).sum()) for sign in (1, -1))
        counts = len(unread), wanted, unwanted, int((unread > threshold).sum())
        estimate = self._learner.chances.estimate(unread, self._pile.languages[is_unread])
        return Ranking(ranked, len(rows), *counts, threshold, estimate, self._histogram(unread), changed)

    def results(self, side: Literal["kept", "wanted", "all"], job: Job) -> Results:
        """Records with the command line's results and the user's mark, best first."""
        signs = self._signs[self._texts.firsts]
        is_kept = np.where(signs == 0, self._scores > self.profile.threshold, signs > 0)
        chosen = np.flatnonzero({"kept": is_kept, "wanted": signs > 0, "all": np.ones_like(is_kept)}[side])
        rows = chosen[_best_first(self._scores[chosen], len(chosen))].tolist()
        records = (
            self._workspace.collections.records(self._task.collection, rows) if self._task.collection else iter(())
        )
        for start in range(0, len(rows), WRITTEN_AT_ONCE):
            job.report("writing", start / len(rows))
            batch = rows[start : start + WRITTEN_AT_ONCE]
            reasons = self.profile.explain_all([self._texts.contents[row] for row in batch])
            for row, why in zip(batch, reasons, strict=True):
                ours = {"score": round(why.score, 3), "kept": bool(is_kept[row]), "mark": _MARKS[signs[row]]}
                yield next(records), _fields_of(why) | ours

    def _picks_after(self, clicks: list[Click]) -> dict[int, Mark]:
        """The examples that were picked from the collection, but for those that have been marked otherwise since."""
        latest = dict(clicks)
        return {row: mark for row, mark in self._first_picks.items() if latest.get(row, mark) == mark}

    def _fit(self, picks: dict[int, Mark], job: Job) -> None:
        settings, texts = self._settings, self._texts

        def picked(mark: Mark) -> list[Document]:
            return [texts.document(row) for row, own in picks.items() if own == mark]

        job.report("learning")
        if settings["upload"]:
            learner = Learner(self._load(Profile.load))
        else:
            learner = learn(
                [*(Document(heading_of(text), text=text) for text in settings["wanted"]), *picked("wanted")],
                counterexamples=[*settings["unwanted"], *picked("unwanted")],
                background=texts.contents,
                store=self._workspace.store,
                terms=settings["terms"],
                encoder=self._encoder(),
            )
        job.report("learning", 0.8)
        pile = Pile(texts.contents, learner.fitted)
        self._learner, self._pile, self._picks, self._marks = learner, pile, picks, dict[int, Mark]()

    def _catch_up(self, job: Job) -> None:
        """Learn what the clicks say and the learner does not know yet."""
        if (picks := self._picks_after(self._clicks)) != self._picks:
            self._fit(picks, job)
        earlier, self._marks = self._marks, standing(self._clicks)

        def newly(mark: Mark) -> list[Document]:
            rows = (row for row, own in self._marks.items() if own == mark != earlier.get(row))
            return list(map(self._texts.document, rows))

        if cleared := earlier.keys() - self._marks.keys():
            self._learner.unmark(map(self._texts.document, cleared))
        if any(marked := (newly("wanted"), newly("unwanted"))):
            self._learner.mark(*marked)
        self._signs = np.zeros(len(self._texts.contents), np.int8)
        for marks in (picks, self._marks):
            self._signs[list(marks)] = [_SIGNS[mark] for mark in marks.values()]
        self._score()

    def _score(self) -> None:
        threshold = self._settings.get("threshold", self._learner.fitted.threshold)
        self.profile = self._learner.profile.with_threshold(threshold)
        self._scores = self._pile.scores(self.profile)

    def _histogram(self, scores: NDArray[np.float64]) -> Histogram:
        usable = np.append(scores[scores > LOWEST_SCORE], self.profile.threshold + np.array([-1, 1]))
        low, high = float(np.floor(2 * usable.min()) / 2), float(np.ceil(2 * usable.max()) / 2)
        return Histogram(low, high, np.histogram(scores.clip(low, high), _BINS, (low, high))[0].tolist())


def _fields_of(why: Explanation) -> dict[str, Any]:
    """`asdict`, without its slow copying."""
    return {own.name: getattr(why, own.name) for own in fields(why)}


def _best_first(keys: NDArray[Any], count: int) -> NDArray[np.intp]:
    """The places of the `count` highest keys. Ties keep their order."""
    places = (
        np.flatnonzero(keys >= np.partition(keys, -count)[-count]) if 0 < count < len(keys) else np.arange(len(keys))
    )
    return places[np.argsort(-keys[places], kind="stable")[:count]]
