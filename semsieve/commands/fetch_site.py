"""`semsieve fetch site`."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from semsieve.commands.messages import counted, say, skip_reporter
from semsieve.commands.options.fetching import PAGE_TABLE, open_client, timeout_option, with_count
from semsieve.commands.options.files import output_option
from semsieve.errors import InputError

if TYPE_CHECKING:
    from semsieve.sources.site.crawl import Crawl

_LEFT_OUT = {
    "copy": "the same as another page",
    "forbidden": "forbidden by robots.txt",
    "not a page": "not a web page",
    "elsewhere": "redirected off the site",
    "broken": "broken",
    "failed": "failed",
}


@click.command("site")
@click.argument("url")
@click.option("--depth", metavar="N", type=click.IntRange(0), default=5, help="At most N links from URL. Default: 5.")
@click.option("--limit", metavar="N", type=click.IntRange(1), default=1000, help="At most N pages. Default: 1000.")
@click.option(
    "--within",
    metavar="PATH|URL",
    multiple=True,
    help="Follow only links under this, such as /people/. May be repeated. Default: the whole host.",
)
@click.option(
    "--delay", metavar="SECONDS", type=click.FloatRange(0, 3600), default=1, help="Between requests. Default: 1."
)
@click.option("--state", metavar="FILE", help="Keep the crawl here for good, so that a later one can go further.")
@timeout_option
@output_option
def site(
    url: str,
    depth: int,
    limit: int,
    within: Sequence[str],
    delay: float,
    state: str | None,
    timeout: float,
    output: str | None,
) -> None:
    """The pages of a web site, as its robots.txt allows.

    With -o or --state, a crawl that was stopped or killed goes on when the same command is run again.

    \b
    Examples:
      semsieve fetch site https://econ.example.edu -o pages.jsonl
      semsieve fetch site example.edu/econ/ --within /econ/ --depth 3 -o pages.jsonl
    """
    from semsieve.sources.site.crawl import open_crawl

    output = None if output == "-" else output
    if output:
        _check_output(output, state)
    path = state or (output and f"{output}.state")
    with (
        open_client(timeout) as client,
        open_crawl(url, within=within, delay=delay, state=path, client=client) as crawl,
    ):
        try:
            if earlier := crawl.pages_kept():
                say(f"going on from the {counted(earlier, 'page')} in {path}")
            _fetch_and_write(crawl, depth, limit, output)
        except (KeyboardInterrupt, InputError):
            if path and crawl.pages_kept():
                say(f"{path} keeps {counted(crawl.pages_kept(), 'page')}; run the same command to go on")
            raise
        say(_summary(crawl, depth, limit))
    if path and not state:
        Path(path).unlink()


def _check_output(output: str, state: str | None) -> None:
    """Opens the output and abandons it. Held open for the whole crawl, its draft would outlive a kill."""
    from semsieve.documents.writing import open_results

    if state and Path(state).resolve() == Path(output).resolve():
        raise click.UsageError("Give --state and --output different files.")
    with suppress(click.Abort), open_results(output):
        raise click.Abort


def _fetch_and_write(crawl: "Crawl", depth: int, limit: int, output: str | None) -> None:
    from semsieve.documents.writing import open_results
    from semsieve.sources.site.crawl import page_document

    arriving = crawl.run(depth, limit, skip_reporter())
    if output:
        deque(with_count(arriving, "page"), maxlen=0)
    with open_results(output, table=PAGE_TABLE) as writer:
        for page in chain(crawl.frontier.pages(limit), arriving):
            writer.write([page_document(*page).fields], [{}])


def _summary(crawl: "Crawl", depth: int, limit: int) -> str:
    counts: dict[str, int] = {outcome.value: count for outcome, count in crawl.frontier.counts().items()}
    parts = [f"fetched {counted(min(crawl.pages_kept(), limit), 'page')}"]
    if left_out := [f"{counts[outcome]:,} {words}" for outcome, words in _LEFT_OUT.items() if outcome in counts]:
        parts.append(f"left out {', '.join(left_out)}")
    if "waiting" in counts:
        bound = f"--limit {limit}" if crawl.pages_kept() >= limit else f"--depth {depth}"
        parts.append(f"{counted(counts['waiting'], 'link')} not followed, beyond {bound}")
    elif counts.keys() <= {"page", "redirect"} and crawl.pages_kept() == 1:
        parts.append("it has no links to follow on the site (--within adds hosts; JavaScript is not run)")
    return "; ".join(parts)
