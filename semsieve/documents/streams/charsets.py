"""The encoding of something fetched, which its header and its markup may each state, and state wrongly."""

import codecs
import re
from contextlib import suppress

from semsieve.documents.streams.decoding import decode

_IN_MARKUP = re.compile(rb"""<(?:meta[^<>]*?charset|\?xml[^<>]*?encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_HEAD_BYTES = 8192
# As in browsers, these labels stand for the supersets that pages really use. Latin-1 is what servers say unasked.
_MEANT = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "shift_jis": "cp932", "iso8859-1": "", "ascii": ""}
# Headlines cut off in the middle of a character are common. A wrong label spoils far more than this share.
_MOST_DAMAGE = 0.02


def decode_page(data: bytes, header_charset: str | None = None) -> tuple[str, str]:
    """The text, and its encoding unless that had to be detected. Raises `Unreadable` for what is not text."""
    in_markup = _IN_MARKUP.search(data, 0, _HEAD_BYTES)
    # UTF-8 goes first: no other text passes for it, while it passes for nonsense in GB18030.
    labels = ["utf-8", header_charset, in_markup and in_markup[1].decode()] if b"\0" not in data[:4] else []
    for label in filter(None, labels):
        with suppress(LookupError, ValueError):
            name = codecs.lookup(label).name
            encoding = _MEANT.get(name, name)
            text = data.decode(encoding, "replace") if encoding else ""
            bad = text.count("\ufffd")
            if text and (not bad or bad <= _MOST_DAMAGE * (len(text) - len(text.encode("ascii", "ignore")))):
                return text.removeprefix("\ufeff"), encoding
    return decode(data), ""
