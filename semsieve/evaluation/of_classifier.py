"""Evaluate a classifier: a trained one on new records, or a way of training on a part that it holds out."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from semsieve.classify.classes.labels import in_one_spelling, labels_of
from semsieve.classify.model import Model
from semsieve.classify.records import Record, Records
from semsieve.errors import InputError
from semsieve.evaluation import measures
from semsieve.evaluation.fields import Train, split, worth_of_fields
from semsieve.evaluation.measures import Labels
from semsieve.evaluation.results import Evaluation
from semsieve.knowledge.store import SememeStore


def evaluate_model(
    model: Model, records: Iterable[Record] | Records, labels: Any, precision: float | None = None
) -> Evaluation:
    """A field is left out by emptying it. Records without a label are passed over."""
    test, true = _labelled(Records.of(records, model.fields), labels)
    return _evaluate(model, test, true, precision, lambda fields: model)


def evaluate_training(
    train: Train, records: Records, labels: Any, store: SememeStore, precision: float | None = None
) -> Evaluation:
    """A field is left out by training again without it."""
    records, true = _labelled(records, labels)
    training, test = split(records, store)

    def model_of(fields: tuple[str, ...]) -> Model:
        return train(records.take(training).only(fields), [true[at] for at in training])

    return _evaluate(model_of(records.fields), records.take(test), [true[at] for at in test], precision, model_of)


def _labelled(records: Records, labels: Any) -> tuple[Records, Labels]:
    true = labels_of(labels, len(records))
    if not len(kept := np.flatnonzero([*map(bool, true)])):
        raise InputError("no record has a label; fill the label column of those to test on")
    return records.take(kept), [true[at] for at in kept]


def _evaluate(
    model: Model, records: Records, true: Labels, precision: float | None, model_of: Callable[[tuple[str, ...]], Model]
) -> Evaluation:
    promise, hierarchy = model.promise(precision), model.hierarchy
    true, spelt = in_one_spelling(true, {label: [label] for label in hierarchy.labels})
    true = [[spelt.get(label, [label])[0] for label in own] for own in true]
    if {label for own in true for label in own}.isdisjoint(hierarchy.labels):
        raise InputError(f"no label is one of the model's, such as {hierarchy.labels[0]!r}; check the label column")
    answers = model.answer(records, promise)
    given, reliability = [answer.labels for answer in answers], np.array([answer.reliability for answer in answers])
    right, accepted = measures.is_right(true, given), np.array([answer.accepted for answer in answers])
    paths = {label: [*hierarchy.groups_of(label), label] for own in (*true, *given) for label in own}
    levels = tuple(
        measures.scores_of(
            *([[paths[label][: depth + 1][-1] for label in own] for own in side] for side in (true, given))
        )
        for depth in range(max(map(len, paths.values())))
    )
    bins = measures.calibration(right, reliability, np.minimum(reliability * 10, 9).astype(int))
    cut = (float(accepted.mean()), float(right[accepted].mean())) if accepted.any() else None

    def accuracy(rest: Records) -> float:
        return float(measures.is_right(true, [answer.labels for answer in model_of(rest.fields).classify(rest)]).mean())

    figures = {
        "records": len(records),
        "accuracy": levels[-1].accuracy,
        "macro_f1": levels[-1].macro_f1,
        "micro_f1": levels[-1].micro_f1,
        "calibration_error": measures.calibration_error(bins),
        "precision_asked": promise.precision,
        "accepted": float(accepted.mean()),
        "precision_achieved": cut and cut[1],
        "acceptable_in_hindsight": measures.coverage_at(right, reliability, promise.precision),
        "seen_in_training": float(model.has_seen(records).mean()),
    }
    return Evaluation(
        is_filter=False,
        figures=figures,
        levels=levels,
        confusions=measures.commonest_confusions(true, given, records.joined()),
        coverage=measures.thinned(measures.coverage_curve(right, reliability)),
        cut=cut,
        calibration=bins,
        fields=worth_of_fields(records, accuracy, levels[-1].accuracy),
        names=hierarchy.names,
    )
