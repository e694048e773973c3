"""What counts for the field that is asked for, what counts against it, and what for neither.

A few seeds cannot say what a field is not. The hierarchy can: its other fields compete with the seeds for each profile.
Where the seeds are plainly those of a field that it knows, that field's terms join them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.adoption import MOST_SEEDS, SEEDS_OF_DICTIONARY, adopt, topic_of
from semsieve.people.fields.hierarchy import Field, Hierarchy
from semsieve.people.fields.term_table import NAME_WEIGHT, Term, spelt
from semsieve.people.profiles.occupations import GENERAL, known_occupations
from semsieve.people.word_lists import word_list

_OWN = "own:"


@dataclass(frozen=True)
class Scope:
    """`fields` are the paths that count for the field, as do the given terms. Paths in `ignored` count for nothing.

    `disciplines` maps each path to the one under which it competes, and `shown` to its field and sub-field.
    """

    name: str
    terms: dict[str, Term]
    fields: list[str]
    ignored: list[str]
    disciplines: dict[str, str]
    shown: dict[str, list[str]]

    @classmethod
    def of(
        cls,
        seeds: Sequence[str],
        field: str | None,
        own: Hierarchy | None,
        store: SememeStore,
    ) -> Self:
        """A user's `own` hierarchy names the results, and the bundled one only competes."""
        bundled = Hierarchy.bundled()
        terms = _known_terms(bundled, store)
        disciplines = _disciplines(bundled)
        asked = (own or bundled).find(field) if field else None
        seeds = list(dict.fromkeys(filter(None, (spelt(seed, store) for seed in seeds))))
        inside = [part.path for part in asked.with_subfields()] if asked else []
        defining = seeds
        if own and asked:
            defining = [spelt(term, store) for part in asked.with_subfields() for term in part.names + part.terms]
        adopted, hosts = adopt(defining, terms, disciplines, store) if own or not asked else ([], set())
        if own:
            own_terms = {spelling: term._replace(field=_OWN + term.field) for spelling, term in _terms_of(own, store)}
            if not asked:
                inside = adopt(seeds, own_terms, _disciplines(own, _OWN), store).fields
            else:
                inside = [_OWN + path for path in inside]
            terms |= own_terms
            disciplines |= _disciplines(own, _OWN)
        topic = [] if asked else topic_of(seeds, own or bundled, terms, store)
        fields = [] if topic else [*inside, *adopted]
        hosts |= {disciplines[path] for path in fields}
        # An economist is no evidence for finance, but none against it either.
        ignored = [
            path
            for path in disciplines
            if path not in fields and (path in hosts or any(f.startswith(f"{path}/") for f in fields))
        ]
        shown = {(_OWN if own else "") + part.path: part.path.split("/") for part in own or bundled}
        named = [path for path in fields if path in shown]
        name = asked.path if asked else "/".join(shown[named[0]]) if named else ", ".join(seeds[:3])
        scope = cls(name, terms, fields, ignored, disciplines, shown)
        for seed in (*topic, *seeds[: MOST_SEEDS if len(seeds) <= MOST_SEEDS else SEEDS_OF_DICTIONARY]):
            known = terms.get(seed, Term(""))
            terms[seed] = Term(known.field, known.weight if known.field else 1.0, True)
        return scope

    def own_terms(self) -> list[str]:
        return [spelling for spelling, term in self.terms.items() if term.is_given or term.field in self.fields]

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        terms = {spelling: Term(*term) for spelling, term in settings["terms"].items()}
        return replace(cls(**settings), terms=terms)

    def to_settings(self) -> dict[str, Any]:
        return vars(self) | {"terms": {spelling: list(term) for spelling, term in self.terms.items()}}


def _known_terms(hierarchy: Hierarchy, store: SememeStore) -> dict[str, Term]:
    terms = dict(_terms_of(hierarchy, store))
    for name, occupation in known_occupations().items():
        field = "" if occupation.field == GENERAL else occupation.field
        # "General", "judge" and "coach" mean other things too. They count where they are a stated occupation.
        is_plain = not name.isascii() or " " in name or name.endswith(("ist", "ian", "pher"))
        terms.setdefault(spelt(name, store), Term(field, NAME_WEIGHT) if field and is_plain else Term("", 0))
    return terms | dict.fromkeys(sorted(word_list("neutral") - {"教育"}), Term("", 0))


def _terms_of(hierarchy: Hierarchy, store: SememeStore) -> Iterable[tuple[str, Term]]:
    yield from ((spelt(term, store), Term(field.path)) for field in hierarchy for term in field.terms)
    yield from ((spelt(name, store), Term(field.path, NAME_WEIGHT)) for field in hierarchy for name in field.names)


def _disciplines(hierarchy: Hierarchy, prefix: str = "") -> dict[str, str]:
    def of(top: Field, part: Field) -> str:
        return prefix + (part.path if top.is_broad else top.path)

    return {prefix + part.path: of(top, part) for top in hierarchy.fields for part in top.with_subfields()}
