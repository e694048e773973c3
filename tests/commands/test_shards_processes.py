"""Other processes, here or on a Dask cluster, give the results of one."""

import gzip
import json
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import wait
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import PIPE
from unittest.mock import patch

import psutil
import pytest
from click.testing import CliRunner

from semsieve.cli import main
from semsieve.workflows.bulk import helpers
from tests.conftest import SUBJECTS
from tests.features.test_encoder_models import save_static

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="watches other processes")

# Dask looks for its own address by connecting to an outside one, unless it is told every address.
LOOPBACK_ONLY = """
import asyncio, os, sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] not in ("127.0.0.1", "::1"):
        raise SystemExit(f"{event} {arguments[1]}")
sys.addaudithook(refuse)
"""
SERVE = """
from distributed import Scheduler, Worker
def watch(event, given):
    if event == "tempfile.mkdtemp" and "/semsieve-" in given[0]:
        print("model")
    if event == "os.rename" and str(given[1]).endswith("filter/3.jsonl.gz") and not os.path.exists("killed"):
        os.mkdir("killed")
        os.kill(os.getpid(), 9)
sys.addaudithook(watch)
async def serve(**options):
    node = Worker(sys.argv[1], nthreads=1, local_directory=".", **options) if sys.argv[1:] else Scheduler(**options)
    print((await node).address)
    await node.finished()
asyncio.run(serve(host="127.0.0.1", dashboard=False, dashboard_address="127.0.0.1:0"))
"""
ROOT = Path(__file__).parents[2]
# So that a small input is shared out as a large one is, and no part is ever finished.
STUCK = """
import time
from semsieve.cli import main
from semsieve.storage import atomic
from semsieve.workflows.bulk import helpers
helpers.WORTHWHILE_BYTES, atomic.fsync = 8, lambda descriptor: time.sleep(600)
if __name__ == "__main__":
    main()
"""
EAGER = """
from semsieve.cli import main
from semsieve.workflows.bulk import helpers
helpers._WORTHWHILE_SECONDS = -1
main()
"""


def here(*arguments, status=0, cores=1):
    result = CliRunner().invoke(
        main, [*map(str, arguments)], env={"SEMSIEVE_THREADS": str(cores)}, catch_exceptions=False
    )
    assert result.exit_code == status, result.stderr
    return result


def parts_in(folder):
    return {path.name: gzip.decompress(path.read_bytes()) for path in Path(folder).glob("*.gz")}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.002)
    return found


def start(stack, command, **options):
    process = stack.enter_context(subprocess.Popen([*map(str, command)], **options))
    stack.callback(process.kill)
    return process


