"""Add a field's dictionary to its scope: the user's, or one grown from a few seeds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from semsieve.documents.document import Document
from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.adoption import MOST_SEEDS
from semsieve.people.fields.scope import Scope
from semsieve.people.fields.term_table import NAME_WEIGHT, Term, TermTable, spelt
from semsieve.people.judging.weighing import OF_WIDER_FIELD, Scales
from semsieve.people.person import PersonProfile

# Beside 1 for a seed, since some of the terms that a program finds are strays.
GROWN_WEIGHT = 0.5
_MOST_GROWN = 500
# Fewer profiles that use a seed have no other terms in common but by chance.
_FEWEST_PROFILES = 5


def with_dictionary(
    scope: Scope, given: Sequence[str], papers: Sequence[Document], sample: Sequence[PersonProfile], store: SememeStore
) -> Scope:
    terms = spelt(given, store)
    if not terms:
        return scope
    if len(terms) > MOST_SEEDS:
        return _with_own(scope, _not_hiding(scope, terms, store), sample, store)
    grown, is_placed = _grown(terms, papers, store), scope.is_known
    if not is_placed:
        # Terms grown from the profiles of a corner of medicine are those of all medicine, and would find every doctor.
        users = _using_seeds(scope, sample, store)
        is_placed = bool(users and np.median(Scales(scope, store).weigh(users).of_wider_field) > OF_WIDER_FIELD)
        if not is_placed and len(users) >= _FEWEST_PROFILES:
            grown += _grown(terms, [profile.text for profile in sample], store)
    new = _new(scope, _not_hiding(scope, spelt(grown, store), store))
    return _with(scope, _without_strays(new, scope, sample, store) if is_placed else new)


def _with_own(scope: Scope, terms: list[str], sample: Sequence[PersonProfile], store: SememeStore) -> Scope:
    """The user's dictionary is all that says what an unknown field is, so it may claim terms of the wider one."""
    if scope.is_known:
        return _with(scope, _without_strays(_new(scope, terms), scope, sample, store))
    claimed = {
        spelling: Term(term.field, GROWN_WEIGHT, True)
        for spelling in terms
        if (term := scope.terms.get(spelling)) and term.weight < NAME_WEIGHT and term.field in scope.ignored
    }
    # 皮肤病 is a sub-field's, but 医院 may be everybody's there.
    particular = {spelling: term for spelling, term in claimed.items() if scope.disciplines[term.field] != term.field}
    scope = _with(scope, _new(scope, terms) | particular)
    return _with(scope, _without_strays(claimed, scope, sample, store))


def _new(scope: Scope, spellings: list[str]) -> dict[str, Term]:
    return {spelling: Term("", GROWN_WEIGHT, True) for spelling in spellings if spelling not in scope.terms}


def _using_seeds(scope: Scope, sample: Sequence[PersonProfile], store: SememeStore) -> list[PersonProfile]:
    seeds = {spelling: term for spelling, term in scope.terms.items() if term.is_given}
    mentions = TermTable(seeds, store).find([profile.text for profile in sample])
    return [sample[row] for row in np.unique(mentions.texts[mentions.likeness == 1]).tolist()]


def _with(scope: Scope, terms: dict[str, Term]) -> Scope:
    return replace(scope, terms=scope.terms | terms)


def _grown(seeds: Sequence[str], texts: Sequence[str | Document], store: SememeStore) -> list[str]:
    if not texts:
        return []
    from semsieve.expander.terms.field_terms import FieldTerms

    return [term.name for term in FieldTerms(store=store).fit(texts).grow(seeds)[:_MOST_GROWN]]


def _not_hiding(scope: Scope, spellings: list[str], store: SememeStore) -> list[str]:
    """Less the terms that would hide one of the field's own: 金融监管 hides 金融."""
    if not spellings:
        return []
    table = TermTable(scope.terms, store, only_in=spellings)
    mentions = table.find(spellings)
    is_own = np.array([term.is_given or term.field in scope.fields for term in table.terms])
    hiding = set(mentions.texts[is_own[mentions.terms] & (mentions.likeness == 1)].tolist())
    return [spelling for number, spelling in enumerate(spellings) if number not in hiding]


def _without_strays(
    new: dict[str, Term], scope: Scope, sample: Sequence[PersonProfile], store: SememeStore
) -> dict[str, Term]:
    """A stray is used far more by the profiles that are outside the field without it."""
    if not new or not sample:
        return new
    is_in = Scales(scope, store).weigh(sample).log_odds > 0
    mentions = TermTable(new, store).find([profile.text for profile in sample])
    terms, texts = np.unique(np.stack([mentions.terms, mentions.texts])[:, mentions.likeness == 1], axis=1)
    inside, outside = (np.bincount(terms, side[texts], len(new)) for side in (is_in, ~is_in))
    return {
        spelling: term
        for (spelling, term), is_stray in zip(new.items(), outside > 2 * inside + 1, strict=True)
        if not is_stray
    }
