"""From bytes in any encoding to text. chardet alone decides which it is."""

import codecs
import re
from collections.abc import Callable, Iterator
from itertools import chain

from semsieve.documents.problems import Unreadable
from semsieve.errors import InputError

UNDECODABLE = "holds bytes that are not text in this file's encoding; correct them, or name the encoding (--encoding)"

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
_CHINESE, _WESTERN = ["gb18030", "cp950"], "cp1252"
_SAMPLE_BYTES = 200_000
# A short opening stays in the sample, since it may be a binary file's signature. Of a long one, only its end does.
_OPENING_BYTES, _LEAD_BYTES = 1000, 16
_NOT_ASCII = re.compile(rb"[\0\x80-\xff]")
# So much tells the encodings apart. With more, one damaged character would rule out the right one for the whole file.
_EVIDENCE = re.compile(rb"(?:[\0-\x7f]*+[\x80-\xff]){200}")
# English around a few Chinese words would outvote them, so only the ends of each stretch of ASCII are shown.
_STRETCH = re.compile(rb"([\0-\x7f]{4})[\0-\x7f]+([\0-\x7f]{4})")
# UTF-16 and binary files are known by the places and the share of these, which must stay as they are.
_CONTROL = re.compile(rb"[\0-\x08\x0e-\x1f]")
_LABEL = re.compile(rb"""<(?:meta[^<>]*?charset|\?xml[^<>]*?encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
# As in browsers, a page's label stands for the superset that pages really use.
_MEANT = {"utf8": "utf-8", **dict.fromkeys(["gb2312", "gbk", "gb18030"], "gb18030"), "big5": "cp950"}
_MEANT |= {"shiftjis": "cp932", "eucjp": "euc_jis_2004", "euckr": "cp949", "windows1251": "cp1251"}
# What servers and templates claim of any page.
_SAID_UNASKED = ("utf-8", _WESTERN)

# What cannot be decoded becomes the byte FF, which is never UTF-8, so that only its own record fails.
_MARK = "semsieve.mark"
codecs.register_error(_MARK, lambda error: ("\udcff", error.end))


def check_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}; try utf-8, gb18030, big5, utf-16 or cp1252") from None


def as_utf8(chunks: Iterator[bytes], encoding: str | None, note: Callable[[str], None]) -> Iterator[bytes]:
    """ASCII says nothing about the encoding, so it is passed on until something else arrives."""
    sample, is_begun = b"", False
    if encoding is None:
        for chunk in chunks:
            sample += chunk
            if sample.isascii() and (is_begun or b"\0" not in sample):
                yield sample
                sample, is_begun = b"", is_begun or bool(sample)
            elif b"\n" in sample or b"\r" in sample or len(sample) >= _SAMPLE_BYTES:
                break
        if not sample:
            return
        encoding = _detect(sample, [*_CHINESE, _WESTERN], "utf-8")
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


def decode_page(data: bytes, header_charset: str | None = None) -> tuple[str, str]:
    """The text and encoding of something fetched. A label may be wrong, so it only narrows chardet's candidates."""
    in_markup = _LABEL.search(data, 0, _SAMPLE_BYTES)
    stated = in_markup[1].decode() if in_markup else header_charset or ""
    label = _MEANT.get(re.sub(r"[^a-z\d]", "", stated.lower()), _WESTERN)
    # A headline that is cut off within a character fits no encoding, and then the label stands.
    encoding = _detect(data, [*_CHINESE, label] if label in _SAID_UNASKED else [label], label)
    return data.decode(encoding, "replace").removeprefix("\ufeff"), encoding


def has_bad_bytes(text: str) -> bool:
    """For text that was decoded with `surrogateescape`."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return True
    return False


def _detect(data: bytes, legacy: list[str], otherwise: str) -> str:
    """chardet is shown the place where the ASCII ends."""
    import chardet

    other = _NOT_ASCII.search(data)
    sample = data[other.start() - _LEAD_BYTES :] if other and other.start() > _OPENING_BYTES else data
    enough = _EVIDENCE.match(sample, 0, _SAMPLE_BYTES)
    end = enough.end() if enough else _SAMPLE_BYTES
    shown = sample[:end] if _CONTROL.search(sample, 0, end) else _STRETCH.sub(rb"\1\2", sample[:end])
    encoding = chardet.detect(
        shown + sample[end : end + 1],  # A byte past `max_bytes` tells chardet that the last character may be cut.
        max_bytes=max(len(shown), 1),
        include_encodings=_UNICODE + legacy,
        no_match_encoding=otherwise,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise Unreadable("not a text file; leave it out, or if it is text name its encoding (--encoding)")
    return encoding
