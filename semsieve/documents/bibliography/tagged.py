"""Read RIS, PubMed, Web of Science, and the tagged exports of CNKI and WanFang."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from semsieve.documents.batch import Batch, Reading
from semsieve.documents.bibliography.citations import cite, names_among, used_names
from semsieve.documents.bibliography.dialects import DIALECTS, Dialect, dialect_of
from semsieve.documents.bibliography.entries import NOTHING_TO_READ, Entry, EntryBatch, EntryRecord
from semsieve.documents.bibliography.stanzas import stanzas_of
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
    for stanzas in stanzas_of(content, reading, (start or "(?!)").encode(), dialect.end.encode()):
        entries: list[Entry] = []
        for line, text in stanzas:
            entries += _entries(line, text, dialect, reading)
            last = text if text.strip() else last
        if entries:
            any_found = True
            yield _TaggedBatch(reading, entries, dialect)
    if head.strip() and not any_found:
        raise Unreadable("there are no records in it; export it again, or name its format (--format)")
    if dialect.end and not _end_pattern(dialect.end).search(last):
        reading.leave_out("its last record has no end tag, so the file may be cut short")


def tags_in(text: str, dialect: Dialect) -> Tags:
    # Text that was copied from a browser has no-break spaces.
    _, *parts = _tag_pattern(dialect.tag).split("\n" + text.replace("\xa0", " "))
    tags: Tags = {}
    for tag, value in zip(parts[::2], parts[1::2], strict=True):
        if dialect.listed is not None and "\n" in value:
            value = ("\n" if tag in dialect.listed else " ").join(map(str.strip, value.split("\n")))
        if tag in tags:
            tags[tag].append(value)
        else:
            tags[tag] = [value]
    if dialect.id == "PMID" and "MH" in tags:  # The semicolon keeps a lone heading from being split at its comma.
        tags["MH"] = [_MESH_QUALIFIERS.sub("", heading) + ";" for heading in tags["MH"]]
    return tags


def _entries(line: int, text: str, dialect: Dialect, reading: Reading) -> Iterator[Entry]:
    for piece, tags in _records(text, dialect):
        cited = cite(tags, dialect.names or names_among(tuple(tags)))
        first = line + piece.count("\n", 0, len(piece) - len(piece.lstrip())) if piece[:1] == "\n" else line
        if cited.has_text:
            yield Entry(first, tags[dialect.id][0].strip() if dialect.id in tags else "", cited, piece)
        elif tags.keys() - _FILE_TAGS:
            reading.skip(first, NOTHING_TO_READ)
        elif not tags:
            reading.leave_out("lines outside the records are not read")
        if len(piece) < len(text):
            line += piece.count("\n")


def _records(text: str, dialect: Dialect) -> list[tuple[str, Tags]]:
    """Usually one. A record that has lost its first line is found by the end tag or the empty line above it."""
    text = text.rstrip()
    tags = tags_in(text, dialect)
    if dialect.end:
        is_single = "ER" not in tags or (tags["ER"] == [""] and next(reversed(tags)) == "ER")
        gaps = _end_pattern(dialect.end)
    else:
        titles = (dialect.names or names_among(tuple(tags)))["title"]
        is_single = not titles or len(tags.get(titles[0], ())) < 2
        gaps = _tag_pattern(rf"(?=\n{dialect.tag})")
    if is_single:
        return [(text, tags)] if text else []
    cuts = [0, *(gap.end() for gap in gaps.finditer(text)), len(text)]
    return [(text[start:end], tags_in(text[start:end], dialect)) for start, end in pairwise(cuts) if start < end]


@cache
def _tag_pattern(tag: str) -> re.Pattern[str]:
    return re.compile(rf"\n{tag}")


@cache
def _end_pattern(end: str) -> re.Pattern[str]:
    return re.compile(rf"\n{end}[ \t]*(?=\n|$)")


@dataclass
class _TaggedBatch(EntryBatch):
    """Each entry's `original` is its text."""

    dialect: Dialect

    def _record(self, index: int) -> EntryRecord:
        text = self.entries[index].original
        tags = tags_in(text, self.dialect)
        used = used_names(tags, self.dialect.names or names_among(tuple(tags))) | {"ER", self.dialect.id}
        others = {
            self.dialect.words.get(tag, tag): list(map(str.strip, values)) if len(values) > 1 else values[0].strip()
            for tag, values in tags.items()
            if tag not in used
        }
        record = self._with_others(index, others)
        if self.dialect is DIALECTS["ris"]:
            record.ris = text
        return record
