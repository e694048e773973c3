"""Members of a set tend to be written alike: all capitalised, all ending in 银行, all about as long."""

import numpy as np

from semsieve.expander.indexing.arrays import Floats, Ints
from semsieve.expander.indexing.index import Index
from semsieve.expander.members import Members, Signals


def form_signals(index: Index, pool: Ints, members: Members) -> Signals:
    forms, names = index.forms, index.names

    def unusual(values: np.ndarray) -> Floats:
        distances: Floats = np.abs(values - members.usual(values))
        return distances

    endings, uses = forms.endings[pool], np.log1p(names.counts[pool])
    same_ending = members.mean((endings[:, None] == endings[: len(members.names)]).astype(np.float32))
    listings = index.lists.members.by_name.sizes(pool)
    return {
        "same ending": np.sqrt(same_ending),
        "all the same ending": same_ending**2,
        "other case": unusual(names.capitals[pool]),
        "other script": unusual(forms.is_han[pool]),
        "other length": unusual(np.log1p(forms.lengths[pool])),
        "other number of words": unusual(names.examples.sizes[pool] > 1),
        "other number": unusual(forms.is_plural[pool]),
        "commoner": (uses - members.usual(uses)).clip(0),
        "uses": uses,
        "verb": unusual(forms.is_verb[pool]),
        "plain boundaries": np.log((names.bounded[pool] + listings + 1) / (names.counts[pool] + 3)).clip(-5, 0),
    }
