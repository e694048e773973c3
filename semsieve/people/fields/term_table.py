"""Find the terms of all fields in texts, and the words that mean nearly the same."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from semsieve.features.corpus import tokenize
from semsieve.features.matrices import Floats
from semsieve.knowledge.store import SememeStore
from semsieve.knowledge.vectors import unit
from semsieve.people.word_lists import has_han
from semsieve.text.keys import KeyTable, keys_of
from semsieve.text.vocabulary import Tag

# A word counts for its nearest term from this cosine on, and at most so much. Lower finds more and errs more.
NEAR_COSINE, NEAR_WEIGHT = 0.5, 0.8
# Beside 1 for a term: the name of a field or of its practitioner.
NAME_WEIGHT = 2.0
_UNASKED = -2


class Term(NamedTuple):
    """`field` is the path of the field that owns the term, or empty. A term with neither is evidence of nothing."""

    field: str
    weight: float = 1.0
    is_given: bool = False


@dataclass(frozen=True, eq=False)
class Mentions:
    """For each mention: the text that has it, its place there, the term, and from 0 to 1 how like the term it is."""

    texts: NDArray[np.int64]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    terms: NDArray[np.int32]
    likeness: Floats


def spelt(terms: Iterable[str], store: SememeStore) -> list[str]:
    """Each spelling once, and sorted, so that nothing depends on the order of the terms."""
    return sorted(set(store.lexicon.spellings([*terms])) - {""})


class TermTable:
    """`terms` go by their spelling, as `spelt` gives it, and are numbered in their order.

    A table for a few spelt texts is quicker to make if they are named as `only_in`.
    """

    def __init__(self, terms: Mapping[str, Term], store: SememeStore, only_in: Sequence[str] = ()) -> None:
        self.spellings, self.terms = list(terms), list(terms.values())
        joined = "\n".join(only_in)
        sought = [(number, term) for number, term in enumerate(terms) if not joined or term[:2] in joined]
        forms = {form: number for number, term in sought for form in _other_forms(term)}
        forms |= {term: number for number, term in sought}
        # One plain word is a token anyway.
        whole = [form for form in forms if not (form.isascii() and form.isalpha()) and (not joined or form in joined)]
        self._store, self._lexicon = store, store.lexicon.with_terms(whole)
        self._numbers = KeyTable.build(keys_of(list(forms)), list(forms.values()))

        rows = store.lexicon.vocabulary.rows_of(self.spellings)
        vectors = store.vectors.of_words(rows)
        self._anchors = np.flatnonzero(vectors.any(axis=1)).astype(np.int32)
        self._anchor_vectors = unit(vectors[self._anchors])
        # By vocabulary row, filled as words are met. The last item stands for words without a row.
        self._nearest = np.append(np.full(len(store.lexicon.vocabulary), _UNASKED, np.int32), np.int32(-1))
        self._likeness = np.zeros(len(self._nearest), np.float32)

    def find(self, texts: Sequence[str]) -> Mentions:
        tokens = tokenize(texts, self._lexicon)
        terms = self._numbers.find(tokens.keys)
        likeness = np.ones(len(terms), np.float32)
        others = np.flatnonzero(terms < 0)
        rows = self._lexicon.vocabulary.forms.find(tokens.keys[others])
        self._look_up(np.unique(rows[self._nearest[rows] == _UNASKED]))
        terms[others], likeness[others] = self._nearest[rows], self._likeness[rows]
        found = np.flatnonzero(terms >= 0)
        return Mentions(
            tokens.text_numbers()[found], tokens.starts[found], tokens.ends[found], terms[found], likeness[found]
        )

    def _look_up(self, rows: NDArray[np.int32]) -> None:
        vocabulary = self._lexicon.vocabulary
        self._nearest[rows] = -1
        rows = rows[~vocabulary.is_stop[rows] & (vocabulary.tags[rows] != Tag.PROPER_NOUN)]
        # One letter or one character, which takes three bytes, means too many things.
        starts, ends = vocabulary.words.offsets[rows], vocabulary.words.offsets[rows + 1]
        rows = rows[ends - starts > np.where(vocabulary.words.content[starts] > 127, 3, 1)]
        if len(rows) and len(self._anchors):
            cosines = unit(self._store.vectors.of_words(rows)) @ self._anchor_vectors.T
            # Rounded, so that no result depends on which words were looked up together.
            likeness = np.round((cosines.max(axis=1) - NEAR_COSINE) / (1 - NEAR_COSINE), 2) * NEAR_WEIGHT
            self._nearest[rows] = np.where(likeness > 0, self._anchors[cosines.argmax(axis=1)], -1)
            self._likeness[rows] = likeness


def _other_forms(term: str) -> list[str]:
    """An English term in the other number, and with hyphens."""
    if len(term) < 4 or has_han(term):
        return []
    if term.endswith(("ics", "ss", "is", "us")):
        other = term
    elif term.endswith("s"):
        other = term[:-3] + "y" if term.endswith("ies") else term[:-1]
    else:
        other = term[:-1] + "ies" if term.endswith("y") else term + "s"
    return [other, term.replace(" ", "-"), term.replace("-", " ")]
