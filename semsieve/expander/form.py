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
    count, letters, lengths = len(members.names), forms.letters[pool], forms.lengths[pool]
    ends_alike = endings[:, None] == endings[:count]
    same_ending = members.mean(ends_alike.astype(np.float32))
    is_part = ends_alike & (letters[:, None] & ~letters[:count] == 0) & (lengths[:, None] < lengths[:count])
    listings = index.lists.members.by_name.sizes(pool)
    return {
        "same ending": np.sqrt(same_ending),
        "all the same ending": same_ending**2,
        # 银行 is what 工商银行 and 招商银行 are, not one of them.
        "is the ending itself": np.where(members.mean(is_part.astype(np.float32)) > 0.5, 1.0, 0.0),
        "other case": unusual(names.capitals[pool]),
        "other script": unusual(forms.is_han[pool]),
        "other length": unusual(np.log1p(lengths)),
        "other number of words": unusual(names.examples.sizes[pool] > 1),
        "other number": unusual(forms.is_plural[pool]),
        "commoner": (uses - members.usual(uses)).clip(0),
        "uses": uses,
        "verb": unusual(forms.is_verb[pool]),
        "plain boundaries": np.log((names.bounded[pool] + listings + 1) / (names.counts[pool] + 3)).clip(-5, 0),
    }
