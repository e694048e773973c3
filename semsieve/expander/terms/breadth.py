"""A corpus that lies mostly in the field, such as the results of a search.

Nearness is relative to the corpus, so there it marks out only the seeds' own corner. Two signs that need no contrast
show that the field goes on: the seeds are common outside it, or the words there mean nearly as much the same.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from semsieve.expander.terms.field import EDGE_STEP, Field
from semsieve.expander.terms.passages import Passages
from semsieve.expander.terms.stream import Stream
from semsieve.features.bags import LANGUAGES
from semsieve.features.corpus import languages_of
from semsieve.features.linear import HALF_WEIGHT_FREQUENCY
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import Bools, Floats, Ints, best_first

# The field is widened while more than this share of the passages outside it mention a seed,
MOST_SPILT = 0.25
# or while they are more than this share as close to the seeds' meaning as those inside. Lower takes in sister fields.
MOST_ALIKE = 0.6
_SAMPLE, _COMMON_WORDS = 400, 5000


def widened(field: Field, has_seed: Bools, seeds: Sequence[str], passages: Passages, store: SememeStore) -> Field:
    nearness = field.nearness
    sample = np.argsort(nearness)[:: len(nearness) // _SAMPLE + 1]
    vectors = _vectors([" ".join(seeds), *passages.texts.take(sample)], store)
    closeness = vectors[1:] @ vectors[0]
    inside = closeness[nearness[sample] >= field.edge]
    most = MOST_ALIKE * inside.mean() if inside.sum() > 0 else np.inf
    edge = field.edge
    while (is_outside := nearness < edge).any():
        outside = closeness[is_outside[sample]]
        if has_seed[is_outside].mean() <= MOST_SPILT and outside.mean() <= most:
            break
        edge -= EDGE_STEP
    # The new edge takes the place of the old one, so that nearness stays positive within the field.
    return Field(1 - (1 - nearness) * (1 - field.edge) / (1 - edge), field.edge)


def _vectors(texts: list[str], store: SememeStore) -> Floats:
    """Each text's mean word vector, less that of the language at large."""
    stream = Stream.of(texts, store.lexicon)
    rows, columns = np.unique(stream.rows.astype(np.int32), return_inverse=True)
    vectors, (languages, general) = store.vectors.of_words(rows), _general(store)
    weights = _informativeness(rows, store) * vectors.any(axis=1)
    words = csr_array((weights[columns], columns, stream.tokens.offsets), (len(texts), len(rows)))
    return np.asarray(words @ (vectors - general[languages[rows]]) / (words.sum(axis=1)[:, None] + 1e-9))


@lru_cache(maxsize=2)
def _general(store: SememeStore) -> tuple[Ints, Floats]:
    """The language of each word, and the mean word vector of each language."""
    vocabulary = store.lexicon.vocabulary
    languages, means = languages_of(vocabulary.words), []
    weights = vocabulary.frequency * _informativeness(np.arange(len(vocabulary)), store)
    for language in LANGUAGES:
        rows = best_first(weights * (languages == language), _COMMON_WORDS).astype(np.int32)
        means.append(weights[rows] @ store.vectors.of_words(rows) / (weights[rows].sum() + 1e-9))
    return languages, np.array(means)


def _informativeness(rows: Ints, store: SememeStore) -> Floats:
    vocabulary = store.lexicon.vocabulary
    return HALF_WEIGHT_FREQUENCY / (HALF_WEIGHT_FREQUENCY + vocabulary.frequency[rows]) * ~vocabulary.is_stop[rows]
