"""Processes that work beside this one, once there is enough to do."""

import sys
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor, as_completed, wait
from contextlib import ExitStack
from typing import Any, Self, TypeVar

from semsieve.text.threads import thread_count
from semsieve.workflows.bulk.processes import one_thread, open_pool

Context = TypeVar("Context")
Question = TypeVar("Question")
Answer = TypeVar("Answer")

# A process costs half a second to start. That pays for an input of this size, or once the work has taken that long.
WORTHWHILE_BYTES, _WORTHWHILE_SECONDS = 32 << 20, 0.5
# A batch that takes less is from a slow pipe, which one core keeps up with.
_BUSY_SECONDS = 0.005
# One process reads and writes for all, and cannot feed more than these.
_MOST_HELPERS = 7
# Batches that wait for each helper, and that this process may run ahead of them all, as it must while they load.
# More keep all busy through a hiccup, and cost memory.
_QUEUED, _AHEAD = 3, 20
# The threads that talk to the helpers would wait 5 ms for the GIL after every 64 KB.
_SWITCH_SECONDS = 0.0002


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
                while untaken and (untaken[0].done() or len(untaken) > _QUEUED * len(self._started) + _AHEAD):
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
