"""How the benchmarks time their jobs."""

import time
from collections.abc import Callable

Job = Callable[[], object]


def seconds_of(job: Job, clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    job()
    return clock() - start


def least_seconds(*jobs: Job, rounds: int = 5, clock: Callable[[], float] = time.perf_counter) -> list[float]:
    """The jobs take turns, so that a busy machine slows them alike."""
    times = [[seconds_of(job, clock) for job in jobs] for _ in range(rounds)]
    return [min(of_job) for of_job in zip(*times, strict=True)]
