"""Read RIS, PubMed, Web of Science, and the tagged exports of CNKI and WanFang."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from semsieve.documents.batch import Batch
from semsieve.documents.bibliography.citations import Citation, cite, names_among, used_names
from semsieve.documents.bibliography.dialects import DIALECTS, Dialect, dialect_of
from semsieve.documents.bibliography.entries import GIST, NOTHING_TO_READ, Entry, EntryBatch
from semsieve.documents.bibliography.stanzas import stanzas_of
from semsieve.documents.context import Reading
from semsieve.documents.problems import Unreadable
from semsieve.documents.streams.content import Content

Tags = dict[str, list[str]]

# What Web of Science puts around its records.
_FILE_TAGS = {"FN", "VR", "EF", "ER"}
_MESH_QUALIFIERS = re.compile(r"\*|/.*")


def read_tagged(content: Content, reading: Reading) -> Iterator[Batch]:
    head = content.head()
    dialect = DIALECTS[reading.format or dialect_of(head) or "ris"]
    start, any_found, last = dialect.start, False, ""
    if not start and (first := _tag_pattern(dialect.tag).search("\n" + head.decode(errors="replace"))):
        start = re.escape(first[1])
    gist = _gist_pattern(dialect)
    for stanzas in stanzas_of(content, reading, (start or "(?!)").encode(), dialect.end.encode()):
        entries: list[Entry] = []
        for line, text in stanzas:
            entries += _entries(line, text, dialect, reading, gist)
            last = text if text.strip() else last
        if entries:
            yield _TaggedBatch(reading, entries, not any_found, dialect)
            any_found = True
    if head.strip() and not any_found:
        raise Unreadable("there are no records in it; export it again, or name its format (--format)")
    if dialect.end and any_found and not _end_pattern(dialect.end).search(last):
        reading.leave_out("its last record has no end tag, so the file may be cut short")


def tags_in(text: str, dialect: Dialect, only: re.Pattern[str] | None = None) -> Tags:
    # Text that was copied from a browser has no-break spaces.
    text = "\n" + text.replace("\xa0", " ")
    tags: Tags = {}
    for tag, value, _ in (only or _pair_pattern(dialect.tag)).findall(text):
        if dialect.listed is not None and "\n" in value:
            value = ("\n" if tag in dialect.listed else " ").join(map(str.strip, value.split("\n")))
        if tag in tags:
            tags[tag].append(value)
        else:
            tags[tag] = [value]
    if dialect.id == "PMID" and "MH" in tags:  # The semicolon keeps a lone heading from being split at its comma.
        tags["MH"] = [_MESH_QUALIFIERS.sub("", heading) + ";" for heading in tags["MH"]]
    return tags


def _entries(line: int, text: str, dialect: Dialect, reading: Reading, gist: re.Pattern[str]) -> Iterator[Entry]:
    for piece, tags in _records(text, dialect, gist):
        cited = cite(tags, dialect.names or names_among(tuple(tags)))
        first = line + piece.count("\n", 0, len(piece) - len(piece.lstrip())) if piece[:1] == "\n" else line
        if cited.has_text:
            yield Entry(first, tags[dialect.id][0].strip() if dialect.id in tags else "", cited, piece)
        elif (tags := tags_in(piece, dialect)).keys() - _FILE_TAGS:
            reading.skip(first, NOTHING_TO_READ)
        elif not tags:
            reading.leave_out("lines outside the records are not read")
        if len(piece) < len(text):
            line += piece.count("\n")


def _records(text: str, dialect: Dialect, gist: re.Pattern[str]) -> list[tuple[str, Tags]]:
    """Usually one. A record that has lost its first line is found by the end tag or the empty line above it."""
    text = text.rstrip()
    tags = tags_in(text, dialect, gist)
    if dialect.end:
        is_single = text.find("\nER", 0, text.rfind("\n")) < 0
    else:
        titles = (dialect.names or names_among(tuple(tags)))["title"]
        is_single = not titles or len(tags.get(titles[0], ())) < 2
    if is_single:
        return [(text, tags)] if text else []
    gaps = _end_pattern(dialect.end) if dialect.end else _tag_pattern(rf"(?=\n{dialect.tag})")
    cuts = [0, *(gap.end() for gap in gaps.finditer(text)), len(text)]
    return [(text[start:end], tags_in(text[start:end], dialect, gist)) for start, end in pairwise(cuts) if start < end]


def _gist_pattern(dialect: Dialect) -> re.Pattern[str]:
    """Passes over the authors, addresses and references, which are most of a record's lines."""
    if dialect.names is None:
        return _pair_pattern(dialect.tag)
    wanted = filter(None, [dialect.id, *(tag for field in GIST for tag in dialect.names[field])])
    return _pair_pattern(dialect.tag, "|".join(map(re.escape, wanted)))


@cache
def _pair_pattern(tag: str, wanted: str = "") -> re.Pattern[str]:
    """Its groups are a tag, its value up to the next tag, and nothing."""
    return re.compile(rf"\n(?={wanted}){tag}(.*+(?:\n(?!{tag}).*+)*)")


@cache
def _tag_pattern(tag: str) -> re.Pattern[str]:
    return re.compile(rf"\n{tag}")


@cache
def _end_pattern(end: str) -> re.Pattern[str]:
    return re.compile(rf"\n{end}[ \t]*(?=\n|$)")


class _TaggedBatch(EntryBatch):
    def __init__(self, reading: Reading, entries: list[Entry], is_first: bool, dialect: Dialect) -> None:
        self._dialect = dialect
        super().__init__(reading, entries, is_first)

    def _parsed(self, original: str) -> tuple[Citation, dict[str, Any], str]:
        dialect = self._dialect
        tags = tags_in(original, dialect)
        names = dialect.names or names_among(tuple(tags))
        used = used_names(tags, names) | {"ER", dialect.id}
        others = {
            dialect.words.get(tag, tag): list(map(str.strip, values)) if len(values) > 1 else values[0].strip()
            for tag, values in tags.items()
            if tag not in used
        }
        return cite(tags, names), others, original if dialect.start == DIALECTS["ris"].start else ""
