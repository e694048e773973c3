"""`Classifier`: the classifier behind scikit-learn's interface."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from os import PathLike
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from semsieve.classify.acceptance import Promise
from semsieve.classify.answers import Answer
from semsieve.classify.classes.labels import Codebook
from semsieve.classify.model import Model
from semsieve.classify.ranking import COMBINED
from semsieve.classify.reading.reader import Reduction
from semsieve.classify.records import Record
from semsieve.classify.training import train_model
from semsieve.features.encoder import EncoderName
from semsieve.knowledge.store import SememeStore


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Gives each record its classes, and the chance that they are right.

    `method` is "combined", "bayes" or "bilstm". `classes` maps labels to their names, or to a name and descriptions.
    For labels that are not paths, `levels` are the lengths of a code's groups, or `parents` has the group above each.
    `terms` are field terms to keep whole. `store` is a `SememeStore`, or the path of one.
    `min_df` and the two after it reduce the features.
    `encoder` is the name or folder of a sentence-transformers model, whose vectors then join the features.
    """

    model_: Model
    classes_: NDArray[Any]

    def __init__(
        self,
        method: str = COMBINED,
        *,
        classes: Codebook | None = None,
        levels: Sequence[int] = (),
        parents: Mapping[Any, Any] | None = None,
        store: SememeStore | str | PathLike[str] | None = None,
        terms: Sequence[str] = (),
        min_df: int = 1,
        drop_stop_words: bool = False,
        stems: bool = False,
        encoder: EncoderName | None = None,
    ) -> None:
        self.method, self.classes, self.levels, self.parents = method, classes, levels, parents
        self.store, self.terms = store, terms
        self.min_df, self.drop_stop_words, self.stems, self.encoder = min_df, drop_stop_words, stems, encoder

    def fit(self, X: Iterable[Record] = (), y: Any = ()) -> Self:
        """A record is a text or a mapping of fields, with a label or a list of them. `classes` alone will do."""
        labels = list(y) if isinstance(y, Iterable) and iter(y) is y else y
        model = train_model(
            X,
            labels,
            method=self.method,
            classes=self.classes,
            levels=self.levels,
            parents=self.parents,
            store=SememeStore.load(self.store) if isinstance(self.store, str | PathLike) else self.store,
            terms=self.terms,
            reduction=Reduction(self.min_df, self.drop_stop_words, self.stems),
            encoder=self.encoder,
        )
        single = [label for label in labels if np.isscalar(label)]
        return self._with_model(replace(model, label_type=np.asarray(single or [""]).dtype.str))

    def classify(self, X: Iterable[Record], precision: float | None = None) -> list[Answer]:
        """Accepts answers so that `precision` of them are right: 0.95 unless told. Warns if that cannot be reached."""
        return self._fitted().classify(X, precision)

    def promise(self, precision: float | None = None) -> Promise:
        """Whether a precision can be reached, and what share of new records it should accept."""
        return self._fitted().promise(precision)

    def predict(self, X: Iterable[Record]) -> NDArray[Any]:
        """The best label of each record, however unsure."""
        best = self._fitted().judge(X).classes[:, 0]
        return self.classes_[self._places[best]]

    def predict_proba(self, X: Iterable[Record]) -> NDArray[np.float64]:
        """Records by `classes_`. What the candidates leave of a row's sum of 1 is spread over all classes."""
        classes, chances = self._fitted().judge(X)
        table = np.zeros((len(classes), len(self.classes_)))
        np.put_along_axis(table, self._places[classes], chances, axis=1)
        table += np.maximum(1 - table.sum(axis=1, keepdims=True), 0) / len(self.classes_)
        return np.asarray(table / table.sum(axis=1, keepdims=True))

    def save(self, path: str | PathLike[str]) -> None:
        self._fitted().save(path)

    @classmethod
    def load(cls, path: str | PathLike[str], *, encoder: EncoderName | None = None) -> Self:
        """`encoder` is needed only if the one that it was trained with has moved, or is still to be downloaded."""
        model = Model.load(path, mapped=False, encoder=encoder)
        reader, hierarchy = model.examiner.space.reader, model.hierarchy
        options: dict[str, Any] = {
            "classes": hierarchy.names or None,
            "levels": hierarchy.levels,
            "parents": hierarchy.parents or None,
        }
        options |= {"store": reader.store, "encoder": model.encoder, **asdict(reader.reduction)}
        return cls(model.method, **options)._with_model(model)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.dict, tags.input_tags.two_d_array = True, True, False
        return tags

    def _with_model(self, model: Model) -> Self:
        """Labels that were given as numbers are predicted as such, in the sorted order that scikit-learn expects."""
        self.model_, label_type = model, model.label_type
        given = labels = np.array(model.hierarchy.labels)
        with suppress(ValueError):
            if np.dtype(label_type).kind in "biuf":
                given = labels == "True" if np.dtype(label_type).kind == "b" else labels.astype(label_type)
        self.classes_, self._places = np.unique(given, return_inverse=True)
        return self

    def _fitted(self) -> Model:
        check_is_fitted(self, "model_")
        return self.model_
