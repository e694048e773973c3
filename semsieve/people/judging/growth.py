"""Add a field's dictionary to its scope: the user's, or one grown from a few seeds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from semsieve.documents.document import Document
from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.adoption import MOST_SEEDS
from semsieve.people.fields.scope import Scope
from semsieve.people.fields.term_table import NAME_WEIGHT, Term, TermTable, spelt
from semsieve.people.judging.weighing import Scales
from semsieve.people.person import PersonProfile

# Beside 1 for a seed, since some of the terms that a program finds are strays.
GROWN_WEIGHT = 0.5
_MOST_GROWN = 500
# Fewer profiles have no terms in common but by chance.
_FEWEST_PROFILES = 20


def with_dictionary(
    scope: Scope, given: Sequence[str], papers: Sequence[Document], sample: Sequence[PersonProfile], store: SememeStore
) -> Scope:
    terms = spelt(given, store)
    if is_grown := len(terms) <= MOST_SEEDS:
        # Profiles have many names, and few terms that a known field lacks.
        profiles = [] if scope.is_known or len(sample) < _FEWEST_PROFILES else [profile.text for profile in sample]
        terms = spelt([*_grown(terms, papers, store), *_grown(terms, profiles, store)], store)
    terms = _not_hiding(scope, terms, store)
    new = {spelling: Term("", GROWN_WEIGHT, True) for spelling in terms if spelling not in scope.terms}
    if scope.is_known:
        return _with(scope, _without_strays(new, scope, sample, store))
    # A term of the wider field may be this one's too, as 皮肤病 is dermatology's, or everybody's there, as 医院 is.
    borrowed = {
        spelling: Term(term.field, GROWN_WEIGHT, True)
        for spelling in terms
        if (term := scope.terms.get(spelling))
        and term.weight < NAME_WEIGHT
        and scope.disciplines.get(term.field) in scope.ignored
    }
    if not is_grown:  # The user's own are in doubt only if a whole discipline uses them.
        new |= {spelling: term for spelling, term in borrowed.items() if term.field not in scope.ignored}
    return _with(scope, new | _without_strays(borrowed, _with(scope, new), sample, store))


def _with(scope: Scope, terms: dict[str, Term]) -> Scope:
    return replace(scope, terms=scope.terms | terms)


def _grown(seeds: Sequence[str], texts: Sequence[str | Document], store: SememeStore) -> list[str]:
    if not seeds or not texts:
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
