"""Score shards into a part each, on the cores of this machine."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any

from semsieve.documents.inputs import Input
from semsieve.documents.problems import Problem
from semsieve.documents.reading import Reader
from semsieve.documents.writing import open_results
from semsieve.errors import InputError
from semsieve.workflows.bulk.helpers import Helpers
from semsieve.workflows.bulk.jobs import Job, ModelFile, Tally
from semsieve.workflows.bulk.parts import Origin, Parts
from semsieve.workflows.bulk.scoring import Listener, Scoring, loaded

# Past this many in one shard, bad records are only counted.
_MOST_PROBLEMS = 100
# Cores would idle while a shard with more than this share of the bytes finishes, so all of them work on it.
_LARGE_SHARE = 0.15


@dataclass(frozen=True)
class Shard:
    """All that a worker needs, but for the model."""

    input: Input
    reading: dict[str, Any]
    parts: Parts
    name: str
    origin: Origin


@dataclass
class Outcome:
    """A shard with a `failure` got no part."""

    shard: Shard
    tally: Tally = field(default_factory=Tally)
    failure: str = ""
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


Outcomes = Iterator[Outcome]
# Takes the job and its shards, and gives their outcomes in any order. Leaving the block stops the work.
Runner = Callable[[Scoring, Sequence[Shard]], AbstractContextManager[Outcomes]]


def score_shard(scoring: Scoring, shard: Shard, helpers: Helpers | None = None) -> Outcome:
    """Safe to repeat, or to kill at any moment: a part appears only once it is whole, and its receipt after that."""
    outcome = Outcome(shard)

    def report(problem: Problem) -> None:
        if reader.was_interrupted:
            outcome.failure = outcome.failure or str(problem)
        outcome.problems[_MOST_PROBLEMS - 1 :] = [problem]

    part = shard.parts.begin(shard.name)
    try:
        reader = Reader(shard.input, **shard.reading, on_problem=report, on_note=outcome.notes.append)
        with open_results(part) as writer:
            tally = scoring.write(reader, writer, Listener(shard.input.name, outcome.notes.append), helpers)
            if reader.was_interrupted:
                raise InputError(outcome.failure or f"{shard.input.name}: cannot be read to its end")
        outcome.tally = replace(tally, skipped=reader.skipped, merged=reader.merged)
        shard.parts.finish(shard.name, shard.origin, outcome.tally)
    except InputError as error:
        return Outcome(shard, failure=str(error))
    return outcome


def score_shard_with(job: Job, file: ModelFile, shard: Shard) -> Outcome:
    """For a worker process."""
    return score_shard(loaded(job, file), shard)


@contextmanager
def on_this_machine(helpers: Helpers, scoring: Scoring, shards: Sequence[Shard]) -> Iterator[Outcomes]:
    """`shards` has the largest first."""
    assert scoring.file
    most = _LARGE_SHARE * sum(shard.input.size or 0 for shard in shards)
    large = sum((shard.input.size or 0) > most or not scoring.wants_processes for shard in shards)
    here, there = partial(score_shard, scoring), partial(score_shard_with, scoring.job, scoring.file)
    with helpers, closing(helpers.spread(shards[large:], here, there)) as of_small_ones:
        yield chain((here(shard, helpers) for shard in shards[:large]), of_small_ones)
