"""Spearman's correlation of the default store's word similarity with people's ratings.

python benchmarks/similarity.py FOLDER

FOLDER holds files named *.tsv with two words and a rating on each line, such as SimLex-999 and WordSim-353.
"""

import argparse
from pathlib import Path

from scipy.stats import spearmanr

from semsieve.knowledge.store import SememeStore


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    paths = sorted(parser.parse_args().folder.glob("*.tsv"))
    if not paths:
        parser.error("the folder has no .tsv files")
    store = SememeStore.default()
    print("| set | pairs | both words known | Spearman, all pairs |\n| --- | --- | --- | --- |")
    for path in paths:
        pairs = [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]
        known = sum(bool(store.senses(first) and store.senses(second)) for first, second, _ in pairs)
        ours = [store.similarity(first, second) for first, second, _ in pairs]
        correlation = spearmanr(ours, [float(rating) for *_, rating in pairs]).statistic
        print(f"| {path.stem} | {len(pairs)} | {known} | {correlation:.3f} |")


if __name__ == "__main__":
    main()
