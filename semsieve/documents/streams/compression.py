"""gzip, bzip2, xz and Zstandard, piece by piece, so that a cut-off archive still gives what it holds."""

import bz2
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import PurePath
from typing import Any, NamedTuple

from semsieve.documents.problems import Unreadable

CHUNK_BYTES = 1 << 20
_GZIP_WINDOW = 16 + zlib.MAX_WBITS


class Compression(NamedTuple):
    magic: bytes
    compressor: Callable[[], Any]
    decompressor: Callable[[], Any]
    step: int  # Input bytes per call: few enough that the best possible ratio gives some tens of megabytes.


def _zstandard() -> Any:
    import zstandard

    return zstandard


_ZSTD = Compression(
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18",
    lambda: _zstandard().ZstdCompressor().compressobj(),
    lambda: _zstandard().ZstdDecompressor().decompressobj(),
    1 << 10,
)
COMPRESSIONS = {
    ".gz": Compression(
        rb"\x1f\x8b", lambda: zlib.compressobj(wbits=_GZIP_WINDOW), lambda: zlib.decompressobj(_GZIP_WINDOW), 1 << 14
    ),
    ".bz2": Compression(rb"BZh[1-9](1AY&SY|\x17rE8P)", bz2.BZ2Compressor, bz2.BZ2Decompressor, 1 << 6),
    ".xz": Compression(rb"\xfd7zXZ\x00", lzma.LZMACompressor, lzma.LZMADecompressor, 1 << 12),
    ".zst": _ZSTD,
    ".zstd": _ZSTD,
}


def split_suffixes(name: str) -> tuple[str, Compression | None]:
    """The format's suffix in lower case, and the compression that the name asks for."""
    path = PurePath(name.lower())
    compression = COMPRESSIONS.get(path.suffix)
    return PurePath(path.stem).suffix if compression else path.suffix, compression


def compression_of(start: bytes) -> Compression | None:
    """Compression is known by the first bytes, so it needs no file name."""
    return next((known for known in COMPRESSIONS.values() if re.match(known.magic, start)), None)


def expand(chunks: Iterator[bytes], compression: Compression, spend: Callable[[int], None]) -> Iterator[bytes]:
    """`spend` hears of each piece's size, and may raise to refuse it."""
    for piece in _expand(chunks, compression):
        spend(len(piece))
        yield piece


def _expand(chunks: Iterator[bytes], compression: Compression) -> Iterator[bytes]:
    member = None
    ready = bytearray()
    for chunk in chunks:
        for start in range(0, len(chunk), compression.step):
            data = chunk[start : start + compression.step]
            # An archive may hold several members, and padding after each.
            while data := data if member else data.lstrip(b"\0"):
                member = member or compression.decompressor()
                try:
                    ready += member.decompress(data)
                except Exception as error:  # The four libraries share no narrower base class.
                    yield bytes(ready)
                    raise Unreadable(f"the archive is damaged from here on ({error}); get a fresh copy") from None
                data, member = (member.unused_data, None) if member.eof else (b"", member)
            while len(ready) >= CHUNK_BYTES:
                yield bytes(ready[:CHUNK_BYTES])
                del ready[:CHUNK_BYTES]
        yield bytes(ready)
        ready.clear()
    if member:
        raise Unreadable("the archive is cut off here; get a whole copy")
