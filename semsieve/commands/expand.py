"""`semsieve expand`."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from semsieve.commands.expansions import GivenCorpus, seeds_and_sources, write_found
from semsieve.commands.messages import announce_compiling, counted, say, skip_reporter
from semsieve.commands.options.files import input_options, output_option
from semsieve.commands.options.store import open_store, store_options, store_paths
from semsieve.commands.options.term_lists import read_seeds, terms_option
from semsieve.documents.terminal_table import TableColumn
from semsieve.errors import InputError

if TYPE_CHECKING:
    from semsieve.documents.document import Document
    from semsieve.expander.results import Expansion

_TABLE = [
    TableColumn("score", 5),
    TableColumn("name", share=2, lines=2),
    TableColumn("aliases", lines=2),
    TableColumn("evidence", share=6, lines=2),
]


@click.command("expand")
@click.argument("seeds", metavar="SEED...", nargs=-1, required=True)
@click.option("--in", "sources", metavar="CORPUS", multiple=True, help="Pages, texts or an index. May be repeated.")
@click.option("--online", is_flag=True, help="Send the seeds to Wikipedia, and read the pages that mention them.")
@click.option(
    "--not", "excluded", metavar="NAME", multiple=True, help="One of a kind to steer away from. May be repeated."
)
@click.option("--limit", metavar="N", type=click.IntRange(1), help="Give N entries. Default: up to where the set ends.")
@click.option("--graph", metavar="FILE", help="Write the graph behind the answer as GraphML.")
@click.option("--method", type=click.Choice(["default", "paper"]), help="paper uses only the paper's steps.")
@terms_option
@store_options
@input_options
@output_option
def command(
    seeds: Sequence[str],
    sources: Sequence[str],
    online: bool,
    excluded: Sequence[str],
    limit: int | None,
    graph: str | None,
    method: str | None,
    terms: Sequence[str],
    store: str | None,
    words: Sequence[str],
    output: str | None,
    **reading: Any,
) -> None:
    """List the other members of the seeds' set, each with the lists and sentences that show it.

    SEED may also be a file with a list of them. Without --in or --online, the answer comes from the sememe store.

    \b
    Examples:
      semsieve expand 工商银行 招商银行 --in pages/
      semsieve expand Georgia --not Texas --in corpus.index -o countries.csv
      semsieve expand Canada France --online --limit 20
    """
    from semsieve.documents.writing import open_results, refuse_overwriting
    from semsieve.storage.atomic import check_writable

    seeds, sources = seeds_and_sources(seeds, sources)
    names, unwanted = read_seeds(seeds), read_seeds(excluded)
    if not names:
        raise click.UsageError("Give at least one seed.")
    corpus = GivenCorpus(sources, terms, reading)
    inputs = [*corpus.paths, *map(Path, filter(os.path.exists, (*seeds, *excluded))), *store_paths(store, words)]
    if graph:
        if graph == "-" or (output and os.path.realpath(graph) == os.path.realpath(output)):
            raise click.UsageError("Give --graph a file of its own.")
        refuse_overwriting(graph, inputs)
        check_writable(graph)
    with open_results(output, table=_TABLE, inputs=inputs) as writer:
        announce_compiling()
        from semsieve.expander.expander import Expander
        from semsieve.expander.results import UnknownNameWarning

        opened = open_store(store, words)
        fetched = _from_wikipedia(names, is_all=not sources) if online else []
        expander = corpus.read(opened, fetched=fetched) if sources or online else Expander(store=opened)
        expander.method = method or expander.method
        with warnings.catch_warnings(action="ignore", category=UnknownNameWarning):
            expansion = expander.expand(names, limit, unwanted)
        if {name.name for name in expansion.unknown if not name.stand_in} >= set(names):
            raise InputError(f"{'. '.join(expansion.notes)}. Check the spelling, or give other seeds or another corpus")
        for note in expansion.notes or ([] if expansion else ["nothing is like these seeds; try --limit or more text"]):
            say(note)
        if graph:
            _write_graph(expansion, graph)
        write_found(expansion, writer)


def _from_wikipedia(seeds: Sequence[str], is_all: bool) -> list["Document"]:
    from semsieve.sources.client import Client
    from semsieve.sources.wikipedia import pages_about

    say("searching Wikipedia for the seeds")
    with Client(on_note=say) as client:
        pages = list(pages_about(seeds, client=client, on_problem=skip_reporter()))
    if is_all and not pages:
        raise InputError(f"no Wikipedia page mentions {', '.join(seeds)}; check the spelling, or give a corpus (--in)")
    say(f"read {counted(len(pages), 'page')} from Wikipedia")
    return pages


def _write_graph(expansion: "Expansion", path: str) -> None:
    import networkx

    from semsieve.storage.atomic import atomic_write

    with atomic_write(path) as file:
        networkx.write_graphml(expansion.graph(), file)
