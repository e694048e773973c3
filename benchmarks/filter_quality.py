"""The filter's quality in the situations that its users meet, as means over labelled corpora.

    python benchmarks/filter_quality.py FOLDER [CORPUS]... [--scenario NAME]... [--method NAME] [--recall SHARE]
                                        [--store FILE] [--seed N]
    python benchmarks/filter_quality.py FOLDER --check

docs/figures.md describes the scenarios and the corpora in FOLDER.
"""

import argparse
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from filter_peers import PEERS, Peer
from filter_tasks import SCENARIOS, Task, bilingual_tasks, read_corpus, tasks
from sklearn.metrics import average_precision_score

from semsieve import InterestFilter, SememeStore

Figures = dict[str, float]

# A quick slice: scenario, corpora, texts of each, least AP and least F1. A floor is about .015 below its figure.
# With one example, a harmless change can move a single draw's F1 by .4, so that floor allows for two such draws.
FLOORS = [
    ("stream", ["agnews", "csldcp", "sr_depression", "thucnews"], 4000, 0.645, 0.585),
    ("one", ["agnews", "cnews", "stackoverflow", "thucnews"], 2000, 0.62, 0.51),
    ("cold", ["20news", "thucnews"], 4000, 0.48, 0.455),
    ("bilingual", [], 4000, 0.65, 0.605),
]


def measure(make_filter: Callable[[], Any], task: Task) -> Figures:
    fitted = make_filter().fit(task.examples, background=task.background)
    scores, figures = fitted.decision_function(task.texts), {}
    if task.wanted.any():
        figures["AP"] = average_precision_score(task.wanted, scores)
    if hasattr(fitted, "predict"):
        kept = fitted.predict(task.texts)
        figures["kept"], right = kept.mean(), (kept & task.wanted).sum()
        if task.wanted.any():
            figures["F1"] = 2 * right / (kept.sum() + task.wanted.sum())
            figures["precision"], figures["recall"] = right / max(kept.sum(), 1), right / task.wanted.sum()
            figures["estimated recall"] = fitted.profile_.expected_recall()
    return figures


def means(rows: Iterable[Figures]) -> Figures:
    rows = list(rows)
    return {name: fmean(row[name] for row in rows if name in row) for row in rows for name in row}


def run(
    make_filter: Callable[[], Any], scenario: str, folder: Path, corpora: list[str], size: int | None, seed: int = 0
) -> Figures:
    if scenario == "bilingual":
        figures = means(measure(make_filter, task) for task in bilingual_tasks(folder, seed))
    else:
        drawn = (tasks(name, read_corpus(folder, name, seed)[:size], scenario, seed) for name in corpora)
        figures = means(means(measure(make_filter, task) for task in of_corpus) for of_corpus in drawn)
    print(f"{scenario:9}", *(f"{name} {value:.3f}" for name, value in figures.items()), sep="  ", flush=True)
    return figures


def without_sememes() -> SememeStore:
    store = SememeStore.default()
    table = store.sense_table
    empty = {
        "word_offsets": np.zeros_like(table.word_offsets),
        "word_senses": table.word_senses[:0],
        "priors": table.priors[:0],
    }
    return replace(store, sense_table=replace(table, **empty))


def holds_its_floors(folder: Path) -> bool:
    results = [(run(InterestFilter, name, folder, corpora, size), ap, f1) for name, corpora, size, ap, f1 in FLOORS]
    return all(figures["AP"] >= ap and figures["F1"] >= f1 for figures, ap, f1 in results)


def main() -> int | str:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("corpora", nargs="*")
    parser.add_argument("--scenario", action="append", choices=[*SCENARIOS, "rare"])
    parser.add_argument("--method", default="combined", choices=["combined", "sememe-knn", "no-sememes", *PEERS])
    parser.add_argument("--recall", type=float)
    parser.add_argument("--store", type=SememeStore.load, help="such as an imported HowNet")
    parser.add_argument("--seed", type=int, default=0, help="other than 0: other texts, topics and examples")
    parser.add_argument("--check", action="store_true", help="measure a slice, and fail if it is below its floors")
    options = parser.parse_intermixed_args()
    found = sorted(path.name.removesuffix(".jsonl.gz") for path in options.folder.glob("*.jsonl.gz"))
    if not found:
        parser.error(f"{options.folder} has no .jsonl.gz files")
    if options.check:
        return 0 if holds_its_floors(options.folder) else "the filter's quality has dropped below FLOORS"

    if options.method in PEERS:
        make_filter = partial(Peer, options.method)
    elif options.method == "no-sememes":
        make_filter = partial(InterestFilter, recall=options.recall, store=without_sememes())
    else:
        make_filter = partial(InterestFilter, options.method, recall=options.recall, store=options.store)
    for scenario in options.scenario or SCENARIOS:
        run(make_filter, scenario, options.folder, options.corpora or found, None, options.seed)
    return 0


if __name__ == "__main__":
    sys.exit(main())
