"""Weigh each keyword's senses by the sememes that they share with the other keywords of its text.

As in the paper, no sense is ruled out: only the weights change.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.matrices import Floats
from semsieve.knowledge.senses import SenseTable
from semsieve.text.compiled import kernel

# The support that every sense starts with. Lower lets the context overrule a sense's prior sooner.
_BASE_SUPPORT = 0.05


@dataclass(frozen=True, eq=False)
class WeighedSenses:
    """`matrix` is texts by senses. Its stored items from `starts[i]` on came from stored item `i` of the keywords."""

    matrix: csr_array
    starts: NDArray[np.int32]


def weigh_senses(keywords: csr_array, table: SenseTable, sememe_weights: Floats) -> WeighedSenses:
    """`keywords` is texts by vocabulary rows. A keyword's weight is shared out among its senses."""
    first_senses = table.word_offsets[keywords.indices]
    sense_counts = table.word_offsets[keywords.indices + 1] - first_senses
    starts = np.concatenate([[0], sense_counts.cumsum()])
    items = np.repeat(np.arange(len(sense_counts)), sense_counts)
    entries = np.arange(starts[-1]) + (first_senses - starts[:-1])[items]
    senses, shares = table.word_senses[entries], table.priors[entries]
    offsets = keywords.indptr.astype(np.int64)
    _weigh(
        offsets,
        keywords.data,
        starts,
        senses,
        shares,
        table.sense_offsets,
        table.sense_sememes,
        table.weights,
        sememe_weights,
    )
    matrix = csr_array(
        (shares, senses, starts[offsets].astype(np.int32)), (keywords.shape[0], len(table.sense_offsets) - 1)
    )
    return WeighedSenses(matrix, starts.astype(np.int32))


@kernel
def _weigh(
    offsets: NDArray[np.int64],
    keyword_weights: Floats,
    starts: NDArray[np.int64],
    senses: NDArray[np.int32],
    shares: Floats,
    sense_offsets: NDArray[np.int32],
    sememes: NDArray[np.int16],
    weights: Floats,
    sememe_weights: Floats,
) -> None:
    """Turns the priors in `shares` into weights."""
    context, own = np.zeros(len(sememe_weights)), np.zeros(len(sememe_weights))
    for text in range(len(offsets) - 1):
        for keyword in range(offsets[text], offsets[text + 1]):
            for item in range(starts[keyword], starts[keyword + 1]):
                for at in range(sense_offsets[senses[item]], sense_offsets[senses[item] + 1]):
                    context[sememes[at]] += keyword_weights[keyword] * shares[item] * weights[at]
        size = 1e-12
        for sememe in range(len(context)):
            size += (context[sememe] * sememe_weights[sememe]) ** 2
        size = size**0.5
        for keyword in range(offsets[text], offsets[text + 1]):
            first, last = starts[keyword], starts[keyword + 1]
            for item in range(first, last):
                for at in range(sense_offsets[senses[item]], sense_offsets[senses[item] + 1]):
                    own[sememes[at]] += keyword_weights[keyword] * shares[item] * weights[at]
            total = 1e-12
            for item in range(first, last):
                support = 0.0
                for at in range(sense_offsets[senses[item]], sense_offsets[senses[item] + 1]):
                    sememe = sememes[at]
                    support += weights[at] * (context[sememe] - own[sememe]) * sememe_weights[sememe]
                shares[item] *= _BASE_SUPPORT + max(support, 0.0) / size
                total += shares[item]
            for item in range(first, last):
                shares[item] *= keyword_weights[keyword] / total
                for at in range(sense_offsets[senses[item]], sense_offsets[senses[item] + 1]):
                    own[sememes[at]] = 0
        for sememe in range(len(context)):
            context[sememe] = 0
