"""The filter on short and long texts, against MiniLM, on a large file, and on a first run. Linux only.

    python benchmarks/filter_speed.py FOLDER [--job scoring|fitting|file|start]... [--kind KIND]... [--megabytes 1000]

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
from filter_peers import minilm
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
EXAMPLES = Path(__file__).parents[1] / "examples"
# MiniLM takes minutes for 4,000 long texts, and the same time for each, so it is timed on one in so many.
MINILM_STRIDE = 25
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
    sieve, texts = InterestFilter().fit(task.examples, background=task.background), task.texts
    model = train_fasttext(task, chinese, scratch)
    tfidf = make_pipeline(TfidfVectorizer(analyzer=rjieba.cut if chinese else "word"), LogisticRegression())
    tfidf.fit(texts, task.wanted)
    # Lines without line breaks are prepared beforehand, where that is all that fastText needs.
    prepared = None if chinese else for_fasttext(texts, chinese)
    with one_core():
        ours, fast, plain = least_seconds(
            partial(sieve.decision_function, texts),
            lambda: model.f.multilinePredict(prepared or for_fasttext(texts, chinese), 1, 0.0, "strict"),
            partial(tfidf.decision_function, texts),
            rounds=3,
        )
    return (
        f"{len(''.join(texts).encode()) / 1e6 / ours:.0f} MB/s, {fast / ours:.1f}x fastText, {plain / ours:.1f}x TF-IDF"
    )


def fitting(task: Task, texts: list[str], scratch: Path, options: argparse.Namespace) -> str:
    """On all cores. The peer's model is loaded beforehand, and only its encoding is timed."""
    model = minilm(is_chinese("".join(task.examples)))
    model.encode(["warm up"])
    (ours,) = least_seconds(
        lambda: InterestFilter().fit(task.examples, background=task.background).decision_function(task.texts), rounds=3
    )
    (theirs,) = least_seconds(lambda: model.encode([text[:2000] for text in task.texts[::MINILM_STRIDE]]), rounds=1)
    return f"{ours:.2f} s, {theirs * MINILM_STRIDE / ours:.0f}x MiniLM"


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


def start(scratch: Path) -> str:
    """The README's command, and one text with its profile."""
    fit = [*SEMSIEVE, "filter", EXAMPLES / "inbox.jsonl", "--like", EXAMPLES / "liked"]
    score = [*SEMSIEVE, "filter", EXAMPLES / "liked" / "rate-rise.txt", "--profile", scratch / "profile"]

    def job(command: list, **environment: str) -> Callable[[], object]:
        return lambda: subprocess.run(command, check=True, capture_output=True, env=os.environ | environment)

    (first,) = least_seconds(job(fit, NUMBA_CACHE_DIR=tempfile.mkdtemp(dir=scratch)), rounds=1)
    job([*fit, "--save", scratch / "profile"])()
    asking, fitted, scored = least_seconds(job([*SEMSIEVE, "filter", "--help"]), job(fit), job(score), rounds=3)
    return (
        f"--help {asking:.2f} s; one text {scored:.2f} s; the README's command {fitted:.2f} s, at first {first:.1f} s"
    )


JOBS = {job.__name__: job for job in (scoring, fitting, file)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--job", action="append", choices=[*JOBS, "start"])
    parser.add_argument("--kind", action="append", choices=CORPORA)
    parser.add_argument("--megabytes", type=int, default=1000)
    options = parser.parse_args()
    jobs = options.job or [*JOBS, "start"]
    with tempfile.TemporaryDirectory() as scratch:
        for kind in options.kind or CORPORA:
            records = read_corpus(options.folder, CORPORA[kind])
            task, texts = next(tasks(CORPORA[kind], records, "stream")), [record["text"] for record in records]
            for job in filter(JOBS.__contains__, jobs):
                print(f"{job:8} {kind:14} {JOBS[job](task, texts, Path(scratch), options)}", flush=True)
        if "start" in jobs:
            print(start(Path(scratch)))


if __name__ == "__main__":
    main()
