"""Time and peak memory of a job in Python, on the command line and over HTTP. Linux only."""

import gc
import os
import pickle
import re
import subprocess
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import TYPE_CHECKING, NamedTuple

from speed_inputs import Case
from timing import Job, seconds_of

if TYPE_CHECKING:
    from serving import Client

SEMSIEVE = [sys.executable, "-m", "semsieve"]
# A job is repeated until it has had this much time or this many rounds, and its least time counts.
PATIENCE_SECONDS, ROUNDS = 0.5, 20


class Figure(NamedTuple):
    seconds: float
    megabytes: float
    is_empty: bool = False


def in_python(prepare: Callable[[Case], Job], cases: list[Case]) -> list[Figure]:
    return _in_new_process(_time_jobs, prepare, cases)


def as_command(arguments: Callable[[Case], list], cases: list[Case]) -> list[Figure]:
    return _in_new_process(_time_commands, [[*SEMSIEVE, *map(str, arguments(case))] for case in cases])


def as_script(peer: Callable[[Case], Job], cases: list[Case]) -> list[Figure]:
    orders = [case.folder / "order" for case in cases]
    for order, case in zip(orders, cases, strict=True):
        order.write_bytes(pickle.dumps((peer, case)))
    script = Path(__file__).with_name("speed_peers.py")
    return _in_new_process(_time_commands, [[sys.executable, script, order] for order in orders])


def over_http(prepare: Callable[[Case, "Client"], Job], cases: list[Case]) -> list[Figure]:
    serve = [*SEMSIEVE, "serve", "--port", "0", "--no-browser", "--workspace"]
    with TemporaryDirectory() as workspace, _server([*serve, workspace]) as (client, process):
        return _time_jobs(lambda case: prepare(case, client), cases, process)


def behind_a_server(peer: Callable[[Case], Job], cases: list[Case], sends_input: bool) -> list[Figure]:
    def prepare(case: Case) -> Job:
        client.ask("POST", f"/{case.size}/preparation")
        return lambda: client.ask("POST", f"/{case.size}", case.input.read_bytes() if sends_input else b"")

    order = cases[0].shared / "order"
    order.write_bytes(pickle.dumps((peer, cases)))
    with _server([sys.executable, Path(__file__).with_name("speed_peer_server.py"), order]) as (client, process):
        return _time_jobs(prepare, cases, process)


def _in_new_process(function: Callable[..., list[Figure]], *arguments: object) -> list[Figure]:
    """A small one, since a command's peak memory starts at that of its parent."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _time_jobs(prepare: Callable[[Case], Job], cases: list[Case], process: int | str = "self") -> list[Figure]:
    """The two smallest cases first run without a clock, for their imports. Memory is read after a job's first round."""
    warnings.simplefilter("ignore")
    for case in cases[:2]:
        prepare(case)()
    figures = []
    for case in cases:
        job, started = prepare(case), time.perf_counter()
        answer = job()
        first, status = time.perf_counter() - started, Path(f"/proc/{process}/status").read_text()
        megabytes, is_empty = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024, not len(answer)
        del answer
        figures.append(Figure(_least(job, first), megabytes, is_empty))
    return figures


def _time_commands(commands: list[list]) -> list[Figure]:
    figures = []
    for command in commands:
        figure, has_compiled = _run(command)
        if has_compiled:
            figure, _ = _run(command)
        figures.append(figure._replace(seconds=_least(partial(_run, command), figure.seconds)))
    return figures


def _run(command: list) -> tuple[Figure, bool]:
    """Also whether it compiled a kernel, which happens once on a machine."""
    with TemporaryFile() as output, TemporaryFile() as errors:
        started = time.perf_counter()
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors) as process:
            _, status, usage = os.wait4(process.pid, 0)
        figure = Figure(time.perf_counter() - started, usage.ru_maxrss / 1024)
        errors.seek(0)
        messages = errors.read().decode()
    if status:
        raise RuntimeError(f"{command} failed: {messages}")
    return figure, "compil" in messages.lower()


def _least(job: Job, first: float) -> float:
    times = [first]
    while sum(times) < PATIENCE_SECONDS and len(times) < ROUNDS:
        times.append(seconds_of(job))
    return min(times)


@contextmanager
def _server(command: list) -> Iterator[tuple["Client", int]]:
    from serving import Client

    gc.freeze()  # Or the client's collector would walk all the corpora while it parses a long answer.
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            client = Client(int(re.search(r":(\d+)/", server.stderr.readline())[1]))
            _wait_until_idle(server.pid)
            yield client, server.pid
        finally:
            server.terminate()


def _wait_until_idle(process: int) -> None:
    """The server loads its kernels in the background."""
    before = None
    while before != (ticks := Path(f"/proc/{process}/stat").read_text().split()[13:15]):
        before = ticks
        time.sleep(0.1)
