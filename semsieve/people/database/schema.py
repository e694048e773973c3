"""The tables of a people database, and opening one."""

import json
import sqlite3
from os import PathLike
from pathlib import Path
from typing import Any

import orjson

from semsieve.errors import InputError

FORMAT_VERSION = 2
_APPLICATION_ID = int.from_bytes(b"SSpp")
# Seconds to wait while another program writes.
_PATIENCE = 30

_TABLES = f"""
BEGIN IMMEDIATE;
-- One row a person, for people and programs to query. It is made from the person's mentions and corrections.
CREATE TABLE IF NOT EXISTS people (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT, in_field INTEGER, reliability REAL, field TEXT, subfield TEXT,
    occupations TEXT, post TEXT, institution TEXT, question TEXT, tags TEXT, places TEXT, words TEXT, correction TEXT
);
-- What one document says of one person, and what each question found in it.
CREATE TABLE IF NOT EXISTS mentions (
    id INTEGER PRIMARY KEY, person INTEGER NOT NULL, source BLOB NOT NULL, name TEXT NOT NULL,
    findings TEXT NOT NULL, columns TEXT NOT NULL, profile TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS mentions_by_person ON mentions (person);
CREATE INDEX IF NOT EXISTS mentions_by_source ON mentions (source);
-- Digests of a name with an institution, a year of birth or a text: where to look for the same person.
CREATE TABLE IF NOT EXISTS clues (clue BLOB, person INTEGER, PRIMARY KEY (clue, person)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS clues_by_person ON clues (person);
-- The documents that are done, each with a digest of its content and of the settings.
CREATE TABLE IF NOT EXISTS sources (source BLOB PRIMARY KEY, state BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS questions (name TEXT UNIQUE, hierarchy TEXT, settings TEXT);
-- Digests that keep a deleted person from coming back.
CREATE TABLE IF NOT EXISTS deleted (mark BLOB PRIMARY KEY) WITHOUT ROWID;
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


def connect(path: str | PathLike[str] | None, create: bool) -> sqlite3.Connection:
    """Without a path, a temporary database."""
    if path is not None and not create and not Path(path).is_file():
        raise InputError(f"{path}: there is no such database; make it with `semsieve people PAGES --db {path}`")
    connection = None
    try:
        connection = sqlite3.connect(
            "" if path is None else Path(path).absolute(), timeout=_PATIENCE, isolation_level="IMMEDIATE"
        )
        application, version = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if application != _APPLICATION_ID:
            if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise sqlite3.DatabaseError("it belongs to another program")
            connection.executescript(_TABLES)
        elif version != FORMAT_VERSION:
            maker = "a newer" if version > FORMAT_VERSION else "an older"
            raise sqlite3.DatabaseError(f"{maker} semsieve made it, in format {version}")
        connection.executescript("PRAGMA secure_delete = ON; PRAGMA cache_size = -65536")
    except sqlite3.Error as error:
        if connection:
            connection.close()
        raise InputError(f"{path}: cannot open this as a people database ({error}); name another file") from None
    return connection


def to_json(value: Any) -> str:
    try:
        return orjson.dumps(value).decode()
    except TypeError:  # Half of an emoji, a date or a very long number.
        return json.dumps(value, default=str)


def from_json(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return json.loads(text)


def storable(text: str) -> str:
    """SQLite refuses half of an emoji."""
    return text if text.isascii() else text.encode(errors="replace").decode()
