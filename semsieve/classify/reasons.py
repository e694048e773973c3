"""The words and training records behind each answer."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from semsieve.classify.answers import Reasons, many, runs
from semsieve.classify.reading.features import Described
from semsieve.classify.sparse import Ints
from semsieve.features.corpus import written_forms
from semsieve.text.compiled import kernel
from semsieve.text.strings import StringTable

_MOST_WORDS = 4
# A word that does less than this share of what the strongest does has not decided anything.
_LEAST_EFFECT = 0.2


def find_reasons(
    described: Described, effects: NDArray[np.float64], nearest: Ints, texts: StringTable
) -> list[Reasons]:
    """`effects` goes by token. `nearest` is records by a few numbers of `texts`, or -1."""
    records, _, tokens, types, _, denied = described.source
    chosen = np.full((len(described), _MOST_WORDS), -1)
    _choose(described.word_offsets, types.of_token, effects * ~types.is_stop[types.of_token], chosen)
    # A denied word is shown from its denial on.
    shown = replace(tokens, starts=tokens.starts.copy())
    shown.starts[[*denied]] = tokens.starts[[*denied.values()]]
    words = runs(written_forms(records.texts, shown, chosen[chosen >= 0]), (chosen >= 0).sum(axis=1))
    distinct, places = np.unique(nearest[nearest >= 0], return_inverse=True)
    quoted = np.array(texts.take(distinct), object)[places].tolist()
    return many(Reasons, words, runs(quoted, (nearest >= 0).sum(axis=1)))


@kernel
def _choose(
    offsets: NDArray[np.int64], types: NDArray[np.intp], effects: NDArray[np.float64], chosen: NDArray[np.intp]
) -> None:
    """Each record's strongest tokens. A repeated word is credited once, where it first stands."""
    firsts = np.full(len(types), -1)
    for record in range(len(chosen)):
        start, end = offsets[record], offsets[record + 1]
        for token in range(start, end):
            if firsts[types[token]] < start:
                firsts[types[token]] = token
            else:
                effects[firsts[types[token]]] += effects[token]
                effects[token] = 0
        least = 0.0
        for place in range(min(_MOST_WORDS, end - start)):
            best = start
            for token in range(start, end):
                best = token if effects[token] > effects[best] else best
            if not effects[best] > least:
                break
            least = max(least, _LEAST_EFFECT * effects[best])
            chosen[record, place], effects[best] = best, 0
