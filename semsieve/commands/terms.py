"""`semsieve terms`."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from semsieve.commands.expansions import seeds_and_sources, write_found
from semsieve.commands.messages import SKIPPED, announce_compiling, say, with_progress
from semsieve.commands.options.files import input_options, open_reader
from semsieve.commands.options.store import open_store, store_options, store_paths
from semsieve.commands.options.term_lists import read_seeds
from semsieve.documents.terminal_table import TableColumn
from semsieve.errors import InputError

if TYPE_CHECKING:
    from semsieve.expander.terms.results import Dictionary

_TABLE = [
    TableColumn("score", 5),
    TableColumn("name", share=2, lines=2),
    TableColumn("count", 5),
    TableColumn("evidence", share=6, lines=2),
]
_DICTIONARY_SUFFIXES = ("", ".txt", ".dic", ".dict")


@click.command("terms")
@click.argument("seeds", metavar="SEED...", nargs=-1, required=True)
@click.option("--in", "sources", metavar="PAPERS", multiple=True, help="Papers or any texts. May be repeated.")
@click.option("--online", is_flag=True, help="Search OpenAlex for papers. This sends it the seeds.")
@click.option("--not", "excluded", metavar="TERM", multiple=True, help="A neighbouring field's term. May be repeated.")
@click.option("--limit", metavar="N", type=click.IntRange(1), help="Give N terms. Default: up to where the field ends.")
@click.option("--method", type=click.Choice(["default", "snowball"]), default="default", help="snowball: the paper's.")
@store_options
@input_options
@click.option(
    "-o", "--output", metavar="FILE", help="A .txt file is a dictionary; .jsonl, .csv, .xlsx and .html have evidence."
)
def command(
    seeds: Sequence[str],
    sources: Sequence[str],
    online: bool,
    excluded: Sequence[str],
    limit: int | None,
    method: str,
    store: str | None,
    words: Sequence[str],
    output: str | None,
    **reading: Any,
) -> None:
    """Grow a field's dictionary from a few of its terms, out of papers' keywords and texts.

    jieba loads the dictionary, and so does the --terms option of the other commands.

    \b
    Examples:
      semsieve terms 宏观经济学 审计 金融 保险 --in papers.jsonl -o economics.txt
      semsieve terms "monetary policy" inflation --not elections --in abstracts/
      semsieve terms macroeconomics auditing --online -o economics.txt
    """
    if not sources and not online:
        raise click.UsageError("Give papers or texts with --in, or search OpenAlex with --online.")
    seeds, sources = seeds_and_sources(seeds, sources)
    names, unwanted, reader = read_seeds(seeds), read_seeds(excluded), open_reader(sources, **reading)
    inputs = [*reader.paths, *map(Path, filter(os.path.isfile, [*seeds, *excluded])), *store_paths(store, words)]
    with _open_output(output, inputs) as write:
        announce_compiling()
        from semsieve.expander.terms.field_terms import FieldTerms

        terms = FieldTerms(method=method, store=open_store(store, words))
        papers = (paper for batch in with_progress(reader, "reading") for paper in batch.documents)
        if online:
            from semsieve.workflows.online_terms import grow_online

            found = grow_online(names, limit, unwanted, papers=papers, terms=terms, on_note=say, on_failure=_failed)
        else:
            found = terms.fit(papers).grow(names, limit, unwanted)
        if not any(seed.count for seed in found.seeds):
            raise InputError(f"{'; '.join(found.notes)}. Check the spelling, or give other seeds or other papers")
        for note in found.notes or ([] if found else ["these texts have no other terms of the field; give more text"]):
            say(note)
        write(found)


def _failed(error: Exception) -> None:
    click.get_current_context().meta[SKIPPED] = True


@contextmanager
def _open_output(output: str | None, inputs: list[Path]) -> Iterator[Callable[["Dictionary"], object]]:
    """An output that cannot be written is refused on entry."""
    from semsieve.documents.writing import open_results, refuse_overwriting
    from semsieve.storage.atomic import check_writable

    if output and output != "-" and Path(output).suffix.lower() in _DICTIONARY_SUFFIXES:
        refuse_overwriting(output, inputs)
        check_writable(output)
        yield lambda dictionary: _write_dictionary(dictionary, output)
        return
    with open_results(output, table=_TABLE, inputs=inputs) as writer:
        yield lambda dictionary: write_found(dictionary, writer)


def _write_dictionary(dictionary: "Dictionary", path: str) -> None:
    dictionary.write(path)
    say(f"{path}: {len(dictionary.names):,} terms, {len(dictionary):,} of them new")
