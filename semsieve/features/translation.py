"""Put texts into the other language word by word, through the vectors that both languages share."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.corpus import Words
from semsieve.features.graph import nearest
from semsieve.features.matrices import unit_rows, with_data
from semsieve.knowledge.matrices import row_numbers
from semsieve.knowledge.vectors import WordVectors, unit
from semsieve.storage.arrays import best_first

# Both bound the time; the most used words come first.
MOST_SOURCE_WORDS, MOST_TARGET_WORDS = 1500, 8000
TRANSLATIONS = 3
# A word whose nearest foreign word is farther than this has no translation.
LEAST_COSINE = 0.25


def translate(counts: csr_array, target: csr_array, words: Words, vectors: WordVectors) -> csr_array:
    """Rewrite `counts` in the words that the `target` texts use. Both are texts by words."""
    target_uses = np.bincount(target.indices, minlength=len(words))
    uses = np.bincount(counts.indices, counts.data, len(words))
    # Names such as NBA are the same in both languages.
    shared = with_data(counts, counts.data * (target_uses[counts.indices] > 0))
    sources, targets = (
        _most_used(uses * (target_uses == 0), MOST_SOURCE_WORDS),
        _most_used(target_uses, MOST_TARGET_WORDS),
    )
    source_vectors, target_vectors = (unit(vectors.of_words(words.rows(used))) for used in (sources, targets))
    links = nearest(source_vectors, target_vectors, min(TRANSLATIONS, len(targets)))
    links = unit_rows(with_data(links, np.maximum(links.data - LEAST_COSINE, 0) ** 2))
    places = (sources[row_numbers(links)], targets[links.indices])
    translated = shared + counts @ csr_array((links.data, places), (len(words), len(words)))
    translated.eliminate_zeros()
    return translated


def _most_used(uses: NDArray[np.number], limit: int) -> NDArray[np.int32]:
    return best_first(uses.astype(np.float32), limit).astype(np.int32)
