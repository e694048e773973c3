"""The odds that a profile is in the field, from the terms that it uses and where it uses them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.matrices import Floats, with_data
from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.scope import Scope
from semsieve.people.fields.term_table import NAME_WEIGHT, TermTable
from semsieve.people.judging.authors import Paper
from semsieve.people.judging.main_occupation import main_first
from semsieve.people.judging.passages import EDUCATION, INSTITUTION, PARTS, TEXT, Passages, parts_of
from semsieve.people.person import Evidence, PersonProfile
from semsieve.people.profiles.occupations import known_occupations

# The first words of the text count twice, and those after about this many characters of English once.
_OPENING = 250
# Below 1, so that many different terms outweigh one term many times.
REPEATS_POWER = 0.7
# The evidence that a profile without any is taken to have for the field, and against it.
UNSEEN_FOR, UNSEEN_AGAINST = 0.3, 0.8
# People work in several fields, so a rival's evidence counts for less than the field's own.
RIVAL_WEIGHT = 0.6
# Turns the ratio of evidence into log odds. Higher makes every answer surer.
SHARPNESS = 2.0
# A profile with so much evidence of the field around the one asked for is plainly in that.
OF_WIDER_FIELD = 3.0
# A sub-field needs a whole mention, and a further one half of the best one's evidence.
_LEAST_FOR_SUBFIELD, _SUBFIELD_SHARE = 0.9, 0.5


@dataclass(frozen=True, eq=False)
class Weighed:
    """`by_field` is profiles by the scope's paths, and `stated` the same without institutions and education."""

    log_odds: Floats
    of_wider_field: Floats
    by_field: Floats
    stated: Floats
    passages: Passages


