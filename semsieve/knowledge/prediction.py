"""Predict the sememes of a word that no lexicon defines, from its parts and from the words with the nearest vectors."""

import math
from collections import defaultdict
from typing import TYPE_CHECKING

import numpy as np

from semsieve.knowledge.backoff import SHORTEST_ENGLISH_PART, stem_of, weighted_parts
from semsieve.knowledge.ranking import best_rows

if TYPE_CHECKING:
    from semsieve.knowledge.store import SememeStore

NEIGHBOURS = 10
# Each neighbour counts this share of the one before.
NEIGHBOUR_DECAY = 0.8
# What the parts count beside the neighbours, which count 1.
PARTS_WEIGHT = 0.7
# Any string has a vector from its pieces. If nothing else is known of it, only a word this close says what it means.
LEAST_SPELT_COSINE = 0.7
MOST_SEMEMES = 8
LEAST_SEMEME_SHARE = 0.25


def predict_sememes(store: "SememeStore", spelling: str) -> dict[int, float]:
    """Weights of unit length, heaviest first; empty if nothing speaks for any. The word's own senses are not used."""
    table, vocabulary = store.sense_table, store.lexicon.vocabulary

    def row_of(part: str) -> int:
        return int(vocabulary.rows_of([part])[0])

    def is_usable(part: str) -> bool:
        return (row := row_of(part)) not in (-1, own) and table.is_defined[row] and not vocabulary.is_stop[row]

    own = row_of(spelling)
    stem = None if " " in spelling else stem_of(spelling, is_usable)
    parts = {row_of(part): share for part, share in ([(stem, 1.0)] if stem else weighted_parts(spelling, is_usable))}
    cosines = store.ranking.cosines(store.vector(spelling))
    if own >= 0:
        cosines[own] = 0
    if not parts and (own < 0 or not store.vectors.of_row[own]):
        cosines[(cosines < LEAST_SPELT_COSINE) | (np.diff(vocabulary.words.offsets) < SHORTEST_ENGLISH_PART)] = 0
    rows = best_rows(cosines, NEIGHBOURS)
    neighbours = dict(zip(rows.tolist(), cosines[rows] * NEIGHBOUR_DECAY ** np.arange(len(rows)), strict=True))

    weights: dict[int, float] = defaultdict(float)
    for sources, weight in ((parts, PARTS_WEIGHT), (neighbours, 1.0)):
        for row, share in sources.items():
            for sememe, value in table.meaning_of(row).items():
                weights[sememe] += float(weight * share / sum(sources.values()) * value)
    heaviest = sorted(weights, key=weights.__getitem__, reverse=True)[:MOST_SEMEMES]
    kept = [sememe for sememe in heaviest if weights[sememe] >= LEAST_SEMEME_SHARE * weights[heaviest[0]]]
    length = math.hypot(*(weights[sememe] for sememe in kept))
    return {sememe: weights[sememe] / length for sememe in kept}
