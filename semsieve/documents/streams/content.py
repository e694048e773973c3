"""A file's bytes in whichever shape its format needs: chunks, UTF-8, lines, or a file to seek in."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import accumulate, chain
from tempfile import SpooledTemporaryFile
from typing import IO

from semsieve.documents.context import Reading
from semsieve.documents.problems import Unreadable
from semsieve.documents.streams.compression import Compression, compression_of, expand
from semsieve.documents.streams.decoding import as_utf8
from semsieve.documents.streams.limits import RATIO, RECORD_LIMIT, WHOLE_FILE_LIMIT, Allowance
from semsieve.documents.streams.lines import Block, blocks_of, with_line_feeds

Opener = Callable[[], AbstractContextManager[IO[bytes]]]

# How much of a file is searched for signs of its format.
_HEAD_BYTES = 1 << 18
_TRIAL_BYTES = 1 << 12


class Content:
    """To be used up in one shape only. `start` and `head()` look ahead without using anything up.

    `reopen` gives the stored bytes as a file, which spares a copy. `depth` counts the archives around this file.
    """

    def __init__(
        self,
        stored: Iterator[bytes],
        reading: Reading,
        allowance: Allowance,
        reopen: Opener | None = None,
        depth: int = 0,
    ) -> None:
        self._reading, self._reopen = reading, reopen
        self.allowance, self.depth = allowance, depth
        self.start, self.chunks = _peek(stored, bool)
        if compression := compression_of(self.start):
            self._reopen = None
            _refuse_bomb(self.start, compression, allowance)
            self.start, self.chunks = _peek(expand(self.chunks, compression, allowance.spend), bool)
        self.chunks = self._counted(self.chunks)
        self._utf8: Iterator[bytes] | None = None

    def utf8(self) -> Iterator[bytes]:
        self._utf8 = self._utf8 or as_utf8(self.chunks, self._reading.encoding, self._reading.note)
        return self._utf8

    def head(self) -> bytes:
        """The opening as UTF-8 with line feeds. A pipe is not kept waiting for more than its first line."""

        def is_enough(head: bytes) -> bool:
            return len(head) >= _HEAD_BYTES or (
                self._reading.is_stream and len((head.lstrip() + b".").splitlines()) > 1
            )

        head, self._utf8 = _peek(self.utf8(), is_enough)
        return b"".join(with_line_feeds(iter([head[:_HEAD_BYTES]])))

    def blocks(self) -> Iterator[Block]:
        return blocks_of(self.utf8(), self._reading.skip)

    def whole(self) -> tuple[bytes, Unreadable | None]:
        """All of it as UTF-8, or what came before an error, and that error."""
        parts, size, failure = [], 0, None
        try:
            for chunk in self.utf8():
                parts.append(chunk)
                if (size := size + len(chunk)) > WHOLE_FILE_LIMIT:
                    break
        except Unreadable as error:
            failure = error
        if size > WHOLE_FILE_LIMIT:
            raise Unreadable(f"larger than the limit of {WHOLE_FILE_LIMIT >> 20} MB for this format; split it")
        return b"".join(parts), failure

    @contextmanager
    def file(self) -> Iterator[IO[bytes]]:
        with self._reopen() if self._reopen else SpooledTemporaryFile(RECORD_LIMIT) as file:
            if not self._reopen:
                for chunk in self.chunks:
                    file.write(chunk)
                file.seek(0)
            yield file

    def _counted(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self.allowance.read += len(chunk)
            yield chunk


def _refuse_bomb(start: bytes, compression: Compression, allowance: Allowance) -> None:
    """What begins as a bomb does is unpacked on trial, so that it is refused before any of its records is worked on."""

    def sizes(data: bytes) -> Iterator[int]:
        with suppress(Unreadable):
            yield from accumulate(map(len, expand(iter([data]), compression, lambda size: None)))

    if any(size > RATIO * _TRIAL_BYTES for size in sizes(start[:_TRIAL_BYTES])):
        for size in sizes(start):
            allowance.check(size)


def _peek(chunks: Iterator[bytes], is_enough: Callable[[bytes], bool]) -> tuple[bytes, Iterator[bytes]]:
    """The first bytes, and all the chunks again. An error among them is raised only once it is reached."""
    head = b""
    try:
        for chunk in chunks:
            if is_enough(head := head + chunk):
                break
    except Unreadable as error:
        if not head:
            raise
        chunks = _failing(error)
    return head, chain([head], chunks)


def _failing(error: Unreadable) -> Iterator[bytes]:
    yield from ()
    raise error
