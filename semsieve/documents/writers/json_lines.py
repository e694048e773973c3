"""Write JSON Lines, or the same objects as one JSON list."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from semsieve.documents.readers.objects import JsonRecord
from semsieve.documents.writers.rows import Emit, Row, Target, as_json, free_names


class JsonResults(Sequence[Row]):
    """Results as JSON, in which form they pass quickly from one process to another."""

    def __init__(self, results: Sequence[Row]) -> None:
        self.names = frozenset(chain.from_iterable(results))
        # Without the opening brace. Slicing also frees orjson's buffer, which is many times larger.
        self.tails = [as_json(result)[1:] for result in results]

    def __len__(self) -> int:
        return len(self.tails)

    def __getitem__(self, index: Any) -> Any:
        return json.loads(b"{" + self.tails[index])


def json_lines(records: Sequence[Row], results: Sequence[Row]) -> bytes:
    encoded = results if isinstance(results, JsonResults) else JsonResults(results)
    lines: list[bytes] = []
    for record, ours in zip(records, encoded.tails, strict=True):
        if not encoded.names.isdisjoint(record):
            result = results[len(lines)]
            ours = as_json(dict(zip(free_names(result, record), result.values(), strict=True)))[1:]
        theirs = record.line.rstrip() if isinstance(record, JsonRecord) else as_json(record)
        lines.append(b"%b%b%b\n" % (theirs[:-1], b"," if record and ours != b"}" else b"", ours))
    return b"".join(lines)


@contextmanager
def open_json_lines(target: Target) -> Iterator[Emit]:
    yield lambda records, results: target.send(json_lines(records, results))


@contextmanager
def open_json(target: Target) -> Iterator[Emit]:
    separator = b"\n"

    def emit(records: Sequence[Row], results: Sequence[Row]) -> None:
        nonlocal separator
        if records:
            target.send(separator + json_lines(records, results)[:-1].replace(b"\n", b",\n"))
            separator = b",\n"

    target.send(b"[")
    yield emit
    target.send(b"\n]\n")
