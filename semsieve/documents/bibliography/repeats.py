"""Merge the bibliography records and feed items that stand for the same work."""

import marshal
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from tempfile import SpooledTemporaryFile
from typing import Any, NamedTuple

from semsieve.documents.batch import Batch
from semsieve.documents.bibliography.citations import Citation
from semsieve.documents.bibliography.entries import Entry, EntryBatch
from semsieve.documents.streams.limits import RECORD_LIMIT

_WORD = re.compile(r"[^\W_]+")
_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())
_TRACKING = re.compile(r"(?<=[?&])utm_\w+=[^&#]*&?")
# So many different works may share a title and year before the later ones are no longer compared.
_MOST_NAMESAKES = 20
# Later versions spend most of their time looking for shared objects.
_PLAIN_MARSHAL = 2
# The first entries wait in memory: some tens of megabytes, if they list their references.
_HELD_ENTRIES = 2000


class _Work(NamedTuple):
    """All that stays in memory of a record. `number` counts the records that were passed on."""

    number: int
    source: str
    id: str
    doi: str
    title: int
    authors: str


class Repeats:
    """The first copy is kept, with its empty fields filled from the later ones.

    So entries wait, and come after the other records. Those from a pipe cannot wait, and are not filled.
    """

    def __init__(self) -> None:
        self.merged = self.without_abstract = self._count = 0
        self._by_doi: dict[str, _Work] = {}
        self._by_address: dict[int, _Work] = {}
        self._by_title: dict[int, tuple[_Work, ...]] = {}
        self._shared: set[object] = set()  # The DOIs and addresses that have turned out to name several works.
        self._copies: Counter[int] = Counter()
        self._known: list[bytes] = []  # For each work, whether each field of its citation has a value.
        self._fillings: dict[int, dict[str, Any]] = {}
        self._checked: set[str] = set()

    def merge(self, batches: Iterable[Batch]) -> Iterator[Batch]:
        waiting: list[tuple[EntryBatch, int, int]] = []
        with SpooledTemporaryFile(RECORD_LIMIT // 4) as spool:
            for batch in batches:
                if not isinstance(batch, EntryBatch) or batch.reading.as_records:
                    yield batch
                    continue
                if batch.reading.columns and batch.entries and batch.reading.name not in self._checked:
                    self._checked.add(batch.reading.name)
                    batch.check_columns()
                first, source = self._count, batch.reading.name
                new = [entry for entry in batch.entries if self._is_new(entry, source)]
                if batch.reading.is_stream:
                    yield self._finished(batch, new, first)
                elif self._count <= _HELD_ENTRIES:
                    waiting.append((replace(batch, entries=new), first, 0))
                else:
                    rows = [(line, id, tuple(cited), original) for line, id, cited, original in new]
                    size = spool.write(marshal.dumps(rows, _PLAIN_MARSHAL))
                    waiting.append((replace(batch, entries=[]), first, size))
            spool.seek(0)
            for batch, first, size in waiting:
                rows = marshal.loads(spool.read(size)) if size else []
                stored = [Entry(line, id, Citation._make(cited), original) for line, id, cited, original in rows]
                yield self._finished(batch, batch.entries + stored, first)

    def describe(self) -> str:
        merged = f"merged {self.merged:,} repeated record{'s' * (self.merged != 1)} (see `copies`)"
        bare = f"{self.without_abstract:,} of {self._count:,} records without an abstract (see `no_abstract`)"
        return "; ".join([merged] * bool(self.merged) + [bare] * bool(self.without_abstract))

    def _finished(self, batch: EntryBatch, entries: list[Entry], first: int) -> EntryBatch:
        copies = {}
        for number in filter(self._copies.__contains__, range(first, first + len(entries))):
            entry, copies[number - first] = entries[number - first], 1 + self._copies[number]
            entries[number - first] = entry._replace(citation=entry.citation._replace(**self._fillings.pop(number)))
        self.without_abstract += sum(not entry.citation.abstract for entry in entries)
        return replace(batch, entries=entries, copies=copies)

    def _is_new(self, entry: Entry, source: str) -> bool:
        cited = entry.citation
        title, address = _bare(cited.title), _address(cited.url) if cited.url else 0
        work = _Work(self._count, source, entry.id, cited.doi.lower(), hash(title), "\n".join(cited.authors))
        # A title and a year alone do not tell one editorial from the next.
        extra = "" if cited.authors and cited.year else cited.abstract or cited.url
        title_key = hash((title, cited.year, extra)) if title or extra else 0
        is_familiar = work.doi in self._by_doi or address in self._by_address or title_key in self._by_title
        first = self._earlier(work, address, title_key) if is_familiar else None
        if first:
            self.merged += 1
            self._copies[first.number] += 1
            filling = self._fillings.setdefault(first.number, {})
            for name, value, is_known in zip(Citation._fields, cited, self._known[first.number], strict=True):
                if value and not is_known:
                    filling.setdefault(name, value)
            work = work._replace(number=first.number)
        else:
            self._count += 1
            self._known.append(bytes(map(bool, cited)))
        if work.doi:
            self._by_doi[work.doi] = work
        if address:
            self._by_address[address] = work
        if title_key and len(namesakes := self._by_title.get(title_key, ())) < _MOST_NAMESAKES:
            self._by_title[title_key] = (*namesakes, work)
        return first is None

    def _earlier(self, work: _Work, address: int, title_key: int) -> _Work | None:
        for key, other in ((work.doi, self._by_doi.get(work.doi)), (address, self._by_address.get(address))):
            if not other or key in self._shared or not self._may_be(work, other):
                continue
            # Within one file, chapters may share their book's DOI, and a podcast's episodes their show's address.
            differs = not _same_authors(work, other) or (key == address and work.id != other.id)
            if not (differs and other.source == work.source and other.title != work.title):
                return other
            self._shared.add(key)
        for other in self._by_title.get(title_key, ()):
            if self._may_be(work, other) and bool(work.authors) == bool(other.authors) and _same_authors(work, other):
                return other
        return None

    def _may_be(self, work: _Work, other: _Work) -> bool:
        doi = other.doi or str(self._fillings.get(other.number, {}).get("doi", "")).lower()
        return not work.doi or not doi or work.doi == doi


def _bare(text: str) -> bytes:
    """Letters and digits only, without case or accents."""
    if not text.isascii():
        text = "".join(_WORD.findall(unicodedata.normalize("NFKD", text)))
    return text.lower().encode(errors="replace").translate(None, _NOT_ALPHANUMERIC)


def _address(url: str) -> int:
    """0 for none, and for a home page, which names no work."""
    if "utm_" in url:
        url = _TRACKING.sub("", url)
    host, _, path = url.partition("://")[2].rstrip("/?&").partition("/")
    return hash((host.lower().removeprefix("www."), path)) if path else 0


def _same_authors(one: _Work, other: _Work) -> bool:
    """Databases order and shorten names as they like, and cut long lists: "Ross, A." is "Arun Ross"."""
    if one.authors == other.authors or not (one.authors and other.authors):
        return True
    pairs = zip(one.authors.split("\n"), other.authors.split("\n"), strict=False)
    return all(_name_parts(first) & _name_parts(second) or _bare(first) == _bare(second) for first, second in pairs)


def _name_parts(name: str) -> set[bytes]:
    return {part for word in _WORD.findall(name) if len(part := _bare(word)) > 1}
