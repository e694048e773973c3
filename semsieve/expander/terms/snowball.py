"""The method of Lei, Yang and Lou: the keywords of every paper that has a known keyword become known, over and over."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from semsieve.expander.terms.candidates import Candidates
from semsieve.storage.arrays import Bools, Floats, Ints, best_first


class Round(NamedTuple):
    """The new `terms`, those of the most papers first, and for each paper whether it has a keyword known before."""

    terms: Ints
    papers: Floats


def snowball(candidates: Candidates, passage_count: int, seeds: Bools, excluded: Bools) -> Iterator[Round]:
    keywords, known = candidates.matrix(passage_count, candidates.is_keyword), seeds.copy()
    while True:
        papers = np.minimum(known @ keywords, 1)
        terms = best_first(keywords @ papers * ~known * ~excluded, len(known))
        if not len(terms):
            return
        yield Round(terms, papers)
        known[terms] = True
