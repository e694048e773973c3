"""The options that say how a classifier is trained, shared by `train` and `evaluate`."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from semsieve.commands.messages import say, with_progress
from semsieve.commands.options.encoder import encoder_option
from semsieve.commands.options.files import Function, input_options, open_reader
from semsieve.commands.options.store import open_store, store_options, store_paths
from semsieve.commands.options.term_lists import read_terms, terms_option

if TYPE_CHECKING:
    from semsieve.documents.reading import Reader
    from semsieve.evaluation.fields import Train
    from semsieve.knowledge.store import SememeStore
    from semsieve.workflows.coding import Coded


def _levels(ctx: click.Context, _: click.Parameter, typed: str | None) -> tuple[int, ...]:
    if not re.fullmatch(r"([1-9]\d?\W*)*", typed or ""):
        raise click.BadParameter("give the lengths of a code's groups, such as 1,2,3.")
    return tuple(map(int, re.findall(r"\d+", typed or "")))


def training_options(function: Function) -> Function:
    """Adds the parameters of `Training`."""
    for option in (
        input_options,
        store_options,
        click.option("--stems", is_flag=True, help="Take the English words of one stem as one word."),
        click.option("--drop-stop-words", is_flag=True, help="Leave out words such as 'of' and '的'."),
        click.option(
            "--min-df", metavar="N", type=click.IntRange(1), default=1, help="Use features of N texts or more."
        ),
        terms_option,
        encoder_option,
        click.option("--method", type=click.Choice(["combined", "bayes", "bilstm"]), default="combined"),
        click.option("--levels", metavar="N,N", callback=_levels, help="1,2 puts the code 2411 under 2 and 24."),
        click.option("--classes", metavar="FILE", help="A codebook: codes with their names and descriptions."),
        click.option("--label", metavar="COLUMN", help="The column of labels. Several in a cell have ; between them."),
    ):
        function = option(function)
    return function


@dataclass(frozen=True)
class Training:
    inputs: Sequence[str]
    label: str | None
    classes: str | None
    levels: tuple[int, ...]
    method: str
    encoder: str | None
    terms: Sequence[str]
    min_df: int
    drop_stop_words: bool
    stems: bool
    store: str | None
    words: Sequence[str]
    columns: Sequence[str]
    encoding: str | None
    format: str | None

    @property
    def source(self) -> str:
        return name_of(self.inputs)

    def open_reader(self) -> "Reader":
        hints = [*filter(None, [self.label]), *self.columns]
        return open_reader(self.inputs, hints, self.encoding, self.format, as_records=True)

    def paths(self, reader: "Reader") -> list[Path]:
        """The files that are read, which no output may overwrite."""
        lists = filter(os.path.exists, [*self.terms, self.classes or ""])
        return [*reader.paths, *store_paths(self.store, self.words), *map(Path, lists)]

    def prepare(self, reader: "Reader") -> tuple["Coded", "Train", "SememeStore"]:
        """The coded records, and the function that trains on any part of them."""
        from semsieve.classify.ranking import ranker_of
        from semsieve.classify.reading.reader import Reduction
        from semsieve.classify.training import train_model
        from semsieve.features.encoder import encoder_for
        from semsieve.workflows.codebooks import with_codebook
        from semsieve.workflows.coding import Coded, read_coded

        ranker_of(self.method)
        encoder = encoder_for(self.method, self.encoder)
        store = open_store(self.store, self.words).with_terms(read_terms(self.terms))
        coded = Coded()
        if self.inputs:
            batches = with_progress(reader, "reading")
            coded = read_coded(batches, self.label, self.columns, source=self.source, note=say)
        if self.classes:
            listed = open_reader([self.classes], as_records=True).batches()
            coded = with_codebook(coded, listed, self.label, self.classes, say)
        options: dict[str, Any] = {
            "method": self.method,
            "classes": coded.classes,
            "levels": self.levels,
            "parents": coded.parents,
        }
        options["reduction"] = Reduction(self.min_df, self.drop_stop_words, self.stems)
        return coded, partial(train_model, store=store, encoder=encoder, **options), store


def name_of(inputs: Sequence[str]) -> str:
    """What a message calls these files."""
    return "the input" if len(inputs) != 1 or inputs[0] == "-" else inputs[0]
