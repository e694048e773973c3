"""Quality of the classifier and of its reliability.

    python benchmarks/classifier_quality.py DATA [SET...] [--method bayes] [--at-least ACCURACY MACRO_F1 COVERAGE]

DATA has the folders classify/ and people/, with a .jsonl.gz file for each set. docs/figures.md explains the figures.
"""

import argparse
import gzip
import json
from pathlib import Path

import numpy as np

from semsieve import Classifier
from semsieve.evaluation.of_classifier import evaluate_model

FOLDERS = ("classify", "people")
FIGURES = ("accuracy", "macro_f1", "acceptable_in_hindsight", "calibration_error", "accepted", "precision_achieved")


def read_split(path):
    """The records and labels to train on, and those to test on."""
    with gzip.open(path) as file:
        rows = list(map(json.loads, file))
    parts = ([row for row in rows if row["split"] == split] for split in ("train", "test"))
    return [([row["fields"] for row in part], [row["labels"] for row in part]) for part in parts]


def misspelt(record, random):
    """Two neighbouring letters of each field's longest word are swapped."""

    def slip(text):
        word = max(text.split() or [""], key=len)
        at = random.integers(1, len(word) - 1) if len(word) > 4 and word.isascii() else 0
        return text.replace(word, word[:at] + word[at + 1] + word[at] + word[at + 2 :], 1) if at else text

    return {name: slip(text) for name, text in record.items()}


def measure(path, method, strangers):
    training, (records, labels) = read_split(path)
    model = Classifier(method).fit(*training).model_
    figures = evaluate_model(model, records, labels).figures
    random = np.random.default_rng(0)
    typed = evaluate_model(model, [misspelt(record, random) for record in records], labels).figures["accuracy"]
    named = [(answer.sure_ancestor, own) for answer, own in zip(model.classify(records), labels, strict=True)]
    held = [any(label.startswith(f"{group}/") for label in own) for group, own in named if group]
    of_strangers = np.mean([answer.accepted for answer in model.classify(strangers)])
    extra = [typed, len(held) / len(records) if held else None, np.mean(held) if held else None, of_strangers]
    return np.array([figures[name] for name in FIGURES] + extra, float)


def strangers_to(path, data):
    """Records of another kind in the same language: job titles and papers, or people and papers, for each other."""
    is_chinese = path.name.startswith(("csl", "cae", "fudan", "ruc"))
    is_papers = path.name.startswith(("csl", "nber"))
    source = (("classify/nber_programs", "classify/onet_titles"), ("classify/csl_titles", "people/cae_members"))
    records = read_split(data / f"{source[is_chinese][is_papers]}.jsonl.gz")[1][0]
    return [" ".join(record.values()) for record in records[:500]]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--method", default="combined")
    parser.add_argument("--at-least", type=float, nargs=3)
    options = parser.parse_args()
    names = "accuracy macro_f1 coverage ece accepted achieved misspelt parents right strangers"
    print(" " * 18, *(f"{name:>9}" for name in names.split()))
    rows = []
    for folder in FOLDERS:
        first = len(rows)
        for path in sorted((options.data / folder).glob("*.jsonl.gz")):
            if (name := path.name.partition(".")[0]) in (options.sets or [name]):
                rows.append(measure(path, options.method, strangers_to(path, options.data)))
                print(f"{name:18}", *(f"{value:9.3f}" for value in rows[-1]), flush=True)
        if rows[first:]:
            means = np.ma.masked_invalid(rows[first:]).mean(axis=0).filled(np.nan)
            print(f"{f'mean of {folder}':18}", *(f"{value:9.3f}" for value in means))
    if options.at_least and not (rows and (np.mean(rows, axis=0)[:3] >= options.at_least).all()):
        raise SystemExit(f"the mean accuracy, macro F1 or coverage is below {options.at_least}")


if __name__ == "__main__":
    main()
