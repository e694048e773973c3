import os
import subprocess
import sys
from contextvars import copy_context

import pytest

from semsieve.errors import InputError
from semsieve.text.threads import before_each_block, map_in_threads, thread_count


def test_nested_maps_keep_their_order(monkeypatch):
    monkeypatch.setenv("SEMSIEVE_THREADS", "2")
    table = map_in_threads(lambda row: map_in_threads(lambda column: row * column, range(5)), range(7))
    assert table == [[row * column for column in range(5)] for row in range(7)]


def test_a_workers_exception_reaches_the_caller(monkeypatch):
    monkeypatch.setenv("SEMSIEVE_THREADS", "2")
    with pytest.raises(ZeroDivisionError):
        map_in_threads(lambda number: 1 / number, [2, 1, 0])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_gets_working_threads(tmp_path):
    (tmp_path / "fork.py").write_text(
        "import os, signal\n"
        "from semsieve.text.threads import map_in_threads\n"
        "map_in_threads(abs, range(99))\n"
        "if os.fork(): os.wait()\n"
        "else: signal.alarm(30); print(map_in_threads(abs, [-1, -2]))\n"
    )
    environment = os.environ | {"SEMSIEVE_THREADS": "2"}
    assert subprocess.check_output([sys.executable, tmp_path / "fork.py"], env=environment).strip() == b"[1, 2]"


@pytest.mark.parametrize("setting", ["0", "-1", "many"])
def test_a_bad_thread_count_is_named(monkeypatch, setting):
    monkeypatch.setenv("SEMSIEVE_THREADS", setting)
    with pytest.raises(InputError, match="SEMSIEVE_THREADS"):
        thread_count()


@pytest.mark.parametrize("threads", "12")
def test_the_callers_check_stops_the_work(monkeypatch, threads):
    monkeypatch.setenv("SEMSIEVE_THREADS", threads)
    context, done = copy_context(), []
    context.run(before_each_block.set, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        context.run(map_in_threads, done.append, range(9))
    assert done == []
