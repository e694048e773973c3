"""`filter` and `classify` with a folder of parts, a preview, or files that are elsewhere."""

import csv
import errno
import gzip
import json
import shutil
import socket
from itertools import count
from pathlib import Path

import fsspec
import pytest
import zstandard
from click.testing import CliRunner
from fsspec.implementations.memory import MemoryFileSystem

from semsieve import read_documents
from semsieve.cli import main
from semsieve.errors import InputError
from tests.conftest import SUBJECTS
from tests.features.test_encoder_models import save_static

SHARDS = {"a.jsonl": bytes, "b.json.gz": gzip.compress, "deep/b.jsonl.zst": zstandard.compress}
PARTS = ["a.jsonl", "b.jsonl.gz", "deep/b.jsonl.zst"]


def run(*arguments, status=0, input=None):
    result = CliRunner().invoke(main, [*map(str, arguments)], input=input, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()], result.stderr


def rows_in(*paths):
    return [dict(document.fields) for document in read_documents(*paths)]


def parts_in(folder):
    found = (path.relative_to(folder).as_posix() for path in Path(folder).rglob("*") if path.is_file())
    return sorted(name for name in found if not name.startswith(".semsieve/"))


@pytest.fixture(scope="module")
def saved(tmp_path_factory, examples_folder):
    folder = tmp_path_factory.mktemp("saved")
    run("filter", examples_folder / "inbox.jsonl", "--like", examples_folder / "liked", "--save", folder / "profile")
    run("train", examples_folder / "jobs/coded.csv", "--label", "code", "-o", folder / "model")
    return folder


@pytest.fixture
def sieve(saved):
    return lambda *arguments, **options: run("filter", "--profile", saved / "profile", *arguments, **options)


