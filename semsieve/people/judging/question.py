"""Which field is asked for: by its name or terms, by the profiles of known people, or by labels."""

from collections.abc import Sequence
from dataclasses import replace

from semsieve.errors import InputError
from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.adoption import MOST_SEEDS
from semsieve.people.fields.hierarchy import Hierarchy
from semsieve.people.fields.scope import Scope
from semsieve.people.fields.term_table import spelt
from semsieve.people.judging.labels import Label, is_yes_or_no
from semsieve.people.judging.weighing import Scales
from semsieve.people.person import PersonProfile


def scope_of(
    terms: Sequence[str],
    seeds: Sequence[str],
    field: str | None,
    known: Sequence[str],
    examples: Sequence[PersonProfile],
    labels: Sequence[Label],
    own: Hierarchy | None,
    store: SememeStore,
) -> Scope:
    """`seeds` are among the `terms`. `examples` are the profiles of the `known` people."""
    if len(spelt(terms, store)) > MOST_SEEDS:
        terms = seeds or terms
    if examples and not field and not terms:
        scales = Scales(Scope.of([], None, own, store), store)
        field = scales.commonest_discipline(scales.weigh(examples))
    if labels and field and not (own or Hierarchy.bundled()).get(field):
        return replace(Scope.of(terms or [field], None, own, store), name=field)
    scope = Scope.of(terms, field, own, store)
    if not scope.name and not all(map(is_yes_or_no, labels)):
        raise InputError("the labels name several fields; say which one is wanted (--field)")
    unnamed = f"like {', '.join(sorted(known)[:3])}" if known else "labelled" if labels else ""
    return replace(scope, name=scope.name or unnamed)