@pytest.fixture(scope="module")
def job(tmp_path_factory, about):
    folder = tmp_path_factory.mktemp("job")
    (folder / "crawl").mkdir()
    for number in range(8):
        texts = [(subject, text) for subject in ("finance", "space", "足球") for text in about(subject, 100, number)]
        lines = [json.dumps({"id": f"{number}-{at}", "text": text, "on": on}) for at, (on, text) in enumerate(texts)]
        (folder / f"crawl/{number}.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    here("filter", folder / "crawl/0.jsonl.gz", "--like-id", "0-1,0-2,0-3", "--save", folder / "profile")
    (folder / "coded.jsonl").write_text("\n".join(lines[::4]))
    here("train", folder / "coded.jsonl", "--label", "on", "--column", "text", "-o", folder / "model")
    commands = {"filter": ["--profile", folder / "profile"], "classify": ["--model", folder / "model"]}
    for name, options in commands.items():
        here(name, folder / "crawl", *options, "-o", f"{folder / name}/")
    return lambda name: ([name, folder / "crawl", *commands[name]], parts_in(folder / name))


@pytest.fixture(autouse=True)
def stack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SEMSIEVE_THREADS", "2")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with ExitStack() as stack:
        yield stack


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler's address, its two workers, and their working folder."""
    folder, node = tmp_path_factory.mktemp("elsewhere"), [sys.executable, "-uc", LOOPBACK_ONLY + SERVE]
    options = {"stdout": PIPE, "text": True, "cwd": folder, "env": os.environ | {"PYTHONPATH": str(ROOT)}}

    def connect(own, address, connect=socket.socket.connect):
        assert address[0] == "127.0.0.1"
        connect(own, address)

    with ExitStack() as stack:
        stack.enter_context(patch.object(socket.socket, "connect", connect))
        address = start(stack, node, **options).stdout.readline().strip()
        workers = [start(stack, [*node, address], **options) for _ in range(2)]
        assert all(worker.stdout.readline().startswith("tcp://127.0.0.1:") for worker in workers)
        yield address, workers, folder


def test_a_cluster_gives_the_parts_of_one_machine_also_when_a_worker_is_killed(job, cluster):
    address, workers, folder = cluster
    for name in ("classify", "filter"):
        command, expected = job(name)
        assert f"wrote 8 parts in {name}" in here(*command, "-o", f"{name}/", "--scheduler", address).stderr
        assert (parts_in(name), len(expected), list(Path(name).glob(".*.part"))) == (expected, 8, [])
        # Only a killed worker leaves its copy of the model behind.
        assert len(list(folder.rglob("model"))) <= (name == "filter")
    assert "wrote 0 parts" in here(*command, "-o", "filter/").stderr
    (killed,) = (worker for worker in workers if worker.poll() == -signal.SIGKILL)
    assert killed.stdout.read().split() == ["model", "model"], "one for each job"


def test_a_worker_of_another_release_is_refused(job, cluster, monkeypatch):
    monkeypatch.setattr("semsieve.workflows.bulk.cluster._release", lambda: "99.0")
    assert "install 99.0 there" in here(*job("filter")[0], "-o", "kept/", "--scheduler", cluster[0], status=2).stderr
    assert parts_in("kept") == {}


def test_workers_find_an_encoder_that_was_named_from_another_folder(job, cluster):
    save_static(Path("encoder"), [words.split() for words in SUBJECTS.values()])
    (_, crawl, *_), without = job("filter")
    shards = [crawl / "0.jsonl.gz", crawl / "1.jsonl.gz"]
    here("filter", *shards, "--like-id", "0-1,0-2,0-3", "--encoder", "encoder", "--save", "profile", "-o", "here/")
    Path("encoder").rename("moved")
    here("filter", *shards, "--profile", "profile", "--encoder", "moved", "-o", "there/", "--scheduler", cluster[0])
    assert parts_in("here") == parts_in("there")
    assert parts_in("there")["1.jsonl.gz"] not in (b"", without["1.jsonl.gz"])


def test_an_interrupted_job_leaves_no_process_and_is_finished_by_a_rerun(job, stack):
    command, expected = job("classify")
    Path("stuck.py").write_text(STUCK)
    first = start(
        stack,
        [sys.executable, "stuck.py", *command, "-o", "coded/"],
        stderr=PIPE,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    wait_for(lambda: len(list(Path("coded").glob(".*.part"))) == 2)
    os.killpg(first.pid, signal.SIGINT)
    # Its children have the same pipe, so this reads until they have all ended.
    assert (first.wait(timeout=60), b"Traceback" in first.stderr.read()) == (130, False)
    assert [path.name for path in Path("coded").iterdir()] == [".semsieve"]
    here(*command, "-o", "coded/")
    assert parts_in("coded") == expected


@pytest.mark.parametrize("name", ["filter", "classify"])
def test_helpers_parse_a_large_file_as_one_process_would(job, name, monkeypatch):
    (_, crawl, *options), _ = job(name)
    lines = gzip.decompress((crawl / "1.jsonl.gz").read_bytes()).splitlines()
    # Some blocks have only broken lines, and some only records without the text's column.
    lines = [*lines, *[b"broken " * 20] * 50, *[b'{"id": "no text", "on": "the bank raised its rates"}'] * 150, *lines]
    Path("large.jsonl").write_bytes(b"\n".join(lines))
    monkeypatch.setattr("semsieve.documents.inputs.CHUNK_BYTES", 2000)
    alone = here(name, "large.jsonl", *options, status=1)
    monkeypatch.setattr(helpers, "WORTHWHILE_BYTES", 8)
    monkeypatch.setattr(helpers.Helpers, "_timed", lambda own, here, question: wait(own._started) and here(question))
    shared = here(name, "large.jsonl", *options, status=1, cores=2)
    here(name, "large.jsonl", *options, "-o", "whole.json", status=1, cores=2)
    assert (shared.stdout, shared.stderr, alone.stderr.count("not valid JSON")) == (alone.stdout, alone.stderr, 50)
    assert list(map(json.loads, shared.stdout.splitlines())) == json.loads(Path("whole.json").read_bytes())


@pytest.mark.parametrize("name", ["filter", "classify"])
def test_helpers_join_a_pipe_which_still_gets_each_result_at_once(job, stack, name):
    (_, crawl, *options), expected = job(name)
    process = start(stack, [sys.executable, "-c", EAGER, name, *options], stdin=PIPE, stdout=PIPE)
    records = {
        json.loads(line)["id"]: line for line in gzip.decompress((crawl / "1.jsonl.gz").read_bytes()).splitlines()
    }
    results = iter(expected["1.jsonl.gz"].splitlines(keepends=True) * 1000)

    def has_helped():
        result = next(results)
        process.stdin.write(records[json.loads(result)["id"]] + b"\n")
        process.stdin.flush()
        assert process.stdout.readline() == result
        time.sleep(0.02)
        with suppress(psutil.Error):
            maps = (found.path for child in psutil.Process(process.pid).children() for found in child.memory_maps())
            return str(options[1]) in maps

    wait_for(has_helped)
    process.stdin.close()
    assert (process.stdout.read(), process.wait(timeout=60)) == (b"", 0)
