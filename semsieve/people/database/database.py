"""`PeopleDatabase`: add to it, query it, correct it and delete from it."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from typing import Any, Self

from semsieve.errors import InputError
from semsieve.people.database.entries import CORRECTABLE, Entry, Mention, entry_of, row_of
from semsieve.people.database.erasing import without_person
from semsieve.people.database.merging import (
    Examined,
    deletion_marks,
    findings_json,
    mentions_of,
    replace_mentions,
    with_finding,
)
from semsieve.people.database.queries import Query
from semsieve.people.database.schema import connect, from_json, storable, to_json
from semsieve.people.fields.hierarchy import Hierarchy
from semsieve.people.identity import name_key
from semsieve.people.person import Finding, PersonProfile

_COLUMNS = "name, in_field, reliability, field, subfield, occupations, post, institution, question, tags, places, words"
_UPDATE = f"UPDATE people SET ({_COLUMNS}) = ({', '.join('?' * len(_COLUMNS.split()))}) WHERE id = ?"
_BATCH = 500


class PeopleDatabase:
    """Temporary without a path. Use it in a `with` block, from one thread. `**query` takes the keywords of `Query`."""

    def __init__(self, path: str | PathLike[str] | None = None, *, create: bool = True) -> None:
        self.path, self._connection = path, connect(path, create)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def search(
        self, *, limit: int | None = None, offset: int = 0, among: set[int] | None = None, **query: Any
    ) -> Iterator[Entry]:
        """Those in the field first, the surest at the top. `among` keeps to these ids."""
        ids = [id for id in self.ids(**query) if among is None or id in among]
        return filter(None, map(self._entry, ids[offset:][:limit]))

    def ids(self, **query: Any) -> list[int]:
        asked = Query(**query)
        condition, values = asked.to_sql(self._hierarchies())
        return [
            id
            for (id,) in self._connection.execute(
                f"SELECT id FROM people WHERE {condition} ORDER BY {asked.order}", values
            )
        ]

    def count(self, **query: Any) -> int:
        return len(self.ids(**query))

    def tallies(self, **query: Any) -> dict[str, list[tuple[str, int]]]:
        """The fields, sub-fields and occupations that people have, commonest first, with their numbers."""
        condition, values = Query(**query).to_sql(self._hierarchies())
        rows = self._connection.execute(
            f"SELECT field, subfield, occupations FROM people WHERE {condition}", values
        ).fetchall()
        return {
            name: Counter(item for row in rows if row[column] for item in row[column].split("; ")).most_common()
            for column, name in enumerate(("field", "subfield", "occupation"))
        }

    def get(self, id: int) -> Entry:
        if not (0 < id < 1 << 63 and (entry := self._entry(id))):
            raise InputError(
                f"{self.path or 'the database'}: nobody has the id {id}; search for the person to see theirs"
            )
        return entry

    def named(self, name: str) -> list[Entry]:
        query = "SELECT DISTINCT person FROM mentions WHERE name = ? ORDER BY person"
        return [self.get(id) for (id,) in self._connection.execute(query, (storable(name_key(name)),)).fetchall()]

    def correct(self, id: int, **changes: Any) -> Entry:
        """Set any of `CORRECTABLE`. It outlasts reruns, and `in_field` is learned from. With no changes, undo all."""
        if strange := [name for name in changes if name not in CORRECTABLE]:
            raise InputError(f"{strange[0]!r} cannot be corrected; choose from: {', '.join(CORRECTABLE)}")
        with self._writing():
            question, correction = self.get(id).question, self._correction(id) if changes else {}
            if "in_field" in changes:
                changes["in_field"] = correction.get("in_field", {}) | {question: bool(changes["in_field"])}
            if isinstance(changes.get("occupations"), str):
                changes["occupations"] = [changes["occupations"]]
            self._connection.execute(
                "UPDATE people SET correction = ? WHERE id = ?",
                (to_json(correction | changes) if changes else None, id),
            )
            self._refresh({id: None})
        return self.get(id)

    def delete(self, id: int) -> None:
        """Erase a person. Reading the same pages again does not bring them back."""
        with self._writing():
            entry = self.get(id)
            rows = self._connection.execute(
                "SELECT name, source, profile FROM mentions WHERE person = ?", (id,)
            ).fetchall()
            marks = [
                (mark,) for name, source, profile in rows for mark in deletion_marks(name, source, _profile(profile))
            ]
            self._connection.executemany("INSERT OR IGNORE INTO deleted VALUES (?)", marks)
            self._connection.execute("DELETE FROM mentions WHERE person = ?", (id,))
            for question in self.questions():
                settings = to_json(without_person(self.settings(question), entry.name))
                self._connection.execute("UPDATE questions SET settings = ? WHERE name = ?", (settings, question))
            self._refresh({id: None})

    def is_done(self, source: bytes, state: bytes) -> bool:
        return bool(
            self._connection.execute("SELECT 1 FROM sources WHERE source = ? AND state = ?", (source, state)).fetchone()
        )

    def people_in(self, source: bytes) -> list[int]:
        return [id for (id,) in self._connection.execute("SELECT person FROM mentions WHERE source = ?", (source,))]

    def add(self, documents: Iterable[Examined], question: str) -> set[int]:
        """All or none of them are stored. Each replaces what its last version said. Returns the ids of their people."""
        with self._writing():
            touched: dict[int, list[Mention] | None] = {}
            people: set[int] = set()
            for document in documents:
                people |= replace_mentions(self._connection, document, question, touched)
            self._refresh(touched)
        return people

    def remember_question(self, name: str, settings: Mapping[str, Any]) -> None:
        """`settings` are those of a `PeopleFinder`."""
        with self._writing():
            row = (storable(name), to_json(settings["hierarchy"]), to_json(settings))
            self._connection.execute("INSERT OR REPLACE INTO questions VALUES (?, ?, ?)", row)

    def questions(self) -> list[str]:
        """The fields that were asked for, the latest last. An empty name stands for none."""
        return [name for (name,) in self._connection.execute("SELECT name FROM questions ORDER BY rowid")]

    def settings(self, question: str) -> dict[str, Any]:
        return dict(
            from_json(
                self._connection.execute("SELECT settings FROM questions WHERE name = ?", (question,)).fetchone()[0]
            )
        )

    def corrected(self, question: str) -> list[tuple[PersonProfile, bool]]:
        """The profiles of the people whom the user put in or out of this field."""
        query = "SELECT profile, correction FROM people JOIN mentions ON person = people.id WHERE correction NOT NULL"
        rows = [
            (profile, from_json(correction).get("in_field", {}))
            for profile, correction in self._connection.execute(query)
        ]
        return [(_profile(profile), verdicts[question]) for profile, verdicts in rows if question in verdicts]

    def profiles(self, question: str) -> Iterator[list[tuple[int, PersonProfile]]]:
        """In batches, the mentions that this question was asked of, each with its number for `revise`."""
        query, last = "SELECT id, findings, profile FROM mentions WHERE id > ? ORDER BY id LIMIT ?", 0
        while rows := self._connection.execute(query, (last, _BATCH)).fetchall():
            yield [(id, _profile(profile)) for id, findings, profile in rows if question in from_json(findings)]
            last = rows[-1][0]

    def revise(self, mentions: Sequence[int], findings: Sequence[Finding], question: str) -> None:
        with self._writing():
            touched: dict[int, list[Mention] | None] = {}
            for id, finding in zip(mentions, findings, strict=True):
                for person, stored in self._connection.execute(
                    "SELECT person, findings FROM mentions WHERE id = ?", (id,)
                ).fetchall():
                    earlier = {name: Finding.from_list(items) for name, items in from_json(stored).items()}
                    # The occupations may be from a model that is not at hand.
                    kept = replace(finding, occupations=earlier.get(question, finding).occupations)
                    revised = findings_json(with_finding(earlier, question, kept))
                    self._connection.execute("UPDATE mentions SET findings = ? WHERE id = ?", (revised, id))
                    touched[person] = None
            self._refresh(touched)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"{self.path or 'the temporary database'}: cannot write to it ({error}); what was stored before is kept"
            ) from None

    def _hierarchies(self) -> list[Hierarchy]:
        own = [
            from_json(tables)
            for (tables,) in self._connection.execute("SELECT hierarchy FROM questions ORDER BY rowid DESC")
        ]
        return [*map(Hierarchy.of, filter(None, own)), Hierarchy.bundled()]

    def _entry(self, id: int) -> Entry | None:
        mentions = mentions_of(self._connection, id)
        return entry_of(id, mentions, self._correction(id)) if mentions else None

    def _correction(self, id: int) -> dict[str, Any]:
        row = self._connection.execute("SELECT correction FROM people WHERE id = ?", (id,)).fetchone()
        return dict(from_json(row[0])) if row and row[0] else {}

    def _refresh(self, people: Mapping[int, list[Mention] | None]) -> None:
        for id, at_hand in people.items():
            if mentions := at_hand or mentions_of(self._connection, id):
                correction = {} if at_hand else self._correction(id)
                self._connection.execute(
                    _UPDATE, (*row_of(entry_of(id, mentions, correction), mentions, correction), id)
                )
            else:
                self._connection.execute("DELETE FROM people WHERE id = ?", (id,))
                self._connection.execute("DELETE FROM clues WHERE person = ?", (id,))


def _profile(stored: str) -> PersonProfile:
    return PersonProfile.from_list(from_json(stored))
