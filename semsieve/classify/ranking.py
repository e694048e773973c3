"""What every method gives the meta-classifier: a few candidate classes for each record, and signals about them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from typing import ClassVar, NamedTuple, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.classify.classes.hierarchy import Hierarchy
from semsieve.classify.evidence.centroids import Centroids
from semsieve.classify.reading.features import Described, Features
from semsieve.classify.reading.space import RecordSpace
from semsieve.classify.sparse import Ints, Sparse
from semsieve.errors import InputError
from semsieve.features.matrices import Floats, scale_rows
from semsieve.knowledge.matrices import heaviest_first
from semsieve.storage.arrays import offsets_of
from semsieve.storage.container import Arrays

COMBINED = "combined"
METHODS = (COMBINED, "bayes", "bilstm")
# More would hold the right class more often, but the meta-classifier hardly ever lifts one from further down.
CANDIDATES = 10


@dataclass(frozen=True, eq=False)
class Lessons:
    """Distinct training texts. `shares` is texts by classes: how many of a text's records have the class, as a share.

    The last texts are the wordings of the `worded` classes.
    """

    space: RecordSpace
    hierarchy: Hierarchy
    features: Features
    shares: csr_array
    worded: NDArray[np.intp]

    def members(self, is_used: NDArray[np.bool_]) -> csr_array:
        """Classes by texts: the shares of the texts that are used."""
        members = scale_rows(self.shares, is_used).T.tocsr()
        members.eliminate_zeros()
        return members

    def postings(self, is_used: NDArray[np.bool_]) -> Sparse:
        """The features that are whole words by the texts that are used, heaviest first."""
        offsets, texts, weights = self._postings
        kept = is_used[texts]
        return Sparse(offsets_of(kept)[offsets].astype(np.int32), texts[kept], weights[kept])

    def centroids(self, is_used: NDArray[np.bool_], postings: Sparse) -> Centroids:
        return Centroids.of(self._layout, postings, scale_rows(self.shares, is_used), self.features.vectors)

    @cached_property
    def _postings(self) -> Sparse:
        postings = self.features.sparse.as_csr(len(self.space.kinds))[:, : self.space.lexical_columns].T.tocsr()
        order = heaviest_first(postings)
        offsets, texts, weights = Sparse.of(postings)
        return Sparse(offsets, texts[order], weights[order])

    @cached_property
    def _layout(self) -> Sparse:
        """Which classes use which of those features."""
        used = self._postings.as_csr(len(self.features)) @ self.shares
        return Sparse.of(used.sorted_indices()).with_full_rows(self.shares.shape[1])


class Ranked(NamedTuple):
    """Records by candidates, best first; `signals` has a third axis, and its first signal is the method's own score."""

    classes: Ints
    signals: Floats


class Ranker(Protocol):
    prior_votes: ClassVar[tuple[float, ...]]
    """What each of its signals weighs until held-out texts say otherwise."""
    may_be_reranked: ClassVar[bool]
    most_folds: ClassVar[int]

    @classmethod
    def learner(cls, lessons: Lessons) -> Callable[[NDArray[np.bool_]], "Ranker"]:
        """A function that learns from the texts that it is told to use. Work that all folds share is done here."""

    def rank(self, features: Features, centroids: Centroids) -> Ranked: ...

    def effects(self, described: Described, classes: Ints) -> NDArray[np.float64]:
        """For each token, how much it speaks for its record's class."""

    def check(self, space: RecordSpace, classes: int) -> None:
        """Raises unless its loaded arrays fit these."""

    def to_arrays(self) -> Arrays: ...

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self: ...


def ranker_of(method: str) -> type[Ranker]:
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; choose from: {', '.join(METHODS)}")
    try:
        ranker: type[Ranker] = import_module(f"semsieve.classify.methods.{method}").RANKER
    except ModuleNotFoundError as error:
        raise InputError(f"the method {method} needs {error.name}; install semsieve[neural]") from None
    return ranker
