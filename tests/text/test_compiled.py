import os
import subprocess
import sys

import pytest

from semsieve.text.compiled import CHUNK_CHARACTERS, chunks_of

KERNEL_SCRIPT = """
from constants import STEP
from semsieve.text.compiled import kernel, on_first_compile

@kernel
def advance(number):
    return number + STEP

on_first_compile(lambda: print("compiling"))
print(advance(1), advance(1.0))
"""


def run(script, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | variables
    command = [sys.executable, "-B", str(script)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True, timeout=120).stdout


@pytest.fixture
def script(tmp_path):
    (tmp_path / "constants.py").write_text("STEP = 1")
    (tmp_path / "main.py").write_text(KERNEL_SCRIPT)
    return tmp_path / "main.py"


def test_a_kernel_compiles_once_and_again_when_an_imported_constant_changes(script):
    assert run(script).split() == ["compiling", "2", "2.0"]
    assert run(script).split() == ["2", "2.0"]
    script.with_name("constants.py").write_text("STEP = 5")
    assert run(script).split() == ["compiling", "6", "6.0"]


def test_a_kernel_loads_without_the_compiler_unless_numba_is_of_an_untried_version(script):
    script.write_text(
        "import os, sys, numba\n"
        "from semsieve.text import compiled\n"
        "compiled._LAST_NUMBA_TRIED = (0, 0) if os.getenv('UNTRIED') else numba.version_info.short\n"
        "@compiled.kernel\n"
        "def hashes(number): return [hash(number)]\n"
        "print(hashes(7), hashes.stats.cache_hits.total(), 'numba.np.arraymath' in sys.modules)\n"
    )
    assert run(script).strip() == "[7] 0 True"
    assert run(script).strip() == "[7] 1 False"
    assert run(script, UNTRIED="1").strip() == "[7] 1 True"


@pytest.mark.skipif(sys.platform != "linux", reason="blocks the home folder's cache by its Linux name")
def test_kernels_are_cached_even_if_neither_the_package_nor_the_home_can_be_written(script, tmp_path):
    # A file in a folder's place stops even the superuser.
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    places = {"HOME": str(blocked), "XDG_CACHE_HOME": str(blocked), "TMPDIR": str(tmp_path)}
    assert run(script, **places).split() == ["compiling", "2", "2.0"]
    assert run(script, **places).split() == ["2", "2.0"]

    (folder,) = tmp_path.glob("semsieve-kernels-*")
    folder.chmod(0o777)
    assert run(script, **places).split() == ["compiling", "2", "2.0"]


@pytest.mark.parametrize(
    "texts", [["a" * 1000] * 500, [""] * 50_000, ["a", "b" * 3 * CHUNK_CHARACTERS, "c"]], ids=["even", "empty", "huge"]
)
def test_chunks_hold_every_text_in_order_and_are_bounded(texts):
    chunks = chunks_of(iter(texts))
    assert len(chunks) > 1
    assert [text for chunk in chunks for text in chunk] == texts
    assert all(chunk and sum(map(len, chunk[:-1])) < CHUNK_CHARACTERS for chunk in chunks)


def test_no_texts_give_no_chunks():
    assert chunks_of([]) == []
