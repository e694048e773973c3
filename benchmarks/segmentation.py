"""Word F1 and speed of Chinese segmentation, against rjieba.

    python benchmarks/segmentation.py FOLDER
    python benchmarks/segmentation.py FOLDER --at-least 0.86

FOLDER holds pku.txt.gz: the PKU test set of the 2005 SIGHAN bakeoff, one paragraph a line, words between spaces.
"""

import argparse
import gzip
import os
import re
import sys
import time
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path

from timing import least_seconds

from semsieve.knowledge.segmenting import segment

Words = list[list[str]]

ROUNDS = 9
LONG_TEXT_PARAGRAPHS = 30


def word_f1(gold: Words, found: Words) -> float:
    """A word is right if it starts and ends where a gold word does."""
    right = sum(len(spans_of(wanted) & spans_of(words)) for wanted, words in zip(gold, found, strict=True))
    return 2 * right / (sum(map(len, gold)) + sum(map(len, found)))


def spans_of(words: list[str]) -> set[tuple[int, int]]:
    return set(pairwise(accumulate(map(len, words), initial=0)))


def report_quality(name: str, gold: Words, found: Words) -> float:
    """The rules were developed on the first half, so the second is the fairer test."""
    half = len(gold) // 2
    whole = word_f1(gold, found)
    print(f"{name:9} word F1 {whole:.4f}, on the second half {word_f1(gold[half:], found[half:]):.4f}")
    return whole


def cut_with_rjieba(texts: list[str]) -> Words:
    import rjieba

    return [rjieba.cut(text) for text in texts]


def pieces_of(paragraphs: list[str], endings: str) -> list[str]:
    return [piece for paragraph in paragraphs for piece in re.split(f"(?<=[{endings}])", paragraph) if piece]


def report_speed(paragraphs: list[str]) -> None:
    os.environ["SEMSIEVE_THREADS"] = "1"  # rjieba uses one core.
    batches = {
        "clauses": pieces_of(paragraphs, "，。；！？"),
        "sentences": pieces_of(paragraphs, "。！？"),
        "long texts": [
            "".join(paragraphs[first : first + LONG_TEXT_PARAGRAPHS])
            for first in range(0, len(paragraphs), LONG_TEXT_PARAGRAPHS)
        ],
    }
    for name, texts in batches.items():
        ours, theirs = least_seconds(
            partial(segment, texts), partial(cut_with_rjieba, texts), rounds=ROUNDS, clock=time.process_time
        )
        megabytes = len("".join(texts).encode()) / 1e6
        print(
            f"{name} ({sum(map(len, texts)) // len(texts)} characters), one core: "
            f"semsieve {megabytes / ours:.1f} MB/s, rjieba {megabytes / theirs:.1f} MB/s, {theirs / ours:.2f}x"
        )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--at-least", type=float, metavar="F1", help="measure quality only, and fail below this F1")
    options = parser.parse_args()
    path = options.folder / "pku.txt.gz"
    if not path.is_file():
        parser.error(f"{path} does not exist; give the folder that holds pku.txt.gz")
    gold = [line.split() for line in gzip.decompress(path.read_bytes()).decode().splitlines()]
    paragraphs = ["".join(words) for words in gold]

    f1 = report_quality("semsieve", gold, segment(paragraphs))
    if options.at_least is not None:
        return int(f1 < options.at_least)
    report_quality("rjieba", gold, cut_with_rjieba(paragraphs))
    report_speed(paragraphs)
    return 0


if __name__ == "__main__":
    sys.exit(main())
