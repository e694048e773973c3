"""How `filter` and `classify` run: into one output, into a part for each shard, or as a preview."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, fields
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from semsieve.commands.messages import clear_progress, say
from semsieve.documents.terminal_table import TableColumn

if TYPE_CHECKING:
    from semsieve.commands.bulk_run import Run
    from semsieve.documents.inputs import Input, Source
    from semsieve.documents.writing import ResultWriter

_USUAL_PACKING = 3


def bulk_options(function: Callable[..., None]) -> Callable[..., None]:
    """Adds the parameter `bulk`, a `BulkOptions`."""

    @wraps(function)
    def gathering(**options: Any) -> None:
        bulk = BulkOptions(*(options.pop(own.name) for own in fields(BulkOptions)))
        function(bulk=bulk, **options)

    command: Callable[..., None] = gathering
    for option in (
        click.option("--scheduler", metavar="ADDRESS", help="Score the shards on this Dask cluster."),
        click.option("--suffix", metavar="SUFFIX", help="The parts' format, such as .csv or .jsonl.zst."),
        click.option(
            "-o",
            "--output",
            metavar="FILE|FOLDER/",
            help="Write a .jsonl, .json, .csv, .tsv, .xlsx, .html or .ris file, or in FOLDER/ a part for each input "
            "file. A rerun skips the finished parts.",
        ),
        click.option(
            "--sample",
            metavar="N",
            type=click.IntRange(1),
            help="Only preview N random records: the share that passes, and the borderline ones first.",
        ),
    ):
        command = option(command)
    return command


@dataclass(frozen=True)
class BulkOptions:
    sample: int | None
    output: str | None
    suffix: str | None
    scheduler: str | None

    @property
    def is_sharded(self) -> bool:
        return self.output is not None and (self.output.endswith(("/", os.sep)) or os.path.isdir(self.output))  # noqa: PTH112

    def find(self, sources: Sequence[str]) -> list["Input"]:
        from semsieve.documents.inputs import find_inputs
        from semsieve.workflows.bulk.naming import outside
        from semsieve.workflows.bulk.parts import without_parts

        for name in ("suffix", "scheduler"):
            if getattr(self, name) and not self.is_sharded:
                raise click.UsageError(f"--{name} needs a folder for the parts: -o FOLDER/, with its slash.")
        if not self.is_sharded and self.output not in (None, "-") and "." not in str(self.output):
            raise click.UsageError(f"Write -o {self.output}/ for a folder of parts, or add a suffix such as .jsonl.")
        inputs = without_parts(everything := find_inputs(sources, anywhere=True))
        if len(inputs) < len(everything):
            say(f"passed over the parts that were made from this input: {len(everything) - len(inputs):,}")
        if not self.is_sharded:
            return inputs
        if not inputs or any(found.size is None for found in inputs):
            raise click.UsageError("A folder of parts needs files as its input; write a pipe's results to one file.")
        return outside(self.output or "", sources, inputs)

    def bytes_for_helpers(self, inputs: Sequence["Input"]) -> int:
        """About the bytes that this machine will score, once they are unpacked."""
        from semsieve.documents.streams.compression import split_suffixes

        sizes = ((found.size or 0) * (_USUAL_PACKING if split_suffixes(found.name)[1] else 1) for found in inputs)
        return 0 if self.scheduler or self.sample else sum(sizes)

    @contextmanager
    def open(
        self,
        sources: Sequence[str],
        inputs: Sequence["Input"],
        others: Sequence["Source"],
        table: Sequence[TableColumn],
    ) -> Iterator["Run"]:
        """Enter this before the work: it refuses an output or a cluster that cannot be used. `others` are read too."""
        from semsieve.commands.bulk_run import Run
        from semsieve.documents.writing import open_results
        from semsieve.workflows.bulk.parts import Parts

        with ExitStack() as stack:
            if self.sample or not self.is_sharded:
                read = [*(found.path or found.name for found in inputs if found.size is not None), *others]
                writer = open_results(None if self.is_sharded else self.output, table=table, inputs=read)
                yield Run(sources, self.sample, writer=_after_clearing_progress(stack.enter_context(writer)))
                return
            cluster = None
            if self.scheduler:
                from semsieve.workflows.bulk.cluster import connect

                # It would log a lost scheduler with pages of traceback, before our own line about it.
                logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
                cluster = stack.enter_context(connect(self.scheduler, say))
            yield Run(sources, None, parts=Parts.open(self.output or "", self.suffix), cluster=cluster)


def for_workers(encoder: str | None) -> str | None:
    """A worker may have another working folder."""
    return os.path.abspath(encoder) if encoder and os.path.isdir(encoder) else encoder  # noqa: PTH100, PTH112


def _after_clearing_progress(writer: "ResultWriter") -> "ResultWriter":
    from semsieve.documents.writing import ResultWriter

    def emit(*results: Any) -> None:
        clear_progress()
        writer.write(*results)

    return ResultWriter(emit, writer.form) if writer.is_table else writer
