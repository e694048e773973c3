"""What the sessions of all kinds of task have in common."""

import shutil
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar

from semsieve.errors import InputError
from semsieve.features.encoder import Encoder
from semsieve.storage.atomic import atomic_write
from semsieve.storage.container import saved_settings
from semsieve.web.jobs import Job
from semsieve.web.workspace.tasks import Kind, Task
from semsieve.web.workspace.workspace import Workspace

Loaded = TypeVar("Loaded")

_UPLOAD = "upload"


class Session:
    """A subclass rebuilds its state in `__init__`, from the task's settings, files and clicks."""

    KIND: ClassVar[Kind]

    def __init__(self, workspace: Workspace, task: Task, job: Job) -> None:
        self._workspace, self._task = workspace, task
        self._settings, self._clicks = workspace.tasks.settings(task), workspace.tasks.clicks(task)

    @classmethod
    def open(cls, workspace: Workspace, task: Task, job: Job) -> AbstractContextManager[Self]:
        job.name = task.name
        return workspace.using((cls.KIND, task.id), task.collection, job, lambda: cls(workspace, task, job))

    @classmethod
    def create(
        cls,
        workspace: Workspace,
        name: str,
        collection: int | None,
        settings: dict[str, Any],
        job: Job,
        upload: Path | None = None,
    ) -> Task:
        """`upload` is a saved profile or model to start from."""
        # An upload names its encoder's folder, but gets the server's own: no request may have a path read.
        has_encoder = bool(saved_settings(upload).get("encoder") if upload else workspace.encoder)
        settings = settings | {"upload": upload and upload.name, "has_encoder": has_encoder}
        with workspace.making(cls.KIND, name, collection, settings, job) as task:
            if upload:
                with upload.open("rb") as content, atomic_write(workspace.tasks.file(task.id, _UPLOAD)) as file:
                    shutil.copyfileobj(content, file)
            with cls.open(workspace, task, job):
                return task

    def _file(self, name: str) -> Path:
        return self._workspace.tasks.file(self._task.id, name)

    def _change(self, **changes: Any) -> None:
        self._workspace.tasks.set_settings(self._task, self._settings | changes)
        self._settings |= changes

    def _click(self, item: object, value: object) -> None:
        self._workspace.tasks.click(self._task, item, value)
        self._clicks.append((item, value))

    def _undo(self) -> Any:
        """Take back the latest click, and return its item."""
        self._workspace.tasks.undo(self._task)
        return self._clicks.pop()[0]

    def _encoder(self) -> Encoder | None:
        if self._settings["has_encoder"] and not self._workspace.encoder:
            raise InputError(f"{self._task.name}: this needs an encoder; start the server with --encoder NAME")
        return self._workspace.encoder if self._settings["has_encoder"] else None

    def _load(self, load: Callable[..., Loaded], name: str = _UPLOAD) -> Loaded:
        try:
            return load(self._file(name), mapped=False, encoder=self._encoder())
        except InputError as error:
            # Where the file is kept means nothing to whoever sent it.
            known_as = self._settings["upload"] or self._task.name
            raise InputError(str(error).replace(str(self._file(name)), known_as)) from None
