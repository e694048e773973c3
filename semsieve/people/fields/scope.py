"""What counts for the field that is asked for, what counts against it, and what for neither.

A few seeds cannot say what a field is not. The hierarchy can: its other fields compete with the seeds for each profile.
Where the seeds are plainly those of a field that it knows, that field's terms join them.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Self

from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.adoption import MOST_SEEDS, adopted, hosts_of, topic_of
from semsieve.people.fields.hierarchy import Field, Hierarchy
from semsieve.people.fields.term_table import NAME_WEIGHT, Term, spelt
from semsieve.people.profiles.occupations import GENERAL, known_occupations
from semsieve.people.word_lists import word_list

_OWN = "own:"
_NO_EVIDENCE = Term("", 0)
_TERMS_IN_NAME, _NAME_CANDIDATES = 3, 200


@dataclass(frozen=True)
class Scope:
    """`fields` are the paths that count for the field, as do the given terms. Paths in `ignored` count for nothing.

    `disciplines` maps each path to the one under which it competes, and `shown` to its field and sub-field.
    A field `is_known` if a hierarchy has it, as a field or as a topic.
    """

    name: str
    terms: dict[str, Term]
    fields: list[str]
    ignored: list[str]
    disciplines: dict[str, str]
    shown: dict[str, list[str]]
    is_known: bool

    @classmethod
    def of(cls, given: Iterable[str], field: str | None, own: Hierarchy | None, store: SememeStore) -> Self:
        """`given` are a few seeds or a whole dictionary. A user's `own` hierarchy names the results, and the bundled
        one only competes."""
        bundled, seeds = Hierarchy.bundled(), spelt(given, store)
        terms, disciplines = _known_terms(bundled, store), _disciplines(bundled)
        asked, prefix = (own or bundled).find(field) if field else None, _OWN if own else ""
        parts = list(asked.with_subfields()) if asked else []
        defining = seeds
        if asked:  # The bundled field that a user's own stands for is no rival of it.
            defining = spelt((term for part in parts for term in part.names + part.terms), store) if own else []
        fields = [*(prefix + part.path for part in parts), *adopted(defining, terms, disciplines)]
        hosts = hosts_of(defining, terms, disciplines, store) if defining else set()
        if own:
            own_terms, own_disciplines = _terms_of(own, store, _OWN), _disciplines(own, _OWN)
            fields = [*(() if asked else adopted(seeds, own_terms, own_disciplines)), *fields]
            terms |= own_terms
            disciplines |= own_disciplines
        if topic := topic_of(seeds, own or bundled, terms, store) if seeds and not asked else []:
            fields = []
        hosts |= {disciplines[path] for path in fields}
        # An economist is no evidence for finance, but none against it either.
        # An unknown field may lie in any sub-field of its host.
        is_known = bool(fields or topic)
        ignored = [
            path for path in disciplines if path not in fields and (path if is_known else disciplines[path]) in hosts
        ]
        shown = {prefix + part.path: part.path.split("/") for part in own or bundled}
        name = next(("/".join(shown[path]) for path in _most_used_first(fields, seeds, terms) if path in shown), "")
        for seed in (*topic, *(seeds if len(seeds) <= MOST_SEEDS else ())):
            known = terms.get(seed, Term(""))
            terms[seed] = Term(known.field, known.weight if known.field else 1.0, True)
        name = asked.path if asked else name or _name_of(seeds)
        return cls(name, terms, fields, ignored, disciplines, shown, is_known)

    def own_terms(self) -> list[str]:
        return [spelling for spelling, term in self.terms.items() if term.is_given or term.field in self.fields]

    @classmethod
    def from_settings(cls, settings: dict[str, Any]) -> Self:
        terms = {spelling: Term(*term) for spelling, term in settings["terms"].items()}
        return replace(cls(**settings), terms=terms)

    def to_settings(self) -> dict[str, Any]:
        return vars(self) | {"terms": {spelling: list(term) for spelling, term in self.terms.items()}}


def _most_used_first(fields: list[str], seeds: list[str], terms: dict[str, Term]) -> list[str]:
    """A field comes before its sub-fields, since their terms are its own too."""
    used = [f"{terms[seed].field}/" for seed in seeds if seed in terms]
    return sorted(fields, key=lambda path: -sum(own.startswith(f"{path}/") for own in used))


def _name_of(terms: list[str]) -> str:
    """For a field that has none: the terms that most others contain, as those of beekeeping contain "bee"."""
    joined, shortest = "\n".join(terms), sorted(terms, key=len)[:_NAME_CANDIDATES]
    return ", ".join(sorted(shortest, key=lambda term: (-joined.count(term), term))[:_TERMS_IN_NAME])


def _known_terms(hierarchy: Hierarchy, store: SememeStore) -> dict[str, Term]:
    terms, occupations = _terms_of(hierarchy, store), known_occupations()
    for spelling, (name, occupation) in zip(store.lexicon.spellings([*occupations]), occupations.items(), strict=True):
        field = "" if occupation.field == GENERAL else occupation.field
        # "General", "judge" and "coach" mean other things too. They count where they are a stated occupation.
        is_plain = not name.isascii() or " " in name or name.endswith(("ist", "ian", "pher"))
        terms.setdefault(spelling, Term(field, NAME_WEIGHT) if field and is_plain else _NO_EVIDENCE)
    return terms | dict.fromkeys(sorted(word_list("neutral")), _NO_EVIDENCE)


def _terms_of(hierarchy: Hierarchy, store: SememeStore, prefix: str = "") -> dict[str, Term]:
    terms: dict[str, Term] = {}
    for field in hierarchy:
        terms |= dict.fromkeys(field.terms, Term(prefix + field.path))
    for field in hierarchy:
        terms |= dict.fromkeys(field.names, Term(prefix + field.path, NAME_WEIGHT))
    return dict(zip(store.lexicon.spellings([*terms]), terms.values(), strict=True))


def _disciplines(hierarchy: Hierarchy, prefix: str = "") -> dict[str, str]:
    def of(top: Field, part: Field) -> str:
        return prefix + (part.path if top.is_broad else top.path)

    return {prefix + part.path: of(top, part) for top in hierarchy.fields for part in top.with_subfields()}
