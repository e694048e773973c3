"""Score shards on a Dask cluster."""

import asyncio
import secrets
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from semsieve.errors import InputError
from semsieve.workflows.bulk.jobs import Job, ModelFile
from semsieve.workflows.bulk.processes import one_thread
from semsieve.workflows.bulk.scoring import Scoring, loaded
from semsieve.workflows.bulk.shards import Outcome, Outcomes, Runner, Shard, score_shard_with

try:
    import distributed
except ImportError:
    raise InputError('--scheduler needs Dask; install it with: pip install "semsieve[cluster]"') from None

_CONNECT_SECONDS = 10


class _ModelCopy(distributed.WorkerPlugin):  # type: ignore[misc]
    """The scheduler hands a plugin to each worker once, also to one that joins or restarts later."""

    def __init__(self, content: bytes) -> None:
        self.content, self.path, self.release = content, "", _release()

    def setup(self, worker: Any) -> None:
        self._stack = ExitStack()
        folder = tempfile.mkdtemp(prefix="semsieve-", dir=worker.local_directory)
        self._stack.callback(shutil.rmtree, folder, ignore_errors=True)
        self._stack.callback(loaded.cache_clear)
        # Dask is told how many cores to use, and gives each a shard.
        self._stack.enter_context(one_thread())
        self.path = str(Path(folder, "model"))
        Path(self.path).write_bytes(self.content)
        self.content = b""

    def teardown(self, worker: Any) -> None:
        self._stack.close()


@contextmanager
def connect(address: str, note: Callable[[str], object] = lambda note: None) -> Iterator[Runner]:
    try:
        asyncio.run(_knock(address))
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise InputError(
            f"{address}: no Dask scheduler answers there; give the address that `dask scheduler` shows"
        ) from None

    @contextmanager
    def run(scoring: Scoring, shards: Sequence[Shard]) -> Iterator[Outcomes]:
        if not client.nthreads():
            note(f"{address} has no workers yet; waiting for one")
        assert scoring.file
        content = scoring.file.read()
        name, futures = f"semsieve-{secrets.token_hex(6)}", []
        try:
            try:
                client.register_plugin(_ModelCopy(content), name)
            except Exception as error:  # Whatever went wrong on a worker.
                raise InputError(
                    f"{address}: a worker cannot take the model ({error}); install semsieve there"
                ) from None
            futures = client.map(_score_there, shards, key=name, job=scoring.job, plugin=name, pure=False)
            shard_of = {future.key: shard for future, shard in zip(futures, shards, strict=True)}
            arrivals = distributed.as_completed(futures, loop=client.loop)
            yield (_outcome(future, shard_of[future.key], address) for future in arrivals)
        finally:
            with suppress(Exception):  # The scheduler may be gone.
                client.cancel(futures)
                client.unregister_worker_plugin(name)

    with client:
        yield run


async def _knock(address: str) -> None:
    """A `Client` that fails to connect holds up the program's exit, and then prints a traceback."""
    security = distributed.Security().get_connection_args("client")
    await (await distributed.comm.connect(address, _CONNECT_SECONDS, **security)).close()


def _score_there(shard: Shard, job: Job, plugin: str) -> Outcome:
    copy = distributed.get_worker().plugins[plugin]
    if copy.release != _release():
        raise InputError(f"a worker has semsieve {_release()}, which may score otherwise; install {copy.release} there")
    return score_shard_with(job, ModelFile.at(copy.path), shard)


@cache
def _release() -> str:
    return next((found.version for found in distributions(name="semsieve")), "from its source")


def _outcome(future: Any, shard: Shard, address: str) -> Outcome:
    try:
        outcome: Outcome = future.result()
    except distributed.KilledWorker:
        return Outcome(shard, failure=f"{shard.input.name}: every worker that took it died; give them more memory")
    except InputError:
        raise
    except Exception as error:  # Whatever went wrong on a worker, or on the way to it.
        reason = getattr(error, "reason", None) or f"{type(error).__name__}: {error}"[:200]
        raise InputError(f"{address}: the cluster failed ({reason}); run this again to do what is left") from None
    return outcome
