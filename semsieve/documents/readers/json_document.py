"""Read a JSON document: a list of records of any length, or an object that is one record or wraps several."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import orjson

from semsieve.documents.batch import Batch, Reading
from semsieve.documents.columns import choose_columns, roles_of
from semsieve.documents.document import Document
from semsieve.documents.readers.json_lines import may_be_rounded
from semsieve.documents.readers.json_scanner import Broken, Group, scan
from semsieve.documents.readers.objects import ColumnChooser
from semsieve.documents.streams.compression import CHUNK_BYTES
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.limits import RECORD_LIMIT

_RECORDS_AT_ONCE = 2000
_WRAPPING_DEPTH = 4
_LIST_START, _LIST_END = re.compile(rb":\s*(?=\[\s*\{)"), re.compile(rb"\}\s*\](?=[^\[\]]*\}\s*\Z)")


def read_json(content: Content, reading: Reading) -> Iterator[Batch]:
    groups = _in_object(content, reading) if content.head().lstrip().startswith(b"{") else scan(content.utf8())
    chooser, first = ColumnChooser(reading), 1
    for values, source in groups:
        chooser.begin(value for value in values if isinstance(value, dict))
        yield _ValueBatch(reading, chooser, values, source, first)
        first += len(values)


def _in_object(content: Content, reading: Reading) -> Iterator[Group]:
    data, failure = content.whole()
    try:
        top = json.loads(data) if may_be_rounded(data) else orjson.loads(data)
    except (ValueError, RecursionError):
        data = _inner_list(data)
        yield from scan(data[at : at + CHUNK_BYTES] for at in range(0, len(data), CHUNK_BYTES))
    else:
        records = _unwrapped(top, reading)
        for start in range(0, len(records), _RECORDS_AT_ONCE):
            yield Group(records[start : start + _RECORDS_AT_ONCE])
    if failure:
        raise failure


def _inner_list(data: bytes) -> bytes:
    """The first list of objects in a broken object. Several objects in a row stay as they are."""
    with suppress(ValueError, RecursionError):
        json.JSONDecoder().raw_decode(data[:RECORD_LIMIT].decode(errors="replace").lstrip())
        return data
    if not (start := _LIST_START.search(data)):
        return data
    end = _LIST_END.search(data, max(start.end(), len(data) - CHUNK_BYTES))
    return data[start.end() : end.end() if end else None]


def _unwrapped(top: dict[str, Any], reading: Reading) -> list[Any]:
    own = {name for name, (role, _) in roles_of(list(top)).items() if role in ("text", "html")}
    # A description is as likely to be that of a collection.
    if any(isinstance(top[name], str) for name in own - {"description"}):
        return [top]
    with suppress(TypeError, ValueError):
        if rows := _rows_of_table(top, reading):
            return rows
    lists = _lists_in(top, _WRAPPING_DEPTH)
    known = {path: items for path, items in lists.items() if _has_text(items[0], reading)}
    if lists and not known and not _has_text(top, reading):
        known = dict([max(lists.items(), key=lambda found: len(found[1]))])
    if known:
        reading.note(f"records from {', '.join(known)}")
    return [item for items in known.values() for item in items] or [top]


def _rows_of_table(top: dict[str, Any], reading: Reading) -> list[dict[str, Any]]:
    """The layouts in which pandas and others write a table. Empty if this is none of them."""
    values, kinds = list(top.values()), set(map(type, top.values()))
    if kinds == {list} and {"columns", "data"} <= top.keys():
        return [dict(zip(map(str, top["columns"]), row, strict=True)) for row in top["data"]]
    if kinds == {list} and _has_text(top, reading) and not _lists_in(top, 1):
        return [dict(zip(top, row, strict=True)) for row in zip(*values, strict=True)]
    if kinds != {dict} or (_lists_in(top, _WRAPPING_DEPTH) and not _has_text(values[0], reading)):
        return []
    are_alike = values[0].keys() == values[-1].keys()
    if all(map(str.isdigit, values[0])) or (are_alike and _has_text(top, reading)):
        rows = dict.fromkeys(row for column in values for row in column)
        return [{name: column.get(row) for name, column in top.items()} for row in rows]
    if len(values) > 1 and (are_alike or _has_text(values[0], reading)):
        return [value if "id" in value else {"id": key, **value} for key, value in top.items()]
    return values if len(values) == 1 else []


def _lists_in(parent: dict[str, Any], depth: int) -> dict[str, list[Any]]:
    """The lists of objects in an object and in those below it, by their paths."""
    lists = {}
    for key, value in parent.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            lists[key] = value
        elif isinstance(value, dict) and depth > 1:
            lists |= {f"{key}.{path}": items for path, items in _lists_in(value, depth - 1).items()}
    return lists


def _has_text(record: dict[str, Any], reading: Reading) -> bool:
    return bool(choose_columns(list(record), [], reading.headers).scored)


class _ValueBatch(Batch):
    """A string is a record with only a text."""

    def __init__(self, reading: Reading, chooser: ColumnChooser, values: list[Any], source: bytes, first: int) -> None:
        self._name, self._chooser, self._first = reading.name, chooser, first
        self._values, self._source = values, source
        self._places: Sequence[int] = range(len(values))
        try:
            self.texts = chooser.texts(values)
        except ValueError:
            self.texts, self._places = [], []
            for at, value in enumerate(values):
                try:
                    if isinstance(value, Broken):
                        raise value
                    self.texts.append(value if isinstance(value, str) else chooser.text(value))
                    self._places.append(at)
                except ValueError as error:
                    reading.skip(first + at, str(error))

    def record(self, index: int) -> dict[str, Any]:
        if self._source and may_be_rounded(self._source):
            with suppress(RecursionError):
                self._values = json.loads(self._source)
        self._source, value = b"", self._values[self._places[index]]
        return {"text": value} if isinstance(value, str) else value

    def id(self, index: int) -> str:
        record = self.record(index)
        return self._chooser.columns_of(record).id_of(record) or f"{self._name}:{self._first + self._places[index]}"

    def document(self, index: int) -> Document:
        record = self.record(index)
        return self._chooser.columns_of(record).document(record, self.id(index))
