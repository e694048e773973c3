"""`semsieve segment`."""

import os
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

import click

from semsieve.commands.messages import announce_compiling, clear_progress, with_progress
from semsieve.commands.options.files import input_options, names_files, open_reader, output_option
from semsieve.commands.options.store import open_store, store_options, store_paths
from semsieve.commands.options.term_lists import read_terms, terms_option
from semsieve.documents.terminal_table import TableColumn

if TYPE_CHECKING:
    from semsieve.documents.reading import Reader
    from semsieve.knowledge.store import SememeStore


@click.command("segment")
@click.argument("arguments", metavar="[TEXT|FILE|-]...", nargs=-1)
@terms_option
@click.option("--tags", is_flag=True, help="Add each word's lemma and part of speech, and leave out punctuation.")
@click.option("--keywords", metavar="N", type=click.IntRange(1), help="Add each text's N best keywords.")
@store_options
@input_options
@output_option
def command(
    arguments: Sequence[str],
    terms: Sequence[str],
    tags: bool,
    keywords: int | None,
    store: str | None,
    words: Sequence[str],
    output: str | None,
    **reading: Any,
) -> None:
    """Split Chinese, English or mixed texts into words.

    \b
    Examples:
      semsieve segment "货币政策传导机制" --terms 传导机制
      semsieve segment "Central banks raised rates" --tags
      semsieve segment inbox.jsonl --keywords 5 -o words.csv
    """
    if not arguments and sys.stdin.isatty():
        raise click.UsageError("Give a text, a file, or - for standard input.")
    from semsieve.documents.writing import open_results

    parts = [
        open_reader(group, **reading) if are_files else list(group)
        for are_files, group in groupby(arguments or ["-"], names_files)
    ]
    inputs = [path for part in parts if not isinstance(part, list) for path in part.paths]
    field_terms = read_terms(terms)
    table = [TableColumn("words", share=3, lines=None), *[TableColumn("keywords", lines=None)] * bool(keywords)]
    with open_results(
        output, table=table, inputs=[*inputs, *filter(os.path.exists, terms), *store_paths(store, words)]
    ) as writer:
        announce_compiling()
        opened = open_store(store, words).with_terms(field_terms)
        for records, texts in _records_and_texts(parts):
            results = _results(texts, opened, tags, keywords)
            clear_progress()
            writer.write(records, results, {"words": list(map(_spelled, results))} if writer.is_table else None)


def _records_and_texts(parts: Sequence["Reader | list[str]"]) -> Iterator[tuple[list[dict[str, Any]], list[str]]]:
    for part in parts:
        if isinstance(part, list):
            yield [{"text": text} for text in part], part
        else:
            for batch in with_progress(part, "segmenting"):
                yield batch.records(), batch.texts


def _results(
    texts: list[str], store: "SememeStore", tags: bool, keyword_count: int | None
) -> list[dict[str, list[str]]]:
    from semsieve.knowledge.segmenting import segment
    from semsieve.text.keywords import keywords
    from semsieve.text.tagging import analyse

    if tags:
        results = [
            {
                "words": [word.text for word in words],
                "lemmas": [word.lemma for word in words],
                "tags": [word.tag.name.lower() for word in words],
            }
            for words in analyse(texts, store.lexicon)
        ]
    else:
        results = [{"words": words} for words in segment(texts, store=store)]
    if keyword_count:
        for result, best in zip(results, keywords(texts, store.lexicon, keyword_count), strict=True):
            result["keywords"] = best
    return results


def _spelled(result: dict[str, list[str]]) -> str:
    words = result["words"]
    if "tags" in result:
        words = [
            f"{word} ({tag})" if lemma == word.lower() else f"{word} ({lemma}, {tag})"
            for word, lemma, tag in zip(words, result["lemmas"], result["tags"], strict=True)
        ]
    return " | ".join(words)
