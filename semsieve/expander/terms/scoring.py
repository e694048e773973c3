"""From the field's passages to its terms."""

import numpy as np

from semsieve.expander.terms.candidates import Candidates
from semsieve.expander.terms.field import Field
from semsieve.storage.arrays import Floats, Ints, best_first

# What a use in running text weighs beside one as a keyword, which an author chose to say what the paper is about.
# Every term is also taken to have one such use outside the field, so that a rare phrase proves little.
IN_TEXT_WEIGHT = 0.05
# Higher is harder on terms that other fields use too, and on phrases that look little like terms.
PURITY_POWER, QUALITY_POWER = 0.3, 0.3
# The most that a keyword gains as more than two of the field's papers list it.
ESTABLISHED_BONUS = 0.5
# A term is the field's own if so much of its weight lies there, and so many of its passages.
LEAST_SHARE, LEAST_PURITY = 0.6, 0.5
# The score of a term on the edge of the field.
EDGE_SCORE = 0.5
# Terms that are farther from the field are never given, whatever the limit.
_LEAST_NEARNESS = 0.1
# In a smaller corpus, few phrases are in two passages, and one has to do.
_SMALL_CORPUS = 100


def score_terms(field: Field, candidates: Candidates) -> tuple[Ints, Floats]:
    """The terms, best first, and their scores. The field's own are above EDGE_SCORE."""
    count, membership = len(field.nearness), field.membership
    weighted = candidates.matrix(count, np.where(candidates.is_keyword, np.float32(1), np.float32(IN_TEXT_WEIGHT)))
    weights = weighted.sum(axis=1) + IN_TEXT_WEIGHT * min(1, count / _SMALL_CORPUS)
    nearness, share = weighted @ field.nearness.clip(0) / weights, weighted @ membership / weights
    purity = (candidates.matrix(count) @ membership + 1) / (candidates.passage_counts + 1)
    established = 1 - 0.5 ** (candidates.matrix(count, candidates.is_keyword) @ membership - 2).clip(0)
    quality = np.where(candidates.keyword_counts > 0, 1, candidates.quality)
    merit = nearness * purity**PURITY_POWER * quality**QUALITY_POWER * (1 + ESTABLISHED_BONUS * purity * established)
    merit = merit / (merit.max(initial=0) + 1e-9) * (nearness > _LEAST_NEARNESS)
    is_own = (share > LEAST_SHARE) & (purity > LEAST_PURITY) & (merit > 0)
    scores = np.where(is_own, EDGE_SCORE + (1 - EDGE_SCORE) * merit, 0.99 * EDGE_SCORE * merit)
    terms = best_first(scores, len(scores))
    return terms, scores[terms]
