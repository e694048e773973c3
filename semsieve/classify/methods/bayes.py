"""The economics paper's method: the 2,000 words of highest chi-square and naive Bayes, first for the top level and
then among its sub-fields."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from semsieve.classify.evidence.centroids import Centroids
from semsieve.classify.ranking import CANDIDATES, Lessons, Ranked
from semsieve.classify.reading.features import Described, Features
from semsieve.classify.reading.space import RecordSpace
from semsieve.classify.sparse import Ints, Sparse, add_product, best_columns
from semsieve.features.matrices import Floats, blocks, scale_columns, scale_rows, with_data
from semsieve.storage.arrays import Saved, offsets_of
from semsieve.storage.consistency import expect

SELECTED_WORDS = 2000
_SMOOTHING = 0.1
# Log probabilities are cut off here and divided by it, to the size of the other signals.
_LOWEST_LOG = 20


@dataclass(frozen=True, eq=False)
class Bayes(Saved):
    """Nodes are the classes and then the top levels. Those that compete with each other share a `contest`.

    `weights` is words by nodes and then contests: a node's log likelihood above that of a word that it never had, and
    1 for the words that a contest selected. `unseen` is that lowest likelihood, and `tops` each class's top node.
    """

    prior_votes: ClassVar[tuple[float, ...]] = (1.0, 0.0)
    may_be_reranked: ClassVar[bool] = False
    most_folds: ClassVar[int] = 5

    weights: Sparse
    unseen: Floats
    priors: Floats
    contests: Ints
    tops: Ints

    @classmethod
    def learner(cls, lessons: Lessons) -> Callable[[NDArray[np.bool_]], "Bayes"]:
        hierarchy, counts = lessons.hierarchy, _word_counts(lessons.features, lessons.space.lexical_columns)
        top_of = np.unique(
            [[*hierarchy.groups_of(label), label][0] for label in hierarchy.labels], return_inverse=True
        )[1]
        count, top_count = len(top_of), top_of.max() + 1
        contests = np.concatenate([top_of, np.full(top_count, top_count)]).astype(np.int32)
        in_top = csr_array((np.ones(count, np.float32), (top_of, np.arange(count))))

        def learn(is_used: NDArray[np.bool_]) -> Bayes:
            members = lessons.members(is_used)
            members = vstack([members, in_top @ members], "csr")
            uses, sizes = members @ counts, members.sum(axis=1) + _SMOOTHING
            nodes = [np.flatnonzero(contests == contest) for contest in range(top_count + 1)]
            selected = vstack([_select(uses[own], sizes[own]) for own in nodes], "csr")
            uses = vstack([uses[own].multiply(selected[[at]]) for at, own in enumerate(nodes)], "csr")
            uses = uses[np.argsort(np.concatenate(nodes))]
            unseen = -np.log(uses.sum(axis=1) / _SMOOTHING + np.maximum(selected.sum(axis=1), 1)[contests])
            weights = vstack([with_data(uses, np.log1p(uses.data / _SMOOTHING)), selected]).T.tocsr()
            tables = unseen.astype(np.float32), np.log(sizes).astype(np.float32)
            return cls(Sparse.of(weights), *tables, contests, (count + top_of).astype(np.int32))

        return learn

    def rank(self, features: Features, centroids: Centroids) -> Ranked:
        counts = _word_counts(features, self.weights.height)
        return Ranked(
            *map(np.concatenate, zip(*(self._rank(counts[rows]) for rows in blocks(len(features))), strict=True))
        )

    def effects(self, described: Described, classes: Ints) -> NDArray[np.float64]:
        """How much likelier each word is in the class's top level than in the usual one, and so within that level."""
        known = np.flatnonzero(described.words >= 0)
        rows = self.weights.as_csr(self._width)[described.words[known]]
        own = np.repeat(classes, np.diff(described.word_offsets))[known]
        effects, node_count = np.zeros(len(described.words)), len(self.contests)
        in_contest = csr_array((np.ones(node_count), (np.arange(node_count), self.contests)))
        means = scale_columns(rows[:, :node_count] @ in_contest, 1 / np.bincount(self.contests))
        for nodes in (own, self.tops[own]) if len(known) else ():
            effects[known] += rows[np.arange(len(known)), nodes] - means[np.arange(len(known)), self.contests[nodes]]
        return effects

    def check(self, space: RecordSpace, classes: int) -> None:
        nodes = max(len(self.contests), classes + 1)
        expect(self.contests, np.int32, nodes, within=range(min(self.contests[-1], classes) + 1))
        expect(self.tops, np.int32, classes, within=range(nodes))
        expect(self.unseen, np.float32, nodes)
        expect(self.priors, np.float32, nodes)
        self.weights.check(space.lexical_columns, self._width)

    @property
    def _width(self) -> int:
        return len(self.contests) + int(self.contests[-1]) + 1

    def _rank(self, counts: csr_array) -> Ranked:
        nodes, classes = len(self.contests), len(self.tops)
        sums = np.zeros((counts.shape[0], self._width), np.float32)
        add_product(Sparse.of(counts), self.weights, sums)
        logs = sums[:, :nodes] + sums[:, nodes:][:, self.contests] * self.unseen + self.priors
        order = np.argsort(self.contests, kind="stable")
        totals = np.logaddexp.reduceat(
            logs[:, order], self.contests[order].searchsorted(np.unique(self.contests)), axis=1
        )
        logs -= totals[:, self.contests]
        of_top, joint = logs[:, self.tops], logs[:, :classes] + logs[:, self.tops]
        # The top level is decided first, whatever the sub-fields of another would gain.
        ranking = joint.copy()
        first = np.where(of_top == of_top.max(axis=1, keepdims=True), joint, -np.inf).argmax(axis=1)
        ranking[np.arange(len(first)), first] = 1
        best = best_columns(ranking, CANDIDATES)
        signals = np.dstack([np.take_along_axis(table, best, axis=1) for table in (joint, of_top)])
        return Ranked(best, np.maximum(signals / _LOWEST_LOG, -1))


RANKER = Bayes


def chi_square(uses: csr_array, sizes: Floats) -> NDArray[np.floating]:
    """For each word, how far its `uses` by class depart from what the classes' sizes would give."""
    totals = uses.sum(axis=0)
    squares = scale_rows(with_data(uses, uses.data**2), sizes.sum() / sizes).sum(axis=0)
    return np.asarray(squares / np.maximum(totals, 1e-9) - totals)


def _select(uses: csr_array, sizes: Floats) -> csr_array:
    """One row, with 1 for the selected words."""
    used = np.unique(uses.indices)
    best = np.sort(used[np.argsort(-chi_square(uses, sizes)[used], kind="stable")[:SELECTED_WORDS]])
    return csr_array((np.ones(len(best), np.float32), best, [0, len(best)]), (1, uses.shape[1]))


def _word_counts(features: Features, columns: int) -> csr_array:
    """Records by words. A repeated word is stored once."""
    is_known = features.words >= 0
    offsets = offsets_of(is_known)[features.word_offsets]
    counts = csr_array((np.ones(offsets[-1], np.float32), features.words[is_known], offsets), (len(features), columns))
    counts.sum_duplicates()
    return counts
