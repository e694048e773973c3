"""Write CSV and TSV that Excel opens correctly."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import chain
from typing import Any

import orjson

from semsieve.documents.bibliography.entries import EntryRecord
from semsieve.documents.readers.objects import JsonRecord
from semsieve.documents.writers.rows import Emit, Row, Target, as_json
from semsieve.documents.writers.sheets import Cells, columns_of, open_sheet

_FORMULA_STARTS = frozenset("=+-@\t\r")
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|\.\d+)([eE][-+]?\d+)?%?")
_AS_SPELLED = json.JSONDecoder(parse_float=orjson.Fragment, parse_int=orjson.Fragment, parse_constant=orjson.Fragment)
# The values that are written as their JSON had them without another look at it.
_ONE_SPELLING = {str, int, bool, type(None)}


@contextmanager
def open_csv(target: Target, delimiter: str = ",") -> Iterator[Emit]:
    with open_sheet(target) as sheet:
        yield lambda records, results: sheet.add(
            len(records), _cells(_as_spelled(records), {EntryRecord} == set(map(type, records))), _cells(results, True)
        )
        # Without a byte order mark, Excel reads the file in the system's legacy encoding.
        target.send("\ufeff".encode())
        header = [[name] for name in _spelled(sheet.header(), False)]
        for columns in chain([header], sheet.parts()):
            text = io.StringIO()
            csv.writer(text, delimiter=delimiter).writerows(zip(*columns, strict=True))
            target.send(text.getvalue().encode(errors="backslashreplace"))


def open_tsv(target: Target) -> AbstractContextManager[Emit]:
    return open_csv(target, "\t")


def _as_spelled(records: Sequence[Row]) -> list[Row]:
    """1.10 stays 1.10."""
    spelled = list(records)
    for at, record in enumerate(records):
        if isinstance(record, JsonRecord) and not _ONE_SPELLING.issuperset(map(type, record.values())):
            with suppress(RecursionError):
                spelled[at] = _AS_SPELLED.decode(record.line.decode())
    return spelled


def _cells(rows: Sequence[Row], are_ours: bool) -> Cells:
    """The user's own lists stay JSON. Those that we made, a bibliography's among them, get semicolons."""
    return {name: _spelled(values, are_ours) for name, values in columns_of(rows).items()}


def _spelled(values: list[Any], are_ours: bool) -> list[str]:
    if (kinds := set(map(type, values))) == {int}:
        return list(map(str, values))
    texts = values if kinds == {str} else [_text(value, are_ours) for value in values]
    return [f"'{text}" if text[:1] in _FORMULA_STARTS and not _NUMBER.fullmatch(text) else text for text in texts]


def _text(value: Any, is_ours: bool) -> str:
    if isinstance(value, str):
        return str(value)
    if is_ours and isinstance(value, list | tuple) and all(isinstance(item, str) for item in value):
        return "; ".join(value)
    text = as_json(value).decode()
    return "" if text == "null" else text.strip('"')
