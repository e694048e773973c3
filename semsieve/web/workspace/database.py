"""The workspace's SQLite file. A write has reached the disk when its call returns."""

import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from semsieve.errors import InputError

FORMAT_VERSION = 2

_TABLES = f"""
BEGIN EXCLUSIVE;
-- A row without `is_whole` is still being made, or was when the server stopped.
CREATE TABLE IF NOT EXISTS collections (
    id INTEGER PRIMARY KEY AUTOINCREMENT, is_whole INTEGER NOT NULL DEFAULT 0, description BLOB
);
CREATE TABLE IF NOT EXISTS tasks (
    id INTEGER PRIMARY KEY AUTOINCREMENT, is_whole INTEGER NOT NULL DEFAULT 0, kind TEXT NOT NULL, name TEXT NOT NULL,
    collection INTEGER REFERENCES collections ON DELETE CASCADE, settings BLOB NOT NULL
);
-- The latest click on an item counts, and undoing deletes the latest of all.
CREATE TABLE IF NOT EXISTS clicks (
    id INTEGER PRIMARY KEY, task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE, item BLOB NOT NULL,
    value BLOB NOT NULL, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX IF NOT EXISTS clicks_by_task ON clicks (task);
DELETE FROM collections WHERE NOT is_whole;
DELETE FROM tasks WHERE NOT is_whole;
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
# The exclusive lock keeps a second server out, and the system releases it however this one ends.
_SETTINGS = (
    *("locking_mode = EXCLUSIVE", "auto_vacuum = FULL", "journal_mode = WAL", "journal_size_limit = 16000000"),
    *("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"),
)


class Database:
    """Any thread may use it."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.RLock()
        try:
            self._connection = sqlite3.connect(path, timeout=0.3, check_same_thread=False)
            if (version := self.rows("PRAGMA user_version")[0][0]) not in (0, FORMAT_VERSION):
                remedy = "upgrade semsieve to open it" if version > FORMAT_VERSION else "give another --workspace"
                raise InputError(f"{path}: made by another version of semsieve (format {version}); {remedy}")
            self._connection.executescript("".join(f"PRAGMA {setting};" for setting in _SETTINGS) + _TABLES)
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InputError(
                    f"{path.parent}: another `semsieve serve` is using this; open that one, or give another --workspace"
                ) from None
            raise InputError(f"{path}: cannot open this ({error}); give another --workspace") from None

    def rows(self, query: str, *values: object) -> list[Any]:
        stored = [value.encode(errors="replace").decode() if isinstance(value, str) else value for value in values]
        with self._lock, self._connection:
            return self._connection.execute(query, stored).fetchall()

    def close(self) -> None:
        with self._lock:
            self._connection.close()


class Folders:
    """The rows of a table, each with a folder for its files."""

    def __init__(self, database: Database, table: str, folder: Path) -> None:
        self._database, self._table, self._folder = database, table, folder
        folder.mkdir(exist_ok=True)
        self.sweep()

    def file(self, id: int, name: str) -> Path:
        return self._folder / str(id) / name

    @contextmanager
    def adding(self, **values: object) -> Iterator[int]:
        """A new row's id. If the block fails, nothing is left of it."""
        columns, blanks = ", ".join(["is_whole", *values]), ", ?" * len(values)
        statement = f"INSERT INTO {self._table} ({columns}) VALUES (0{blanks}) RETURNING id"
        [(id,)] = self._database.rows(statement, *values.values())
        try:
            self.file(id, "").mkdir(exist_ok=True)
            yield id
        except BaseException:
            self.delete(id)
            raise

    def delete(self, id: int) -> None:
        self._database.rows(f"DELETE FROM {self._table} WHERE id = ?", id)
        self.sweep()

    def sweep(self) -> None:
        """Remove the folders of rows that are gone."""
        folders = [folder for folder in self._folder.iterdir() if folder.name.isdecimal()]
        alive = {str(id) for (id,) in self._database.rows(f"SELECT id FROM {self._table}")}
        for folder in folders:
            if folder.name not in alive:
                shutil.rmtree(folder, ignore_errors=True)
