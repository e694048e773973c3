"""Users' labels: yes or no, or the name of a field."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from semsieve.documents.document import Document
from semsieve.errors import InputError
from semsieve.expander.arguments import as_documents
from semsieve.people.fields.hierarchy import Hierarchy, plain
from semsieve.people.fields.scope import Scope
from semsieve.people.judging.learning import Lesson
from semsieve.people.person import PersonProfile
from semsieve.people.profiles.reader import ProfileReader

Label = bool | int | str | list[str] | tuple[str, ...]

_COLUMNS = ("label", "labels", "field", "in field", "标签", "领域")
_YES_OR_NO = dict.fromkeys(("true", "yes", "y", "1", "1.0", "是"), True) | dict.fromkeys(
    ("false", "no", "n", "0", "0.0", "否"), False
)


def labelled_in(documents: Iterable[Document], column: str | None) -> list[tuple[Document, Label]]:
    """The records that have a label, without its column. Semicolons divide several labels."""
    found: list[tuple[Document, Label]] = []
    seen: dict[str, None] = {}
    for document in documents:
        seen |= dict.fromkeys(document.fields)
        name = next((name for name in document.fields if plain(name) in ([plain(column)] if column else _COLUMNS)), "")
        if (label := document.fields.get(name)) not in (None, "", []):
            own = replace(document, fields={key: cell for key, cell in document.fields.items() if key != name})
            found.append((own, re.split(r"\s*[;；]\s*", label.strip()) if isinstance(label, str) else label))
    if not found:
        raise InputError(
            f"there are no labels in the column {column or 'label'!r}; name one with --label: {', '.join(seen)}"
        )
    return found


def paired(items: Sequence[Any], labels: Iterable[Label | None]) -> list[tuple[Any, Label]]:
    """The items that have a label."""
    given = (
        [labels]
        if isinstance(labels, str)
        else [label.tolist() if isinstance(label, np.generic | np.ndarray) else label for label in labels]
    )
    if len(given) != len(items):
        raise InputError(f"there are {len(items)} profiles and {len(given)} labels; give one for each, or None")
    # pandas marks a missing label with NaN or NA.
    return [
        (item, label)
        for item, label in zip(items, given, strict=True)
        if label is not None and str(label) not in ("", "[]", "nan", "<NA>")
    ]


def read_labelled(pairs: Iterable[tuple[Any, Label]], reader: ProfileReader) -> list[tuple[PersonProfile, Label]]:
    """A labelled text is a profile, whatever it looks like."""
    labelled = []
    for item, label in pairs:
        document = next(as_documents([item]))
        found = reader.read(document).profiles or [reader.details.profile("", document.content, document.id)]
        labelled += [(profile, label) for profile in found]
    return labelled


def lessons_of(
    labelled: Sequence[tuple[PersonProfile, Label]], scope: Scope, hierarchy: Hierarchy, has_terms: bool
) -> list[Lesson]:
    """Labels of one side will do beside terms, unless they all name other fields: then the field is misspelt."""
    lessons = [Lesson(profile, *_read(label, scope, hierarchy)) for profile, label in labelled]
    sides, labels = {lesson.in_field for lesson in lessons}, [label for _, label in labelled]
    if len(sides) == 1 and not (has_terms and (True in sides or all(map(is_yes_or_no, labels)))):
        found = ", ".join([*dict.fromkeys(name for label in labels for name in names_of(label))][:8])
        raise InputError(f"some labels must be in the field {scope.name} and some not, but they are: {found}")
    return lessons


def names_of(label: Label) -> list[str]:
    return [str(name) for name in label] if isinstance(label, list | tuple) else [str(label)]


def is_yes_or_no(label: Label) -> bool:
    return all(plain(name) in _YES_OR_NO for name in names_of(label))


def _read(label: Label, scope: Scope, hierarchy: Hierarchy) -> tuple[bool, list[str]]:
    """Whether the label is in the field; and its sub-fields if so, or else its own fields."""
    names = names_of(label)
    if is_yes_or_no(label):
        return any(_YES_OR_NO[plain(name)] for name in names), []
    inside = ["/".join(scope.shown[path]) for path in scope.fields if path in scope.shown]
    subfields, is_in = [], False
    for name in names:
        top, _, own = name.partition("/")
        known = hierarchy.get(name) or hierarchy.get(top)
        if (known and known.path in inside) or plain(scope.name) in map(plain, (name, top, own)):
            is_in = True
            subfields += [known.name] if known and "/" in known.path else [own] * bool(own)
    return is_in, subfields if is_in else [name.partition("/")[0] for name in names]