@pytest.fixture(autouse=True)
def crawl(examples_folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("crawl/deep").mkdir(parents=True)
    lines = (examples_folder / "inbox.jsonl").read_bytes().splitlines(keepends=True)
    for at, (name, pack) in enumerate(SHARDS.items()):
        Path("crawl", name).write_bytes(pack(b"".join(lines[20 * at : 20 * at + 20])))


@pytest.fixture
def memory():
    system = fsspec.filesystem("memory")
    for name in SHARDS:
        system.pipe_file(f"/bucket/crawl/{name}", Path("crawl", name).read_bytes())
    yield system
    system.rm("/bucket", recursive=True)


def test_the_parts_hold_what_one_output_would(sieve):
    whole, closing = sieve("crawl")
    _, messages = sieve("crawl", "-o", "kept/")
    assert (parts_in("kept"), rows_in("kept")) == (PARTS, whole)
    assert messages.splitlines()[-1] == closing.splitlines()[-1] + "; wrote 3 parts in kept"
    assert messages.count("text from") == 1
    assert gzip.decompress(Path("kept/b.jsonl.gz").read_bytes()).startswith(b'{"id"')


def test_a_rerun_does_only_what_is_missing_changed_or_cut_short(sieve):
    whole, closing = sieve("crawl", "--all")
    sieve("crawl", "--all", "-o", "kept/")
    before = Path("kept/a.jsonl").stat().st_mtime_ns
    assert (
        f"{closing.splitlines()[-1]}; wrote 0 parts in kept, 3 finished before"
        in sieve("crawl", "--all", "-o", "kept")[1]
    )
    Path("kept/b.jsonl.gz").unlink()
    Path("kept/deep/b.jsonl.zst").write_bytes(b"\x28")
    Path("kept/.semsieve-0a1b.part").write_bytes(b"what a killed run left")
    assert "wrote 2 parts in kept, 1 finished" in sieve("crawl", "--all", "-o", "kept/")[1]
    assert (parts_in("kept"), rows_in("kept"), Path("kept/a.jsonl").stat().st_mtime_ns) == (PARTS, whole, before)
    # The same size, and other content.
    Path("crawl/a.jsonl").write_bytes(Path("crawl/a.jsonl").read_bytes().replace(b"n01", b"x01"))
    Path("crawl/new.jsonl").write_text('{"id": "new", "text": "interest rates"}\n')
    assert "wrote 2 parts in kept, 2 finished" in sieve("crawl", "--all", "-o", "kept/")[1]
    assert [row["id"] for row in rows_in("kept")][::60] == ["x01", "new"]


@pytest.mark.parametrize("change", [["--threshold", "-1"], ["--invert"], ["--column", "title"], ["--recall", "0.99"]])
def test_other_options_make_every_part_again(sieve, change):
    sieve("crawl", "-o", "kept/")
    assert "wrote 3 parts" in sieve("crawl", *change, "-o", "kept/")[1]
    assert rows_in("kept") == sieve("crawl", *change)[0]


def test_the_same_examples_are_the_same_model_and_parts_are_never_shards(examples_folder):
    command = ["filter", "crawl", "--like", examples_folder / "liked"]
    whole, _ = run(*command)
    run(*command, "-o", "crawl/kept/")
    assert "wrote 0 parts" in run(*command, "-o", "crawl/kept/")[1]
    assert rows_in("crawl/kept") == whole
    assert "wrote 3 parts" in run(*command, "--unlike-id", "n50", "-o", "crawl/kept/")[1]


def test_classify_writes_parts_in_any_format(saved, examples_folder):
    for name in ("jobs/2025.csv", "jobs/2026.csv"):
        Path(name).parent.mkdir(exist_ok=True)
        shutil.copy(examples_folder / "jobs/new.csv", name)
    command = ["classify", "--model", saved / "model"]
    run(*command, "jobs/2025.csv", "-o", "one.csv")
    run(*command, "jobs/*.csv", "-o", "coded/", "--suffix", "csv")
    assert {Path("coded", name).read_bytes() for name in ("2025.csv", "2026.csv")} == {Path("one.csv").read_bytes()}
    assert "reliability" in next(csv.reader(Path("one.csv").read_text("utf-8-sig").splitlines()))
    assert "wrote 0 parts" in run(*command, "jobs", "-o", "coded/", "--suffix", ".csv")[1]
    assert "wrote 2 parts" in run(*command, "jobs", "-o", "coded/", "--suffix", ".csv", "--precision", "0.5")[1]


def test_an_encoder_scores_shards_and_may_move_between_runs(examples_folder):
    save_static(Path("encoder"), [words.split() for words in SUBJECTS.values()])
    whole, _ = run(
        "filter", "crawl", "--like", examples_folder / "liked", "--encoder", "encoder", "--all", "--save", "p"
    )
    run("train", examples_folder / "jobs/coded.csv", "--label", "code", "--encoder", "encoder", "-o", "m")
    run("filter", "crawl", "--profile", "p", "--all", "-o", "kept/")
    assert rows_in("kept") == whole
    Path("encoder").rename("moved")
    assert "wrote 0 parts" in run("filter", "crawl", "--profile", "p", "--all", "--encoder", "moved", "-o", "kept/")[1]
    command = ["classify", examples_folder / "jobs/new.csv", "--model", "m", "-o", "coded/"]
    assert "--encoder" in run(*command, status=2)[1]
    assert "wrote 1 part" in run(*command, "--encoder", "moved")[1]


def test_shards_of_one_name_get_parts_of_their_own_and_a_text_shard_has_a_text_a_line(sieve):
    Path("crawl/a.txt").write_text("The bank raised interest rates.\nThe cat sleeps.\n")
    sieve("crawl/a.*", "--all", "-o", "kept/")
    assert (parts_in("kept"), len(rows_in("kept/a.txt.jsonl"))) == (["a.jsonl.jsonl", "a.txt.jsonl"], 2)


def test_a_bad_shard_costs_only_itself_and_a_rerun_remembers(sieve):
    Path("crawl/a.jsonl").write_bytes(Path("crawl/a.jsonl").read_bytes() + b'{"text": "cut sh\n' * 150)
    Path("crawl/photo.bin").write_bytes(bytes(range(256)) * 9)
    _, messages = sieve("crawl", "-o", "kept/", status=1)
    for expected in ("skipped crawl/a.jsonl:21: not valid", "skipped 50 more", "failed: crawl/photo.bin", "1 failed"):
        assert expected in messages
    assert parts_in("kept") == PARTS
    Path("crawl/photo.bin").unlink()
    assert "skipped 150;" in sieve("crawl", "-o", "kept/", status=1)[1]


def test_a_shard_that_fails_keeps_no_part_of_a_former_run(sieve):
    sieve("crawl", "-o", "kept/")
    Path("crawl/b.json.gz").write_bytes(bytes(range(256)) * 9)
    sieve("crawl", "-o", "kept/", status=1)
    assert parts_in("kept") == PARTS[::2]


def test_parts_of_another_input_are_named_and_left(sieve):
    sieve("crawl", "-o", "kept/")
    assert "1 of its files, such as deep/b.jsonl.zst" in sieve("crawl/*.*", "-o", "kept/")[1]
    assert parts_in("kept") == PARTS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["february"], "would replace it"),
        (["crawl/*.*", "--invert"], "deep/b.jsonl.zst is from another model or other options"),
        (["crawl", "--column", "body"], "there is no column 'body'"),
    ],
)
def test_a_job_that_would_spoil_the_parts_of_another_is_refused(sieve, arguments, message):
    shutil.copytree("crawl", "february")
    sieve("crawl", "-o", "kept/")
    assert message in sieve(*arguments, "-o", "kept/", status=2)[1]
    assert "wrote 0 parts" in sieve(Path("february/../crawl").absolute(), "-o", "kept/")[1]


