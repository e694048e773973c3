"""`semsieve fetch feed`."""

from collections.abc import Sequence
from pathlib import Path

import click

from semsieve.commands.messages import counted, say, skip_reporter
from semsieve.commands.options.fetching import open_client, timeout_option
from semsieve.documents.terminal_table import TableColumn

_TABLE = [TableColumn("title", lines=2), TableColumn("url", lines=None)]
_EVERY = 900


@click.command("feed")
@click.argument("sources", metavar="URL|OPML...", nargs=-1, required=True)
@click.option("--watch", is_flag=True, help="Keep going, and pass on each new item at once.")
@click.option(
    "--every",
    metavar="SECONDS",
    type=click.FloatRange(0, min_open=True),
    help=f"Watch, with this long between looks at a feed. Default: {_EVERY}.",
)
@click.option("--all", "again", is_flag=True, help="Also give the items that earlier runs gave.")
@click.option("--state", metavar="FILE", help="What has been seen. Default: beside the output, or in your home folder.")
@timeout_option
@click.option("-o", "--output", metavar="FILE", help="Add the items to this .jsonl file.")
def feed(
    sources: Sequence[str],
    watch: bool,
    every: float | None,
    again: bool,
    state: str | None,
    timeout: float,
    output: str | None,
) -> None:
    """The new items of RSS and Atom feeds.

    Give feeds' addresses, an OPML export from a feed reader, or a file with one address a line.

    \b
    Examples:
      semsieve fetch feed https://example.org/rss.xml -o news.jsonl
      semsieve fetch feed feeds.opml --watch | semsieve filter --profile my.profile
    """
    from semsieve.documents.writing import open_results
    from semsieve.sources.feeds.following import new_items
    from semsieve.sources.feeds.journal import Journal

    journal = Journal(output) if output and output != "-" else None
    if journal and state and Path(state).resolve() == Path(str(output)).resolve():
        raise click.UsageError("Give --state and --output different files.")
    count = 0
    with open_client(timeout) as client, open_results(None, table=_TABLE) as writer:
        for item in new_items(
            sources,
            state=state or (f"{output}.state" if journal else _state_at_home(writer.is_table)),
            every=every or (_EVERY if watch else None),
            again=again,
            written=journal.recover() if journal else None,
            client=client,
            on_problem=skip_reporter(),
        ):
            if journal:
                journal.add(item.fields)
            else:
                writer.write([item.fields], [{}])
            count += 1
    say(f"fetched {counted(count, 'new item')}" + ("" if count or again or journal else " (--all gives earlier ones)"))


def _state_at_home(is_shown: bool) -> Path:
    """A look at a feed in a terminal must not take its items from the filter that it is piped into later."""
    folder = Path(click.get_app_dir("semsieve"))
    folder.mkdir(parents=True, exist_ok=True)
    return folder / ("feeds-shown.state" if is_shown else "feeds.state")
