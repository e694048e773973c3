"""The default method: an SVM for every class and every group of classes, and closeness to each class's own wording."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from semsieve.classify.classes.hierarchy import Hierarchy
from semsieve.classify.evidence.centroids import Centroids
from semsieve.classify.methods.svm import svm_learner
from semsieve.classify.ranking import CANDIDATES, Lessons, Ranked
from semsieve.classify.reading.features import Described, Features
from semsieve.classify.reading.space import RecordSpace
from semsieve.classify.sparse import Ints, Sparse, add_product, best_columns, candidate_products, item_products
from semsieve.features.matrices import Floats, blocks
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect
from semsieve.text.threads import map_in_threads

# A text is a counterexample to the classes nearest to it, and to a few others. More are slower and little better.
_NEAR_RIVALS, _RANDOM_RIVALS = 40, 12
# An SVM knows little of the records far from its class, so a candidate must be near too.
_CENTROID_WEIGHT = 0.5
# Dimensions come in the order of their spread, and these suffice to choose candidates.
_ROUGH_DIMENSIONS = 96


@dataclass(frozen=True, eq=False)
class Combined(Saved):
    """Nodes are the classes and then the groups. `ancestors` is classes by (own, narrowest group's, widest's) node."""

    # The margins of the class and its two groups, the cosines with its wording's features and vector,
    # and the part of its margin that comes from the vectors.
    prior_votes: ClassVar[tuple[float, ...]] = (1.0, 0.1, 0.1, 0.5, 0.5, 0.0)
    may_be_reranked: ClassVar[bool] = True
    most_folds: ClassVar[int] = 10

    weights: Sparse
    dense: Floats
    biases: Floats
    ancestors: Ints
    wordings: Sparse
    wording_vectors: Floats

    @classmethod
    def learner(cls, lessons: Lessons) -> Callable[[NDArray[np.bool_]], "Combined"]:
        features, classes, width = lessons.features, lessons.shares.shape[1], len(lessons.space.kinds)
        ancestors, membership = _nodes(lessons.hierarchy)
        shares = (lessons.shares @ membership).minimum(1).tocsc()
        learn_svms = svm_learner(features, width, shares, _rivals(lessons, membership).tocsc())
        named = features.take(np.arange(len(features) - len(lessons.worded), len(features)))
        placed = csr_array(
            (np.ones(len(named), np.float32), (lessons.worded, np.arange(len(named)))), (classes, len(named))
        )
        wordings = Sparse.of((placed @ named.sparse.as_csr(width)).T.tocsr()), placed @ named.vectors

        def learn(is_used: NDArray[np.bool_]) -> Combined:
            sparse, dense, biases = learn_svms(is_used)
            return cls(sparse.with_full_rows(len(biases)), dense, biases, ancestors, *wordings)

        return learn

    def rank(self, features: Features, centroids: Centroids) -> Ranked:
        count = len(self.ancestors)
        # One product serves the SVMs and the centroids. Exact margins are needed for the candidates alone.
        directions = self.dense[:count, :_ROUGH_DIMENSIONS] + _rough_vectors(centroids)
        classes = np.empty((len(features), min(count, CANDIDATES)), np.int32)
        signals = np.zeros((*classes.shape, len(self.prior_votes)), np.float32)
        for rows in blocks(len(features)):
            matrix, vectors, own = features.sparse.rows(rows), features.vectors[rows], signals[rows]
            margins, records = np.tile(self.biases, (len(vectors), 1)), np.arange(len(vectors))[:, None]
            add_product(matrix, self.weights, margins)
            rough = vectors[:, :_ROUGH_DIMENSIONS] @ directions.T
            rough += margins[:, :count]
            add_product(matrix, centroids.words, rough)
            classes[rows] = best = best_columns(rough, CANDIDATES)
            # Without groups, a class stands for its own.
            for level in range(3 if len(self.biases) > count else 1):
                nodes = self.ancestors[:, level].take(best)
                of_vectors = candidate_products(vectors, self.dense, nodes)
                own[..., level:3] = (margins[records, nodes] + of_vectors)[..., None]
                if not level:
                    own[..., 5] = of_vectors
            if len(self.wordings.values):
                rough[:] = 0
                add_product(matrix, self.wordings, rough)
                own[..., 3], own[..., 4] = rough[records, best], candidate_products(vectors, self.wording_vectors, best)
        return Ranked(classes, signals)

    def effects(self, described: Described, classes: Ints) -> NDArray[np.float64]:
        of_items = item_products(described.sparse, self.weights, classes)
        return np.bincount(described.item_tokens, of_items, len(described.words)).astype(np.float64)

    def check(self, space: RecordSpace, classes: int) -> None:
        nodes, dimensions = max(len(self.biases), classes), len(space.centre)
        self.weights.check(len(space.kinds), nodes)
        self.wordings.check(len(space.kinds), classes)
        expect(self.biases, np.float32, nodes)
        expect(self.dense, np.float32, nodes, dimensions)
        expect(self.ancestors, np.int32, classes, 3, within=range(nodes))
        expect(self.wording_vectors, np.float32, classes, dimensions)


RANKER = Combined


def _nodes(hierarchy: Hierarchy) -> tuple[Ints, csr_array]:
    """Each class's three nodes, and classes by nodes. A group of one class, or of all, needs no SVM of its own."""
    count = len(hierarchy.labels)
    sizes = np.bincount(hierarchy.paths[hierarchy.paths >= 0])
    paths = [[count + group for group in path if group >= 0 and 1 < sizes[group] < count] for path in hierarchy.paths]
    named = np.array([(own, path[-1], path[0]) if path else (own, own, own) for own, path in enumerate(paths)])
    nodes, ancestors = np.unique(named, return_inverse=True)
    members = [(own, node) for own, path in enumerate(paths) for node in (own, *path)]
    rows, columns = np.array(members, np.int32).T
    membership = csr_array((np.ones(len(rows), np.float32), (rows, columns)))[:, nodes]
    return ancestors.reshape(count, 3).astype(np.int32), membership


def _rough_vectors(centroids: Centroids) -> Floats:
    return np.float32(_CENTROID_WEIGHT) * centroids.vectors[:, :_ROUGH_DIMENSIONS]


def _rivals(lessons: Lessons, membership: csr_array) -> csr_array:
    """Texts by nodes. Chosen once for all folds: which counterexamples a class sees tells it no label."""
    features, classes = lessons.features, membership.shape[0]
    if classes <= _NEAR_RIVALS:
        return csr_array(np.ones((len(features), membership.shape[1]), bool))
    everything, belongs = np.ones(len(features), bool), membership.astype(bool)
    centroids = lessons.centroids(everything, lessons.postings(everything))

    def of_block(rows: slice) -> csr_array:
        scores = features.vectors[rows, :_ROUGH_DIMENSIONS] @ _rough_vectors(centroids).T
        add_product(features.sparse.rows(rows), centroids.words, scores)
        drawn = np.random.default_rng(rows.start).integers(classes, size=(len(scores), _RANDOM_RIVALS), dtype=np.int32)
        chosen = np.hstack([best_columns(scores, _NEAR_RIVALS), drawn])
        offsets = np.arange(len(chosen) + 1, dtype=np.int32) * chosen.shape[1]
        return csr_array((np.ones(chosen.size, bool), chosen.ravel(), offsets), scores.shape) @ belongs

    return vstack(map_in_threads(of_block, blocks(len(features))), "csr")
