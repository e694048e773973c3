"""Which distinct texts are held out, and when."""

import numpy as np
from numpy.typing import NDArray

from semsieve.classify.ranking import Lessons

# Smaller folds are more like the final model, and are used where the features times the classes are few.
_FOLDS, _SMALL_FOLDS, _LITTLE_WORK = 5, 10, 3_000_000
# The meta-classifier and the cut gain little from more held-out texts, and each fold costs as much as the model.
_ENOUGH_TEXTS = 16_000


def held_out_folds(lessons: Lessons, coded: int, most: int) -> list[NDArray[np.intp]]:
    """At least one fold, perhaps empty. Only the first `coded` texts are records; the rest are from the codebook."""
    shares = lessons.shares
    is_quick = most >= _SMALL_FOLDS and lessons.features.sparse.offsets[-1].item() * shares.shape[1] < _LITTLE_WORK
    count = _SMALL_FOLDS if is_quick else _FOLDS
    texts = np.random.default_rng(0).permutation(coded)
    sizes = np.bincount(shares.indices, minlength=shares.shape[1])
    is_only_text = sizes[shares.indices[shares.indptr[texts]]] == 1
    # Classes of one text show how often a record's class is one never seen. Where most are, it is a list of classes.
    if 2 * is_only_text.sum() > coded:
        texts = texts[~is_only_text]
    folds = [texts[number::count][:_ENOUGH_TEXTS] for number in range(min(count, most))]
    needed = -(-_ENOUGH_TEXTS // max(len(folds[0]), 1))
    return [folds[0], *(fold for fold in folds[1:needed] if len(fold))]
