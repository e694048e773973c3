"""Work that may take long runs as a job: on a thread of its own, with progress, until it ends or is cancelled."""

import asyncio
import secrets
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TypeVar

from starlette.responses import Response

from semsieve.text.threads import before_each_block
from semsieve.web.refusals import Cancelled, NotFound
from semsieve.web.responses import failure, respond

Item = TypeVar("Item")

# An answer that nobody has fetched is dropped after this long.
_KEPT_SECONDS = 600


@dataclass(frozen=True)
class Progress:
    """`stage` is reading, loading, learning, indexing, finding, coding or writing. `share` is null if unknown."""

    id: str
    name: str
    stage: str
    share: float | None
    can_cancel: bool
    is_done: bool


class Job:
    """Cancelled work stops when it next reports, or at the library's next block. Its caller hears at once."""

    def __init__(self) -> None:
        self.id, self.name = secrets.token_hex(8), ""
        self.answer: Future[Response] = Future()
        self._stage: tuple[str, float | None] = ("loading", None)
        self._is_cancelled, self._deciding = False, threading.RLock()

    @property
    def progress(self) -> Progress:
        return Progress(self.id, self.name, *self._stage, not self.answer.running(), self.answer.done())

    def check(self) -> None:
        if self._is_cancelled:
            raise Cancelled("this was cancelled")

    def report(self, stage: str, share: float | None = None) -> None:
        self.check()
        self._stage = stage, share

    def through(self, items: Iterable[Item], count: int, stage: str) -> Iterator[Item]:
        for done, item in enumerate(items):
            self.report(stage, done / max(count, 1))
            yield item
        self.report(stage)

    def commit(self) -> None:
        """Call this before a lasting change. From here on it is too late to cancel."""
        with self._deciding:
            self.check()
            if not self.answer.running():
                self.answer.set_running_or_notify_cancel()

    def cancel(self) -> None:
        with self._deciding:
            if not self.answer.running():
                self._is_cancelled = True
                self._end(failure(Cancelled("this was cancelled")))

    @contextmanager
    def holding(self, lock: "threading.Lock") -> Iterator[None]:
        """Waits for the lock, unless cancelled meanwhile."""
        while not lock.acquire(timeout=0.1):
            self.check()
        try:
            yield
        finally:
            lock.release()

    def run(self, work: Callable[["Job"], object]) -> None:
        before_each_block.set(self.check)
        try:
            self._end(respond(work(self)))
        except Exception as error:
            self._end(failure(error))

    def _end(self, response: Response) -> None:
        with suppress(InvalidStateError):
            self.answer.set_result(response)


class Jobs:
    """Only the event loop's thread may call this."""

    def __init__(self) -> None:
        self._listed: dict[str, Job] = {}

    @staticmethod
    def start(work: Callable[[Job], object]) -> Job:
        job = Job()
        # A daemon, so that Ctrl-C need not wait for a fit. Whatever a job stores is stored whole or not at all.
        threading.Thread(target=job.run, args=(work,), daemon=True).start()
        return job

    def enlist(self, job: Job) -> None:
        self._listed[job.id] = job
        asyncio.wrap_future(job.answer).add_done_callback(lambda _: self.forget(job, _KEPT_SECONDS))

    def running(self) -> list[Progress]:
        return [job.progress for job in self._listed.values() if not job.answer.done()]

    def get(self, id: str) -> Job:
        if id not in self._listed:
            raise NotFound("there is no such job; it ended long ago, or the server was started again")
        return self._listed[id]

    def forget(self, job: Job, seconds: float) -> None:
        asyncio.get_running_loop().call_later(seconds, self._listed.pop, job.id, None)
