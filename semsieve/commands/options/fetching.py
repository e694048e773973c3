"""What the kinds of `semsieve fetch` share: the client, progress, and the writing of results."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

import click

from semsieve.commands.messages import counted, say, skip_reporter
from semsieve.documents.terminal_table import TableColumn

if TYPE_CHECKING:
    from semsieve.documents.document import Document
    from semsieve.sources.client import Client

Item = TypeVar("Item")

PAGE_TABLE = [TableColumn("title"), TableColumn("url")]
_PROGRESS_SECONDS = 10

timeout_option = click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(0, 3600, min_open=True),
    default=30,
    help="How long a server may stay silent. Default: 30.",
)


def open_client(timeout: float) -> "Client":
    from semsieve.sources.client import Client

    return Client(timeout=timeout, on_note=say)


def with_count(items: Iterable[Item], noun: str) -> Iterator[Item]:
    """Shows that a slow job lives, to a person who does not see its results arrive."""
    last = time.monotonic()
    for count, item in enumerate(items, 1):
        yield item
        if sys.stderr.isatty() and time.monotonic() - last > _PROGRESS_SECONDS:
            last = time.monotonic()
            say(f"{counted(count, noun)} so far")


def write_fetched(
    documents: Iterable["Document"],
    output: str | None,
    table: Sequence[TableColumn],
    noun: str,
    inputs: Sequence[str] = (),
) -> None:
    """If the service fails midway, what has come is still written, and the exit status says that it is not all."""
    from semsieve.documents.bibliography.entries import EntryRecord
    from semsieve.documents.problems import Problem
    from semsieve.documents.writing import open_results
    from semsieve.sources.failures import FetchError

    with open_results(output, table=table, inputs=filter(os.path.exists, inputs)) as writer:
        try:
            for document in documents if writer.is_table else with_count(documents, noun):
                writer.write([EntryRecord(document.fields)], [{}])
        except FetchError as error:
            if not writer.written:
                raise
            skip_reporter()(Problem("the rest", 0, str(error)))
    say(f"fetched {counted(writer.written, noun)}" + ("" if writer.written else "; try other or fewer words"))
