"""Quality of set expansion: from two or three seeds, rank the other members that a corpus mentions.

    python benchmarks/expansion.py FOLDER [TRACK]...
    python benchmarks/expansion.py FOLDER --method seal     # a peer: seal, lists, word2vec or contexts
    python benchmarks/expansion.py FOLDER --sets unseen     # the sets in expansion_sets.py: own or unseen
    python benchmarks/expansion.py FOLDER --steps           # each step switched off in turn
    python benchmarks/expansion.py FOLDER pages-zh text-en --at-least 0.56

FOLDER has a folder for each track, with corpus.jsonl.xz and sets.json; docs/figures.md describes them.

map        mean average precision at 50 over the sets with ordinary seeds
ambiguous  the same over the sets whose seeds each have another meaning
set_f1     F1 of the answer as a set when no limit is given

Seeds, under any alias, are removed from the answer and from the gold. A member given twice is wrong the second time.
"""

import argparse
import json
import lzma
import random
import sys
import unicodedata
import warnings
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

import expansion_sets

from semsieve import Document, Expander
from semsieve.expander.expander import STEPS
from semsieve.expander.results import UnknownNameWarning

GoldSet = dict[str, Any]

TRACKS = ("pages-en", "pages-zh", "text-en", "text-zh")
PEERS = ("seal", "lists", "word2vec", "contexts")
DEPTH = 50


def read_corpus(folder: Path, track: str) -> list[Document]:
    with lzma.open(folder / track / "corpus.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [Document(**json.loads(line)) for line in lines]


def read_sets(folder: Path, track: str) -> list[GoldSet]:
    return json.loads((folder / track / "sets.json").read_text(encoding="utf-8"))


def further_sets(which: str, track: str, documents: list[Document]) -> list[GoldSet]:
    """The members that the corpus has, and seeds drawn from the commoner half of them."""
    text = "\n".join(document.html or document.text for document in documents).encode()
    count = cache(lambda name: text.count(name.encode()))
    language = "ENGLISH" if track.endswith("en") else "CHINESE"
    sets = []
    for name, written in getattr(expansion_sets, f"UNSEEN_{language}" if which == "unseen" else language).items():
        members = [member.strip().split("/") for member in written.split(",")]
        counted = sorted(((sum(map(count, aliases)), aliases) for aliases in members), key=lambda pair: -pair[0])
        members = [aliases for uses, aliases in counted if uses]
        common = [next(filter(count, aliases)) for aliases in members[: max(5, len(members) // 2)]]
        draw = random.Random(name)
        sets.append({"name": name, "members": members, "queries": [draw.sample(common, size) for size in (3, 3, 2)]})
        if name in expansion_sets.AMBIGUOUS:
            sets.append({**sets[-1], "queries": expansion_sets.AMBIGUOUS[name], "ambiguous": True})
    return sets


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def judged(found: Any, seeds: list[str], members: list[list[str]]) -> tuple[list[int | None], int]:
    """The member that each answer names, if any, and how many members were left to find."""
    member_of = {folded(alias): row for row, aliases in enumerate(members) for alias in aliases}
    given = {member_of[seed] for seed in map(folded, seeds) if seed in member_of}
    answers = [member_of.get(folded(entry.name)) for entry in found]
    return [row for row in answers if row not in given], len(members) - len(given)


def average_precision(answers: list[int | None], left: int) -> float:
    seen, total = set(), 0.0
    for rank, row in enumerate(answers[:DEPTH], start=1):
        if row is not None and row not in seen:
            seen.add(row)
            total += len(seen) / rank
    return total / min(DEPTH, left)


def set_f1(answers: list[int | None], left: int) -> float:
    return 2 * len(set(answers) - {None}) / (len(answers) + left)


def measure(expander: Any, sets: list[GoldSet], with_f1: bool = True) -> dict[str, float]:
    scores: dict[str, list[float]] = {"map": [], "ambiguous": [], "set_f1": []}
    for gold in sets:
        members, queries = gold["members"], gold["queries"]
        precisions = [average_precision(*judged(expander.expand(seeds, DEPTH), seeds, members)) for seeds in queries]
        scores["ambiguous" if gold.get("ambiguous") else "map"].append(fmean(precisions))
        if with_f1:
            scores["set_f1"] += [set_f1(*judged(expander.expand(seeds), seeds, members)) for seeds in queries]
    return {name: round(fmean(values), 3) for name, values in scores.items() if values}


def make(method: str) -> Any:
    if method in PEERS:
        import expansion_peers

        return expansion_peers.PEERS[method]()
    return Expander(method=method)


def as_peers_take(documents: list[Document]) -> list[Any]:
    import expansion_peers

    return [expansion_peers.Document(document.id, document.html or None, document.text) for document in documents]


def report_steps(expander: Expander, sets: list[GoldSet], track: str) -> None:
    for without in [*((step,) for step in STEPS), ("lists", "propagation")]:
        expander.without = without
        print(f"{track:9} without {' and '.join(without):22} {json.dumps(measure(expander, sets, False))}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("tracks", nargs="*", metavar="TRACK", help=", ".join(TRACKS))
    parser.add_argument("--method", choices=["default", "paper", *PEERS], default="default")
    parser.add_argument("--sets", choices=["own", "unseen"], help="use further sets in place of the folder's")
    parser.add_argument("--steps", action="store_true", help="also measure without each step")
    parser.add_argument("--at-least", type=float, metavar="MAP", help="fail if the tracks' mean map is lower")
    options = parser.parse_args()
    warnings.simplefilter("ignore", UnknownNameWarning)
    maps = []
    for track in options.tracks or TRACKS:
        if not (options.folder / track).is_dir():
            parser.error(f"{options.folder / track} does not exist; give the folder that holds {', '.join(TRACKS)}")
        documents = read_corpus(options.folder, track)
        sets = further_sets(options.sets, track, documents) if options.sets else read_sets(options.folder, track)
        expander = make(options.method).fit(as_peers_take(documents) if options.method in PEERS else documents)
        figures = measure(expander, sets)
        print(f"{track:9} {json.dumps(figures)}", flush=True)
        maps.append(figures["map"])
        if options.steps and options.method not in PEERS:
            report_steps(expander, sets, track)
    print(f"mean map {fmean(maps):.3f}")
    return int(options.at_least is not None and fmean(maps) < options.at_least)


if __name__ == "__main__":
    sys.exit(main())
