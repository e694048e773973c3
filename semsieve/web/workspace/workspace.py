"""The folder that holds everything, and the sessions that are open in it."""

import shutil
import threading
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

from semsieve.errors import InputError
from semsieve.features.encoder import Encoder
from semsieve.knowledge.store import SememeStore
from semsieve.web.jobs import Job
from semsieve.web.refusals import InUse
from semsieve.web.workspace.collections import Collections
from semsieve.web.workspace.database import Database
from semsieve.web.workspace.tasks import Kind, Task, Tasks

Made = TypeVar("Made")

# Holding more spares a wait on going back to a task, and takes more memory. Each thing counts as its collection's
# texts, and as this much besides. The last three are held whatever their size, since one task may need them all.
_HELD_BYTES, _BYTES_OF_EACH, _LEAST_HELD = 200 << 20, 20 << 20, 3


class _Held(NamedTuple):
    made: Any
    collection: int | None
    size: int


class Workspace:
    """New filters and codings use the `encoder`, and so does an uploaded one that was made with it."""

    def __init__(self, folder: Path, store: SememeStore | None = None, encoder: Encoder | None = None) -> None:
        self.folder, self.store, self.encoder = folder.resolve(), store or SememeStore.default(), encoder
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"{folder}: cannot make this folder ({error.strerror}); give another --workspace"
            ) from None
        self._database = Database(self.folder / "semsieve.db")
        self.collections = Collections(self._database, self.folder / "semsieve-collections")
        self.tasks = Tasks(self._database, self.folder / "semsieve-tasks")
        self._scratch = self.folder / "semsieve-scratch"
        shutil.rmtree(self._scratch, ignore_errors=True)
        self._scratch.mkdir(exist_ok=True)
        self._held: OrderedDict[Hashable, _Held] = OrderedDict()
        self._locks: defaultdict[Hashable, threading.Lock] = defaultdict(threading.Lock)
        self._lock = threading.Lock()

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        with TemporaryDirectory(dir=self._scratch, ignore_cleanup_errors=True) as folder:
            yield Path(folder)

    @contextmanager
    def making(
        self, kind: Kind, name: str, collection: int | None, settings: dict[str, Any], job: Job
    ) -> Iterator[Task]:
        """A new task, of which nothing is left if the block fails or the job is cancelled."""
        if collection is not None:
            self.collections.get(collection)
        job.name = name
        with self.tasks.making(kind, name, collection, settings) as task:
            try:
                yield task
                job.commit()
            except BaseException:
                self._release((kind, task.id))
                raise

    @contextmanager
    def using(self, key: Hashable, collection: int | None, job: Job, make: Callable[[], Made]) -> Iterator[Made]:
        """What is held under this key, made now from the collection if need be. One job at a time has it."""
        with self._lock:
            lock = self._locks[key]
        with job.holding(lock):
            if (made := self.peek(key)) is None:
                try:
                    made = make()
                finally:  # If the collection was deleted meanwhile, that is what went wrong.
                    size = _BYTES_OF_EACH + (self.collections.text_bytes(collection) if collection else 0)
                with self._lock:
                    self._held[key] = _Held(made, collection, size)
                    while len(self._held) > _LEAST_HELD and sum(own.size for own in self._held.values()) > _HELD_BYTES:
                        self._held.popitem(last=False)
            yield made

    def peek(self, key: Hashable) -> Any:
        """What is held under this key, or None. A job may be using it."""
        with self._lock:
            if key not in self._held:
                return None
            self._held.move_to_end(key)
            return self._held[key].made

    def delete_task(self, id: int) -> None:
        task = self.tasks.get(id)
        self._release((task.kind, id))
        self.tasks.delete(id)

    def delete_collection(self, id: int) -> None:
        """Its tasks go with it. Another collection's task that learns from it would be left unable to retrain."""
        self.collections.get(id)
        for task in self.tasks.all():
            if task.collection != id and id in map(self.tasks.settings(task).get, ("training", "codebook")):
                raise InUse(f"the coding “{task.name}” learns from this collection; delete that coding first")
        self._release(*(key for key, own in list(self._held.items()) if own.collection == id))
        self.collections.delete(id)
        self.tasks.sweep()

    def close(self) -> None:
        self._database.close()

    def _release(self, *keys: Hashable) -> None:
        with self._lock:
            for key in keys:
                self._held.pop(key, None)
