"""Weigh each keyword's senses by the sememes that they share with the other keywords of its text.

As in the paper, no sense is ruled out: only the weights change.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.matrices import Floats
from semsieve.knowledge.senses import SenseTable
from semsieve.storage.arrays import offsets_of, ranges
from semsieve.text.compiled import kernel

Numbers = NDArray[np.int32]

# The support that every sense starts with. Lower lets the context overrule a sense's prior sooner.
_BASE_SUPPORT = 0.02


def disambiguated(keywords: csr_array, table: SenseTable, sememe_weights: Floats) -> tuple[csr_array, csr_array]:
    """Texts by sememes, and the same divided among the stored items of `keywords`, which is texts by vocabulary rows.

    A keyword's weight is shared out among its senses. A row of the second matrix may hold a sememe more than once.
    """
    rows, width = keywords.indices, len(sememe_weights)
    first_senses = table.word_offsets[rows]
    sense_counts = table.word_offsets[rows + 1] - first_senses
    entries, sense_starts = ranges(first_senses, sense_counts), offsets_of(sense_counts)
    senses = table.word_senses.take(entries)
    firsts, lasts = table.sense_offsets.take(senses), table.sense_offsets.take(senses + 1)
    shares = table.priors.take(entries) * np.repeat(keywords.data, sense_counts)

    room = int((lasts - firsts).sum()) + 1
    weights, sememes, starts = _empty(room, len(senses))
    _list(firsts, lasts, shares, table.sense_sememes, table.weights, sememe_weights, weights, sememes, starts)
    of_texts, (context, own) = _empty(room, keywords.shape[0]), np.zeros((2, width), np.float32)
    offsets = keywords.indptr.astype(np.int64)
    _weigh(offsets, keywords.data, sense_starts, shares, weights, sememes, starts, context, own, *of_texts)
    of_keywords = weights[: starts[-1]], sememes[: starts[-1]], starts[sense_starts]
    return csr_array(of_texts, (keywords.shape[0], width)), csr_array(of_keywords, (len(rows), width))


def _empty(room: int, rows: int) -> tuple[Floats, Numbers, Numbers]:
    return np.empty(room, np.float32), np.empty(room, np.int32), np.zeros(rows + 1, np.int32)


@kernel
def _list(
    firsts: Numbers,
    lasts: Numbers,
    shares: Floats,
    all_sememes: NDArray[np.int16],
    all_weights: Floats,
    sememe_weights: Floats,
    weights: Floats,
    sememes: Numbers,
    starts: Numbers,
) -> None:
    """Copies the senses' classifiable sememes side by side, each weighted by its sense's share."""
    count = np.uint64(0)
    for sense in range(len(firsts)):
        for at in range(np.uint64(firsts[sense]), np.uint64(lasts[sense])):
            weight = shares[sense] * all_weights[at] * sememe_weights[np.uint64(all_sememes[at])]
            sememes[count], weights[count] = all_sememes[at], weight
            count += np.uint64(weight > 0)
        starts[sense + 1] = count


@kernel
def _weigh(
    offsets: NDArray[np.int64],
    keyword_weights: Floats,
    sense_starts: NDArray[np.int64],
    shares: Floats,
    weights: Floats,
    sememes: Numbers,
    starts: Numbers,
    context: Floats,
    own: Floats,
    text_weights: Floats,
    text_sememes: Numbers,
    text_offsets: Numbers,
) -> None:
    """Shifts `weights` towards the senses that the other keywords support, and sums them for each text."""
    count = 0
    for text in range(len(offsets) - 1):
        start, end = np.uint64(starts[sense_starts[offsets[text]]]), np.uint64(starts[sense_starts[offsets[text + 1]]])
        squares = 1e-12
        for at in range(start, end):
            sememe = np.uint64(sememes[at])
            squares += weights[at] * (weights[at] + 2 * context[sememe])
            context[sememe] += weights[at]
        for keyword in range(offsets[text], offsets[text + 1]):
            first, last, total = sense_starts[keyword], sense_starts[keyword + 1], 1e-12
            if last - first < 2:
                continue
            for at in range(np.uint64(starts[first]), np.uint64(starts[last])):
                own[np.uint64(sememes[at])] += weights[at]
            for sense in range(first, last):
                support = 0.0
                for at in range(np.uint64(starts[sense]), np.uint64(starts[sense + 1])):
                    support += weights[at] * (context[np.uint64(sememes[at])] - own[np.uint64(sememes[at])])
                share = _BASE_SUPPORT * shares[sense] + max(support, 0.0) / np.sqrt(squares)
                shares[sense], total = share / (shares[sense] + 1e-12), total + share
            for sense in range(first, last):
                factor = np.float32(shares[sense] * keyword_weights[keyword] / total)
                for at in range(np.uint64(starts[sense]), np.uint64(starts[sense + 1])):
                    weights[at] *= factor
                    own[np.uint64(sememes[at])] = 0
        for at in range(start, end):
            sememe = np.uint64(sememes[at])
            text_sememes[np.uint64(count)] = sememe
            count += context[sememe] != 0
            context[sememe] = 0
            own[sememe] += weights[at]
        for at in range(np.uint64(text_offsets[text]), np.uint64(count)):
            text_weights[at], own[np.uint64(text_sememes[at])] = own[np.uint64(text_sememes[at])], 0
        text_offsets[text + 1] = count
