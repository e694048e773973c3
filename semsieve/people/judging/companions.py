"""Known people as seeds: those who are listed with them are likelier to share their field."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from semsieve.documents.document import Document
from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.hierarchy import plain
from semsieve.people.identity import name_key
from semsieve.people.person import PersonProfile
from semsieve.people.profiles.reader import Reading

# In mentions of a term. Being listed decides for a bare name, but not against a profile that tells of another field.
KNOWN_WEIGHT, LISTED_WEIGHT = 30.0, 3.0


class Companion(NamedTuple):
    weight: float
    text: str
    source: str


def profiles_of(
    known: Sequence[str], documents: Iterable[Document], read: Callable[[Document], Reading]
) -> list[PersonProfile]:
    """Only the documents that have the end of one of the names are read."""
    keys = set(map(name_key, known))
    ends = [key.split()[-1] if key.isascii() else key[-1] for key in keys]
    texts = (
        (document, plain(f"{document.title} {document.html or document.text} {document.fields}"))
        for document in documents
    )
    near = (document for document, text in texts if any(end in text for end in ends))
    return [profile for document in near for profile in read(document).profiles if name_key(profile.name) in keys]


def companions_of(known: Sequence[str], documents: Iterable[Document], store: SememeStore) -> dict[str, Companion]:
    """By `name_key`, the known people included."""
    from semsieve.expander.expander import Expander
    from semsieve.expander.results import UnknownNameWarning

    with warnings.catch_warnings(action="ignore", category=UnknownNameWarning):
        entries = Expander(store=store, terms=known).partial_fit(documents).expand(known)
    found = {
        name_key(name): Companion(LISTED_WEIGHT * entry.score, evidence.text, evidence.source)
        for entry in entries
        for evidence in entry.evidence[:1]
        if evidence.source
        for name in (entry.name, *entry.aliases)
    }
    return found | {name_key(name): Companion(KNOWN_WEIGHT, f"{name} was given as an example", "") for name in known}
