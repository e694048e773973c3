"""Whether two bibliography records or feed items stand for the same work."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from semsieve.documents.bibliography.citations import Citation

_WORD = re.compile(r"[^\W_]+")
_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())
_TRACKING = re.compile(r"(?<=[?&])utm_\w+=[^&#]*&?")
# So many different works may share a title and year before the later ones are no longer compared.
_MOST_NAMESAKES = 20


@dataclass(slots=True)
class Gain:
    """What a record has from its repeats: the fields of its citation that were empty."""

    copies: int = 1
    fields: dict[str, Any] = field(default_factory=dict)


class _Work(NamedTuple):
    """All that stays in memory of a record. `number` is that of its first copy."""

    number: int
    source: str
    id: str
    doi: str
    title: int
    authors: str


class Works:
    """Is shown records in the input's order. `gains` is by the number of the first copy."""

    def __init__(self) -> None:
        self.gains: dict[int, Gain] = {}
        self._by_doi: dict[str, _Work] = {}
        self._by_address: dict[int, _Work] = {}
        self._by_title: dict[int, tuple[_Work, ...]] = {}
        self._shared: set[object] = set()  # The DOIs and addresses that have turned out to name several works.
        self._known: dict[int, bytes] = {}  # For each first copy, whether each field of its citation has a value.
        self._cells: dict[int, frozenset[int]] = {}  # For each first copy, its own and those of its repeats.

    def is_new(self, number: int, source: str, id: str, cited: Citation, cells: frozenset[int]) -> bool:
        """Two records are never one if each has `cells` that the other lacks."""
        title, address = bare(cited.title), address_key(cited.url)
        work = _Work(number, source, id, cited.doi.lower(), hash(title), "\n".join(cited.authors))
        # A title and a year alone do not tell one editorial from the next.
        extra = "" if cited.authors and cited.year else cited.abstract or cited.url
        title_key = hash((title, cited.year, extra)) if title or extra else 0
        self._cells[number] = cells
        if first := self._earlier(work, address, title_key):
            self._cells[first.number] |= self._cells.pop(number)
            gain = self.gains.setdefault(first.number, Gain())
            gain.copies += 1
            for name, value, is_known in zip(Citation._fields, cited, self._known[first.number], strict=True):
                if value and not is_known:
                    gain.fields.setdefault(name, value)
            work = work._replace(number=first.number)
        else:
            self._known[number] = bytes(map(bool, cited))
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
        gain = self.gains.get(other.number)
        doi = other.doi or (str(gain.fields.get("doi", "")).lower() if gain else "")
        ours, theirs = self._cells[work.number], self._cells[other.number]
        return (not work.doi or not doi or work.doi == doi) and (ours <= theirs or ours > theirs)


def bare(text: str) -> bytes:
    """Letters and digits only, without case or accents."""
    if not text.isascii():
        text = "".join(_WORD.findall(unicodedata.normalize("NFKD", text)))
    return text.lower().encode(errors="replace").translate(None, _NOT_ALPHANUMERIC)


def address_key(url: str) -> int:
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
    return all(_name_parts(first) & _name_parts(second) or bare(first) == bare(second) for first, second in pairs)


def _name_parts(name: str) -> set[bytes]:
    return {part for word in _WORD.findall(name) if len(part := bare(word)) > 1}
