"""From names as people type them to the corpus's names, with near spellings for those that it lacks."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

import numpy as np

from semsieve.expander.answer.aliases import may_stand_for
from semsieve.expander.indexing.given_names import uses_of
from semsieve.expander.indexing.index import Index
from semsieve.expander.reading.words import letter_bits, letters_of, name_keys
from semsieve.expander.results import UnknownName
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import Ints, best_first

# More names compared letter by letter find remoter spellings, more slowly.
_COMPARED, NEAR_SPELLINGS, LEAST_SIMILARITY = 200, 3, 0.65


class Found(NamedTuple):
    """Distinct `names`, each with what was `typed` for it."""

    names: Ints
    typed: list[str]
    unknown: list[UnknownName]


def find(index: Index, store: SememeStore, typed: Sequence[str]) -> Found:
    letters = [letters_of(name, store.lexicon) for name in typed]
    found: dict[int, str] = {}
    unknown = []
    for name, spelling, number in zip(typed, letters, index.names.find(name_keys(letters)).tolist(), strict=True):
        if number < 0 or not spelling:
            near = _near_spellings(index, store, spelling)
            # The corpus may have the name only in a longer or shorter form: 中国工商银行 for 工商银行.
            forms = [other for other in near if may_stand_for(name, other, store)]
            stand_in = forms[0] if len(forms) == 1 else ""
            is_mentioned = not stand_in and len(uses_of(index, store, [name])) > 0
            unknown.append(UnknownName(name, tuple(near)[:NEAR_SPELLINGS], stand_in, is_mentioned))
            number = near.get(stand_in, -1)
        if number >= 0:
            found.setdefault(number, name)
    return Found(np.array(list(found), np.int64), list(found.values()), unknown)


def _near_spellings(index: Index, store: SememeStore, letters: str) -> dict[str, int]:
    """Each with its name's number, the nearest first."""
    forms, wanted = index.forms, letter_bits([letters])
    distances = 2 * np.bitwise_count(wanted & ~forms.letters) + np.bitwise_count(forms.letters & ~wanted)
    distances = distances + np.abs(forms.lengths - min(len(letters), 1000)) / np.float32(2)
    names = best_first(np.log(index.names.counts + np.float32(1)) ** 0.1 / (1 + distances), _COMPARED)
    spellings = {
        letters_of(name, store.lexicon): (name, at)
        for name, at in zip(index.spellings(names), names.tolist(), strict=True)
    }
    return dict(spellings[near] for near in get_close_matches(letters, spellings, 2 * NEAR_SPELLINGS, LEAST_SIMILARITY))
