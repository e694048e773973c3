"""One dictionary, from the seeds as they were typed to terms with their evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, repeat
from typing import Self

import numpy as np

from semsieve.errors import InputError
from semsieve.expander.results import Evidence
from semsieve.expander.terms.breadth import widened
from semsieve.expander.terms.field import FEWEST_PASSAGES, Field
from semsieve.expander.terms.library import Library
from semsieve.expander.terms.results import Dictionary, Term
from semsieve.expander.terms.scoring import EDGE_SCORE, score_terms
from semsieve.expander.terms.search import Mentions, Search
from semsieve.expander.terms.snowball import snowball
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import Bools, Floats, Ints, ranges
from semsieve.text.keys import spelling_of

_MOST_EVIDENCE, _MOST_NAMED = 3, 10


@dataclass(frozen=True, eq=False)
class Query:
    """Each seed and each excluded term with the passages that mention it."""

    library: Library
    store: SememeStore
    seeds: dict[str, Mentions]
    excluded: dict[str, Mentions]

    @classmethod
    def of(cls, library: Library, store: SememeStore, seeds: Sequence[str], excluded: Sequence[str]) -> Self:
        passages = library.passages
        ours, theirs = ({spelling_of(passages.folding.fold(n)): n for n in names} for names in (seeds, excluded))
        if both := [name for spelling, name in ours.items() if spelling in theirs]:
            raise InputError(f"{both[0]} is both a seed and excluded; leave it out of one of the two")
        search, vocabulary = passages.search, store.lexicon.vocabulary
        found = ({name: search.mentions(name, vocabulary) for name in names.values()} for names in (ours, theirs))
        return cls(library, store, *found)

    def by_field(self, limit: int | None) -> Dictionary:
        library, notes = self.library, self._unknown()
        seeds, excluded = ([m for m in names.values() if len(m.texts)] for names in (self.seeds, self.excluded))
        if not seeds:
            return Dictionary((), self._seed_terms(np.zeros(len(library.passages))), notes)
        field = self._field(seeds, excluded)
        terms, scores = score_terms(field, library.candidates)
        size = np.count_nonzero(scores > EDGE_SCORE) if limit is None else limit + len(self.seeds)
        # What has an excluded term in it may be any number, so then all are looked at.
        chosen = np.flatnonzero(self._are_new(terms if limit and self.excluded else terms[:size]))[:limit]
        if beyond := np.count_nonzero(scores[chosen] < EDGE_SCORE):
            notes.append(f"the field has {len(chosen) - beyond} terms here; the last {beyond} are from beyond its edge")
        found = self._terms(terms[chosen], scores[chosen], field.nearness)
        return Dictionary(found, self._seed_terms(field.nearness), notes)

    def by_snowball(self, limit: int | None) -> Dictionary:
        candidates, count = self.library.candidates, len(self.library.passages)
        if not candidates.is_keyword.any():
            raise InputError("snowballing follows keywords, and these texts have none; use the default method")
        keywords, (seeds, excluded) = np.flatnonzero(candidates.keyword_counts), np.zeros((2, len(candidates)), bool)
        for marks, names in ((seeds, self.seeds), (excluded, self.excluded)):
            marks[keywords] = candidates.are_named(keywords, names, self.store.lexicon)

        def terms() -> Iterator[Term]:
            for number, (new, papers) in enumerate(snowball(candidates, count, seeds, excluded), 1):
                yield from self._terms(new[:limit], np.full(len(new[:limit]), 1 / number), papers)

        notes = self._unknown()
        if not seeds.any():
            notes.append("no paper has a seed among its keywords; the default method searches the texts too")
        return Dictionary(islice(terms(), limit), self._seed_terms(np.zeros(count)), notes)

    def _field(self, seeds: list[Mentions], excluded: list[Mentions]) -> Field:
        finder, passages = self.library.finder, self.library.passages
        allowed = finder.allowed(seeds, excluded)
        field = finder.find(seeds, allowed)
        if len(passages) >= FEWEST_PASSAGES:
            has_seed = np.isin(np.arange(len(passages)), np.concatenate([seed.texts for seed in seeds]))
            field = widened(field, has_seed, list(self.seeds), passages, self.store)
        return Field(field.nearness * allowed, field.edge)

    def _unknown(self) -> list[str]:
        unknown = [name for name, mentions in (self.seeds | self.excluded).items() if not len(mentions.texts)]
        more = f" or {len(unknown) - _MOST_NAMED} others" if len(unknown) > _MOST_NAMED else ""
        return [f"no text mentions {', '.join(unknown[:_MOST_NAMED])}{more}"] if unknown else []

    def _are_new(self, terms: Ints) -> Bools:
        """Not the seeds, and not what has an excluded term in it: 体育 takes 体育教学 along."""
        candidates, lexicon = self.library.candidates, self.store.lexicon
        is_new = ~candidates.are_named(terms, self.seeds | self.excluded, lexicon)
        if self.excluded:
            names = Search.over(candidates.names.take(terms), self.library.passages.folding)
            for name in self.excluded:
                is_new[names.mentions(name, lexicon.vocabulary).texts] = False
        return is_new

    def _terms(self, terms: Ints, scores: Floats, nearness: Floats) -> list[Term]:
        candidates = self.library.candidates
        counts = candidates.passage_counts[terms]
        uses = ranges(candidates.offsets[terms], counts)
        starts = candidates.starts[uses]
        found = self._evidence(counts, candidates.passages[uses], starts, starts + candidates.sizes[uses], nearness)
        return list(
            map(Term, candidates.names.take(terms), scores.astype(float).round(4).tolist(), counts.tolist(), found)
        )

    def _seed_terms(self, nearness: Floats) -> list[Term]:
        passages, _, starts, ends = map(np.concatenate, zip(*self.seeds.values(), strict=True))
        counts = [len(mentions.texts) for mentions in self.seeds.values()]
        found = self._evidence(np.array(counts), passages, starts, ends, nearness)
        return list(map(Term, self.seeds, repeat(1.0), counts, found))

    def _evidence(
        self, counts: Ints, used: Ints, starts: Ints, ends: Ints, nearness: Floats
    ) -> list[tuple[Evidence, ...]]:
        """For terms that have `counts` of these uses in turn, from the passages nearest to the field.

        A use as a keyword, which has no characters, goes before one in a passage as near.
        """
        owners, passages = np.arange(len(counts)).repeat(counts), self.library.passages
        order = np.lexsort((-nearness[used] - (starts == ends) / 2, owners))
        best = order[ranges(np.zeros_like(counts), counts) < _MOST_EVIDENCE]
        uses = zip(
            used[best].tolist(),
            starts[best].tolist(),
            ends[best].tolist(),
            passages.sources.take(used[best]),
            strict=True,
        )
        pieces = (
            Evidence("sentence", passages.quote(at, start, end), source)
            if start < end
            else Evidence("keyword", passages.opening(at), source)
            for at, start, end, source in uses
        )
        return [tuple(islice(pieces, count)) for count in np.minimum(counts, _MOST_EVIDENCE).tolist()]
