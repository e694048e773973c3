import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from subprocess import PIPE

import pytest
from click.testing import CliRunner

from semsieve.cli import COMMANDS, main

SEMSIEVE = [sys.executable, "-m", "semsieve"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")


def run(*arguments, input=b"", **environment):
    return subprocess.run([*SEMSIEVE, *arguments], input=input, capture_output=True, env=os.environ | environment)


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_help_shows_an_example_and_imports_nothing_heavy(command):
    done = run(*command, "--help", PYTHONPROFILEIMPORTTIME="1", PYTHONIOENCODING="cp1252")
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert (done.returncode, b"Examples:" in done.stdout) == (0, True)
    assert "click" in imported
    assert not imported & {"numpy", "rich", "chardet", "lxml"}


def test_help_gives_each_command_a_whole_sentence():
    listed = CliRunner().invoke(main, ["--help"]).stdout.split("Commands:")[1]
    assert listed.count(".") == len(COMMANDS)


def test_a_misspelt_command_gets_the_right_one():
    assert b"'filter'" in run("filtr").stderr


def test_version():
    assert run("--version").stdout.startswith(b"semsieve ")


@pytest.mark.parametrize("arguments", [["nonsense"], ["segment", "absent.csv"], ["segment", "a", "--keywords", "0"]])
def test_a_mistake_gets_one_line_and_status_2(arguments):
    done = run(*arguments)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, b"", 1)


def test_a_skipped_record_is_named_and_the_rest_is_utf8_even_on_a_gbk_console():
    done = run("segment", "-", input='{"text": "央行😀"}\n{"text": \n'.encode(), PYTHONIOENCODING="gbk")
    assert (done.returncode, json.loads(done.stdout)["text"]) == (1, "央行😀")
    assert b"skipped stdin:2: not valid JSON" in done.stderr


@posix_only
@pytest.mark.parametrize("status", [130, 141])
def test_results_stream_and_ctrl_c_or_a_closed_pipe_is_quiet(status):
    with subprocess.Popen(
        [*SEMSIEVE, "segment", "--format", "lines"],
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        bufsize=0,
        # A background job inherits an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b"first\n")
        assert json.loads(process.stdout.readline())["words"] == ["first"]
        if status == 130:
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
            process.stdin.write(b"second\n")
        assert process.wait(timeout=60) == status
        assert [line for line in process.stderr if b"compiling" not in line] == []


@posix_only
def test_a_terminal_gets_a_table_in_its_own_encoding():
    screen, terminal = os.openpty()
    environment = os.environ | {"PYTHONIOENCODING": "gbk"}
    subprocess.run([*SEMSIEVE, "segment", "银行 😀 rates"], stdout=terminal, env=environment, check=True)
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while data := os.read(screen, 4096):
            shown += data
    os.close(screen)
    assert "银行 | ? | rates" in shown.decode("gbk")


def test_reading_a_page_prints_no_warning_of_a_library(tmp_path):
    (tmp_path / "a.html").write_text("<html><body><p>Rates rose.</p></body></html>")
    done = run("segment", str(tmp_path / "a.html"))
    assert json.loads(done.stdout)["words"] == ["Rates", "rose", "."]
    assert b"Warning" not in done.stderr


@posix_only
def test_chinese_arguments_are_texts_and_file_names_under_an_ascii_locale(tmp_path):
    (tmp_path / "新闻.txt").write_text("央行降息\n", encoding="utf-8")
    arguments = ["segment", "货币政策传导", tmp_path / "新闻.txt", "--terms", "政策传导", "-o", tmp_path / "结果.jsonl"]
    assert run(*arguments, LC_ALL="C", PYTHONUTF8="0").returncode == 0
    rows = map(json.loads, (tmp_path / "结果.jsonl").read_bytes().splitlines())
    assert ["|".join(row["words"]) for row in rows] == ["货币|政策传导", "央行|降息"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("fil", "plain,filter"),
        ("filter --rec", "plain,--recall"),
        ("filter --method sem", "plain,sememe-knn"),
        ("filter exam", "file,exam"),
        ("classify new.csv --model cod", "file,cod"),
        ("fetch site --state cr", "file,cr"),
    ],
)
def test_the_shell_is_offered_commands_options_choices_and_files(typed, offered):
    asked = {
        "_SEMSIEVE_COMPLETE": "bash_complete",
        "COMP_WORDS": f"semsieve {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    assert CliRunner().invoke(main, env=asked).stdout.split() == [offered]
