"""Read JSON Lines."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import orjson

from semsieve.documents.batch import Batch, Reading
from semsieve.documents.document import Document
from semsieve.documents.readers.objects import ColumnChooser
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.decoding import UNDECODABLE, Block

# Lines parsed at once: enough to spread the cost of a call, and few enough that their dicts stay in the
# processor's cache and are freed before the cyclic garbage collector counts 700 of them.
_GROUP_LINES = 128
# Above this length, joining lines into one JSON array costs more than the calls that it saves.
_SHORT_LINE = 600
_DIGITS_AS_0, _LONG_NUMBER = bytes.maketrans(b"123456789", b"0" * 9), b"0" * 19
_EXACT_TYPES = {str, int, bool, type(None)}


class JsonRecord(dict[str, Any]):
    """Keeps the line that it came from, so that a writer can copy every number as it was spelled."""

    __slots__ = ("line",)
    line: bytes


def read_json_lines(content: Content, reading: Reading) -> Iterator[Batch]:
    chooser = ColumnChooser(reading)
    for block in content.blocks():
        chooser.begin(_objects(block.lines))
        yield _JsonBatch(block, reading, chooser)


def may_be_rounded(data: bytes) -> bool:
    """orjson rounds integers beyond 64 bits to floats."""
    return _LONG_NUMBER in data.translate(_DIGITS_AS_0)


def _objects(lines: list[bytes]) -> Iterator[dict[str, Any]]:
    for line in lines:
        with suppress(ValueError):
            yield _parse(line)


class _JsonBatch(Batch):
    def __init__(self, block: Block, reading: Reading, chooser: ColumnChooser) -> None:
        self._reading, self._chooser = reading, chooser
        self.texts = []
        first, lines = block
        dropped: set[int] = set()
        for start in range(0, len(lines), _GROUP_LINES):
            group = lines[start : start + _GROUP_LINES]
            try:
                self.texts += self._texts_at_once(group)
            except ValueError:
                self.texts += self._texts_one_by_one(group, first + start, dropped)
        self._block = block
        self._numbers: Sequence[int] = range(first, first + len(lines))
        if dropped:
            self._numbers = [number for number in self._numbers if number not in dropped]

    def record(self, index: int) -> dict[str, Any]:
        line = self._block.lines[self._numbers[index] - self._block.first]
        record = JsonRecord(_parse(line))
        record.line = line.removeprefix(BOM_UTF8)
        if not _EXACT_TYPES.issuperset(map(type, record.values())) and may_be_rounded(line):
            with suppress(ValueError, RecursionError):
                record.update(json.loads(line))
        return record

    def id(self, index: int) -> str:
        record = self.record(index)
        return self._chooser.columns_of(record).id_of(record) or self._place(index)

    def document(self, index: int) -> Document:
        record = self.record(index)
        columns = self._chooser.columns_of(record)
        return columns.document(record, columns.id_of(record) or self._place(index))

    def _place(self, index: int) -> str:
        return f"{self._reading.name}:{self._numbers[index]}"

    def _texts_at_once(self, lines: list[bytes]) -> list[str]:
        """Raises unless every line is a record with text."""
        if len(lines[0]) < _SHORT_LINE:
            records = orjson.loads(b"[%b]" % b",".join(lines))
        else:
            records = list(map(orjson.loads, lines))
        if len(records) != len(lines):
            raise ValueError
        return self._chooser.texts(records)

    def _texts_one_by_one(self, lines: list[bytes], first: int, dropped: set[int]) -> Iterator[str]:
        for number, line in enumerate(lines, first):
            try:
                yield self._chooser.text(_parse(line))
            except ValueError as error:
                dropped.add(number)
                if line.strip():
                    self._reading.skip(number, str(error))


def _parse(line: bytes) -> dict[str, Any]:
    try:
        record = orjson.loads(line)
    except ValueError:
        record = _parse_as_python_writes(line)
    if not isinstance(record, dict):
        raise ValueError('not a JSON object; write each record as {"text": "..."} on a line of its own')
    return record


def _parse_as_python_writes(line: bytes) -> Any:
    """Python's json module also writes NaN, Infinity and half of an emoji."""
    try:
        return json.loads(line.removeprefix(BOM_UTF8).decode())
    except UnicodeDecodeError:
        raise ValueError(UNDECODABLE) from None
    except json.JSONDecodeError as error:
        reason = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        raise ValueError(f"not valid JSON ({reason}); correct or remove this line") from None
    except RecursionError:
        raise ValueError("nested more than 1,024 deep; correct or remove this line") from None
