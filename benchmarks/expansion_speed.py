"""Speed of set expansion, beside the peers in the same run.

    python benchmarks/expansion_speed.py FOLDER [TRACK]...    # indexing against word2vec, a query against seal
    python benchmarks/expansion_speed.py FOLDER --documents 100000

FOLDER is the one that expansion.py takes. --documents makes a corpus of that size from the two text tracks, filled up
with documents of their sentences drawn at random.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from expansion import DEPTH, TRACKS, as_peers_take, make, read_corpus, read_sets
from timing import seconds_of

from semsieve import Document, Expander
from semsieve.expander.results import UnknownNameWarning

COMMAND_RUNS = 5


def query_milliseconds(expanders: list[Any], queries: list[list[str]]) -> list[list[float]]:
    """For each expander, its sorted times. They take turns, so that a busy machine slows them alike."""
    rounds = [[1000 * seconds_of(partial(one.expand, seeds, DEPTH)) for one in expanders] for seeds in queries]
    return [sorted(times) for times in zip(*rounds, strict=True)]


def report_command(expander: Expander, seeds: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "corpus.index")
        expander.save(path)
        command = [sys.executable, "-m", "semsieve", "expand", *seeds, "--in", str(path)]
        times = [
            seconds_of(partial(subprocess.run, command, capture_output=True, check=True)) for _ in range(COMMAND_RUNS)
        ]
        print(f"  command line {median(times):.2f} s, index {path.stat().st_size / 1e6:.0f} MB", flush=True)


def report_track(folder: Path, track: str) -> None:
    documents = read_corpus(folder, track)
    queries = [seeds for gold in read_sets(folder, track) for seeds in gold["queries"]]
    expander, for_peers = Expander(), as_peers_take(documents)
    ours, theirs = seconds_of(partial(expander.fit, documents)), seconds_of(partial(make("word2vec").fit, for_peers))
    print(f"{track}\n  indexing {ours:.1f} s, word2vec {theirs:.1f} s, {theirs / ours:.1f}x")
    ours, theirs = map(median, query_milliseconds([expander, make("seal").fit(for_peers)], queries))
    print(f"  query {ours:.0f} ms, seal {theirs:.0f} ms, {theirs / ours:.1f}x")
    report_command(expander, queries[0])


def report_size(folder: Path, size: int) -> None:
    documents, queries, draw = [], [], random.Random(0)
    corpora = [read_corpus(folder, track) for track in TRACKS[2:]]
    for track, corpus in zip(TRACKS[2:], corpora, strict=True):
        wanted = size * len(corpus) // sum(map(len, corpora)) + 1
        sentences = [sentence for document in corpus for sentence in re.split("(?<=[。])|(?<=\\. )", document.text)]
        length = len(sentences) // len(corpus)
        documents += corpus[:wanted] + [
            Document(text="".join(draw.choices(sentences, k=length))) for _ in range(wanted - len(corpus))
        ]
        queries += [seeds for gold in read_sets(folder, track) for seeds in gold["queries"]]
    expander = Expander()
    indexing = seconds_of(partial(expander.fit, documents))
    megabytes = sum(len(document.text.encode()) for document in documents) / 1e6
    print(f"{expander.document_count:,} documents, {megabytes:.0f} MB\n  indexing {indexing:.1f} s")
    (times,) = query_milliseconds([expander], queries)
    print(f"  query {median(times):.0f} ms, 95% within {times[len(times) * 95 // 100]:.0f} ms")
    report_command(expander, queries[0])
    if sys.platform == "linux":
        import resource

        print(f"  peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} GB")
    adding = seconds_of(lambda: expander.partial_fit(["One more document."]).expand(queries[0]))
    print(f"  adding a document and asking again {adding:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tracks", nargs="*", metavar="TRACK", help=", ".join(TRACKS))
    parser.add_argument("--documents", type=int, metavar="N", help="measure a corpus of N documents instead")
    options = parser.parse_args()
    warnings.simplefilter("ignore", UnknownNameWarning)
    # Compiling and importing happen once, for us and for the peers, and are not what is measured.
    Expander().fit([Document(html="<li>Oslo<li>Lima<li>Rome"), *(f"{n} 北京、上海 and Oslo" for n in "ab")]).expand(
        ["Oslo"]
    )
    if options.documents:
        report_size(options.folder, options.documents)
    else:
        for track in options.tracks or TRACKS:
            report_track(options.folder, track)


if __name__ == "__main__":
    main()
