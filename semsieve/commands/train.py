"""`semsieve train`."""

from dataclasses import replace
from typing import Any

import click

from semsieve.commands.messages import announce_compiling, say
from semsieve.commands.options.training import Training, training_options
from semsieve.errors import InputError


@click.command("train")
@click.argument("inputs", metavar="[CODED|-]...", nargs=-1)
@click.option("-o", "--output", metavar="FILE", required=True, help="Where to save the model.")
@training_options
@click.option("--drop-useless", is_flag=True, help="Try leaving out each column, and keep those that are of use.")
def command(output: str, drop_useless: bool, **options: Any) -> None:
    """Learn to classify from coded records, from a codebook, or from both.

    \b
    Examples:
      semsieve train coded.csv --label code -o coder
      semsieve train coded.csv --label code --classes codebook.csv --column title --column duties -o coder
      semsieve train --classes codebook.csv -o coder
    """
    from semsieve.documents.writing import refuse_overwriting
    from semsieve.storage.atomic import check_writable

    training = Training(**options)
    if not training.inputs and not training.classes:
        raise click.UsageError("Give the coded records, or a codebook with --classes.")
    reader = training.open_reader()
    refuse_overwriting(output, training.paths(reader))
    check_writable(output)
    announce_compiling()
    coded, train, store = training.prepare(reader)
    try:
        if drop_useless:
            from semsieve.evaluation.fields import useful_fields

            kept = useful_fields(coded.records, coded.labels, train, store)
            say(f"dropped {', '.join(name for name in coded.records.fields if name not in kept) or 'no column'}")
            coded = replace(coded, records=coded.records.only(kept))
        model = train(coded.records, coded.labels)
    except InputError as error:
        raise InputError(f"{training.source if training.inputs else training.classes}: {error}") from None
    model.save(output)
    learnt = int(model.acceptance.records.sum())
    unused = f" ({len(coded.labels) - learnt:,} more have no label or no words)" * (learnt < len(coded.labels))
    say(f"learnt {len(model.hierarchy.labels):,} classes from {learnt:,} records{unused}; saved {output}")
    accuracy = model.acceptance.accuracy
    say(
        ("" if accuracy is None else f"about {accuracy:.0%} of new records should be classified right; ")
        + str(model.promise())
    )