@pytest.mark.parametrize("change", [["--suffix", "csv"], ["other"]])
def test_a_part_that_gets_another_name_does_not_stay_under_the_old_one_too(sieve, change):
    Path("other").mkdir()
    Path("other/c.txt").write_text("The cat sleeps.\n")
    sieve("crawl", "--all", "-o", "kept/")
    sieve("crawl", *change, "--all", "-o", "kept/")
    assert len(rows_in("kept")) == 60 + ("other" in change)


def test_a_full_disk_stops_the_job_and_leaves_no_part_of_the_former_options(sieve, monkeypatch):
    def fsync(descriptor):
        if next(files_written):
            raise OSError(errno.ENOSPC, "No space left on device")

    sieve("crawl", "--all", "-o", "kept/")
    with monkeypatch.context() as patch:
        files_written = count()
        patch.setattr("semsieve.storage.atomic.fsync", fsync)
        assert "No space left" in sieve("crawl", "-o", "kept/", status=2)[1]
    assert (parts_in("kept"), {row["kept"] for row in rows_in("kept")}) == (["a.jsonl"], {True})
    assert "wrote 2 parts" in sieve("crawl", "-o", "kept/")[1]


def test_parts_are_read_only_without_their_shards(sieve):
    sieve("crawl", "--all", "-o", "crawl/kept/")
    assert len(sieve("crawl", "--all")[0]) == len(sieve("crawl/kept", "--all")[0]) == 60
    assert "wrote 3 parts" in sieve("crawl", "-o", "crawl/again/")[1]


def test_no_part_is_hidden(sieve):
    Path("crawl/deep").rename("crawl/.cache")
    sieve("crawl/a.jsonl", "crawl/.cache", "--all", "-o", "kept/")
    assert len(rows_in("kept")) == 40


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["crawl", "-o", "crawl/"], "holds the input"),
        (["crawl/a.jsonl", "-o", "."], "holds the input"),
        (["crawl/a.jsonl", "-o", "crawl/deep"], "other files in this folder"),
        (["crawl", "-o", "crawl/a.jsonl/"], "crawl/a.jsonl"),
        (["-", "-o", "kept/"], "needs files"),
        (["crawl", "-o", "kept"], "-o kept/ for a folder"),
        (["crawl", "-o", "kept/", "--top", "3"], "write to one file"),
        (["crawl", "-o", "kept/", "--suffix", ".doc"], "names no format"),
        (["crawl", "-o", "kept/", "--column", "body"], "there is no column 'body'"),
        (["crawl", "--scheduler", "tcp://127.0.0.1:8786"], "needs a folder"),
        (["memory://nowhere/a.jsonl"], "no such file"),
        (["memory://nowhere/*.jsonl"], "no files in it"),
        (["unheard://me:secret@bucket/a.jsonl"], "unheard://bucket/a.jsonl: cannot be reached"),
        (["crawl", "-o", "file://crawl/a.jsonl"], "one of the inputs"),
        (["memory://bucket/crawl", "-o", "memory://bucket/crawl/a.jsonl"], "one of the inputs"),
        (["memory://bucket/crawl", "-o", "memory:///bucket/crawl/"], "holds the input"),
    ],
)
def test_a_mistake_names_its_remedy_and_harms_nothing(sieve, memory, arguments, message):
    before = rows_in("crawl"), memory.cat("/bucket", recursive=True, on_error="omit")
    assert message in sieve(*arguments, status=2)[1].splitlines()[-1]
    assert (rows_in("crawl"), memory.cat("/bucket", recursive=True, on_error="omit")) == before


def test_a_scheduler_that_is_not_there_is_reported_before_anything_is_written(sieve, monkeypatch):
    monkeypatch.setattr("semsieve.workflows.bulk.cluster._CONNECT_SECONDS", 0.1)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        _, message = sieve("crawl", "-o", "kept/", "--scheduler", f"127.0.0.1:{silent.getsockname()[1]}", status=2)
    assert ("no Dask scheduler answers" in message, Path("kept").exists()) == (True, False)


