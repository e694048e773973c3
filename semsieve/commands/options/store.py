"""The options with which every command chooses its sememe store and adds the user's own words."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from semsieve.commands.options.files import Function

if TYPE_CHECKING:
    from semsieve.knowledge.store import SememeStore


def store_options(function: Function) -> Function:
    """Adds the parameters `store` and `words`, which `open_store` takes."""
    for option in (
        click.option("--words", metavar="FILE", multiple=True, help="Your own words, each with sememes or a synonym."),
        click.option(
            "--store", metavar="FILE", help="A store from `semsieve sememes --import`. Default: the built-in."
        ),
    ):
        function = option(function)
    return function


def open_store(store: str | None, words: Sequence[str]) -> "SememeStore":
    from semsieve.knowledge.store import SememeStore

    return (SememeStore.default() if store is None else SememeStore.load(store)).with_words(*words)


def store_paths(store: str | None, words: Sequence[str]) -> list[Path]:
    """The files that `open_store` reads, which no output may overwrite."""
    return [Path(path) for path in (store, *words) if path]
