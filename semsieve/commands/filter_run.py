"""Runs `semsieve filter`, once its options are checked and its files are open."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from semsieve.commands.bulk_run import Run
from semsieve.commands.messages import counted, with_progress
from semsieve.commands.options.bulk import for_workers
from semsieve.commands.options.examples import GivenExamples
from semsieve.commands.options.store import open_store
from semsieve.commands.options.term_lists import read_terms
from semsieve.documents.batch import Batch
from semsieve.documents.document import Document
from semsieve.documents.reading import Reader
from semsieve.filter.profile import COMBINED, Profile
from semsieve.workflows.bulk.filtering import Filtering, Side
from semsieve.workflows.bulk.helpers import Helpers
from semsieve.workflows.bulk.jobs import ModelFile, Tally
from semsieve.workflows.bulk.scoring import Scoring
from semsieve.workflows.growing import learn_as_it_grows, sample_file
from semsieve.workflows.selecting import write_best, write_each

if TYPE_CHECKING:
    from semsieve.commands.filter import FilterOptions
    from semsieve.knowledge.store import SememeStore


@dataclass(frozen=True)
class FilterRun:
    options: "FilterOptions"
    reader: Reader
    liked: GivenExamples
    unliked: GivenExamples
    run: Run
    helpers: Helpers

    def filter(self) -> str:
        """Returns the closing line."""
        options = self.options
        if options.profile:
            file, profile = ModelFile.at(options.profile), self._job.load(options.profile, mapped=not options.save)
            return self._score(self._saved(profile), file, None)
        store = open_store(options.store, options.words).with_terms(read_terms(options.terms))
        if self.reader.is_stream:
            return self._write(self._growing(store))
        ids = self.liked.possible_ids() | self.unliked.possible_ids()
        sampled = self.run.batches_to_sample(self.reader, is_searched=bool(ids))
        sample, held = sample_file(sampled, self.reader.total_bytes or 0, ids)
        return self._score(self._saved(self._learn(store, sample.documents, sample.picked)), None, held)

    @cached_property
    def _job(self) -> Filtering:
        options = self.options
        side: Side = "all" if options.all else "dropped" if options.invert else "kept"
        return Filtering(side, options.recall, options.threshold, for_workers(options.encoder))

    def _score(self, profile: Profile, file: ModelFile | None, held: list[Batch] | None) -> str:
        """`held` is the input, if it is still in memory."""
        batches = with_progress(self.reader, "filtering") if held is None else held
        if self.options.top:
            return self._write((batch, profile) for batch in batches)
        if self.options.bulk.sample:
            self.run.preview(Scoring(self._job, profile), self.reader, "kept")
            return ""
        with ExitStack() as stack:
            if self.options.save:
                file = ModelFile.at(self.options.save)
            elif not file and (held is None or self.run.parts):
                # Other processes need it as a file.
                folder = stack.enter_context(TemporaryDirectory(prefix="semsieve-", ignore_cleanup_errors=True))
                profile.save(path := str(Path(folder, "profile")))
                file = ModelFile.at(path)
            tally = self.run.score(Scoring(self._job, profile, file), self.reader, self.helpers, held)
        return _summary(tally, profile.expected_recall()) + self.run.closing

    def _learn(self, store: "SememeStore", background: Iterable[Document], picked: Mapping[str, Document]) -> Profile:
        """`picked` are the input's texts that were named by id."""
        from semsieve.filter.learning import learn

        learner = learn(
            self.liked.with_picked(picked),
            background=background,
            counterexamples=self.unliked.with_picked(picked),
            method=self.options.method or COMBINED,
            store=store,
            encoder=self.options.encoder,
        )
        return self._job.with_cut(learner.fitted)

    def _growing(self, store: "SememeStore") -> Iterator[tuple[Batch, Profile]]:
        # Useless examples are reported now, not when a slow pipe first speaks.
        alone, batches = self._learn(store, (), {}), with_progress(self.reader, "filtering")
        yield from learn_as_it_grows(batches, lambda seen: self._saved(self._learn(store, seen, {})))
        if not self.reader.bytes_read:
            self._saved(alone)

    def _saved(self, profile: Profile) -> Profile:
        """At once, since a pipe may never end."""
        if self.options.save:
            profile.save(self.options.save)
        return profile

    def _write(self, batches: Iterable[tuple[Batch, Profile]]) -> str:
        writer, top = self.run.writer, self.options.top
        assert writer
        tally, recall = write_best(batches, top, writer) if top else write_each(batches, self._job, writer)
        return _summary(tally + Tally(skipped=self.reader.skipped, merged=self.reader.merged), recall, bool(top))


def _summary(tally: Tally, recall: float, is_top: bool = False) -> str:
    kept = f"kept {'the best ' * is_top}{tally.passed:,}"
    counts = f"read {counted(tally.read, 'text')}, {kept}, skipped {tally.skipped:,}"
    counts += f", merged {tally.merged:,}" if tally.merged else ""
    if not tally.passed:
        return counts + ("; none is close enough to the examples (--top 10 shows the nearest)" if tally.read else "")
    # The estimate is too rough for more digits, and never a certainty.
    percent = max(1, min(99, round(100 * recall)))
    return counts if tally.passed == tally.read else f"{counts}; caught an estimated {percent}% of the wanted texts"
