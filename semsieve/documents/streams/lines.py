"""From chunks of UTF-8, with any line ends, to numbered lines."""

from collections.abc import Callable, Iterator
from io import BytesIO
from typing import Any, NamedTuple

from semsieve.documents.problems import Unreadable
from semsieve.documents.streams.limits import RECORD_LIMIT, TOO_LARGE


class Block(NamedTuple):
    """Whole lines, each ending in a line feed unless it is the file's last."""

    first: int  # The number of lines[0], counted from 1.
    lines: list[bytes]

    def __reduce__(self) -> tuple[Any, ...]:
        """One string passes to another process much sooner than many."""
        return _split, (self.first, b"".join(self.lines))


def _split(first: int, data: bytes) -> Block:
    return Block(first, BytesIO(data).readlines())


def with_line_feeds(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Whatever the line ends were."""
    after_return = False
    for chunk in filter(None, chunks):
        chunk, after_return = chunk.removeprefix(b"\n") if after_return else chunk, chunk.endswith(b"\r")
        yield chunk.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in chunk else chunk


def blocks_of(chunks: Iterator[bytes], skip: Callable[[int, str], None]) -> Iterator[Block]:
    """One block for each chunk that completes a line. A line past the limit is reported and left empty."""
    unfinished: list[bytes] = []
    number, size = 1, 0
    try:
        for chunk in with_line_feeds(chunks):
            lines = BytesIO(chunk).readlines()
            rest = b"" if chunk.endswith(b"\n") or not lines else lines.pop()
            if size <= RECORD_LIMIT < (size := size + len(lines[0] if lines else rest)):
                skip(number, TOO_LARGE)
            if lines:
                lines[0] = b"".join([*unfinished, lines[0]]) if size <= RECORD_LIMIT else b"\n"
                yield Block(number, lines)
                number, unfinished, size = number + len(lines), [], len(rest)
            if size <= RECORD_LIMIT:
                unfinished.append(rest)
    except Unreadable as error:
        raise Unreadable(str(error), number if number > 1 else 0) from None
    if 0 < size <= RECORD_LIMIT:
        yield Block(number, [b"".join(unfinished)])
