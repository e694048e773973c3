"""A small classifier for first labels: ridge regression on words and their vectors.

First labels are the easy cases, so held-out ones say nothing of how far to trust an answer on a hard one. That is most
of what the full classifier spends its time on, and it found no more people than this does.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.bags import bags_of
from semsieve.features.corpus import Words, tokenize
from semsieve.features.matrices import Floats, one_blas_thread, scale_columns, unit_rows
from semsieve.knowledge.matrices import row_numbers
from semsieve.knowledge.store import SememeStore
from semsieve.knowledge.vectors import unit

# Higher follows single profiles less closely.
_PENALTY = 4.0
# What all profiles share, which lets the scores move together.
_BIAS = 0.6
# The log odds of a profile that is just like the lessons of one side. No answer is surer.
SUREST = 3.0
_REASONS = 4


class Vote(NamedTuple):
    """The `words` speak for the side that the log odds favour."""

    log_odds: float
    words: tuple[str, ...]
    subfields: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Ridge:
    store: SememeStore
    words: Words
    rarity: Floats
    centre: Floats
    of_words: Floats
    of_vectors: Floats
    bias: float

    @classmethod
    def fit(cls, texts: Sequence[str], is_inside: NDArray[np.bool_], weights: Floats, store: SememeStore) -> Self:
        """Both sides weigh the same, however many texts each has. `weights` make some texts count more."""
        tokens = tokenize(texts, store.lexicon)
        words = Words.of(texts, tokens, bags := bags_of(tokens), store.lexicon)
        counts = words.count(bags)
        uses = np.bincount(counts.indices, minlength=len(words)).astype(np.float32)
        rarity = np.log((len(texts) + 1) / (uses + 1)) + np.float32(0.5)
        sparse, vectors = unit_rows(scale_columns(counts, rarity)), _vectors(counts, words, store)
        centre = vectors.mean(axis=0)
        dense, shares = unit(vectors - centre), np.where(is_inside, is_inside.mean(), 1 - is_inside.mean())
        with one_blas_thread():
            likeness = (sparse @ sparse.T).toarray() + dense @ dense.T + _BIAS
            duals = np.linalg.solve(
                likeness + np.diag(2 * _PENALTY * shares / weights), np.where(is_inside, SUREST, -SUREST)
            )
            own = duals.astype(np.float32)
            return cls(store, words, rarity, centre, sparse.T @ own, own @ dense, _BIAS * float(duals.sum()))

    def votes(self, texts: Sequence[str]) -> list[Vote]:
        counts = self.words.count(bags_of(tokenize(texts, self.store.lexicon)))
        sparse, vectors = unit_rows(scale_columns(counts, self.rarity)), _vectors(counts, self.words, self.store)
        dense = unit(vectors - self.centre) * vectors.any(axis=1, keepdims=True)
        odds = (sparse @ self.of_words + (dense * self.of_vectors).sum(axis=1) + self.bias).clip(-SUREST, SUREST)
        rows = row_numbers(sparse)
        effects = sparse.data * self.of_words[sparse.indices] * np.sign(odds)[rows]
        order = np.lexsort((-effects, rows))
        best = order[(np.arange(len(order)) - sparse.indptr[rows] < _REASONS) & (effects[order] > 0)]
        reasons: list[list[str]] = [[] for _ in texts]
        for row, word in zip(rows[best].tolist(), self.words.spellings(sparse.indices[best]), strict=True):
            reasons[row].append(word)
        return [Vote(own, tuple(words)) for own, words in zip(odds.tolist(), reasons, strict=True)]


def _vectors(counts: csr_array, words: Words, store: SememeStore) -> Floats:
    used, columns = np.unique(counts.indices, return_inverse=True)
    compact = csr_array((counts.data, columns, counts.indptr), (counts.shape[0], len(used)))
    return unit(compact @ store.vectors.of_words(words.rows(used)))
