"""The terms or seeds of an argument: typed in place, or in a file from jieba, a spreadsheet, a person or semsieve."""

import json
import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

import click

from semsieve.commands.options.files import names_files, open_reader
from semsieve.documents.typed_lists import split_names, terms_in
from semsieve.errors import InputError

_HEADER = re.compile(r"(name|term|word|keyword|seed)s?|名称|术语|词语|词条|关键词|种子词?", re.IGNORECASE)
_TABLE_SUFFIX = re.compile(r"\.([ct]sv|xlsx?|ods)(\.\w+)?$", re.IGNORECASE)
_TITLE_LINES = 4

terms_option = click.option(
    "--terms", metavar="FILE|LIST", multiple=True, help="Terms to keep whole: a file, or a list with commas."
)


def read_terms(arguments: Iterable[str]) -> list[str]:
    """Each term once, in the order given. The counts and tags of a jieba dictionary are dropped."""
    terms: list[str] = []
    for argument in arguments:
        if not (found := _in_file(argument) if names_files(argument) else terms_in(argument.splitlines())):
            raise InputError(f"{argument}: there are no terms in it; write one a line, or put commas between them")
        terms += found
    return list(dict.fromkeys(terms))


def read_seeds(arguments: Sequence[str]) -> list[str]:
    """As `read_terms`, but a typed seed may be a number, or have the name of a folder.

    Whoever gives several arguments has parted the seeds already, so "Paris, Texas" is then one of them.
    """
    seeds: list[str] = []
    for argument in arguments:
        if "." in argument and names_files(argument) and not os.path.isdir(argument):  # noqa: PTH112
            seeds += read_terms([argument])
        else:
            seeds += split_names(argument, are_parted=len(arguments) > 1)
    return list(dict.fromkeys(seeds))


def _in_file(path: str) -> list[str]:
    lines = [line for batch in open_reader([path], format="lines").batches() for line in batch.texts]
    with suppress(ValueError, KeyError, TypeError):
        if lines and lines[0].startswith(("{", "[")):
            items = json.loads("".join(lines)) if lines[0].startswith("[") else map(json.loads, lines)
            return [item if isinstance(item, str) else str(item["name"]) for item in items]
    if _TABLE_SUFFIX.search(path):
        for at, line in enumerate(lines[:_TITLE_LINES]):
            if header := next(filter(_HEADER.fullmatch, split_names(line)), None):
                return _column(path, header) if len(split_names(line)) > 1 else terms_in(lines[at + 1 :])
    return terms_in(lines)


def _column(path: str, header: str) -> list[str]:
    texts = [text for batch in open_reader([path], [header]).batches() for text in batch.texts]
    return list(filter(None, map(str.strip, "\n".join(texts).splitlines())))
