"""Take the values out of a JSON list piece by piece, and carry on after a broken one."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import orjson

from semsieve.documents.problems import Unreadable
from semsieve.documents.readers.objects import is_rounded
from semsieve.documents.streams.decoding import UNDECODABLE, has_bad_bytes
from semsieve.documents.streams.limits import RECORD_LIMIT, TOO_LARGE

# Bytes parsed at once: few enough that their objects stay in the processor's cache.
_STEP = 1 << 16
_FIRST_KEY = re.compile(rb'\{\s*"[^"\\]*"\s*:')
# Commas and brackets between records are not checked, so several lists or bare objects in a row are read as one list.
_BETWEEN = re.compile(r"(?:[\s,\]]|\[(?=\s*[{\]]))*")
_DECODER = json.JSONDecoder(strict=False)
_DEEPEST = 1000
_TOO_DEEP = "nested over 1,000 deep, the limit; correct or remove this record"


Group = list[Any]


class Broken(ValueError):
    """Stands in for a value that could not be read."""


def scan(chunks: Iterator[bytes]) -> Iterator[Group]:
    scanner = _Scanner()
    try:
        for chunk in chunks:
            yield from scanner.feed(chunk)
    except Unreadable:
        yield from scanner.finish(is_whole=False)
        raise
    yield from scanner.finish(is_whole=True)


class _Scanner:
    """A record most likely starts where the first record's opening brace and key recur: that is its `_mark`."""

    def __init__(self) -> None:
        self._pending, self._mark, self._last = b"", b"", b""
        self._is_list: bool | None = None
        self._is_lost = False  # Within a broken record.

    def feed(self, chunk: bytes) -> Iterator[Group]:
        self._pending += chunk
        self._last = chunk.rstrip()[-1:] or self._last
        if self._is_list is None and self._last:
            self._is_list = self._pending.lstrip().startswith(b"[")
            self._pending = self._pending.lstrip()[self._is_list :]
        if not self._mark and (key := _FIRST_KEY.search(self._pending, 0, _STEP)):
            self._mark = key[0]
        start = 0
        while self._mark and not self._is_lost and (end := self._pending.find(self._mark, start + _STEP)) > 0:
            if not (group := _at_once(self._pending[start:end])):
                yield from self._one_by_one(start, is_last=False)
                return
            start = end
            yield group
        self._pending = self._pending[start:]
        if not start:
            yield from self._one_by_one(0, is_last=False)

    def finish(self, is_whole: bool) -> Iterator[Group]:
        if (
            self._is_list
            and self._last == b"]"
            and not self._is_lost
            and (group := _at_once(self._pending.rstrip()[:-1]))
        ):
            yield group
            return
        groups = list(self._one_by_one(0, is_last=is_whole))
        yield from groups
        ends_broken = groups and isinstance(groups[-1][-1], Broken)
        if is_whole and self._is_list and self._last != b"]" and not ends_broken and not self._is_lost:
            yield [Broken("the list is cut off here; get a whole copy")]

    def _one_by_one(self, start: int, is_last: bool) -> Iterator[Group]:
        """Leaves what may be the beginning of a value pending."""
        text, mark = self._pending[start:].decode(errors="surrogateescape"), self._mark.decode(errors="surrogateescape")
        values: list[Any] = []
        at = 0
        while True:
            if self._is_lost:
                if not mark or (found := text.find(mark, at)) < 0:
                    at = max(at, len(text) - len(mark))
                    break
                at, self._is_lost = found, False
            gap = _BETWEEN.match(text, at)
            if (at := gap.end() if gap else at) == len(text):
                break
            try:
                value, end = _DECODER.raw_decode(text, at)
                if end == len(text) and not is_last and not isinstance(value, dict | str):
                    break
                fault = UNDECODABLE if has_bad_bytes(text[at:end]) else _TOO_DEEP if _is_too_deep(value) else None
                values.append(Broken(fault) if fault else value)
                at = end
            except RecursionError:
                values.append(Broken(_TOO_DEEP))
                # The mark may recur at every level, so all is passed over up to the first closing brace.
                at, self._is_lost = max(text.find("}", at), 0) or len(text), True
            except json.JSONDecodeError as error:
                is_too_large = len(text) - at > RECORD_LIMIT
                if not (is_last or is_too_large or (mark and text.find(mark, error.pos) >= 0)):
                    break
                place = f"{error.msg.removesuffix(' at')} at {text[max(at, error.pos - 20) : error.pos + 20]!r}"
                values.append(Broken(TOO_LARGE if is_too_large else f"not valid JSON ({place}); correct this record"))
                at, self._is_lost = max(at + 1, error.pos - len(mark)), True
        self._pending = text[at:].encode(errors="surrogateescape")
        if values:
            yield values


def parse_exactly(source: bytes) -> Any:
    value = orjson.loads(source)
    return json.loads(source) if is_rounded([value]) else value


def _is_too_deep(value: Any) -> bool:
    """Where the parser itself gives up depends on the version of Python."""
    level = [value]
    for _ in range(_DEEPEST):
        if not (level := [own for own in level if isinstance(own, dict | list)]):
            return False
        level = [item for own in level for item in (own.values() if isinstance(own, dict) else own)]
    return True


def _at_once(records: bytes) -> Group | None:
    """None unless these are whole records, which proves that they were cut out at the right places."""
    source = b"[%b]" % records.strip(b" \t\r\n,")
    with suppress(ValueError, RecursionError):
        if len(source) <= RECORD_LIMIT:
            return parse_exactly(source) or None
    return None
