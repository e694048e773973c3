"""An answer, read whole but within limits."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from itertools import chain
from typing import Any

import httpx
import orjson

from semsieve.documents.problems import Unreadable
from semsieve.documents.streams.compression import compression_of, expand
from semsieve.documents.streams.limits import RECORD_LIMIT
from semsieve.sources.addresses import shown
from semsieve.sources.failures import FetchError

# A record holds a page twice, as HTML and as text, and must still be readable.
SIZE_LIMIT = RECORD_LIMIT // 2
# The longest that one body may take, so that a server which drips bytes cannot hold a run for ever.
BODY_SECONDS = 300
# Some servers put a time stamp in Retry-After, which would silence a watched feed for decades.
_LONGEST_PAUSE = 86_400


@dataclass(frozen=True, slots=True)
class Response:
    url: httpx.URL
    status: int
    headers: httpx.Headers
    charset: str | None
    body: bytes

    @property
    def retry_after(self) -> float | None:
        """Seconds from now. A date is measured against the server's own clock."""
        asked = self.headers.get("Retry-After", "")
        with suppress(ValueError, OverflowError):
            until, now = parsedate_tz(asked), parsedate_tz(self.headers.get("Date", ""))
            seconds = mktime_tz(until) - (mktime_tz(now) if now else time.time()) if until else float(asked)
            return min(max(0.0, seconds), _LONGEST_PAUSE)
        return None

    def json(self) -> dict[str, Any]:
        with suppress(ValueError):
            if isinstance(value := orjson.loads(self.body), dict):
                return value
        reason = "the answer is not the JSON that this service gives; check the endpoint"
        raise FetchError(shown(self.url), reason, status=self.status)


def read_body(answer: httpx.Response, address: str) -> bytes:
    """httpx would expand each compressed piece at once, however large, so the expanding is done here."""
    coding = answer.headers.get("Content-Encoding", "").lower()
    if coding in ("br", "deflate", "compress"):
        raise FetchError(address, f"the server compressed it as {coding}, which was not asked for")
    deadline = time.monotonic() + BODY_SECONDS

    def limited(chunks: Iterable[bytes]) -> Iterator[bytes]:
        size = 0
        for chunk in chunks:
            if (size := size + len(chunk)) > SIZE_LIMIT:
                raise FetchError(address, f"larger than the limit of {SIZE_LIMIT >> 20} MB")
            if time.monotonic() > deadline:
                raise FetchError(address, f"still arriving after {BODY_SECONDS} s")
            yield chunk

    arriving, opening = limited(answer.iter_raw()), b""
    # Compression is known by its first bytes, and the network may deliver those one by one.
    while len(opening) < 16 and (chunk := next(arriving, None)) is not None:
        opening += chunk
    chunks, compression = chain([opening], arriving), compression_of(opening)
    try:
        return b"".join(limited(expand(chunks, compression, lambda size: None)) if compression else chunks)
    except Unreadable:
        raise httpx.DecodingError("its compressed body is damaged") from None
