import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest
from click.testing import CliRunner

from semsieve.cli import main

USUAL = ["inbox.jsonl", "--like", "liked"]


@pytest.fixture(autouse=True)
def folder(examples_folder, tmp_path, monkeypatch):
    shutil.copytree(examples_folder, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def run(*arguments, input=None, status=0):
    result = CliRunner().invoke(main, ["filter", *arguments], input=input, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()], result.stderr.splitlines()[-1]


def ids(*arguments, **options):
    return [row["id"] for row in run(*arguments, **options)[0]]


def test_wanted_texts_come_with_reasons_and_a_closing_line(on_monetary_policy):
    rows, closing = run(*USUAL)
    assert len({row["id"] for row in rows} ^ on_monetary_policy) <= 2
    assert list(rows[0]) == ["id", "title", "text", "score", "kept", "nearest", "words", "sememes", "against"]
    assert all(row["nearest"][0].startswith("liked/") and row["words"] and row["sememes"] for row in rows)
    assert f"read 60 texts, kept {len(rows)}, skipped 0; caught an estimated" in closing


def test_a_saved_profile_selects_in_every_way():
    everything, _ = run(*USUAL, "--all", "--save", "p")
    saved = ["inbox.jsonl", "--profile", "p"]
    assert run(*saved)[0] == [row for row in everything if row["kept"]]
    assert run(*saved, "--invert")[0] == [row for row in everything if not row["kept"]]
    assert run(*saved, "--top", "5")[0] == sorted(everything, key=lambda row: -row["score"])[:5]
    assert ids(*saved, "--threshold", "-1.5") == [row["id"] for row in everything if row["score"] > -1.5]
    assert set(ids(*saved, "--recall", "0.99")) > set(ids(*saved))


def test_a_busy_pipe_gives_what_its_file_does():
    assert run("--like", "liked", input=Path("inbox.jsonl").read_bytes()) == run(*USUAL)


def test_files_that_a_shell_expanded_are_all_examples():
    assert run("inbox.jsonl", "--like", *sorted(map(Path.as_posix, Path("liked").iterdir()))) == run(*USUAL)
    assert run("--like", "liked", "inbox.jsonl") == run(*USUAL)


@pytest.mark.parametrize("examples", [["--like", "货币政策"], ["--like", "monetary policy"], ["--like-id", "n31, n35"]])
def test_a_phrase_or_ids_are_examples(examples, on_monetary_policy):
    assert set(ids("inbox.jsonl", *examples, "--top", "5")) <= on_monetary_policy


def test_a_counterexample_is_dropped():
    assert "n50" in ids(*USUAL)
    assert "n50" not in ids(*USUAL, "--unlike-id", "n50")


def test_a_profile_can_be_saved_without_an_input(on_monetary_policy):
    assert run("--like", "liked", "--save", "p", input="") == ([], "semsieve: read 0 texts, kept 0, skipped 0; saved p")
    assert set(ids("inbox.jsonl", "--profile", "p", "--top", "5")) <= on_monetary_policy


def test_a_broken_line_costs_only_itself():
    clean = ids(*USUAL)
    Path("inbox.jsonl").write_bytes(Path("inbox.jsonl").read_bytes() + b'{"text": "cut sh\n')
    rows, closing = run(*USUAL, status=1)
    assert [row["id"] for row in rows] == clean
    assert "skipped 1;" in closing


def test_a_spreadsheet_keeps_the_users_columns_and_gets_no_formula():
    Path("a.csv").write_text("id,note,score\n007,=interest rates and inflation,9\n008,a cat sleeps,1\n")
    run("a.csv", "--column", "note", "--like", "inbox.jsonl", "--all", "-o", "out.csv")
    first, _ = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert (first["id"], first["score"], first["note"][:2]) == ("007", "9", "'=")
    assert float(first["semsieve_score"]) > -20


def test_keeping_nothing_is_said():
    Path("a.txt").write_text("The cat sleeps.\nRain is expected.\n")
    assert "none is close enough" in run("a.txt", "--like", "liked")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["inbox.jsonl"], "no examples"),
        (["inbox.jsonl", "--like", "😀 的"], "no usable words"),
        (["inbox.jsonl", "--like", "likes/"], "likes/: no such file"),
        (["inbox.jsonl", "--like", "monetary", "policy"], "in quotes"),
        (["inbox.jsonl", "--like-id", "n01,n99"], "no text with the id 'n99'"),
        (["inbox.jsonl", "--like-id", "n01,n02", "--unlike-id", "n02"], "'n02' is in both"),
        (["-", "--like-id", "n01"], "save the pipe to a file"),
        (["inbox.jsonl", "--profile", "inbox.jsonl"], "not a semsieve profile"),
        ([*USUAL, "--profile", "p"], "--profile or --like, not both"),
        ([*USUAL, "--recall", "0.9", "--threshold", "0"], "not both"),
        ([*USUAL, "--recall", "95"], "such as 0.95"),
        ([*USUAL, "--save", "liked/rate-rise.txt"], "one of the inputs"),
        ([*USUAL, "--save", "absent/p"], "cannot write there"),
        ([*USUAL, "-o", "inbox.jsonl"], "one of the inputs"),
    ],
)
def test_a_mistake_names_its_remedy(arguments, message):
    rows, line = run(*arguments, status=2)
    assert not rows
    assert message in line


def test_a_slow_pipe_gets_each_result_before_it_sends_the_next_text(inbox):
    command = [sys.executable, "-m", "semsieve", "filter", "--like", "liked", "--all"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0) as process:
        for document in [*inbox[:5], inbox[34], inbox[6]]:
            process.stdin.write(json.dumps(document.fields).encode() + b"\n")
            row = json.loads(process.stdout.readline())
            assert (row["id"], row["kept"]) == (document.id, document.id == "n35")
        process.stdin.close()
        assert process.wait(timeout=60) == 0


def test_scoring_with_a_profile_does_not_import_scikit_learn():
    run(*USUAL, "--save", "p")
    command = [sys.executable, "-m", "semsieve", "filter", "inbox.jsonl", "--profile", "p"]
    done = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert b"semsieve.filter.profile" in done.stderr
    assert b"sklearn" not in done.stderr


def test_every_record_of_a_bibliography_is_written_dropped_merged_or_reported(inbox):
    records = [
        f"TY  - JOUR\nTI  - {paper.title}\nAB  - {paper.text}\nDO  - 10.1/{paper.id}\nER  - \n" for paper in inbox
    ]
    Path("a.ris").write_text("".join([*records, "TY  - JOUR\nER  - \n", *records[:5]]), encoding="utf-8")
    _, closing = run("a.ris", "--like", "liked", "-o", "kept.ris", status=1)
    run("a.ris", "--like", "liked", "--invert", "-o", "dropped.ris", status=1)
    kept, dropped = (Path(name).read_text("utf-8").count("TY  - ") for name in ("kept.ris", "dropped.ris"))
    assert 0 < kept == 60 - dropped
    assert f"read 60 texts, kept {kept}, skipped 1, merged 5" in closing


def test_all_scores_each_text_once(monkeypatch):
    run(*USUAL, "--save", "p")
    monkeypatch.setattr("semsieve.filter.profile.Profile._score_chunk", lambda *_: pytest.fail("scored apart"))
    rows, closing = run("inbox.jsonl", "--profile", "p", "--all")
    assert (len(rows), f"kept {sum(row['kept'] for row in rows)}," in closing) == (60, True)
