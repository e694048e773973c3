"""`semsieve filter`."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from semsieve.commands.messages import announce_compiling, say
from semsieve.commands.options.bulk import BulkOptions, bulk_options
from semsieve.commands.options.encoder import encoder_option
from semsieve.commands.options.examples import CommandWithExamples, GivenExamples
from semsieve.commands.options.files import input_options, open_reader
from semsieve.commands.options.store import store_options, store_paths
from semsieve.commands.options.term_lists import terms_option
from semsieve.documents.terminal_table import TableColumn

_TABLE = [
    TableColumn("score", 6),
    TableColumn("text", share=4),
    TableColumn("words", share=3),
    TableColumn("nearest", share=2),
]


@click.command("filter", cls=CommandWithExamples)
@click.argument("inputs", metavar="[INPUT|-]...", nargs=-1)
@click.option("--like", metavar="FILES|TEXT", multiple=True, help="Examples of what you want. May be repeated.")
@click.option("--unlike", metavar="FILES|TEXT", multiple=True, help="Examples of what you do not want.")
@click.option("--like-id", metavar="IDS", multiple=True, help="Examples within the input, with commas between.")
@click.option("--unlike-id", metavar="IDS", multiple=True, help="The same for what you do not want.")
@click.option("--profile", metavar="FILE", help="Filter with a saved profile instead of examples.")
@click.option("--save", metavar="FILE", help="Save the profile.")
@click.option("--recall", metavar="SHARE", type=float, help="Cut so as to keep this share of the wanted texts: 0.95.")
@click.option("--threshold", metavar="SCORE", type=float, help="Keep scores above this. The filter's own cut is 0.")
@click.option("--top", metavar="N", type=click.IntRange(1), help="Write the N best texts, best first.")
@click.option("--all", is_flag=True, help="Write every text.")
@click.option("--invert", is_flag=True, help="Write the texts that are not kept.")
@click.option("--method", type=click.Choice(["combined", "sememe-knn"]), help="Default: combined.")
@terms_option
@encoder_option
@store_options
@input_options
@bulk_options
def command(**options: Any) -> None:
    """Keep the texts that are like your examples, each with its reasons.

    \b
    Examples:
      semsieve filter inbox.jsonl --like liked/
      semsieve filter papers.csv --like-id 12,57,90 --recall 0.95 -o screen.csv
      semsieve filter news/ --like "货币政策" --top 20 --save rates.profile
      tail -f feed.jsonl | semsieve filter --profile rates.profile
      semsieve filter "s3://crawl/*.jsonl.zst" --profile rates.profile -o kept/
    """
    job = FilterOptions(**options)
    job.check()
    job.run()


@dataclass(frozen=True)
class FilterOptions:
    inputs: Sequence[str]
    like: Sequence[str]
    unlike: Sequence[str]
    like_id: Sequence[str]
    unlike_id: Sequence[str]
    profile: str | None
    save: str | None
    recall: float | None
    threshold: float | None
    top: int | None
    all: bool
    invert: bool
    method: str | None
    terms: Sequence[str]
    encoder: str | None
    store: str | None
    words: Sequence[str]
    columns: Sequence[str]
    encoding: str | None
    format: str | None
    bulk: BulkOptions

    def check(self) -> None:
        learning = ("like", "like_id", "unlike", "unlike_id", "method", "terms", "store", "words")
        for rivals in (("top", "all", "invert"), ("recall", "threshold"), *(("profile", name) for name in learning)):
            given = [
                name for name in rivals if getattr(self, name) not in (None, ()) and getattr(self, name) is not False
            ]
            if len(given) > 1:
                raise click.UsageError(f"Give --{given[0]} or --{given[1].replace('_', '-')}, not both.")
        if not (self.like or self.like_id or self.profile):
            raise click.UsageError("There are no examples: give --like, --like-id or a saved --profile.")
        if not self.inputs and not self.save and sys.stdin.isatty():
            raise click.UsageError("Give the files to filter, or - for standard input.")
        if "-" in (*self.like, *self.unlike) and "-" in (self.inputs or "-"):
            raise click.UsageError("Standard input can hold the examples or the texts to filter, not both.")
        if self.top and (self.bulk.sample or self.bulk.is_sharded):
            raise click.UsageError("--top ranks the whole input; leave out --sample, and write to one file.")
        if self.save and self.bulk.output and os.path.realpath(self.save) == os.path.realpath(self.bulk.output):
            raise click.UsageError("Give --save and --output different files.")

    def run(self) -> None:
        from semsieve.documents.writing import refuse_overwriting
        from semsieve.storage.atomic import check_writable
        from semsieve.workflows.bulk.helpers import Helpers

        files = self.bulk.find(sources := self.inputs or ([] if sys.stdin.isatty() else ["-"]))
        reader = open_reader(files, self.columns, self.encoding, self.format, as_shards=self.bulk.is_sharded)
        liked = GivenExamples.read(self.like, self.like_id, self.columns)
        unliked = GivenExamples.read(self.unlike, self.unlike_id, self.columns)
        if both := liked.possible_ids() & unliked.possible_ids():
            raise click.UsageError(f"{min(both)!r} is in both --like-id and --unlike-id; leave it out of one.")
        if reader.is_stream and (liked.ids or unliked.ids or (self.bulk.sample and not self.profile)):
            needy = "Ids need" if liked.ids or unliked.ids else "--sample with examples needs"
            raise click.UsageError(f"{needy} an input that can be read twice; save the pipe to a file first.")
        read = [*liked.paths, *unliked.paths, *map(Path, filter(os.path.exists, self.terms))]
        read += store_paths(self.store, self.words)
        if self.save:
            refuse_overwriting(self.save, [*reader.paths, *read])
            check_writable(self.save)
        read += [Path(self.profile)] if self.profile else []

        with Helpers("semsieve.workflows.bulk.filtering") as helpers:
            # They start while this process imports the library.
            helpers.expect(0 if self.top else self.bulk.bytes_for_helpers(files))

            from semsieve.commands.filter_run import FilterRun
            from semsieve.filter.profile import check_cut

            check_cut(self.recall, self.threshold)
            with self.bulk.open(sources, files, read, _TABLE) as run:
                announce_compiling()
                summary = FilterRun(self, reader, liked, unliked, run, helpers).filter()
        if closing := "; ".join(filter(None, [summary, self.save and f"saved {self.save}"])):
            say(closing)
