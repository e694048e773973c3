"""From bytes in any encoding, with any line ends, to numbered lines of UTF-8."""

import codecs
import re
from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import chain
from typing import NamedTuple

from semsieve.documents.problems import Unreadable
from semsieve.documents.streams.limits import RECORD_LIMIT, TOO_LARGE
from semsieve.errors import InputError

UNDECODABLE = "holds bytes that are not text in this file's encoding; correct them, or name the encoding (--encoding)"

_AFTER_ASCII = ["utf-8", "gb18030", "cp950", "cp1252"]
_ENCODINGS = [*_AFTER_ASCII, "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_SAMPLE_BYTES = 200_000
_NOT_ASCII = re.compile(rb"[\x80-\xff]")

# What cannot be decoded becomes the byte FF, which is never UTF-8, so that only its own record fails.
_MARK = "semsieve.mark"
codecs.register_error(_MARK, lambda error: ("\udcff", error.end))


class Block(NamedTuple):
    """Whole lines, each ending in a line feed unless it is the file's last."""

    first: int  # The number of lines[0], counted from 1.
    lines: list[bytes]


def check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}; try utf-8, gb18030, big5, utf-16 or cp1252") from None


def as_utf8(chunks: Iterator[bytes], encoding: str | None, note: Callable[[str], None]) -> Iterator[bytes]:
    """ASCII says nothing about the encoding, so chardet is asked at the first line that holds anything else."""
    sample, begun = b"", False
    if encoding is None:
        for chunk in chunks:
            sample += chunk
            if begun or b"\0" not in sample:
                plain = len(sample)
                if not sample.isascii() and (other := _NOT_ASCII.search(sample)):
                    plain = sample.rfind(b"\n", 0, other.start()) + 1
                # A short first chunk is kept whole, so that a binary file is still known by its signature.
                if plain == len(sample) or begun or plain > _SAMPLE_BYTES // 2:
                    yield sample[:plain]
                    sample, begun = sample[plain:], begun or plain > 0
            if b"\n" in sample or b"\r" in sample or len(sample) >= _SAMPLE_BYTES:
                break
        if not sample:
            return
        encoding = _detect(sample, _AFTER_ASCII if begun else _ENCODINGS) or ("utf-8" if begun else None)
        if encoding is None:
            raise Unreadable("not a text file; leave it out, or if it is text name its encoding (--encoding)")
        if not encoding.startswith("utf"):
            note(f"read as {encoding} (--encoding names another)")
    if codecs.lookup(encoding).name.startswith("utf-8"):
        yield (sample or next(chunks, b"")).removeprefix(codecs.BOM_UTF8)
        yield from chunks
        return
    decoder = codecs.getincrementaldecoder(encoding)(_MARK)
    try:
        for chunk in chain([sample], chunks):
            yield decoder.decode(chunk).encode(errors="surrogateescape").removeprefix(codecs.BOM_UTF8)
        yield decoder.decode(b"", final=True).encode(errors="surrogateescape")
    except UnicodeError as error:
        raise Unreadable(f"cannot be read as {encoding} ({error}); name another encoding (--encoding)") from None


def decode(data: bytes, encoding: str | None = None) -> str:
    return b"".join(as_utf8(iter([data]), encoding, lambda note: None)).decode(errors="replace")


def has_bad_bytes(text: str) -> bool:
    """For text that was decoded with `surrogateescape`."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def _detect(sample: bytes, encodings: list[str]) -> str | None:
    import chardet

    found = chardet.detect(sample, include_encodings=encodings, no_match_encoding="utf-8", compat_names=False)
    return found["encoding"]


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
