"""The paper's score: the mean cosine to the k nearest examples, in the space of classifiable sememes."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.features.bags import Bags
from semsieve.features.matrices import Floats, row_sums, unit_rows
from semsieve.features.sememes import SememeSpace
from semsieve.filter.scoring import LOWEST_SCORE, Scores
from semsieve.knowledge.matrices import row_numbers
from semsieve.storage.consistency import expect_finite
from semsieve.storage.container import Arrays


@dataclass(frozen=True, eq=False)
class NeighbourScorer:
    """`known` is the examples, then the counterexamples, by sememes. A score is `(relevance - cut) / spread`."""

    space: SememeSpace
    known: Floats
    example_count: int
    neighbours: int
    cut: float = 0.0
    spread: float = 1.0

    def votes(self, cosines: Floats) -> Floats:
        """Texts by known texts: 1/k for the k nearest examples; counterexamples among those take their votes back."""
        nearest = np.argsort(-cosines, axis=1, kind="stable")
        of_examples = np.argsort(-cosines[:, : self.example_count], axis=1, kind="stable")
        votes = np.zeros_like(cosines)
        np.put_along_axis(votes, nearest[:, : self.neighbours], -1 / self.neighbours, axis=1)
        np.put_along_axis(votes, of_examples[:, : self.neighbours], 1 / self.neighbours, axis=1)
        return votes

    def relevance(self, cosines: Floats) -> Scores:
        return np.asarray((self.votes(cosines) * cosines).sum(axis=1, dtype=np.float64))

    def scores(self, bags: Bags, words: NDArray[np.int32]) -> Scores:
        vectors = self.space.vectors(self.space.keywords_in(bags.offsets, words, bags.weights)[0])
        scores = (self.relevance(vectors @ self.known.T) - self.cut) / self.spread
        return np.where(np.diff(vectors.indptr) > 0, scores, LOWEST_SCORE)

    def effects(self, bags: Bags, words: NDArray[np.int32]) -> Scores:
        """With the neighbours and the other words' senses left as they are."""
        keywords, items = self.space.keywords_in(bags.offsets, words, bags.weights)
        of_texts, of_keywords = self.space.of_texts_and_keywords(keywords)
        texts, rows = row_numbers(keywords), row_numbers(of_keywords)
        directions = self.votes(unit_rows(of_texts) @ self.known.T) @ self.known

        def dot(by_text: Floats) -> Scores:
            products = of_keywords.data * by_text[texts[rows], of_keywords.indices]
            return np.bincount(rows, products, len(texts)).astype(np.float64)

        along, squares = dot(directions), row_sums(of_texts * of_texts)[texts]
        total = np.bincount(texts, along, len(bags.languages))[texts]
        rest = squares - 2 * dot(of_texts.toarray()) + row_sums(of_keywords * of_keywords)
        without = np.where(rest > 1e-4 * squares, (total - along) / np.sqrt(np.maximum(rest, 1e-12)), 0)
        effects = np.zeros(len(words))
        effects[items] = (total / np.sqrt(np.maximum(squares, 1e-12)) - without) / self.spread
        return effects

    def check(self, word_count: int) -> None:
        expect_finite(self.known, np.float32, None, len(self.space.weights))
        if not (0 < self.neighbours <= self.example_count <= len(self.known) and self.spread > 0):
            raise ValueError("the neighbours are not among the known texts")

    def to_arrays(self) -> Arrays:
        return {"known": self.known, "numbers": np.array([self.example_count, self.neighbours, self.cut, self.spread])}

    @classmethod
    def from_arrays(cls, arrays: Arrays, space: SememeSpace) -> Self:
        expect_finite(arrays["numbers"], np.float64, None)
        example_count, neighbours, cut, spread = arrays["numbers"].tolist()
        return cls(space, arrays["known"], int(example_count), int(neighbours), cut, spread)
