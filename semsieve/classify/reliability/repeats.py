"""Texts that come up again. Each is learnt once, and when it returns, the way it was coded before is the answer."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.classify.acceptance import Outcomes
from semsieve.classify.reliability.regression import fit_logistic, logistic_chances
from semsieve.classify.sparse import Ints, Sparse
from semsieve.features.matrices import Floats, scale_rows
from semsieve.knowledge.matrices import row_numbers
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect
from semsieve.text.keys import KeyTable

# A text that was coded once is taken to be coded the same next time, but for half of this.
_DOUBT = 0.06
# For the logit of the code's share, the part of that above nine in ten, how far the text's words are contested, and
# a constant, which moves more freely.
_PRIOR, _RELATIVE_STIFFNESS = np.array([1, 0, -5, 0]), np.array([1, 1, 1, 0.1])
# Where most texts come once, the few that repeat are odd ones, so it takes more of them to move the prior.
_STIFFNESS, _STIFFNESS_PER_SINGLE = 40, 0.02


class Tally(NamedTuple):
    """The distinct texts. `counts` is texts by classes, and `totals` has the records of each text."""

    keys: NDArray[np.uint64]
    of_record: NDArray[np.intp]
    counts: csr_array
    totals: Floats

    @classmethod
    def of(cls, keys: NDArray[np.uint64], labels: csr_array) -> Self:
        """`keys` has an item, and `labels` a row, for each record."""
        distinct, of_record = np.unique(keys, return_inverse=True)
        ones, places = np.ones(len(keys), np.float32), (of_record, np.arange(len(keys)))
        counts = csr_array((ones, places), (len(distinct), len(keys))) @ labels
        # Each text's commonest class comes first.
        order = np.lexsort((counts.indices, -counts.data, row_numbers(counts)))
        counts = csr_array((counts.data[order], counts.indices[order], counts.indptr), counts.shape)
        return cls(distinct, of_record, counts, np.bincount(of_record, minlength=len(distinct)).astype(np.float32))

    @property
    def commonest(self) -> Ints:
        return np.asarray(self.counts.indices[self.counts.indptr[:-1]], np.int32)


@dataclass(frozen=True, eq=False)
class Repeats(Saved):
    """`chances` is texts by the classes that they were given, likeliest first."""

    texts: KeyTable
    chances: Sparse

    @classmethod
    def fit(cls, tally: Tally, labels: csr_array, support: Floats) -> tuple[Self, Outcomes]:
        """`support` says for each text how far its most telling word goes with its commonest class.

        The outcomes answer each repeated record from the others of its text, and teach how far to trust them.
        """
        repeated = np.flatnonzero(tally.totals[tally.of_record] > 1)
        texts = tally.of_record[repeated]
        agreeing, right = _left_out(tally.counts, labels[repeated], texts)
        inputs = _inputs(agreeing, tally.totals[texts] - 1, support[texts])
        pull = _STIFFNESS + _STIFFNESS_PER_SINGLE * (len(tally.of_record) - len(repeated))
        weights = fit_logistic(inputs, right, _PRIOR, pull * _RELATIVE_STIFFNESS)
        most = tally.counts.data[tally.counts.indptr[:-1]]
        chances = scale_rows(tally.counts, logistic_chances(_inputs(most, tally.totals, support), weights) / most)
        repeats = cls(KeyTable.build(tally.keys, np.arange(len(tally.keys))), Sparse.of(chances))
        return repeats, Outcomes(logistic_chances(inputs, weights), right)

    def overrule(self, texts: Ints, classes: Ints, chances: Floats) -> None:
        """For the records whose text is known, its classes come first, in place. The candidates share what is left."""
        offsets, coded, own_chances = self.chances
        seen = np.flatnonzero(texts >= 0)
        distinct, firsts, places = np.unique(texts[seen], return_index=True, return_inverse=True)
        new_classes, new_chances = classes[seen[firsts]], chances[seen[firsts]]
        for row, text in enumerate(distinct.tolist()):
            span = slice(offsets[text], offsets[text + 1])
            ranked = dict(zip(coded[span].tolist(), own_chances[span].tolist(), strict=True))
            left = min(max(1 - sum(ranked.values()), 0), *ranked.values())
            for label, chance in zip(new_classes[row].tolist(), new_chances[row].tolist(), strict=True):
                ranked.setdefault(label, left * chance)
            new_classes[row], new_chances[row] = [*ranked][: classes.shape[1]], [*ranked.values()][: classes.shape[1]]
        classes[seen], chances[seen] = new_classes[places], new_chances[places]

    def check(self, texts: int, classes: int) -> None:
        """`texts` counts the codebook's too."""
        self.chances.check(min(self.chances.height, texts), classes)
        expect(np.diff(self.chances.offsets), np.int32, None, within=range(1, classes + 1))
        self.texts.check(self.chances.height)


def _inputs(agreeing: Floats, records: Floats, support: Floats) -> Floats:
    share = np.maximum(agreeing, 0.5) / records * (1 - _DOUBT / (records + 1))
    logit = np.log(share / (1 - share))
    # A few records in agreement say little more than one, if coders slip at some steady rate.
    return np.column_stack([logit, np.maximum(logit - np.log(9), 0), (1 - support) / records]).astype(np.float32)


def _left_out(counts: csr_array, labels: csr_array, texts: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """For each record, how many others of its text have their commonest class, and whether the record has it too."""
    if not len(texts):
        return np.empty(0, np.float32), np.empty(0, np.float32)
    first = counts.indptr[texts]
    second = first + (np.diff(counts.indptr)[texts] > 1)
    has_first, has_second = (labels[np.arange(len(texts)), counts.indices[at]] for at in (first, second))
    of_first, of_second = counts.data[first] - has_first, counts.data[second] - has_second
    trust_in_first = (np.sign(of_first - of_second) + 1) / 2
    return np.maximum(of_first, of_second), trust_in_first * has_first + (1 - trust_in_first) * has_second
