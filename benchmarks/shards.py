"""`filter --profile` and `classify` on one core and on two, through the command line. Linux only.

    python benchmarks/shards.py DATA [--seconds 20] [--only NUMBER]...

DATA has the folders `filter` and `classify` of filter_quality.py and classifier_quality.py. A case's texts are repeated
until one core needs about so many seconds for them. Both of its runs must write the same bytes.
"""

import argparse
import filecmp
import gzip
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import orjson
import zstandard

SHARDS, PAGE_BYTES, EXAMPLES, TRAINING_RECORDS = 32, 3000, 10, 2000
PACKERS: dict[str, Callable[[bytes], bytes]] = {"gz": lambda data: gzip.compress(data, 6), "zst": zstandard.compress}
# The size of the run that finds how much input a case needs.
TRIAL_BYTES = {"filter": 40_000_000, "classify": 3_000_000}
CORES = sorted(os.sched_getaffinity(0))[-2:]


class Case(NamedTuple):
    command: str
    corpus: str
    title: str
    packing: str = ""  # Without one, the input is a single file.


CASES = [
    Case("filter", "filter/20news", "English posts"),
    Case("filter", "filter/thucnews", "Chinese titles"),
    Case("classify", "classify/onet_titles", "job titles"),
    Case("filter", "filter/20news", "English posts", "zst"),
    Case("filter", "filter/20news", "English posts", "gz"),
    Case("filter", "filter/cnews", "Chinese news", "zst"),
    Case("classify", "filter/20news", "English posts", "zst"),
]


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    closing: str


def semsieve(*arguments: object, cores: Sequence[Sequence[int]] = (CORES[:1],)) -> Run:
    """One copy of the command for each set of `cores`, all at once."""
    before, began = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    copies = [
        subprocess.Popen(
            [sys.executable, "-m", "semsieve", *map(str, arguments)],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            preexec_fn=lambda own=own: os.sched_setaffinity(0, own),
        )
        for own in cores
    ]
    messages = [copy.communicate()[1].decode() for copy in copies]
    seconds, after = time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN)
    assert not any(copy.returncode for copy in copies), messages
    return Run(seconds, sum(after[:2]) - sum(before[:2]), messages[0].splitlines()[-1])


def as_lines(records: list[dict], *names: str) -> bytes:
    return b"".join(orjson.dumps({name: record[name] for name in names}) + b"\n" for record in records)


def repeated(lines: bytes, size: int) -> bytes:
    return (lines * (size // len(lines) + 1))[:size].rpartition(b"\n")[0] + b"\n"


def fitted(case: Case, records: list[dict], folder: Path) -> list[object]:
    """The option that names the case's profile or model."""
    path, sample, liked = folder / f"{case.command}-{Path(case.corpus).name}", folder / "s.jsonl", folder / "l.jsonl"
    if not path.exists():
        sample.write_bytes(as_lines(records[:TRAINING_RECORDS], "text", "labels"))
        if case.command == "classify":
            semsieve("train", sample, "--label", "labels", "--column", "text", "-o", path, cores=[CORES])
        else:
            examples = [record for record in records if record["labels"] == records[0]["labels"]]
            liked.write_bytes(as_lines(examples[:EXAMPLES], "text"))
            semsieve("filter", sample, "--like", liked, "--save", path, cores=[CORES])
    return ["--model" if case.command == "classify" else "--profile", path]


def write_input(case: Case, lines: bytes, size: int, folder: Path) -> Path:
    shard = PACKERS.get(case.packing, bytes)(repeated(lines, size // SHARDS))
    folder.mkdir()
    for number in range(SHARDS):
        with (folder / (f"{number}.jsonl.{case.packing}" if case.packing else "all.jsonl")).open("ab") as file:
            file.write(shard)
    return folder


def measure(case: Case, data: Path, seconds: float, models: Path, folder: Path) -> list[str]:
    with gzip.open(data / f"{case.corpus}.jsonl.gz") as file:
        records = [row | {"text": row.get("text") or row["fields"]["title"]} for row in map(orjson.loads, file)]
    command, lines = [case.command, *fitted(case, records, models)], as_lines(records, "id", "text")
    (folder / "tiny.jsonl").write_bytes(as_lines(records[:20], "id", "text"))
    start = min(semsieve(*command, folder / "tiny.jsonl") for _ in range(2))
    trial = semsieve(*command, write_input(case, lines, TRIAL_BYTES[case.command], folder / "trial"))
    size = int(TRIAL_BYTES[case.command] * seconds / max(0.2, trial.cpu_seconds - start.cpu_seconds))
    command.append(write_input(case, lines, size, folder / "input"))

    def run(cores: int) -> Run:
        (output := folder / str(cores)).mkdir()
        return semsieve(*command, "-o", output / ("" if case.packing else "a.jsonl"), cores=[CORES[:cores]])

    one, two = run(1), run(2)
    names = [path.name for path in (folder / "1").glob("*.jsonl*")]
    assert names and filecmp.cmpfiles(folder / "1", folder / "2", names, shallow=False)[0] == names
    if case is CASES[0]:
        both = semsieve(*command, cores=[[core] for core in CORES])
        print(f"(two separate jobs, a core each, reach {2 * one.seconds / both.seconds:.2f}x)", file=sys.stderr)
    read, passed = (int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*", one.closing)[:2])
    rate = size / 1e6 / (one.cpu_seconds - start.cpu_seconds)
    return [
        f"`{case.command}`",
        f"{case.title}, {size / 1e6:,.0f} MB, " + (f".{case.packing} shards" if case.packing else "one file"),
        f"{passed / read:.0%}" if case.command == "filter" else "all",
        f"{one.seconds:.1f} s",
        f"{two.seconds:.1f} s",
        f"{one.seconds / two.seconds:.2f}x",
        f"{(one.seconds - start.seconds) / (two.seconds - start.seconds):.2f}x",
        f"{rate:.1f}",
        f"{1e9 * PAGE_BYTES / 1e6 / rate / 3600:.0f}" if case.packing else "",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seconds", type=float, default=20, help="of scoring on one core, for each case")
    parser.add_argument("--only", type=int, action="append", help="the number of a case, from 1")
    options = parser.parse_args()
    print(
        "| command | input | written | one core | two cores | speed-up | without the start | MB a CPU second "
        "| core hours for a billion pages |\n" + "| --- " * 9 + "|"
    )
    with tempfile.TemporaryDirectory() as models:
        for number in options.only or range(1, len(CASES) + 1):
            with tempfile.TemporaryDirectory() as folder:
                cells = measure(CASES[number - 1], options.data, options.seconds, Path(models), Path(folder))
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
