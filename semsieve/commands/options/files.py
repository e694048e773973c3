"""The options with which every command names, reads and writes files."""

import glob
import os
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from semsieve.commands.messages import say, skip_reporter

if TYPE_CHECKING:
    from semsieve.documents.inputs import Input
    from semsieve.documents.reading import Reader

Function = TypeVar("Function", bound=Callable[..., Any])

# A mistyped path should be reported, not taken for a text.
_SUFFIXES = (
    r"txt|md|jsonl?|ndjson|[ct]sv|html?|gz|bz2|xz|zst|zip|xlsx?|ods|parquet|docx?|pdf|xml|rss|atom|warc|ris|n?bib"
)
_PATH = re.compile(rf"\S+[/\\]|(\.{{1,2}}|~|[A-Za-z]:)[/\\]\S+|(?!https?:)\S+\.({_SUFFIXES})", re.IGNORECASE)

output_option = click.option(
    "-o", "--output", metavar="FILE", help="Write a .jsonl, .json, .csv, .tsv, .xlsx, .html or .ris file."
)


def input_options(function: Function) -> Function:
    """Adds the parameters `columns`, `encoding` and `format`, which `open_reader` takes."""
    for option in (
        click.option(
            "--format", metavar="NAME", help="Such as csv, ris, text (one text a file) or lines. Default: detected."
        ),
        click.option("--encoding", metavar="NAME", help="The input's encoding, such as gb18030. Default: detected."),
        click.option(
            "--column", "columns", metavar="NAME", multiple=True, help="A column that holds text. May be repeated."
        ),
    ):
        function = option(function)
    return function


def open_reader(
    sources: Iterable["str | Input"],
    columns: Sequence[str] = (),
    encoding: str | None = None,
    format: str | None = None,
    *,
    whole_pages: bool = False,
    as_records: bool = False,
    as_shards: bool = False,
) -> "Reader":
    """A reader that tells the user what it chose and skipped, and has the exit status reflect the skips."""
    from semsieve.documents.reading import Reader

    return Reader(
        *sources,
        columns=columns,
        encoding=encoding,
        format=format,
        whole_pages=whole_pages,
        as_records=as_records,
        as_shards=as_shards,
        on_problem=skip_reporter(),
        on_note=say,
    )


def names_files(argument: str) -> bool:
    """Whether an argument that could also be a typed text is `-`, a file, a folder or a glob."""
    if argument == "-" or os.path.exists(argument) or _PATH.fullmatch(argument):  # noqa: PTH110
        return True
    return "*" in argument and any(glob.iglob(argument, recursive=True))  # noqa: PTH207
