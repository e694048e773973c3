"""A row of a table of people, in a file or on a page, as a name and lines of text."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from semsieve.documents.document import Document
from semsieve.people.profiles.contacts import without_contacts
from semsieve.people.profiles.labels import NAME_KINDS, kind_of_column, labelled
from semsieve.people.profiles.lines import cleaned
from semsieve.people.profiles.names import LONGEST_NAME, in_order
from semsieve.people.word_lists import has_han, word_list

Cells = list[tuple[str, str]]

_FORMS_OF_ADDRESS = frozenset(("dr", "mr", "mrs", "ms", "miss", "mx", "sir"))
_IS_UNIT = re.compile(r"dep|school|faculty|division|unit|系|院|部门|科室", re.IGNORECASE).search
# These would stand twice in a result.
_IN_RESULTS = frozenset(("post", "institution", "education", "interests"))
_GAPS = frozenset(("", "None", "nan", "<NA>", "NaT", "[]", "-"))
_SHORTEST_TEXT = 40


def cells_of(document: Document) -> Cells:
    """The record's cells that say something of a person, each with its label. An article is not about its author."""
    return [
        (str(label), cleaned("; ".join(map(str, cell)) if isinstance(cell, list) else str(cell)).strip())
        for label, cell in document.fields.items()
        if kind_of_column(str(label)) and str(cell) not in _GAPS
        if not (document.title and str(label).lower() in ("author", "作者"))
    ]


def name_in(cells: Cells) -> str:
    """From the name column, or the columns of given and family names. A vacant post has none."""
    # A column called "name" outranks "author".
    of_kind = {kind_of_column(label): cell for label, cell in sorted(cells, key=lambda pair: _says_name(pair[0]))}
    given, family, name = (of_kind.get(kind, "") for kind in ("given", "family", "name"))
    if not name or (family and family not in name):
        name = family + (given or name) if has_han(family) else f"{given or name} {family}"
    name = in_order(name)
    return name if len(name) <= LONGEST_NAME and name.lower() not in word_list("nobody") else ""


def is_read_as_text(label: str, cell: str, document: Document) -> bool:
    return kind_of_column(label) == "text" and cell[:_SHORTEST_TEXT] in cleaned(document.text)


def lines_of(cells: Cells) -> Iterator[str]:
    """All but the name. A department and its university make one institution."""
    places: Cells = []
    for label, cell in cells:
        kind = kind_of_column(label)
        if kind == "institution":
            places.append((label, cell))
        elif kind == "text":
            yield cell
        elif kind not in NAME_KINDS and cell.lower().rstrip(".") not in _FORMS_OF_ADDRESS:
            yield labelled(label, cell, kind)
    if places:
        is_chinese = all(has_han(cell) for _, cell in places)
        places.sort(key=lambda pair: bool(_IS_UNIT(pair[0])) == is_chinese)
        yield labelled(
            places[0][0], ("" if is_chinese else ", ").join(_outermost(dict(places).values())), "institution"
        )


def own_columns(document: Document, contacts: bool) -> Iterator[tuple[str, Any]]:
    """Those that pass into the results: not the name, the profile's text or, unless asked for, contact details."""
    names = {label for label, _ in cells_of(document) if kind_of_column(label) in NAME_KINDS}
    for label, cell in document.fields.items():
        is_text = isinstance(cell, str) and len(cell) > _SHORTEST_TEXT and cell in document.text + document.html
        is_read = label in names or (names and str(label).lower() in _IN_RESULTS)
        if not is_text and not is_read and label != "text" and (contacts or not _has_contact(label, cell)):
            yield str(label), cell


def _has_contact(label: object, cell: object) -> bool:
    if kind_of_column(str(label)) == "contact":
        return True
    if isinstance(cell, Mapping):
        return any(_has_contact(*item) for item in cell.items())
    if isinstance(cell, list):
        return any(_has_contact("", item) for item in cell)
    return bool(without_contacts(str(cell))[1])


def _says_name(label: str) -> bool:
    return "name" in label.lower() or "名" in label


def _outermost(places: Iterable[str]) -> list[str]:
    distinct = list(dict.fromkeys(places))
    return [place for place in distinct if sum(place in other for other in distinct) == 1]
