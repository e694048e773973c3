"""`InterestFilter`: the filter behind scikit-learn's interface."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from semsieve.documents.document import Document, texts_of
from semsieve.errors import InputError
from semsieve.features.encoder import EncoderName
from semsieve.filter.feedback.chances import Estimate
from semsieve.filter.feedback.learner import Learner
from semsieve.filter.feedback.pile import Pile
from semsieve.filter.learning import Texts, learn
from semsieve.filter.profile import COMBINED, Profile, check_cut
from semsieve.filter.reasons import Explanation
from semsieve.knowledge.store import SememeStore


class InterestFilter(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Keeps the texts that are like a few examples.

    `method` is "combined" or "sememe-knn". `recall` cuts where that share of the wanted texts should be kept, instead
    of for the best F1. `terms` are field terms to keep whole. `store` is a `SememeStore`, or the path of one.
    `encoder` is the name or folder of a sentence-transformers model, whose vectors then join the features.
    """

    profile_: Profile

    def __init__(
        self,
        method: str = COMBINED,
        *,
        recall: float | None = None,
        store: SememeStore | str | PathLike[str] | None = None,
        terms: Sequence[str] = (),
        encoder: EncoderName | None = None,
    ) -> None:
        self.method, self.recall, self.store, self.terms, self.encoder = method, recall, store, terms, encoder

    def fit(self, X: Texts, y: ArrayLike | None = None, *, background: Texts = (), counterexamples: Texts = ()) -> Self:
        """`X` are the examples, or with `y` (true or false for each) examples and counterexamples.

        `background` are unlabelled texts like those to be filtered, and may be the very same.
        """
        check_cut(self.recall)
        classes = np.array([False, True])
        if y is not None:
            X, unwanted, classes = _divided(X, y)
            counterexamples = [*unwanted, *texts_of(counterexamples)]
        store = SememeStore.load(self.store) if isinstance(self.store, str | PathLike) else self.store
        self._learner = learn(
            X,
            background=background,
            counterexamples=counterexamples,
            method=self.method,
            store=store,
            terms=self.terms,
            encoder=self.encoder,
        )
        self.profile_, self.classes_ = self._learner.fitted.with_recall(self.recall), classes
        return self

    def update(self, wanted: Texts = (), unwanted: Texts = ()) -> Self:
        """Learn from further texts in milliseconds, in the space that `fit` found. A text's latest mark counts."""
        earlier = self._fitted()
        self._learner.mark(wanted, unwanted)
        self.profile_ = replace(self._learner.profile, recall=earlier.recall, threshold=earlier.threshold)
        return self

    def estimate_wanted(self, texts: Texts) -> Estimate:
        """How many of these texts are wanted, judging by the marks so far. Give it the texts that are still unread."""
        self._fitted()
        return self._learner.estimate(Pile(texts_of(texts), self._learner.profile))

    def decision_function(self, X: Texts) -> NDArray[np.float64]:
        """Higher is more wanted; 0 is the cut."""
        return self._fitted().decision_function(X)

    def predict(self, X: Texts) -> NDArray[Any]:
        """Whether to keep each text: booleans, or 0 and 1 if `y` had those."""
        kept = self._fitted().predict(X)
        return self.classes_[kept.astype(np.intp)]

    def explain(self, text: str | Document) -> Explanation:
        return self._fitted().explain(text)

    def explain_all(self, texts: Iterable[str | Document]) -> list[Explanation]:
        return self._fitted().explain_all(texts)

    def save(self, path: str | PathLike[str]) -> None:
        self._fitted().save(path)

    @classmethod
    def load(cls, path: str | PathLike[str], *, encoder: EncoderName | None = None) -> Self:
        """`encoder` is needed only if the one that it was fitted with has moved, or is still to be downloaded."""
        profile = Profile.load(path, mapped=False, encoder=encoder)
        terms = profile.segmenter.terms
        sieve = cls(
            profile.method, recall=profile.recall, terms=terms.words() if terms else (), encoder=profile.encoder
        )
        sieve.profile_, sieve.classes_ = profile, np.array([False, True])
        sieve._learner = Learner(profile.with_recall(None))
        return sieve

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.target_tags.required = tags.classifier_tags.multi_class = False
        return tags

    def _fitted(self) -> Profile:
        check_is_fitted(self, "profile_")
        return self.profile_


def _divided(texts: Texts, labels: ArrayLike) -> tuple[list[str | Document], list[str], NDArray[Any]]:
    """The wanted texts, the others, and the two classes in the type of the labels."""
    items = list(texts) if isinstance(texts, Iterator) else texts
    plain, given = texts_of(items), np.asarray(labels)
    if given.shape != (len(plain),) or not set(given.tolist()) <= {0, 1}:
        raise InputError(
            f"y must say true or false (1 or 0) for each of the {len(plain)} texts; "
            "pass unlabelled texts as background=..."
        )
    wanted = [item for item, label in zip(items, given, strict=True) if label]
    unwanted = [text for text, label in zip(plain, given, strict=True) if not label]
    return wanted, unwanted, np.array([0, 1]).astype(given.dtype if given.dtype != object else bool)
