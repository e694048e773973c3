"""What a sentence encoder gains and costs: each figure without it, and then with it.

    python benchmarks/encoder_gain.py DATA ENCODER SET... [--scenario NAME]... [--records N] [--cache FOLDER]
    python benchmarks/encoder_gain.py DATA ENCODER SET... --speed

A SET is a corpus in DATA/filter, a set in DATA/classify or DATA/people, or "bilingual".
docs/figures.md has the results.
"""

import argparse
import os
import resource
import time
from functools import partial
from pathlib import Path

from classifier_quality import FIGURES, FOLDERS, read_split
from encoder_cache import CachedEncoder
from filter_quality import means, measure
from filter_tasks import SCENARIOS, bilingual_tasks, read_corpus, tasks
from timing import seconds_of

from semsieve import Classifier, InterestFilter
from semsieve.evaluation.of_classifier import evaluate_model
from semsieve.features.encoder import Encoder

SPEED_CHARACTERS = 20_000


def of_filter(drawn, encoder):
    figures = means(measure(partial(InterestFilter, encoder=encoder), task) for task in drawn)
    return {name: figures[name] for name in ("AP", "F1", "kept") if name in figures}


def of_classifier(training, test, encoder):
    figures = evaluate_model(Classifier(encoder=encoder).fit(*training).model_, *test).figures
    return {name: figures[name] for name in FIGURES if figures[name] is not None}


def of_scoring(texts, encoder):
    """New texts a second of CPU time, after fitting on others."""
    sieve = InterestFilter(encoder=encoder).fit(texts[-10:])
    count = max(50, SPEED_CHARACTERS * len(texts) // sum(map(len, texts))) if encoder else len(texts)
    sieve.decision_function(texts[-10:])
    seconds = seconds_of(lambda: sieve.decision_function(texts[:count]), time.process_time)
    return {"texts a second": count / seconds}


def compare(title, figures_with, encoder):
    plain, encoded = figures_with(None), figures_with(encoder)
    print(title, *(f"{name} {plain[name]:.3f} > {encoded[name]:.3f}" for name in plain if name in encoded), sep="  ")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("encoder")
    parser.add_argument("sets", nargs="+")
    parser.add_argument("--scenario", action="append", choices=SCENARIOS)
    parser.add_argument("--records", type=int, help="train the classifier on the first so many")
    parser.add_argument("--cache", type=Path, help="keep the vectors here for the next run")
    parser.add_argument("--speed", action="store_true", help="time the filter on one thread")
    options = parser.parse_intermixed_args()
    if options.speed:
        os.environ["SEMSIEVE_THREADS"], options.cache = "1", None
    start = time.process_time()
    encoder = CachedEncoder(options.encoder, options.cache) if options.cache else Encoder.open(options.encoder)
    print(f"loading took {time.process_time() - start:.1f} s of CPU time")

    corpora = options.data / "filter"
    for name in options.sets:
        coded = [path for folder in FOLDERS if (path := options.data / folder / f"{name}.jsonl.gz").exists()]
        if coded:
            training, test = read_split(coded[0])
            compare(name, partial(of_classifier, [part[: options.records] for part in training], test), encoder)
        elif name == "bilingual":
            compare(name, partial(of_filter, list(bilingual_tasks(corpora))), encoder)
        elif options.speed:
            compare(name, partial(of_scoring, [record["text"] for record in read_corpus(corpora, name)]), encoder)
        else:
            for scenario in options.scenario or ["stream"]:
                drawn = list(tasks(name, read_corpus(corpora, name), scenario))
                compare(f"{name} {scenario}", partial(of_filter, drawn), encoder)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB")


if __name__ == "__main__":
    main()
