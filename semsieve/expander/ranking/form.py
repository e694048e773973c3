"""Members of a set tend to be written alike: all capitalised, all ending in 银行, all about as long."""

import numpy as np

from semsieve.expander.indexing.index import Index
from semsieve.expander.ranking.members import Members, Signals
from semsieve.expander.ranking.weights import DISQUALIFIED
from semsieve.storage.arrays import Floats, Ints


def same_ending(index: Index, pool: Ints, members: Members) -> Floats:
    """The share of the members that end as each candidate does."""
    endings = index.forms.endings[pool]
    return members.mean((endings[:, None] == endings[: len(members.names)]).astype(np.float32))


def form_flaws(index: Index, pool: Ints, members: Members) -> Signals:
    """Each is 0 for a candidate that is written as the members are, and about 1 for one that is not."""
    forms, names = index.forms, index.names

    def unusual(values: np.ndarray) -> Floats:
        distances: Floats = np.abs(values - members.usual(values))
        return distances

    count, endings, letters, lengths = len(members.names), forms.endings[pool], forms.letters[pool], forms.lengths[pool]
    ends_alike = endings[:, None] == endings[:count]
    is_part = ends_alike & (letters[:, None] & ~letters[:count] == 0) & (lengths[:, None] < lengths[:count])
    uses = np.log10(names.counts[pool] + 1)
    return {
        # 银行 is what 工商银行 and 招商银行 are, not one of them.
        "is the ending itself": np.where(members.mean(is_part.astype(np.float32)) > 0.5, DISQUALIFIED, 0),
        "other case": unusual(names.capitals[pool]),
        "other script": unusual(forms.is_han[pool]),
        "other length": unusual(np.log1p(lengths)),
        "other number": unusual(forms.is_plural[pool]),
        "verb": unusual(forms.is_verb[pool]),
        # A word that is ten times as common as the members mostly means something else.
        "commoner": (uses - members.usual(uses)).clip(0),
    }
