"""A task is one filter, term list, search for people or coding, with the clicks that were made in it."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from semsieve.documents.writers.rows import as_json
from semsieve.web.refusals import NotFound, NothingToUndo
from semsieve.web.workspace.database import Database, Folders

Kind = Literal["filter", "list", "people", "coding"]
Click = tuple[Any, Any]
"""An item and its value. A value of None clears the item."""


@dataclass(frozen=True)
class Task:
    id: int
    kind: Kind
    name: str
    collection: int | None


class Tasks(Folders):
    def __init__(self, database: Database, folder: Path) -> None:
        super().__init__(database, "tasks", folder)

    @contextmanager
    def making(self, kind: Kind, name: str, collection: int | None, settings: dict[str, Any]) -> Iterator[Task]:
        """The task exists for others only once the block has ended well."""
        with self.adding(kind=kind, name=name, collection=collection, settings=as_json(settings)) as id:
            yield Task(id, kind, name, collection)
            if not self._database.rows("UPDATE tasks SET is_whole = 1 WHERE id = ? RETURNING 1", id):
                raise NotFound(f"{name} has been deleted")

    def all(self) -> list[Task]:
        query = "SELECT id, kind, name, collection FROM tasks WHERE is_whole ORDER BY id DESC"
        return [Task(*row) for row in self._database.rows(query)]

    def get(self, id: int, kind: Kind | None = None) -> Task:
        for row in self._database.rows("SELECT id, kind, name, collection FROM tasks WHERE is_whole AND id = ?", id):
            if kind in (None, row[1]):
                return Task(*row)
        raise NotFound(f"there is no {kind or 'task'} {id}; it may have been deleted")

    def rename(self, id: int, name: str) -> None:
        self._database.rows("UPDATE tasks SET name = ? WHERE id = ?", name, id)

    def settings(self, task: Task) -> dict[str, Any]:
        for (settings,) in self._database.rows("SELECT settings FROM tasks WHERE id = ?", task.id):
            return dict(json.loads(settings))
        raise NotFound(f"{task.name} has been deleted")

    def set_settings(self, task: Task, settings: dict[str, Any]) -> None:
        self._database.rows("UPDATE tasks SET settings = ? WHERE id = ?", as_json(settings), task.id)

    def click(self, task: Task, item: object, value: object) -> None:
        statement = "INSERT INTO clicks (task, item, value) SELECT id, ?, ? FROM tasks WHERE id = ? RETURNING 1"
        if not self._database.rows(statement, as_json(item), as_json(value), task.id):
            raise NotFound(f"{task.name} has been deleted")

    def clicks(self, task: Task) -> list[Click]:
        """The oldest first."""
        rows = self._database.rows("SELECT item, value FROM clicks WHERE task = ? ORDER BY id", task.id)
        return [(json.loads(item), json.loads(value)) for item, value in rows]

    def undo(self, task: Task) -> None:
        statement = "DELETE FROM clicks WHERE id = (SELECT max(id) FROM clicks WHERE task = ?) RETURNING 1"
        if not self._database.rows(statement, task.id):
            raise NothingToUndo("there is no click to take back")


def standing(clicks: Iterable[Click]) -> dict[Any, Any]:
    """Each item's latest value, in the order of those clicks."""
    latest: dict[Any, Any] = {}
    for item, value in clicks:
        latest.pop(item, None)
        if value is not None:
            latest[item] = value
    return latest
