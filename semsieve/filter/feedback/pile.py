"""Texts that are divided into words once, to be scored again after every mark."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from semsieve.features.bags import Bags, bags_of
from semsieve.filter.profile import Profile
from semsieve.filter.scoring import Scores
from semsieve.text.compiled import chunks_of
from semsieve.text.threads import map_in_threads


class Pile:
    """Any profile that a `Learner` makes from this one gives the scores here that it gives the texts themselves."""

    def __init__(self, texts: Sequence[str], profile: Profile) -> None:
        parts = map_in_threads(lambda chunk: bags_of(profile.segmenter.tokenize(chunk)), chunks_of(texts) or [[]])
        keys, weights, self.languages, fingerprints = (
            np.concatenate([getattr(part, name) for part in parts])
            for name in ("keys", "weights", "languages", "fingerprints")
        )
        offsets = np.concatenate([[0], *(np.diff(part.offsets) for part in parts)]).cumsum()
        self._vectors = profile.encoded.encode(texts)
        self._index, self._words = profile.index, profile.index.find(keys)
        # Only the words outside the vocabulary can be numbered anew.
        own = np.flatnonzero(self._words >= self._index.unseen)
        self._own_keys, which = np.unique(keys[own], return_inverse=True)
        self._own_numbers = self._index.find(self._own_keys)
        self._items_of = csr_array((np.ones(len(own), np.bool_), (which, own)), (len(self._own_keys), len(keys)))
        self._bags = Bags(np.empty(0, np.uint64), weights, np.empty(0, np.int32), offsets, self.languages, fingerprints)

    def scores(self, profile: Profile) -> Scores:
        if profile.index is not self._index:
            self._index = profile.index
            earlier, self._own_numbers = self._own_numbers, self._index.find(self._own_keys)
            changed = np.flatnonzero(earlier != self._own_numbers)
            items = self._items_of[changed]
            self._words[items.indices] = np.repeat(self._own_numbers[changed], np.diff(items.indptr))
        return profile.scores_of(self._bags, self._words, self._vectors)
