"""Write CSV and TSV that Excel opens correctly."""

import csv
import io
import json
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import chain, islice
from typing import Any

import orjson

from semsieve.documents.bibliography.entries import EntryRecord
from semsieve.documents.readers.json_lines import JsonRecord
from semsieve.documents.writers.rows import Emit, Row, Target, as_json, in_words
from semsieve.documents.writers.sheets import Cell, open_sheet

_ROWS_AT_ONCE = 1000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?%?")
_AS_SPELLED = json.JSONDecoder(parse_float=orjson.Fragment, parse_int=orjson.Fragment, parse_constant=orjson.Fragment)


@contextmanager
def open_csv(target: Target, delimiter: str = ",") -> Iterator[Emit]:
    with open_sheet(target, _cells) as sheet:
        yield sheet.add
        # Without a byte order mark, Excel reads the file in the system's legacy encoding.
        target.send("\ufeff".encode())
        rows = chain([list(map(_cell, sheet.header()))], sheet.rows())
        while sheet.header() and (part := list(islice(rows, _ROWS_AT_ONCE))):
            text = io.StringIO()
            csv.writer(text, delimiter=delimiter).writerows(part)
            target.send(text.getvalue().encode(errors="backslashreplace"))


def open_tsv(target: Target) -> AbstractContextManager[Emit]:
    return open_csv(target, "\t")


def _cells(record: Row, result: Row) -> tuple[dict[str, Cell], dict[str, Cell]]:
    """The user's own lists stay JSON. Those that we made, a bibliography's among them, get semicolons."""
    if isinstance(record, JsonRecord) and set(map(type, record.values())) != {str}:
        with suppress(RecursionError):
            record = _AS_SPELLED.decode(record.line.decode())
    spell = _listed if isinstance(record, EntryRecord) else _cell
    return {name: spell(value) for name, value in record.items()}, {
        name: _listed(value) for name, value in result.items()
    }


def _listed(value: Any) -> str:
    is_words = isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)
    return _cell(in_words(value) if is_words else value)


def _cell(value: Any) -> str:
    text = value if isinstance(value, str) else "" if value is None else as_json(value).decode().strip('"')
    return f"'{text}" if text.startswith(_FORMULA_STARTS) and not _NUMBER.fullmatch(text) else text
