"""A list that grows from seeds: the other members of a set, or the terms of a field."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from semsieve.errors import InputError
from semsieve.expander.expander import Expander
from semsieve.expander.results import Evidence, Expansion, PossibleSet, UnknownName
from semsieve.expander.terms.field_terms import FieldTerms
from semsieve.web.jobs import Job
from semsieve.web.refusals import NotFound
from semsieve.web.sessions.links import Links, links_by_texts, links_in_graph
from semsieve.web.sessions.session import Session
from semsieve.web.sessions.texts import Texts
from semsieve.web.workspace.files import Results
from semsieve.web.workspace.tasks import Click, Task, standing
from semsieve.web.workspace.workspace import Workspace

Goal = Literal["members", "terms"]
Verdict = Literal["accepted", "rejected"]

# A change of the seeds is a click on this, which is no name, so that it can be undone too.
_SEEDS = ""


@dataclass(frozen=True)
class Candidate:
    name: str
    score: float
    aliases: tuple[str, ...]
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True)
class Candidates:
    """`sets` is empty unless the seeds have several meanings. The candidates then belong to the first."""

    candidates: list[Candidate]
    unknown: tuple[UnknownName, ...]
    sets: tuple[PossibleSet, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class GrowingList(Candidates):
    goal: Goal
    seeds: list[str]
    accepted: list[str]
    rejected: list[str]
    changed: str | None = None


def grow(
    workspace: Workspace,
    collection: int | None,
    goal: Goal,
    seeds: Sequence[str],
    excluded: Sequence[str],
    limit: int | None,
    job: Job,
) -> tuple[Candidates, Expansion | None]:
    """A collection is indexed on first use. Without one, members come from the sememe store."""
    if collection is None and goal == "terms":
        raise InputError("a field's terms grow from texts; choose a collection of papers or articles")

    def fit() -> Expander | FieldTerms:
        kind = Expander if goal == "members" else FieldTerms
        if collection is None:
            return kind(store=workspace.store)
        saved = workspace.collections.file(collection, f"{goal}.index")
        # An index is only there to save time, so one that is missing or damaged is made again.
        with suppress(InputError):
            return kind.load(saved, store=workspace.store, mapped=False)
        fitted = kind(store=workspace.store).fit(workspace.collections.documents(collection, job, "indexing"))
        fitted.save(saved)
        return fitted

    with workspace.using((goal, collection), collection, job, fit) as fitted:
        if isinstance(fitted, FieldTerms):
            terms = fitted.grow(seeds, limit, excluded)
            return Candidates([Candidate(t.name, t.score, (), t.evidence) for t in terms], (), (), terms.notes), None
        found = fitted.expand(seeds, limit, excluded)
        candidates = [Candidate(entry.name, entry.score, entry.aliases, entry.evidence) for entry in found]
        return Candidates(candidates, found.unknown, found.sets, found.notes), found


class ListSession(Session):
    """An accepted name is one more seed, and the list steers away from a rejected one."""

    KIND = "list"

    def __init__(self, workspace: Workspace, task: Task, job: Job) -> None:
        super().__init__(workspace, task, job)
        self._asked: object = None
        self._graph: Any = None
        self.current(None, job)

    def judge(self, name: str, verdict: Verdict | None, limit: int | None, job: Job) -> GrowingList:
        return replace(self._try(name, verdict, limit, job), changed=name)

    def set_seeds(self, seeds: list[str], limit: int | None, job: Job) -> GrowingList:
        return self._try(_SEEDS, seeds, limit, job)

    def add_seeds(self, seeds: list[str], limit: int | None, job: Job) -> GrowingList:
        earlier = standing(self._clicks).get(_SEEDS, self._settings["seeds"])
        return self.set_seeds(list(dict.fromkeys([*earlier, *seeds])), limit, job)

    def undo(self, limit: int | None, job: Job) -> GrowingList:
        job.commit()
        changed = self._undo() or None
        return replace(self.current(limit, job), changed=changed)

    def current(self, limit: int | None, job: Job) -> GrowingList:
        """Without a limit, the candidates end where the set does."""
        return self._after(self._clicks, limit, job)

    def links(self, name: str, limit: int | None, job: Job) -> Links:
        current = self.current(limit, job)
        candidate = next((candidate for candidate in current.candidates if candidate.name == name), None)
        if candidate is None:
            raise NotFound(f"{name} is not among the candidates now")
        if self._expansion is not None:
            self._graph = self._graph or self._expansion.graph()
            return links_in_graph(self._graph, name)
        texts = Texts.of(self._workspace, self._task.collection, job)
        return links_by_texts(texts, name, [*current.seeds, *current.accepted])

    def results(self, limit: int | None, as_cells: bool, job: Job) -> Results:
        """The seeds and the accepted names, then the candidates that are not judged yet."""
        current = self.current(limit, job)
        for status, names in (("seed", current.seeds), ("accepted", current.accepted)):
            for name in names:
                yield {}, {"name": name, "status": status, "score": 1.0, "aliases": (), "evidence": ()}
        for found in current.candidates:
            evidence = {"evidence": list(map(str, found.evidence))} if as_cells else {}
            yield {}, {"name": found.name, "status": "candidate"} | asdict(found) | evidence

    def _try(self, item: str, value: object, limit: int | None, job: Job) -> GrowingList:
        """A click that the expander refuses is not stored, or the list could never be shown again."""
        grown = self._after([*self._clicks, (item, value)], limit, job)
        job.commit()
        self._click(item, value)
        return grown

    def _after(self, clicks: list[Click], limit: int | None, job: Job) -> GrowingList:
        verdicts, goal = standing(clicks), self._settings["goal"]
        seeds = verdicts.pop(_SEEDS, self._settings["seeds"])
        accepted, rejected = (
            [name for name, own in verdicts.items() if own == verdict and name not in seeds]
            for verdict in ("accepted", "rejected")
        )
        if (asked := ([*seeds, *accepted], rejected, limit)) != self._asked:
            self._found, self._expansion = grow(self._workspace, self._task.collection, goal, *asked, job)
            self._asked, self._graph = asked, None
        return GrowingList(**vars(self._found), goal=goal, seeds=seeds, accepted=accepted, rejected=rejected)
