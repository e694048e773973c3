"""Add a field's dictionary to its scope: the user's, or one grown from a few seeds."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from semsieve.documents.document import Document
from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.adoption import MOST_SEEDS
from semsieve.people.fields.scope import Scope
from semsieve.people.fields.term_table import Term, TermTable, spelt
from semsieve.people.judging.weighing import Scales
from semsieve.people.person import PersonProfile

# Beside 1 for a seed, since some of the terms that a program finds are strays.
GROWN_WEIGHT = 0.5
_MOST_GROWN = 500


def with_dictionary(
    scope: Scope, terms: Sequence[str], papers: Sequence[Document], sample: Sequence[PersonProfile], store: SememeStore
) -> Scope:
    terms = spelt(terms, store)
    if len(terms) <= MOST_SEEDS:
        # Profiles have many names, and few terms that a known field lacks.
        texts: Sequence[str | Document] = papers or ([] if scope.fields else [profile.text for profile in sample])
        terms = _grown(terms, texts, store) if terms and texts else []
    new = _new(scope, spelt(terms, store), store)
    if new and scope.fields and sample:
        new = _without_strays(new, scope, sample, store)
    return replace(scope, terms=scope.terms | new)


def _grown(seeds: Sequence[str], texts: Sequence[str | Document], store: SememeStore) -> list[str]:
    from semsieve.expander.terms.field_terms import FieldTerms

    return [term.name for term in FieldTerms(store=store).fit(texts).grow(seeds)[:_MOST_GROWN]]


def _new(scope: Scope, spellings: list[str], store: SememeStore) -> dict[str, Term]:
    """Less the terms that a rival owns, and those that would hide one of the field's own: 金融监管 hides 金融."""
    if not spellings:
        return {}
    table = TermTable(scope.terms, store)
    mentions = table.find(spellings)
    is_own = np.array([term.is_given or term.field in scope.fields for term in table.terms])
    hiding = set(mentions.texts[is_own[mentions.terms] & (mentions.likeness == 1)].tolist())
    new = {}
    for number, spelling in enumerate(spellings):
        known = scope.terms.get(spelling)
        if number not in hiding and (not known or (known.field in scope.ignored and not scope.fields)):
            new[spelling] = Term(known.field if known else "", GROWN_WEIGHT, True)
    return new


def _without_strays(
    new: dict[str, Term], scope: Scope, sample: Sequence[PersonProfile], store: SememeStore
) -> dict[str, Term]:
    """A stray is used far more by the profiles that are outside the field without it."""
    is_in = Scales(scope, store).weigh(sample, [()] * len(sample), np.zeros(len(sample), np.float32)).log_odds > 0
    mentions = TermTable(new, store).find([profile.text for profile in sample])
    terms, texts = np.unique(np.stack([mentions.terms, mentions.texts])[:, mentions.likeness == 1], axis=1)
    inside, outside = (np.bincount(terms, side[texts], len(new)) for side in (is_in, ~is_in))
    return {
        spelling: term
        for (spelling, term), is_stray in zip(new.items(), outside > 2 * inside + 1, strict=True)
        if not is_stray
    }
