"""Further processes, since much of scoring is Python that threads cannot run side by side."""

import gc
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor, as_completed, wait
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import Any, Self, TypeVar

from semsieve.errors import InputError
from semsieve.text.threads import thread_count

Context = TypeVar("Context")
Question = TypeVar("Question")
Answer = TypeVar("Answer")

# A process costs half a second to start. That pays for an input of this size, or once the work has taken that long.
WORTHWHILE_BYTES, _WORTHWHILE_SECONDS = 32 << 20, 0.5
# A batch that takes less is from a slow pipe, which one core keeps up with.
_BUSY_SECONDS = 0.005
# One process reads and writes for all, and cannot feed more than these.
_MOST_HELPERS = 7
# Batches that wait for each helper, and for each process's turn to be written.
# More keep all busy through a hiccup, and cost memory.
_QUEUED, _UNWRITTEN = 3, 4
# The threads that talk to the helpers would wait 5 ms for the GIL after every 64 KB.
_SWITCH_SECONDS = 0.0002


@contextmanager
def one_thread() -> Iterator[None]:
    """For a process that shares the machine with one like it on every other core. Its children inherit this."""
    names = ("SEMSIEVE_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
    former = {name: os.environ[name] for name in names if name in os.environ}
    os.environ.update(dict.fromkeys(names, "1"))
    try:
        yield
    finally:
        for name in names:
            os.environ.pop(name, None)
        os.environ.update(former)


@contextmanager
def open_pool(count: int, module: str) -> Iterator[tuple[Executor, list[Future[None]]]]:
    """Processes that end with the block or with this process, and futures that are done once they have `module`."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # A fork would start sooner, but Windows has none, and it is unsafe once a file system has started threads.
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    try:
        with lifeline, ProcessPoolExecutor(count, context, _begin, (lifeline,)) as pool, held:
            with one_thread(), _deaf_to_interrupts():
                started = [pool.submit(_load, module) for _ in range(count)]
            yield pool, started
    except BrokenExecutor:
        raise InputError(
            "a scoring process was killed, perhaps for lack of memory; run this again, with fewer in SEMSIEVE_THREADS"
        ) from None


class Helpers:
    """Processes that score batches beside this one. `module` is what they should import while they wait for work."""

    def __init__(self, module: str) -> None:
        self._module, self._stack = module, ExitStack()
        self._pool: Executor | None = None
        self._started: list[Future[None]] = []
        self._busy_seconds = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: Any) -> None:
        self._stack.__exit__(*failure)

    def expect(self, size: int | None) -> None:
        """Call this early with the input's bytes, so that the helpers start while this process imports and loads."""
        if (size or 0) >= WORTHWHILE_BYTES:
            self._start(_MOST_HELPERS)

    def share(
        self,
        questions: Iterable[tuple[Context, Question]],
        here: Callable[[Question], Answer],
        there: Callable[[Question], Answer],
        take: Callable[[Context, Answer], object],
    ) -> None:
        """`take(context, here(question))` for each in order. `there` gives the same answers, and can be pickled.

        `take` may run on another thread, so that no answer has to wait for the next question to arrive.
        """
        asked: list[Future[Answer]] = []
        untaken: deque[Future[None]] = deque()
        has_failed = False

        def take_in_turn(context: Context, answer: Future[Answer]) -> None:
            nonlocal has_failed
            if not has_failed:
                has_failed = True
                take(context, answer.result())
                has_failed = False

        with ExitStack() as stack:
            taker = None
            for number, (context, question) in enumerate(questions):
                if not taker and any(future.done() for future in self._started):
                    stack.enter_context(one_thread())
                    # A helper that is ended halfway through an answer would leave the pool waiting for the rest.
                    stack.callback(wait, asked)
                    taker = stack.enter_context(ThreadPoolExecutor(1))
                if not (taker and self._pool):
                    # The first answer also loads the compiled code, which says nothing about the work ahead.
                    take(context, self._timed(here, question) if number else here(question))
                    continue
                asked[:] = [future for future in asked if not future.done()]
                if len(asked) < _QUEUED * len(self._started):
                    asked.append(answer := self._pool.submit(there, question))
                else:
                    answer = Future()
                    answer.set_result(here(question))
                untaken.append(taker.submit(take_in_turn, context, answer))
                while untaken and (untaken[0].done() or len(untaken) > _UNWRITTEN * (len(self._started) + 1)):
                    untaken.popleft().result()
            for taken in untaken:
                taken.result()

    def spread(
        self, questions: Iterable[Question], here: Callable[[Question], Answer], there: Callable[[Question], Answer]
    ) -> Generator[Answer, None, None]:
        """For questions that take long and need no feeding: each goes to the first free process, in no order."""
        waiting = deque(questions)
        while waiting and not self._pool:
            yield self._timed(here, waiting.popleft())
        if not waiting:
            return
        self._start(len(waiting) - 1)
        pool, feeders = self._pool, ThreadPoolExecutor(len(self._started))
        assert pool
        try:
            offers = [feeders.submit(lambda q: pool.submit(there, q).result(), question) for question in waiting]
            taken: set[Future[Answer]] = set()
            with one_thread():
                for offer, question in zip(offers, waiting, strict=True):
                    if offer.cancel():
                        yield here(question)
                    else:
                        taken.add(offer)
                    done, taken = wait(taken, timeout=0)
                    yield from map(Future.result, done)
            yield from map(Future.result, as_completed(taken))
        finally:
            feeders.shutdown(wait=False, cancel_futures=True)

    def _timed(self, function: Callable[[Question], Answer], question: Question) -> Answer:
        began = time.monotonic()
        answer = function(question)
        if (seconds := time.monotonic() - began) > _BUSY_SECONDS:
            self._busy_seconds += seconds
        if self._busy_seconds > _WORTHWHILE_SECONDS and not self._pool:
            self._start(_MOST_HELPERS)
        return answer

    def _start(self, most: int) -> None:
        if (count := min(thread_count() - 1, most)) > len(self._started):
            self._stack.close()
            self._stack.callback(sys.setswitchinterval, sys.getswitchinterval())
            sys.setswitchinterval(_SWITCH_SECONDS)
            self._pool, self._started = self._stack.enter_context(open_pool(count, self._module))


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Children inherit this. Ctrl-C reaches them too, and would have each print a traceback as it starts."""
    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


def _begin(lifeline: Any) -> None:
    def follow_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000)  # As the command line does.
    threading.Thread(target=follow_parent, daemon=True).start()


def _load(module: str) -> None:
    import_module(module)
