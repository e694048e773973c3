"""Runs a job as `BulkOptions` asks, and tells the user how it goes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

import click

from semsieve.commands.messages import (
    SKIPPED,
    clear_progress,
    counted,
    draw_progress,
    say,
    skip_reporter,
    with_progress,
)
from semsieve.documents.batch import Batch
from semsieve.documents.reading import Reader
from semsieve.documents.remote import without_secrets
from semsieve.documents.writing import ResultWriter
from semsieve.errors import InputError
from semsieve.workflows.bulk.helpers import Helpers
from semsieve.workflows.bulk.jobs import Tally
from semsieve.workflows.bulk.parts import Parts
from semsieve.workflows.bulk.planning import HOPELESS_FAILURES, prepare
from semsieve.workflows.bulk.preview import files_to_open, openings, preview
from semsieve.workflows.bulk.scoring import Listener, Scoring
from semsieve.workflows.bulk.shards import Outcome, Runner, on_this_machine

_MOST_NOTES = 12


@dataclass
class Run:
    """It has a `writer`, or `parts` and perhaps a `cluster`. Afterwards, `closing` is what the last line should add."""

    sources: Sequence[str]
    sample: int | None
    writer: ResultWriter | None = None
    parts: Parts | None = None
    cluster: Runner | None = None
    closing: str = field(default="", init=False)

    @property
    def source(self) -> str:
        return "the input" if len(self.sources) != 1 or self.sources[0] == "-" else without_secrets(self.sources[0])

    def batches_to_sample(self, reader: Reader, is_searched: bool = False) -> Iterator[Batch]:
        """All of the input if it `is_searched` for ids as well."""
        if (self.sample or self.parts) and not is_searched and (files := files_to_open(reader)):
            say(f"sampling the openings of {len(files):,} of the {len(reader.inputs):,} files")
            return openings(reader, files)
        # Each shard's problems are told when it is scored.
        quiet = Reader(*reader.inputs, **reader.options, on_problem=lambda problem: None)
        return with_progress(quiet if self.parts else reader, "sampling")

    def preview(self, scoring: Scoring, reader: Reader, verb: str) -> None:
        assert self.sample and self.writer
        found = preview(scoring, self.batches_to_sample(reader), self.sample, self.writer, self.source, say)
        share, (low, high) = found.passed / found.drawn, found.interval()
        if files_to_open(reader):
            outlook = f"expect {low:.1%} to {high:.1%}, if the files go on as they begin"
        elif found.drawn < found.seen:
            outlook = f"expect {low * found.seen:,.0f} to {high * found.seen:,.0f} of all {found.seen:,}"
        else:
            outlook = "that is the whole input"
        say(f"a sample of {found.drawn:,}, borderline first: {verb} {found.passed:,} ({share:.1%}); {outlook}")

    def score(self, scoring: Scoring, reader: Reader, helpers: Helpers, held: Iterable[Batch] | None = None) -> Tally:
        """`held` has the reader's batches, if they are in memory already."""
        if not self.writer:
            return self._score_shards(scoring, reader, self.cluster or partial(on_this_machine, helpers))

        def progress(read: int) -> None:
            done = min(1.0, reader.bytes_read / reader.total_bytes) if reader.total_bytes else None
            draw_progress("scoring", done, f"{read:,} records")

        listener = Listener(self.source, say, progress)
        # The helpers end here, since Windows cannot remove a model's file while they have it open.
        with helpers:
            tally = scoring.write(reader if held is None else held, self.writer, listener, helpers)
        clear_progress()
        return tally + Tally(skipped=reader.skipped, merged=reader.merged)

    def _score_shards(self, scoring: Scoring, reader: Reader, runner: Runner) -> Tally:
        assert self.parts
        shards, finished, others = prepare(scoring, reader, self.sources, self.parts)
        report, tally, failed = _Report(), sum(finished.values(), Tally()), 0
        with ExitStack() as stack:
            stack.callback(self.parts.remove_drafts)
            for done, outcome in enumerate(stack.enter_context(runner(scoring, shards)) if shards else (), 1):
                tally, failed = tally + outcome.tally, failed + bool(outcome.failure)
                if not finished and failed == done == min(len(shards), HOPELESS_FAILURES):
                    raise InputError(outcome.failure)
                report.tell(outcome)
                draw_progress("scoring", done / len(shards), f"{done:,} of {len(shards):,} shards")
        clear_progress()
        folder, written = self.parts.folder.name, len(shards) - failed
        if others:
            say(f"{folder}: {len(others):,} of its files, such as {others[0]}, are not from this input; they were left")
        if tally.skipped or failed:
            click.get_current_context().meta[SKIPPED] = True
        self.closing = f"; wrote {counted(written, 'part')} in {folder}"
        self.closing += f", {len(finished):,} finished before" * bool(finished)
        self.closing += f", {failed:,} failed (a rerun tries again)" * bool(failed)
        return tally


class _Report:
    """What the shards have to say, without the notes that only repeat another shard's."""

    def __init__(self) -> None:
        self._noted: set[str] = set()
        self._skip = skip_reporter()

    def tell(self, outcome: Outcome) -> None:
        name = outcome.shard.input.name
        for note in outcome.notes:
            if (gist := note.removeprefix(name)) not in self._noted and len(self._noted) < _MOST_NOTES:
                self._noted.add(gist)
                say(note)
        for problem in outcome.problems:
            self._skip(problem)
        if untold := outcome.tally.skipped - len(outcome.problems):
            say(f"skipped {untold:,} more in {name}")
        if outcome.failure:
            say(f"failed: {outcome.failure}")
