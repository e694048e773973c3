"""The paper's vector space of classifiable sememes."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from semsieve.features.disambiguation import WeighedSenses, weigh_senses
from semsieve.features.matrices import Floats, row_sums, scale_columns, scale_rows, unit_rows, with_data
from semsieve.knowledge.senses import SenseTable

CLASSIFIABLE_SEMEMES = 800


@dataclass(frozen=True, eq=False)
class SememeSpace:
    """`weights` has one item for each sememe of the table, which is 0 for the unclassifiable ones."""

    table: SenseTable
    weights: Floats

    @classmethod
    def fit(cls, keywords: csr_array, table: SenseTable) -> Self:
        """Choose the sememes that spread most unevenly over these texts, given as texts by vocabulary rows."""
        plain = keywords @ table.word_matrix @ table.sense_matrix
        shares = scale_rows(plain, 1 / np.maximum(row_sums(plain), 1e-9))
        mass = np.maximum(shares.sum(axis=0), 1e-9)
        spread = scale_columns(shares, 1 / mass)
        entropy = -with_data(spread, spread.data * np.log(np.maximum(spread.data, 1e-12))).sum(axis=0)
        unevenness = np.maximum(np.log(keywords.shape[0] + 1) - entropy, 0)
        # Times its mass, this is a sememe's part in the mutual information of sememes and texts. Unevenness alone
        # would choose the sememes that occur once.
        classifiable = np.argsort(-unevenness * np.sqrt(mass), kind="stable")[:CLASSIFIABLE_SEMEMES]
        weights = np.zeros(len(mass), np.float32)
        weights[classifiable] = unevenness[classifiable] / unevenness.max()
        return cls(table, weights)

    def senses(self, keywords: csr_array) -> WeighedSenses:
        return weigh_senses(keywords, self.table, self.weights)

    def of_senses(self, senses: csr_array) -> csr_array:
        """Texts by sememes, from texts by senses."""
        sememes = scale_columns(senses @ self.table.sense_matrix, self.weights)
        sememes.eliminate_zeros()
        return sememes

    def vectors(self, keywords: csr_array) -> csr_array:
        """Texts by sememes, each of unit length."""
        return unit_rows(self.of_senses(self.senses(keywords).matrix))
