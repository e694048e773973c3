"""`semsieve fetch`, and its kinds that ask a public database."""

from collections.abc import Sequence

import click

from semsieve.commands.fetch_feed import feed
from semsieve.commands.fetch_site import site
from semsieve.commands.messages import skip_reporter
from semsieve.commands.options.fetching import PAGE_TABLE, open_client, timeout_option, write_fetched
from semsieve.commands.options.files import output_option
from semsieve.commands.options.term_lists import read_seeds
from semsieve.documents.terminal_table import TableColumn

_PAPER_TABLE = [TableColumn("year", 4), TableColumn("title", share=3, lines=2), TableColumn("keywords", share=2)]
_PERSON_TABLE = [TableColumn("id"), TableColumn("occupations", lines=2), TableColumn("text", share=3, lines=2)]

_edition_option = click.option(
    "--language",
    type=click.Choice(["en", "zh", "zh-tw"], case_sensitive=False),
    help="English, or Chinese in simplified or traditional characters. Default: as your words are written.",
)


@click.group("fetch", commands=[site, feed])
def command() -> None:
    """Fetch pages, feed items, papers or biographies, as records that the other commands read.

    \b
    Examples:
      semsieve fetch site https://econ.example.edu -o pages.jsonl
      semsieve fetch feed feeds.opml --watch | semsieve filter --profile my.profile
      semsieve fetch papers "monetary policy" -o papers.jsonl
      semsieve fetch biographies economist banker -o people.jsonl
      semsieve fetch wikipedia Canada France -o corpus.jsonl
    """


@command.command()
@click.argument("query", metavar="QUERY", nargs=-1, required=True)
@click.option("--limit", metavar="N", type=click.IntRange(1), default=200, help="The N most relevant. Default: 200.")
@click.option("--language", metavar="CODE", help="Only papers in this language, such as en or zh.")
@click.option("--since", metavar="YEAR", type=click.IntRange(1000, 9999), help="Only papers of this year or later.")
@timeout_option
@output_option
def papers(
    query: Sequence[str], limit: int, language: str | None, since: int | None, timeout: float, output: str | None
) -> None:
    """Papers with their keywords, from OpenAlex.

    QUERY may use AND, OR, NOT, "phrases", (groups) and a * that ends a word. A key is read from OPENALEX_API_KEY.

    \b
    Examples:
      semsieve fetch papers "monetary policy" --since 2015 -o papers.jsonl
      semsieve fetch papers 货币政策 OR 审计 --language zh --limit 1000 -o papers.csv
    """
    from semsieve.sources.openalex import query_of, search_papers

    with open_client(timeout) as client:
        found = search_papers(query_of(query), limit=limit, language=language, since=since, client=client)
        write_fetched(found, output, _PAPER_TABLE, "paper")


@command.command(short_help="People with their occupations, from Wikidata and Wikipedia.")
@click.argument("occupations", metavar="[OCCUPATION]...", nargs=-1)
@click.option(
    "--per-occupation", metavar="N", type=click.IntRange(1, 20_000), default=200, help="The cap for each. Default: 200."
)
@_edition_option
@timeout_option
@output_option
def biographies(
    occupations: Sequence[str], per_occupation: int, language: str | None, timeout: float, output: str | None
) -> None:
    """People with their occupations, from Wikidata, and the first paragraph of their Wikipedia article.

    An OCCUPATION is a name, a Wikidata item such as Q188094, or a file of them. Default: 30 common ones.
    Put your e-mail address in SEMSIEVE_CONTACT, as Wikimedia asks.

    \b
    Examples:
      semsieve fetch biographies economist banker "film director" -o people.jsonl
      semsieve fetch biographies --language zh --per-occupation 500 -o people.jsonl
      semsieve train people.jsonl --label occupations -o occupations.model
    """
    from semsieve.sources.biographies import biographies

    with open_client(timeout) as client:
        found = biographies(
            read_seeds(occupations),
            language=language,
            per_occupation=per_occupation,
            client=client,
            on_problem=skip_reporter(),
        )
        write_fetched(found, output, _PERSON_TABLE, "record", occupations)


@command.command(short_help="The Wikipedia pages that mention some seeds.")
@click.argument("seeds", metavar="SEED...", nargs=-1, required=True)
@click.option("--limit", metavar="N", type=click.IntRange(1, 10_000), default=30, help="At most N pages. Default: 30.")
@_edition_option
@timeout_option
@output_option
def wikipedia(seeds: Sequence[str], limit: int, language: str | None, timeout: float, output: str | None) -> None:
    """The Wikipedia pages that mention the seeds, as HTML; first those that mention all.

    Put your e-mail address in SEMSIEVE_CONTACT, as Wikimedia asks.

    \b
    Examples:
      semsieve fetch wikipedia Canada France "South Korea" -o corpus.jsonl
      semsieve fetch wikipedia 北京、上海 --limit 100 -o corpus.jsonl
    """
    from semsieve.sources.wikipedia import pages_about

    with open_client(timeout) as client:
        found = pages_about(
            read_seeds(seeds), language=language, limit=limit, client=client, on_problem=skip_reporter()
        )
        write_fetched(found, output, PAGE_TABLE, "page", seeds)