def test_shards_and_parts_may_be_on_any_file_system(sieve, memory):
    whole, _ = sieve("crawl")
    memory.pipe({"/bucket/crawl/_SUCCESS": b"", "/bucket/crawl/.a.jsonl.crc": b"\0\1"})
    for source in ("memory://bucket/crawl", "memory://bucket/crawl/**/*.json*", Path("crawl").absolute().as_uri()):
        assert sieve(source)[0] == whole
    sieve("memory://bucket/crawl/", "-o", "memory://bucket/kept/")
    memory.get("/bucket/kept", "fetched", recursive=True)
    assert (parts_in("fetched"), rows_in("fetched")) == (PARTS, whole)
    memory.pipe_file("/bucket/crawl/a.jsonl", Path("crawl/a.jsonl").read_bytes())
    assert (
        "wrote 1 part in memory://bucket/kept, 2 finished"
        in sieve("memory://bucket/crawl", "-o", "memory://bucket/kept/")[1]
    )
    sieve("crawl", "-o", "memory://bucket/one.jsonl")
    assert list(map(json.loads, memory.cat("/bucket/one.jsonl").splitlines())) == whole


def test_a_dropped_connection_leaves_no_part_that_looks_finished(sieve, memory, monkeypatch):
    class Dropping:
        def __init__(self, file):
            self.pieces = [b"".join(file.readlines()[:5])]

        def __enter__(self):
            return self

        def __exit__(self, *failure):
            return None

        def read(self, size):
            if not self.pieces:
                raise RuntimeError("the connection was reset")
            return self.pieces.pop()

    def dropping(system, path, mode="rb"):
        return Dropping(opening(system, path, mode)) if path.endswith("crawl/a.jsonl") else opening(system, path, mode)

    opening, command = MemoryFileSystem.open, ["memory://bucket/crawl", "--all", "-o", "kept/"]
    with monkeypatch.context() as patch:
        patch.setattr(MemoryFileSystem, "open", dropping)
        assert "failed: memory://bucket/crawl/a.jsonl" in sieve(*command, status=1)[1]
    assert parts_in("kept") == PARTS[1:]
    assert "wrote 1 part" in sieve(*command)[1]
    assert len(rows_in("kept")) == 60


def test_only_these_two_commands_follow_an_address(memory):
    with pytest.raises(InputError, match="no such file"):
        read_documents("memory://bucket/crawl/a.jsonl")


def test_a_sample_shows_the_borderline_texts_first_and_writes_no_part(sieve):
    everything, _ = sieve("crawl", "--all", "--threshold", "0.5")
    rows, messages = sieve("crawl", "--threshold", "0.5", "--sample", "40", "-o", "kept/")
    distances, kept = [abs(row["score"] - 0.5) for row in rows], sum(row["kept"] for row in rows)
    assert (len(rows), distances, Path("kept").exists()) == (40, sorted(distances), False)
    assert all(row in everything for row in rows)
    assert {int(row["id"][1:]) // 20 for row in rows} >= {0, 1, 2}
    assert f"a sample of 40, borderline first: kept {kept} ({kept / 40:.1%}); expect" in messages


def test_a_sample_of_a_huge_input_is_from_shards_across_it_by_their_size(sieve, monkeypatch):
    for number in range(60):
        line = json.dumps({"id": f"{number:02}", "text": "rates"}).ljust(99) + "\n"
        Path(f"crawl/deep/{number:02}.jsonl").write_text(line * (1 if number < 50 else 5))
    monkeypatch.setattr("semsieve.workflows.bulk.preview._WHOLE_BYTES", 2000)
    rows, messages = sieve("crawl/deep/??.jsonl", "--sample", "99")
    # A fifth of the records: ten of the fifty in small files, and ten of the fifty in large ones.
    assert [int(row["id"]) for row in rows] == [*range(2, 50, 5), *[52] * 5, *[57] * 5]
    assert "12 of the 60 files" in messages


def test_classify_previews_the_answers_nearest_to_its_cut(saved, examples_folder):
    command = ["classify", examples_folder / "jobs/new.csv", "--model", saved / "model", "--precision", "0.8"]
    (everything, _), (rows, messages) = run(*command), run(*command, "--sample", "1000")
    assert sorted(map(json.dumps, rows)) == sorted(map(json.dumps, everything))
    accepted, doubted = ([row["reliability"] for row in rows if row["accepted"] is side] for side in (True, False))
    assert accepted and doubted and (accepted, doubted) == (sorted(accepted), sorted(doubted, reverse=True))
    assert f"accepted {len(accepted)} (" in messages
