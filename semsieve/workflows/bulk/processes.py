"""Further processes, since much of scoring is Python that threads cannot run side by side."""

import gc
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import Any

from semsieve.errors import InputError

# The most that Linux gives without privileges.
_PIPE_BYTES = 1 << 20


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
            _widen_pipes(pool)
            with one_thread(), _deaf_to_interrupts():
                started = [pool.submit(_load, module) for _ in range(count)]
            yield pool, started
    except BrokenExecutor:
        raise InputError(
            "a scoring process was killed, perhaps for lack of memory; run this again, with fewer in SEMSIEVE_THREADS"
        ) from None


def _widen_pipes(pool: Any) -> None:
    """A batch would pass in sixteen steps, at each of which both processes wait. Only Linux can change that."""
    with suppress(ImportError, AttributeError, OSError):
        import fcntl

        for queue in (pool._call_queue, pool._result_queue):
            fcntl.fcntl(queue._writer.fileno(), fcntl.F_SETPIPE_SZ, _PIPE_BYTES)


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
