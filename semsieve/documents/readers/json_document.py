"""Read a JSON document: a list of records of any length, or an object that is one record or wraps several."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from semsieve.documents.batch import Batch
from semsieve.documents.columns import choose_columns, roles_of
from semsieve.documents.context import Reading
from semsieve.documents.readers.json_scanner import Group, parse_exactly, scan
from semsieve.documents.readers.objects import Choices, ObjectBatch
from semsieve.documents.streams.compression import CHUNK_BYTES
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.limits import RECORD_LIMIT

_RECORDS_AT_ONCE = 2000
_WRAPPING_DEPTH = 4
_LIST_START, _LIST_END = re.compile(rb":\s*(?=\[\s*\{)"), re.compile(rb"\}\s*\](?=[^\[\]]*\}\s*\Z)")


def read_json(content: Content, reading: Reading) -> Iterator[Batch]:
    groups = _in_object(content, reading) if content.head().lstrip().startswith(b"{") else scan(content.utf8())
    choices: Choices = {}
    cited, first = None, 1
    for values in groups:
        if str in set(map(type, values)):  # A string is a record with only a text.
            values = [{"text": value} if isinstance(value, str) else value for value in values]
        is_begun, batch = bool(choices), ObjectBatch(reading, values, range(first, first + len(values)), choices)
        batch.cited = cited = cited if is_begun else batch.as_bibliography()
        yield batch
        first += len(values)


def _in_object(content: Content, reading: Reading) -> Iterator[Group]:
    data, failure = content.whole()
    try:
        top = parse_exactly(data)
    except (ValueError, RecursionError):
        data = _inner_list(data)
        yield from scan(data[at : at + CHUNK_BYTES] for at in range(0, len(data), CHUNK_BYTES))
    else:
        records = _unwrapped(top, reading)
        for start in range(0, len(records), _RECORDS_AT_ONCE):
            yield records[start : start + _RECORDS_AT_ONCE]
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
