"""Cut a file into records of several lines each, as they arrive."""

import re
from collections.abc import Iterator

from semsieve.documents.context import Reading
from semsieve.documents.problems import Unreadable
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.decoding import UNDECODABLE
from semsieve.documents.streams.limits import RECORD_LIMIT, TOO_LARGE
from semsieve.documents.streams.lines import with_line_feeds

# The number of a record's first line, and its text.
Stanza = tuple[int, str]


def stanzas_of(content: Content, reading: Reading, start: bytes, end: bytes = b"") -> Iterator[list[Stanza]]:
    """A record begins with a line that matches `start`. One whose last line matches `end` need not wait for the next.

    Whatever comes before the first record is passed on as one too.
    """
    boundary, finished = re.compile(rb"\n(?=%b)" % start), re.compile(rb"\n(?:%b)[ \t]*\n\s*\Z" % (end or b"(?!)"))
    pending, number, is_too_large = b"", 1, False

    def decoded(records: list[bytes]) -> list[Stanza]:
        nonlocal number, is_too_large
        stanzas = []
        for record in records:
            try:
                if not is_too_large:
                    stanzas.append((number, record.decode()))
            except UnicodeDecodeError:
                reading.skip(number, UNDECODABLE)
            number, is_too_large = number + record.count(b"\n") + 1, False
        return stanzas

    try:
        for chunk in with_line_feeds(content.utf8()):
            *records, pending = boundary.split(pending + chunk)
            if finished.search(pending[-200:]):
                records, pending = [*records, pending.rpartition(b"\n")[0]], b""
            if records:
                yield decoded(records)
            if len(pending) > RECORD_LIMIT:
                if not is_too_large:
                    reading.skip(number, TOO_LARGE)
                number, pending, is_too_large = number + pending[:-200].count(b"\n"), pending[-200:], True
    except Unreadable as error:
        raise Unreadable(str(error), number) from None
    yield decoded([pending])
