"""Why a text got its score: the nearest examples, and the words and sememes that carried it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.bags import Bags
from semsieve.features.corpus import written_forms
from semsieve.features.matrices import Floats, row_sums, scale_columns
from semsieve.features.sememes import SememeSpace
from semsieve.features.strongest import Places, strongest
from semsieve.filter.examples import Examples
from semsieve.filter.scoring import Scores
from semsieve.text.tokens import Tokens

NEAREST, WORDS, SEMEMES, AGAINST = 2, 5, 3, 3
# A reason with less than this share of the strongest one's weight is left out.
_WEAKEST_SHARE = 0.1
# A text's sememes are those of so many words, with the greatest effects on its score.
_TELLING_WORDS = 10

Names = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Explanation:
    """Each list has the strongest first.

    `nearest` names examples, by id or opening words. Without any of `words` the score would be lower, and without any
    in `against` higher. `sememes` are the meanings that the examples share with the words that raised the score.
    """

    score: float
    kept: bool
    nearest: Names
    words: Names
    sememes: Names
    against: Names


def find_reasons(
    texts: Sequence[str],
    tokens: Tokens,
    bags: Bags,
    words: NDArray[np.int32],
    effects: Scores,
    space: SememeSpace,
    examples: Examples,
    encoder_likeness: Floats | None,
) -> tuple[list[Names], list[Names], list[Names], list[Names]]:
    """For all texts, the last four fields of `Explanation`. `effects` is what each item of `bags` adds to its score."""
    telling, offsets = _strongest(np.abs(effects), bags.offsets, _TELLING_WORDS)
    keywords, items = space.keywords_in(offsets, words[telling], bags.weights[telling])
    of_texts, of_keywords = space.of_texts_and_keywords(keywords)
    # Each word's effect is shared out among its sememes.
    gains = np.maximum(effects[telling[items]], 0) / np.maximum(row_sums(of_keywords), 1e-9)
    rows = gains.astype(np.float32), np.arange(len(items), dtype=np.int32), keywords.indptr
    carried = scale_columns(csr_array(rows, (len(texts), len(items))) @ of_keywords, examples.typical)
    likeness = examples.likeness(bags, words, of_texts)
    if encoder_likeness is not None:
        likeness += encoder_likeness

    def spelt(strengths: Scores, count: int) -> list[Names]:
        best, offsets = _strongest(strengths, bags.offsets, count)
        return _grouped(written_forms(texts, tokens, bags.first_tokens[best]), offsets)

    nearest, nearest_offsets = _strongest(likeness.ravel(), np.arange(len(texts) + 1) * likeness.shape[1], NEAREST)
    sememes, sememe_offsets = _strongest(carried.data, carried.indptr, SEMEMES)
    return (
        _grouped([examples.names[example] for example in (nearest % likeness.shape[1]).tolist()], nearest_offsets),
        spelt(effects, WORDS),
        _grouped([space.table.names[sememe] for sememe in carried.indices[sememes].tolist()], sememe_offsets),
        spelt(-effects, AGAINST),
    )


def _grouped(names: list[str], offsets: Places) -> list[Names]:
    joined = tuple(names)
    return [joined[start:end] for start, end in pairwise(offsets.tolist())]


def _strongest(strengths: NDArray[Any], offsets: NDArray[Any], count: int) -> tuple[Places, Places]:
    return strongest(strengths, offsets, count, _WEAKEST_SHARE)
