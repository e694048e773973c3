"""Read JSON Lines."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

import orjson

from semsieve.documents.batch import Batch
from semsieve.documents.context import Note, Reading
from semsieve.documents.problems import Problem
from semsieve.documents.readers.objects import Choices, ObjectBatch
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.decoding import UNDECODABLE
from semsieve.documents.streams.lines import Block

# Above this length, joining lines into one JSON array costs more than the calls that it saves.
_SHORT_LINE = 600


class Parcel(NamedTuple):
    """Lines that are still to be parsed, which any process can do, with the same outcome."""

    block: Block
    reading: Reading
    choices: Choices

    def open(self) -> tuple[Batch, list[Problem | Note]]:
        """The batch, which may be empty, and what `Reader.report` should be given."""
        remarks: list[Problem | Note] = []
        return _parsed(self.block, replace(self.reading, report=remarks.append), dict(self.choices)), remarks


def read_json_lines(content: Content, reading: Reading) -> Iterator[Batch | Parcel]:
    """The first records decide on the columns. From a pipe, records are a stream and never a bibliography."""
    choices: Choices = {}
    cited, is_begun = None, False
    for block in content.blocks():
        if is_begun and not (cited or reading.is_stream):
            yield Parcel(block, reading, choices)
            continue
        batch = _parsed(block, reading, choices)
        if not (is_begun or reading.is_stream):
            cited = batch.as_bibliography()
        batch.cited, is_begun = cited, is_begun or bool(batch)
        yield batch


def _parsed(block: Block, reading: Reading, choices: Choices) -> ObjectBatch:
    first, lines = block
    values: list[Any] = []
    with suppress(ValueError):
        if len(lines[0]) < _SHORT_LINE:
            values = orjson.loads(b"[%b]" % b",".join(lines))
        else:
            values = list(map(orjson.loads, lines))
    if len(values) == len(lines):
        return ObjectBatch(reading, values, range(first, first + len(lines)), choices, lines)
    # Files that were joined have a byte order mark at each seam.
    lines = [line.removeprefix(BOM_UTF8) for line in lines]
    numbers = [number for number, line in enumerate(lines, first) if line.strip()]
    lines = [lines[number - first] for number in numbers]
    return ObjectBatch(reading, list(map(_value, lines)), numbers, choices, lines)


def _value(line: bytes) -> Any:
    """A ValueError stands in for a line that cannot be read."""
    try:
        return orjson.loads(line)
    except ValueError:
        pass  # Python's json module also writes NaN, Infinity and half of an emoji.
    try:
        return json.loads(line.decode())
    except UnicodeDecodeError:
        return ValueError(UNDECODABLE)
    except json.JSONDecodeError as error:
        reason = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        return ValueError(f"not valid JSON ({reason}); correct or remove this line")
    except (RecursionError, ValueError):
        return ValueError("nested over 1,024 deep, or with a number of over 4,300 digits; correct or remove this line")
