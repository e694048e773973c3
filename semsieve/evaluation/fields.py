"""What each field of the records is worth, found by leaving it out."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from semsieve.classify.model import Model
from semsieve.classify.reading.identity import text_keys
from semsieve.classify.records import Records
from semsieve.errors import InputError
from semsieve.evaluation.measures import Labels
from semsieve.evaluation.results import FieldWorth
from semsieve.knowledge.store import SememeStore

Train = Callable[[Records, Labels], Model]

_TEST_SHARE = 5
# Each field costs one training, so larger files are sampled.
_MOST_RECORDS = 20_000
# A field is kept if it adds this much to the mean chance given to the true class.
_LEAST_WORTH = 0.003


def split(records: Records, store: SememeStore) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Four fifths to train on and one to test, in a fixed random order. Identical texts stay together."""
    keys = text_keys(records, store.lexicon.segmenter)
    texts = np.unique(keys, return_inverse=True)[1]
    if texts.max(initial=0) + 1 < 2 * _TEST_SHARE:
        raise InputError(f"there are under {2 * _TEST_SHARE} different records, too few to hold some out; code more")
    order = np.random.default_rng(0).permutation(len(records))
    is_test = texts[order] % _TEST_SHARE == 0
    return order[~is_test], order[is_test]


def worth_of_fields(records: Records, score: Callable[[Records], float], whole: float) -> tuple[FieldWorth, ...]:
    """`score` is given the records with one field left out. A single field is not measured."""
    fill = records.fill()
    without = {name: records.only([own for own in fill if own != name]) for name in fill if len(fill) > 1}
    return tuple(FieldWorth(name, fill[name], whole - score(rest)) for name, rest in without.items())


def useful_fields(records: Records, labels: Labels, train: Train, store: SememeStore) -> list[str]:
    """Fields go one at a time, the emptiest first, so that of two that say the same, one stays."""
    kept = list(records.fullest_first().fields)
    if len(kept) < 2:
        return kept
    training, test = split(records, store)
    training, test = training[:_MOST_RECORDS], test[:_MOST_RECORDS]

    def merit(fields: Sequence[str]) -> float:
        """Steadier than accuracy, which a single record can tip."""
        model = train(records.take(training).only(fields), [labels[at] for at in training])
        classes, chances = model.judge(records.take(test).only(fields))
        true = model.hierarchy.labels
        is_true = [
            [true[number] in labels[at] for number in own] for at, own in zip(test, classes.tolist(), strict=True)
        ]
        # As a share, since even a useless field can make records look more familiar.
        return float(((chances * np.array(is_true)).max(axis=1) / (chances.sum(axis=1) + 1e-9)).mean())

    best = merit(kept)
    for name in kept[::-1]:
        if (rest := [own for own in kept if own != name]) and (without := merit(rest)) > best - _LEAST_WORTH:
            kept, best = rest, max(best, without)
    return kept
