"""Members of a set tend to be written alike: all capitalised, all ending in 银行, all about as long."""

import numpy as np

from semsieve.expander.indexing.index import Index
from semsieve.expander.ranking.members import Members, Signals
from semsieve.expander.ranking.weights import DISQUALIFIED
from semsieve.storage.arrays import Ints


def form_of(index: Index, pool: Ints, members: Members) -> tuple[Signals, Signals]:
    """The signals, and the flaws: 0 for a candidate that is written as the members are, about 1 for one that is not."""
    forms, names, count = index.forms, index.names, len(members.names)
    endings, letters, lengths = forms.endings[pool], forms.letters[pool], forms.lengths[pool]
    ends_alike = endings[:, None] == endings[:count]
    alike, member = np.divmod(ends_alike.ravel().nonzero()[0], count)
    is_part = np.zeros(ends_alike.shape, np.float32)
    is_part[alike, member] = (letters[alike] & ~letters[member] == 0) & (lengths[alike] < lengths[member])
    traits = {
        "other case": names.capitals[pool],
        "other script": forms.is_han[pool],
        "other length": np.log1p(lengths),
        "other number": forms.is_plural[pool],
        "verb": forms.is_verb[pool],
    }
    uses = np.log10(names.counts[pool] + 1, dtype=np.float32)
    deviations = members.deviations(np.array([*traits.values(), uses], np.float32))
    return {"same ending": members.mean(ends_alike.astype(np.float32))}, {
        **dict(zip(traits, np.abs(deviations[:-1]), strict=True)),
        # A word that is ten times as common as the members mostly means something else.
        "commoner": np.maximum(deviations[-1], 0),
        # 银行 is what 工商银行 and 招商银行 are, not one of them.
        "is the ending itself": (members.mean(is_part) > 0.5) * np.float32(DISQUALIFIED),
    }
