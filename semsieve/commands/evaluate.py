"""`semsieve evaluate`."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from semsieve.commands.classify import precision_option
from semsieve.commands.messages import announce_compiling, say, with_progress
from semsieve.commands.options.training import Training, training_options
from semsieve.documents.terminal_table import TableColumn
from semsieve.errors import InputError

if TYPE_CHECKING:
    from semsieve.documents.reading import Reader
    from semsieve.evaluation.results import Evaluation

_TABLE = [TableColumn("measure", 40), TableColumn("value", 10)]
_OF_TRAINING = ("classes", "levels", "method", "terms", "min_df", "drop_stop_words", "stems", "store", "words")
_YES, _NO = {"1", "true", "yes", "y", "wanted", "是"}, {"0", "false", "no", "n", "unwanted", "否"}


@click.command("evaluate")
@click.argument("inputs", metavar="CODED...", nargs=-1, required=True)
@click.option("--model", metavar="FILE", help="Test this model. Default: train on four fifths and test on the rest.")
@click.option("--profile", metavar="FILE", help="Test this filter profile. The labels are yes and no, or see --wanted.")
@click.option("--wanted", metavar="LABEL", multiple=True, help="A label that the profile should keep.")
@precision_option
@training_options
@click.option("-o", "--output", metavar="FILE.html", help="Write the full report, with plots.")
def command(
    model: str | None,
    profile: str | None,
    wanted: Sequence[str],
    precision: float | None,
    output: str | None,
    **options: Any,
) -> None:
    """Measure a classifier or a filter profile on labelled records.

    \b
    Examples:
      semsieve evaluate coded.csv --label code -o report.html
      semsieve evaluate test.csv --label code --model coder -o report.html
      semsieve evaluate screened.csv --label include --profile rates.profile
    """
    from semsieve.documents.writing import open_results, refuse_overwriting
    from semsieve.storage.atomic import check_writable

    training, saved = Training(**options), model or profile
    _check(model, profile, output)
    reader = training.open_reader()
    if output:
        refuse_overwriting(output, [*training.paths(reader), *filter(None, [saved])])
        check_writable(output)
    announce_compiling()
    if profile:
        found = _of_profile(profile, wanted, training, reader)
    else:
        found = _of_model(model, precision, training, reader) if model else _of_training(precision, training, reader)
    if output:
        from semsieve.evaluation.report import write_report

        write_report(
            found, output, f"{saved} on {training.source}" if saved else f"a held-out fifth of {training.source}"
        )
    figures = {**found.figures, **{f"worth of {own.field}": own.loss for own in found.fields}}
    with open_results(None, table=_TABLE) as writer:
        if writer.is_table:
            writer.write([{}] * len(figures), [{"measure": name, "value": value} for name, value in figures.items()])
        else:
            writer.write([{}], [{**found.figures, "fields": [*map(asdict, found.fields)]}])
    if (found.figures.get("seen_in_training") or 0) > 0.99:
        say(
            "the model was trained on these very records, so the figures flatter it; leave out --model to hold some out"
        )


def _check(model: str | None, profile: str | None, output: str | None) -> None:
    source = click.get_current_context().get_parameter_source
    idle = (*_OF_TRAINING, "model", "precision") if profile else (*_OF_TRAINING, "wanted") if model else ("wanted",)
    for name in idle:
        if source(name) is ParameterSource.COMMANDLINE:
            beside = "--profile" if profile else "--model" if model else "no --profile"
            raise click.UsageError(f"--{name.replace('_', '-')} has no effect with {beside}.")
    if output and not output.lower().endswith((".html", ".htm")):
        raise click.UsageError("The report is an .html file. The figures alone go to standard output.")


def _of_training(precision: float | None, training: Training, reader: "Reader") -> "Evaluation":
    from semsieve.evaluation.of_classifier import evaluate_training

    coded, train, store = training.prepare(reader)
    if 10 * len({*coded.records.joined()}) < 9 * len(coded.records):
        say("identical texts are held out together, so these figures are for new texts; repeated ones will do better")
    return evaluate_training(train, coded.records, coded.labels, store, precision)


def _of_model(path: str, precision: float | None, training: Training, reader: "Reader") -> "Evaluation":
    from semsieve.classify.model import Model
    from semsieve.evaluation.of_classifier import evaluate_model
    from semsieve.workflows.coding import FieldFinder, as_listed, filled_rows, labels_in

    model = Model.load(path, encoder=training.encoder)
    rows = filled_rows(with_progress(reader, "reading"))
    column, labels = labels_in(rows, training.label, training.source)
    rows = [{name: cell for name, cell in row.items() if name != column} for row in rows]
    records = FieldFinder(model.fill, training.columns, training.source, say).records(rows)
    return evaluate_model(model, records, as_listed(labels, model.hierarchy.labels), precision)


def _of_profile(path: str, wanted: Sequence[str], training: Training, reader: "Reader") -> "Evaluation":
    import numpy as np

    from semsieve.classify.records import Records
    from semsieve.documents.columns import choose_columns
    from semsieve.evaluation.of_filter import evaluate_profile
    from semsieve.filter.profile import Profile
    from semsieve.workflows.coding import columns_of, filled_rows, find_columns, labels_in

    profile = Profile.load(path, encoder=training.encoder)
    rows = filled_rows(with_progress(reader, "reading"))
    column, labels = labels_in(rows, training.label, training.source)
    yes, found = {label.lower() for label in wanted} or _YES, {label.lower() for own in labels for label in own}
    if not (yes <= found if wanted else found <= _YES | _NO):
        raise InputError(
            f"{training.source}: say with --wanted which labels to keep, of: {', '.join(sorted(found)[:20])}"
        )
    names = [name for name in columns_of(rows) if name != column]
    fields = choose_columns(names, rows[:100], find_columns(training.columns, names, training.source)).scored
    if not fields:
        raise InputError(f"{training.source}: no column holds text; name one (--column) of: {', '.join(names)}")
    marked = np.flatnonzero([*map(bool, labels)])
    is_wanted = [not yes.isdisjoint(map(str.lower, labels[at])) for at in marked]
    return evaluate_profile(profile, Records.of(rows, fields).take(marked), is_wanted)
