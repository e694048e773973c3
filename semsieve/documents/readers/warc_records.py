"""Cut a WARC file into records. fastwarc's own iterator either stops at a broken one or drops it without a word."""

import re
from collections.abc import Iterator

from semsieve.documents.streams.limits import RECORD_LIMIT

_HEADER_BYTES = 1 << 16
_START = re.compile(rb"WARC/[01]\.\d+\r?\n")
_HEADER = re.compile(rb"[\r\n]*" + _START.pattern + rb"(?:[^\r\n]+\r?\n)*+\r?\n")
_LENGTH = re.compile(rb"^Content-Length:\s*(\d{1,18})\s*$", re.IGNORECASE | re.MULTILINE)
_END = re.compile(rb"\r?\n\r?\n[\r\n]*|[\r\n]*\Z")


def records_in(chunks: Iterator[bytes]) -> Iterator[bytes | None]:
    """Each record, or None for a broken one. One that is past the limit is cut off just after it."""
    buffer = bytearray()

    def fill(size: int) -> bool:
        while len(buffer) < size and (chunk := next(chunks, None)) is not None:
            buffer.extend(chunk)
        return len(buffer) >= size

    # The end of the chunks may be an error, so more is asked for only once all that has arrived is used.
    while buffer or fill(1):
        while not (header := _HEADER.match(buffer)) and len(buffer) < _HEADER_BYTES and fill(len(buffer) + 1):
            pass
        if header and (length := _LENGTH.search(buffer, 0, header.end())):
            size = header.end() + int(length[1])
            fill(min(size, RECORD_LIMIT) + 4)
            record = bytes(buffer[: min(size, RECORD_LIMIT + 1)])
            while buffer and size > len(buffer) and len(record) > RECORD_LIMIT:
                size -= len(buffer)
                buffer.clear()
                fill(1)
            fill(size + 4)
            if len(buffer) >= size and (end := _END.match(buffer[size : size + 64])):
                del buffer[: size + end.end()]
                yield record.lstrip()
                continue
        if buffer.isspace() and not fill(len(buffer) + 1):
            return
        yield None
        while not (start := _START.search(buffer, 1)):
            del buffer[:-16]
            if not fill(len(buffer) + 1):
                return
        del buffer[: start.start()]
