"""`semsieve index`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from semsieve.commands.expansions import GivenCorpus
from semsieve.commands.messages import announce_compiling, counted, say
from semsieve.commands.options.files import input_options
from semsieve.commands.options.store import open_store, store_options, store_paths
from semsieve.commands.options.term_lists import terms_option
from semsieve.errors import InputError


@click.command("index")
@click.argument("sources", metavar="CORPUS...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="INDEX", required=True, help="The index file to write.")
@click.option("--add", is_flag=True, help="Add to the documents that INDEX already holds.")
@terms_option
@store_options
@input_options
def command(
    sources: Sequence[str],
    output: str,
    add: bool,
    terms: Sequence[str],
    store: str | None,
    words: Sequence[str],
    **reading: Any,
) -> None:
    """Read pages and texts once, for many runs of `semsieve expand`.

    \b
    Examples:
      semsieve index pages/ news.jsonl -o corpus.index
      semsieve index more-pages/ -o corpus.index --add
      semsieve expand Canada France --in corpus.index
    """
    from semsieve.documents.writing import refuse_overwriting
    from semsieve.storage.atomic import check_writable
    from semsieve.storage.container import saved_kind

    if output == "-":
        raise click.UsageError("An index cannot go to standard output; give -o a file's name.")
    if add and Path(output).exists() and not saved_kind(output):
        raise InputError(f"{output}: this is not an index; give --add the file that `semsieve index` wrote")
    corpus = GivenCorpus([output, *sources] if add and saved_kind(output) else sources, terms, reading)
    refuse_overwriting(output, [*corpus.text_paths, *store_paths(store, words)])
    check_writable(output)
    announce_compiling()
    expander = corpus.read(open_store(store, words), mapped=False)
    expander.save(output)
    say(f"{output}: {counted(expander.document_count, 'document')}")
