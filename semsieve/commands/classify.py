"""`semsieve classify`."""

import sys
from collections.abc import Sequence
from contextlib import suppress

import click

from semsieve.commands.messages import announce_compiling, counted, say
from semsieve.commands.options.bulk import BulkOptions, bulk_options, for_workers
from semsieve.commands.options.encoder import encoder_option
from semsieve.commands.options.files import input_options, open_reader
from semsieve.documents.terminal_table import TableColumn

_TABLE = [
    TableColumn("text", share=3),
    TableColumn("answer", share=4, lines=3),
    TableColumn("reliability", 11),
    TableColumn("accepted", 8),
    TableColumn("words", share=2),
]
_SLOWER_THAN_FILTERING = 16


def _share(ctx: click.Context, _: click.Parameter, typed: str | None) -> float | None:
    if typed is None:
        return None
    with suppress(ValueError):
        if 0 < (share := float(typed.removesuffix("%")) / (100 if typed.endswith("%") else 1)) < 1:
            return share
    raise click.BadParameter(f"{typed!r} is not a share between 0 and 1, such as 0.95 or 95%.")


precision_option = click.option(
    "--precision", metavar="SHARE", callback=_share, help="Accept answers so that this share is right. Default: 0.95."
)


@click.command("classify")
@click.argument("inputs", metavar="[INPUT|-]...", nargs=-1)
@click.option("--model", "path", metavar="FILE", required=True, help="A model from `semsieve train`.")
@precision_option
@encoder_option
@input_options
@bulk_options
def command(
    inputs: Sequence[str],
    path: str,
    precision: float | None,
    encoder: str | None,
    columns: Sequence[str],
    encoding: str | None,
    format: str | None,
    bulk: BulkOptions,
) -> None:
    """Give each record its class, and mark it as accepted or for review.

    The columns are found by the names that they had in training. --column FIELD=NAME reads one from another.

    \b
    Examples:
      semsieve classify new.csv --model coder --precision 0.95 -o result.csv
      echo "night nurse" | semsieve classify --model coder
      semsieve classify "s3://survey/*.jsonl.gz" --model coder -o coded/
    """
    from semsieve.workflows.bulk.helpers import Helpers

    if not inputs and sys.stdin.isatty():
        raise click.UsageError("Give the files to classify, or - for standard input.")
    files = bulk.find(sources := inputs or ["-"])
    with Helpers("semsieve.workflows.bulk.classifying") as helpers:
        helpers.expect(_SLOWER_THAN_FILTERING * bulk.bytes_for_helpers(files))

        from semsieve.workflows.bulk.classifying import Classifying
        from semsieve.workflows.bulk.jobs import ModelFile
        from semsieve.workflows.bulk.scoring import Scoring

        job, file = Classifying(precision, tuple(columns), for_workers(encoder)), ModelFile.at(path)
        scoring = Scoring(job, model := job.load(path), file)
        promise = model.promise(precision)
        reader = open_reader(files, job.headings(model), encoding, format, as_records=True, as_shards=bulk.is_sharded)
        with bulk.open(sources, files, [path], _TABLE) as run:
            announce_compiling()
            if not promise.is_reachable:
                say(str(promise))
            if bulk.sample:
                run.preview(scoring, reader, "accepted")
                return
            tally = run.score(scoring, reader, helpers)
    say(
        f"read {counted(tally.read, 'record')}, accepted {tally.passed:,} at a precision of "
        f"{promise.precision * 100:g}%, {tally.read - tally.passed:,} for review, skipped {tally.skipped:,}"
        + run.closing
    )
