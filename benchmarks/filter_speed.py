"""The filter's speed beside its peers, in one run, on the same texts and the same core. Linux only.

    python benchmarks/filter_speed.py FOLDER [--job scoring|fitting|file|start]... [--megabytes 1000]

FOLDER is that of filter_quality.py. The peers need fasttext-wheel, rjieba and, for `fitting`, sentence-transformers.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path

import fasttext
import orjson
import rjieba
from filter_peers import Peer, minilm, terms_of
from filter_tasks import Task, is_chinese, read_corpus, tasks
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits
from timing import least_seconds

from semsieve import InterestFilter

CORPORA = {
    "English short": "stackoverflow",
    "English long": "20news",
    "Chinese short": "thucnews",
    "Chinese long": "csldcp",
}
SEMSIEVE = [sys.executable, "-m", "semsieve"]
# fastText's own `predict` fails on NumPy 2, so the peers call the compiled function that it wraps, which is faster.
FASTTEXT_SCRIPT = """
import sys, itertools, fasttext, orjson, rjieba
model, chinese = fasttext.load_model(sys.argv[1]), sys.argv[3] == "True"
with open(sys.argv[2], "rb") as file:
    while lines := list(itertools.islice(file, 2000)):
        texts = [orjson.loads(line)["text"].replace("\\n", " ") for line in lines]
        texts = [(" ".join(rjieba.cut(text)) if chinese else text) + "\\n" for text in texts]
        labels, _ = model.f.multilinePredict(texts, 1, 0.0, "strict")
        sys.stdout.buffer.writelines(line for line, label in zip(lines, labels) if label == ["__label__True"])
"""
# A child starts with its parent's peak memory, so a small process in between does the measuring.
MEASURING_SCRIPT = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


@contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        with threadpool_limits(1):
            yield
    finally:
        os.sched_setaffinity(0, cores)


def run_command(*command: object) -> tuple[float, int]:
    """Seconds, and peak memory in MB."""
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-c", MEASURING_SCRIPT, *map(str, command)], check=True, capture_output=True)
    return time.perf_counter() - start, int(done.stdout)


def for_fasttext(texts: list[str], chinese: bool) -> list[str]:
    lines = (text.replace("\n", " ") for text in texts)
    return [(" ".join(rjieba.cut(line)) if chinese else line) + "\n" for line in lines]


def train_fasttext(task: Task, chinese: bool, scratch: Path) -> fasttext.FastText:
    lines = zip(task.wanted, for_fasttext(task.texts, chinese), strict=True)
    (scratch / "train.txt").write_text("".join(f"__label__{label} {line}" for label, line in lines), encoding="utf-8")
    return fasttext.train_supervised(str(scratch / "train.txt"), epoch=25, thread=1, verbose=0)


def scoring(task: Task, texts: list[str], scratch: Path, options: argparse.Namespace) -> str:
    chinese = is_chinese("".join(task.examples))
    sieve, model = (
        InterestFilter().fit(task.examples, background=task.background),
        train_fasttext(task, chinese, scratch),
    )
    tfidf = [
        make_pipeline(TfidfVectorizer(analyzer=analyzer), LogisticRegression()).fit(task.texts, task.wanted)
        for analyzer in (rjieba.cut if chinese else "word", terms_of.__wrapped__)
    ]
    # Lines without line breaks are prepared beforehand, where that is all that fastText needs.
    prepared = None if chinese else for_fasttext(texts, chinese)
    with one_core():
        ours, fast, plain, full = least_seconds(
            lambda: sieve.decision_function(texts),
            lambda: model.f.multilinePredict(prepared or for_fasttext(texts, chinese), 1, 0.0, "strict"),
            *(partial(pipeline.decision_function, texts) for pipeline in tfidf),
        )
    (all_cores,) = least_seconds(lambda: sieve.decision_function(texts))
    size = len("".join(texts).encode()) / 1e6
    ratios = f"{fast / ours:.1f}x fastText, {plain / ours:.1f}x TF-IDF, {full / ours:.1f}x the TF-IDF of filter_peers"
    return f"{size / ours:.0f} MB/s, {ratios}; all cores {size / all_cores:.0f} MB/s"


def fitting(task: Task, texts: list[str], scratch: Path, options: argparse.Namespace) -> str:
    """On all cores. The peer's model is loaded beforehand, and it encodes each text once."""
    minilm(is_chinese("".join(task.examples))).encode(["warm up"])

    def job(make: Callable[[], Peer | InterestFilter]) -> Callable[[], object]:
        return lambda: make().fit(task.examples, background=task.background).decision_function(task.texts)

    (ours,), (theirs,) = (
        least_seconds(job(InterestFilter), rounds=3),
        least_seconds(job(lambda: Peer("minilm-centroid")), rounds=1),
    )
    return f"{ours:.2f} s, {theirs / ours:.0f}x MiniLM"


def file(task: Task, texts: list[str], scratch: Path, options: argparse.Namespace) -> str:
    chinese, path = is_chinese("".join(task.examples)), scratch / "large.jsonl"
    InterestFilter().fit(task.examples, background=task.background).save(scratch / "profile")
    train_fasttext(task, chinese, scratch).save_model(str(scratch / "model"))
    with path.open("wb") as lines:
        for number, text in enumerate(cycle(texts)):
            lines.write(orjson.dumps({"id": number, "text": text}) + b"\n")
            if lines.tell() >= options.megabytes * 1e6:
                break
    command = [*SEMSIEVE, "filter", path, "--profile", scratch / "profile"]
    with one_core():
        ours, memory = run_command(*command)
        theirs, _ = run_command(sys.executable, "-c", FASTTEXT_SCRIPT, scratch / "model", path, chinese)
    return f"{ours:.1f} s, {theirs / ours:.1f}x the fastText script, {memory} MB"


def start(task: Task, texts: list[str], scratch: Path, options: argparse.Namespace) -> str:
    (scratch / "one.txt").write_text(task.examples[0], encoding="utf-8")
    fit = [*SEMSIEVE, "filter", scratch / "one.txt", "--like", task.examples[1], "--save", scratch / "profile"]
    score = [*SEMSIEVE, "filter", scratch / "one.txt", "--profile", scratch / "profile"]

    def job(command: list, **environment: str) -> Callable[[], object]:
        return lambda: subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)

    (first,) = least_seconds(job(fit, NUMBA_CACHE_DIR=tempfile.mkdtemp(dir=scratch)), rounds=1)
    asking, fitted, scored = least_seconds(job([*SEMSIEVE, "filter", "--help"]), job(fit), job(score))
    one_text = f"one text with --profile {scored:.2f} s, with --like {fitted:.2f} s"
    return f"--help {asking:.2f} s; {one_text}; first run {first:.1f} s"


JOBS = {job.__name__: job for job in (scoring, fitting, file, start)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--job", action="append", choices=JOBS)
    parser.add_argument("--kind", action="append", choices=CORPORA)
    parser.add_argument("--megabytes", type=int, default=1000)
    options = parser.parse_args()
    for job in options.job or JOBS:
        for kind in options.kind or CORPORA:
            records = read_corpus(options.folder, CORPORA[kind])
            task, texts = next(tasks(CORPORA[kind], records, "stream")), [record["text"] for record in records]
            with tempfile.TemporaryDirectory() as scratch:
                print(f"{job:8} {kind:14} {JOBS[job](task, texts, Path(scratch), options)}", flush=True)


if __name__ == "__main__":
    main()
