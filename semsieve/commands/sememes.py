"""`semsieve sememes`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from semsieve.commands.messages import announce_compiling, say, skip_reporter
from semsieve.commands.options.files import names_files, open_reader
from semsieve.commands.options.store import open_store, store_options, store_paths
from semsieve.commands.sememes_answers import ANSWERS, Options

_GRAPH_SUFFIX = ".graphml"
# The jobs that each further option applies to.
_APPLIES_TO = {"language": ("nearest", "having"), "limit": ("nearest", "having"), "encoding": ("import",)}


@click.command("sememes")
@click.argument("arguments", metavar="[WORD|FILE|-]...", nargs=-1)
@click.option("--nearest", is_flag=True, help="List the words nearest to each word, in both languages.")
@click.option("--similarity", is_flag=True, help="Compare the first word with each of the others.")
@click.option("--having", is_flag=True, help="List the words that have all the given sememes.")
@click.option("--sentence", is_flag=True, help="Choose the sense of each word of a sentence.")
@click.option("--taxonomy", is_flag=True, help="Show all sememes, or those below the given ones.")
@click.option("--import", "import_", is_flag=True, help="Make a store, named by -o, from HowNet's files.")
@click.option("--language", type=click.Choice(["en", "zh"]), help="List words of this language only.")
@click.option("--limit", metavar="N", type=click.IntRange(1), help="List N words. Default: 20.")
@click.option("--encoding", metavar="NAME", help="That of the files to import. Default: detected.")
@store_options
@click.option("-o", "--output", metavar="FILE", help="Write a .jsonl, .csv or .xlsx file, or the taxonomy as .graphml.")
def command(
    arguments: Sequence[str], store: str | None, words: Sequence[str], output: str | None, **options: Any
) -> None:
    """Show what words mean: their senses, each as a tree of sememes.

    In place of a word, a file or - for standard input gives one a line.

    \b
    Examples:
      semsieve sememes 銀行 banks "interest rate"
      semsieve sememes --nearest 通货膨胀 --language en
      semsieve sememes --similarity 医生 doctor nurse
      semsieve sememes --having finance person
      semsieve sememes --sentence "she sat on the river bank"
      semsieve sememes --import glossary.dat whole.dat -o hownet.store
    """
    job = _job(arguments, options)
    if job == "import":
        if store is not None or output in (None, "-"):
            raise click.UsageError("--import makes a new store: name its file with -o, and leave out --store.")
        _import(arguments, options["encoding"], words, str(output))
    elif job == "taxonomy" and output and output.lower().endswith(_GRAPH_SUFFIX):
        _write_graph(arguments, store, words, output)
    else:
        from semsieve.documents.terminal_table import printable
        from semsieve.documents.writing import open_results

        answer, table = ANSWERS[job]
        with open_results(output, table=table, inputs=[*store_paths(store, words), *_files(arguments)]) as writer:
            announce_compiling()
            asked = Options(options["limit"] or 20, options["language"])
            answers = answer(open_store(store, words), _texts(arguments), asked)
            if not table and output in (None, "-") and sys.stdout.isatty():
                for one in answers:
                    click.echo("\n".join(map(printable, one.lines)))
            else:
                results = [one.result | one.cells if writer.wants_cells else one.result for one in answers]
                writer.write([{}] * len(results), results)


def _job(arguments: Sequence[str], options: dict[str, Any]) -> str:
    jobs = [name.rstrip("_") for name, value in options.items() if value is True]
    if len(jobs) > 1:
        raise click.UsageError(f"Give --{jobs[0]} or --{jobs[1]}, not both.")
    job = next(iter(jobs), "senses")
    for option, suited in _APPLIES_TO.items():
        if options[option] is not None and job not in suited:
            raise click.UsageError(f"--{option} goes with --{' or --'.join(suited)}.")
    if not arguments and job != "taxonomy":
        wanted = {"import": "HowNet's files", "having": "a sememe", "sentence": "a sentence"}.get(job, "a word")
        raise click.UsageError(f"Give {wanted}.")
    return job


def _files(arguments: Sequence[str]) -> list[Path]:
    """A word may well be the name of a folder here, so a file counts only with its suffix."""
    return [Path(argument) for argument in arguments if "." in argument.strip(".") and names_files(argument)]


def _texts(arguments: Sequence[str]) -> list[str]:
    texts: list[str] = []
    for argument in arguments:
        if argument == "-" or _files([argument]):
            texts += (text for batch in open_reader([argument], format="lines").batches() for text in batch.texts)
        else:
            texts.append(argument)
    return texts


def _import(files: Sequence[str], encoding: str | None, words: Sequence[str], output: str) -> None:
    from semsieve.documents.inputs import find_inputs

    _check_output(output, [*(found.path for found in find_inputs(files) if found.path), *store_paths(None, words)])
    announce_compiling()
    from semsieve.knowledge.store import SememeStore

    imported = SememeStore.from_hownet(*files, encoding=encoding, on_problem=skip_reporter(), on_note=say)
    store = imported.with_words(*words)
    store.save(output)
    table = store.sense_table
    say(f"{output}: {table.is_defined.sum():,} words and {len(table.names):,} sememes; give it to a command as --store")


def _write_graph(tops: Sequence[str], store: str | None, words: Sequence[str], output: str) -> None:
    _check_output(output, store_paths(store, words))
    import networkx

    from semsieve.storage.atomic import atomic_write

    opened = open_store(store, words)
    graph, table = opened.taxonomy(), opened.sense_table
    if tops:
        trees = (opened.notes.taxonomy.tree_below(table.sememe_number(top), table.names) for top in _texts(tops))
        graph = graph.subgraph(node.full_name for tree in trees for _, node in tree.walk())
    with atomic_write(output) as file:
        networkx.write_graphml(graph, file)


def _check_output(output: str, inputs: Sequence[Path]) -> None:
    from semsieve.documents.writing import refuse_overwriting
    from semsieve.storage.atomic import check_writable

    refuse_overwriting(output, inputs)
    check_writable(output)
