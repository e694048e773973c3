"""Decide which person of the database each profile of a document is."""

import sqlite3
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from semsieve.people.database.entries import Mention
from semsieve.people.database.schema import from_json, storable, to_json
from semsieve.people.identity import clues, conflict, digest, match, name_key
from semsieve.people.person import Finding, PersonProfile

# Bound the time spent on a very common name, and on a person whom very many pages mention.
_MOST_NAMESAKES, MOST_MENTIONS = 10, 20


class Examined(NamedTuple):
    """A document's people, with digests of which document it is, of its content, and of that with the settings."""

    source: bytes
    content: bytes
    state: bytes
    columns: Mapping[str, Any]
    people: Sequence[tuple[PersonProfile, Finding]]


def mentions_of(connection: sqlite3.Connection, person: int) -> list[Mention]:
    query = "SELECT profile, findings, columns FROM mentions WHERE person = ? ORDER BY id DESC LIMIT ?"
    return [_mention(*row) for row in reversed(connection.execute(query, (person, MOST_MENTIONS)).fetchall())]


def findings_json(findings: Mapping[str, Finding]) -> str:
    return to_json({question: finding.to_list() for question, finding in findings.items()})


def with_finding(earlier: Mapping[str, Finding], question: str, finding: Finding) -> dict[str, Finding]:
    """Asking for another field keeps the people of the earlier ones."""
    return {name: kept for name, kept in earlier.items() if name and name != question} | {question: finding}


def deletion_marks(name: str, source: bytes, profile: PersonProfile) -> list[bytes]:
    """The first holds while the person's text stays the same, and the second while the document does."""
    return [digest(name, profile.text), digest(name, source.hex())]


def replace_mentions(
    connection: sqlite3.Connection, document: Examined, question: str, touched: dict[int, list[Mention] | None]
) -> set[int]:
    """Returns the document's people. `touched` gets all whom this concerns, with their mentions if at hand."""
    query = "SELECT person, name, profile, findings, columns FROM mentions WHERE source = ? ORDER BY id"
    former: dict[str, list[tuple[int, Mention]]] = {}
    for person, name, *row in connection.execute(query, (document.source,)).fetchall():
        former.setdefault(name, []).append((person, _mention(*row)))
    touched |= {person: None for own in former.values() for person, _ in own}
    if former:
        connection.execute("DELETE FROM mentions WHERE source = ?", (document.source,))
    names = [storable(name_key(profile.name)) for profile, _ in document.people]
    namesakes, taken = Counter(names), set[int]()
    for name, (profile, finding) in zip(names, document.people, strict=True):
        marks = deletion_marks(name, document.source, profile)[
            : 2 if namesakes[name] == 1 and name not in former else 1
        ]
        if connection.execute("SELECT 1 FROM deleted WHERE mark IN (?, ?)", (marks[0], marks[-1])).fetchone():
            continue
        copy = digest(name, document.content.hex(), profile.text)
        keys = [copy, *(digest(name, clue) for clue in sorted(clues(profile)) if name)]
        person, earlier = _as_before(former.get(name, []), profile, namesakes[name] == 1)
        person = person or _known(connection, keys, profile, finding, taken)
        mention = Mention(profile, with_finding(earlier, question, finding), document.columns)
        if person:
            touched[person] = None
        else:
            person = connection.execute("INSERT INTO people DEFAULT VALUES").lastrowid or 0
            touched[person] = [mention]
        taken.add(person)
        stored = (findings_json(mention.findings), to_json(mention.columns), to_json(profile.to_list()))
        connection.execute(
            "INSERT INTO mentions VALUES (NULL, ?, ?, ?, ?, ?, ?)", (person, document.source, name, *stored)
        )
        connection.executemany("INSERT OR IGNORE INTO clues VALUES (?, ?)", [(key, person) for key in keys])
    connection.execute("INSERT OR REPLACE INTO sources VALUES (?, ?)", (document.source, document.state))
    return taken


def _as_before(
    former: list[tuple[int, Mention]], profile: PersonProfile, is_alone: bool
) -> tuple[int, dict[str, Finding]]:
    """Who had this name in the document's last version, and the findings that still hold. Takes them from `former`."""
    same = [entry for entry in former if entry[1].profile.text == profile.text]
    alike = (
        former
        if is_alone and len(former) == 1
        else [entry for entry in former if not conflict(entry[1].profile, profile)]
    )
    if not same and len(alike) != 1:
        return 0, {}
    person, mention = (same or alike)[0]
    former.remove((person, mention))
    return person, mention.findings if same else {}


def _known(
    connection: sqlite3.Connection, keys: list[bytes], profile: PersonProfile, finding: Finding, taken: set[int]
) -> int:
    """The one person whom the profile fits, or 0. Two entries of one list, the `taken`, are two people."""
    query = f"SELECT person FROM clues WHERE clue = ? LIMIT {_MOST_NAMESAKES}"
    found = [(clue, person) for clue in keys for (person,) in connection.execute(query, (clue,)) if person not in taken]
    if copies := [person for clue, person in found if clue == keys[0]]:
        return int(copies[0])
    fitting = []
    for person in list(dict.fromkeys(person for _, person in found))[:_MOST_NAMESAKES]:
        known = mentions_of(connection, person)
        if not any(conflict(profile, other.profile) for other in known) and any(
            match(profile, other.profile, (finding.field, [*other.findings.values()][-1].field)) for other in known
        ):
            fitting.append(person)
    return fitting[0] if len(fitting) == 1 else 0


def _mention(profile: str, findings: str, columns: str) -> Mention:
    found = {question: Finding.from_list(items) for question, items in from_json(findings).items()}
    return Mention(PersonProfile.from_list(from_json(profile)), found, from_json(columns))