class Scales:
    def __init__(self, scope: Scope, store: SememeStore) -> None:
        self.scope, self._table = scope, TermTable(scope.terms, store)
        self._paths = list(scope.disciplines)
        self._numbers = {path: number for number, path in enumerate(self._paths)}
        terms = self._table.terms
        self._weights = np.array([term.weight for term in terms], np.float32)
        self._path_of = np.array([self._numbers.get(term.field, -1) for term in terms])
        self._is_inside = np.isin(self._paths, scope.fields)
        self._is_given = np.array([term.is_given for term in terms])
        self._counts_for = self._is_given | (self._path_of >= 0) & self._is_inside[self._path_of]
        owned = np.flatnonzero(self._path_of >= 0)
        self._owners = csr_array(
            (np.ones(len(owned), np.float32), (owned, self._path_of[owned])), (len(terms), len(self._paths))
        )
        self._discipline_of = np.array([self._numbers[scope.disciplines[path]] for path in self._paths])
        self._together = np.eye(len(self._paths), dtype=np.float32)[self._discipline_of]
        self._is_ignored = np.isin(self._paths, scope.ignored)
        self._rivals = self._together * (~self._is_inside & ~self._is_ignored)[:, None]
        self._is_shown = np.isin(self._paths, list(scope.shown))
        self._is_subfield = np.array([len(scope.shown.get(path, ())) == 2 for path in self._paths])

    def weigh(
        self, profiles: Sequence[PersonProfile], papers: Sequence[Sequence[Paper]] = (), listed: Floats | float = 0
    ) -> Weighed:
        """`papers` are each person's own, and `listed` is the evidence from being listed with known people."""
        papers = papers or [()] * len(profiles)
        parts = [part for profile, own in zip(profiles, papers, strict=True) for part in parts_of(profile, own)]
        mentions = self._table.find(parts)
        rows, kinds = np.divmod(mentions.texts, len(PARTS))
        # A character of Chinese says about as much as three of English.
        places = mentions.starts * np.where(mentions.ends - mentions.starts < 5, 3, 1)
        weights = np.array([*PARTS.values()])[kinds] * np.where(kinds == TEXT, 1 + np.exp(-places / _OPENING), 1)
        weights = (weights * mentions.likeness).astype(np.float32)

        def by_term(chosen: NDArray[np.bool_] | slice) -> csr_array:
            counts = csr_array(
                (weights[chosen], (rows[chosen], mentions.terms[chosen])), (len(profiles), len(self._weights))
            )
            return with_data(
                counts, np.minimum(counts.data, counts.data**REPEATS_POWER) * self._weights[counts.indices]
            )

        counts = by_term(slice(None))
        by_field = (counts @ self._owners).toarray()
        support = counts @ self._counts_for.astype(np.float32) + listed
        against = (with_data(counts, counts.data * ~self._is_given[counts.indices]) @ self._owners).toarray()
        for row, path, weight in self._of_occupations(profiles):
            by_field[row, path] += weight
            against[row, path] += weight
            support[row] += weight * self._is_inside[path]
        ratio = (support + UNSEEN_FOR) / (RIVAL_WEIGHT * (against @ self._rivals).max(axis=1) + UNSEEN_AGAINST)
        stated = (by_term((kinds != INSTITUTION) & (kinds != EDUCATION)) @ self._owners).toarray()
        weights *= self._weights[mentions.terms]
        wider = against[:, self._is_ignored].sum(axis=1)
        return Weighed(
            SHARPNESS * np.log(ratio), wider, by_field, stated, Passages(profiles, papers, parts, mentions, weights)
        )

    def _of_occupations(self, profiles: Sequence[PersonProfile]) -> list[tuple[int, int, float]]:
        """Stated occupations whose names are too ambiguous to be terms."""
        known, terms = known_occupations(), self.scope.terms
        return [
            (row, self._numbers[known[name].field], NAME_WEIGHT * PARTS["occupation"] ** REPEATS_POWER)
            for row, profile in enumerate(profiles)
            for name in profile.occupations
            if name in known and known[name].field in self._numbers and name in terms and not terms[name].weight
        ]

    def fields(self, weighed: Weighed, in_field: NDArray[np.bool_]) -> list[tuple[str | None, tuple[str, ...]]]:
        """Each profile's field and sub-fields."""
        has_place = bool((self._is_inside & self._is_shown).any())
        open_to = np.where(in_field[:, None], self._is_inside, ~self._is_inside) & self._is_shown
        totals = (weighed.by_field * open_to) @ self._together
        best = totals.argmax(axis=1)
        stated = weighed.stated * open_to * self._is_subfield * (self._discipline_of == best[:, None])
        is_named = (stated >= _LEAST_FOR_SUBFIELD) & (stated >= _SUBFIELD_SHARE * stated.max(axis=1, keepdims=True))
        found: list[tuple[str | None, tuple[str, ...]]] = []
        shown, paths = self.scope.shown, self._paths
        for row, (discipline, total) in enumerate(zip(best.tolist(), totals.max(axis=1).tolist(), strict=True)):
            named = sorted(np.flatnonzero(is_named[row]).tolist(), key=lambda path: -stated[row, path])
            field = shown[paths[discipline]][0] if total >= _LEAST_FOR_SUBFIELD else None
            if in_field[row] and not field:
                field = self.scope.name.partition("/")[0] if has_place else self.scope.name
            found.append((field, tuple(shown[paths[path]][1] for path in named)))
        return found

    def occupations(self, weighed: Weighed, profiles: Sequence[PersonProfile]) -> list[tuple[str, ...]]:
        totals = weighed.by_field @ self._together
        numbers = dict(zip(self._paths, self._discipline_of.tolist(), strict=True))
        return [
            main_first(profile.occupations, lambda path, own=own: own[numbers[path]], self._paths[own.argmax()])  # type: ignore[misc]
            for profile, own in zip(profiles, totals, strict=True)
        ]

    def commonest_discipline(self, weighed: Weighed) -> str | None:
        totals = (weighed.by_field * self._is_shown) @ self._together
        votes = np.bincount(totals.argmax(axis=1), totals.max(axis=1) >= _LEAST_FOR_SUBFIELD)
        return "/".join(self.scope.shown[self._paths[votes.argmax()]]) if votes.any() else None

    def evidence(self, weighed: Weighed, in_field: NDArray[np.bool_]) -> list[list[Evidence]]:
        """For each profile, the passages that have the weightiest of the field's terms, or of its strongest rival's."""
        mentions = weighed.passages.mentions
        rows, paths = mentions.texts // len(PARTS), self._path_of[mentions.terms]
        rivals = np.where(in_field, -1, ((weighed.by_field * ~self._is_inside) @ self._together).argmax(axis=1))
        is_telling = self._counts_for[mentions.terms] | (paths >= 0) & (self._discipline_of[paths] == rivals[rows])
        return weighed.passages.quoted(is_telling)
