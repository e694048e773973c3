"""Read the profiles of later batches in other processes, while this one judges and stores the earlier."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, wait
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from typing import TypeVar

from semsieve.documents.document import Document
from semsieve.people.profiles.reader import ProfileReader, Reading
from semsieve.workflows.bulk.processes import open_pool

Context = TypeVar("Context")
Read = list[Reading]

# A process takes a second or two to start, which pays only once there is this much to read.
_WORTHWHILE_DOCUMENTS = 3000
# Batches that wait for each process. More keep it busy through a hiccup, and cost memory.
_QUEUED = 2


def read_ahead(
    batches: Iterable[tuple[Context, list[Document]]],
    read: Callable[[Document], Reading],
    contacts: bool,
    processes: int,
) -> Generator[tuple[Context, Read], None, None]:
    """In order. The `processes` read with the default store, so ask for none if `read` has another."""
    waiting: deque[tuple[Context, Future[Read]]] = deque()
    pool, count = None, 0
    with ExitStack() as stack:
        for context, documents in batches:
            count += len(documents)
            if not pool and processes and count > _WORTHWHILE_DOCUMENTS:
                pool, _ = stack.enter_context(open_pool(processes, __name__))
                # A process that is ended halfway through an answer would leave the pool waiting for the rest.
                stack.callback(lambda: wait([answer for _, answer in waiting]))
            if not pool:
                yield context, list(map(read, documents))
                continue
            plain = [replace(document, fields=dict(document.fields)) for document in documents]
            waiting.append((context, pool.submit(_read_elsewhere, plain, contacts)))
            if len(waiting) > _QUEUED * processes:
                yield _next_of(waiting)
        while waiting:
            yield _next_of(waiting)


def _next_of(waiting: deque[tuple[Context, Future[Read]]]) -> tuple[Context, Read]:
    context, answer = waiting[0][0], waiting[0][1].result()
    waiting.popleft()
    return context, answer


def _read_elsewhere(documents: Sequence[Document], contacts: bool) -> Read:
    return list(map(_reader(contacts).read, documents))


@cache
def _reader(contacts: bool) -> ProfileReader:
    return ProfileReader(contacts=contacts)
