"""Which fields of a hierarchy a list of terms stands for."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.hierarchy import Hierarchy
from semsieve.people.fields.term_table import NAME_WEIGHT, Term, TermTable, spelt

# A longer list was grown by a program, so it has strays. It starts with its seeds, and its head is its better part.
MOST_SEEDS, SEEDS_OF_DICTIONARY, _HEAD = 40, 5, 300
# A field is adopted if it has this share of the terms, and only its sub-field if that has nearly all of those.
_FIELD_SHARE, _SUBFIELD_SHARE = 0.3, 0.85
# A dictionary that uses fewer of a field's terms is about a corner of it.
_FEWEST_USED = 10
# A dictionary bears out its seeds' field, and their sub-field within that, with these shares.
_BORNE_OUT, _SUBFIELD_BORNE_OUT = 0.1, 0.4


class Adoption(NamedTuple):
    """`fields` are paths. `hosts` are the disciplines that the terms lie in, adopted or not."""

    fields: list[str]
    hosts: set[str]


def adopt(given: Sequence[str], terms: dict[str, Term], disciplines: dict[str, str], store: SememeStore) -> Adoption:
    """`given` are spelt as the keys of `terms` are, and `disciplines` has the discipline of each path."""
    if not given:
        return Adoption([], set())
    table = TermTable(terms, store)
    mentions = table.find(given[:_HEAD])
    near = [table.terms[term].field for term in mentions.terms.tolist() if table.terms[term].field]
    hosts = {
        name for name, count in Counter(map(disciplines.__getitem__, near)).items() if count >= _FIELD_SHARE * len(near)
    }
    if len(given) <= MOST_SEEDS:
        chosen = _of_seeds(given, terms, disciplines)
    else:
        used = [table.terms[term].field for term in sorted({*mentions.terms[mentions.likeness == 1].tolist()})]
        seeded = _of_seeds(given[:SEEDS_OF_DICTIONARY], terms, disciplines)
        chosen = _of_dictionary(list(filter(None, used)), seeded, disciplines)
    return Adoption([part for path in chosen for part in disciplines if f"{part}/".startswith(f"{path}/")], hosts)


def topic_of(given: Sequence[str], hierarchy: Hierarchy, terms: dict[str, Term], store: SememeStore) -> list[str]:
    """The terms of the one topic that all the known seeds are in: machine learning is not all of computer science."""
    seeds = given if len(given) <= MOST_SEEDS else given[:SEEDS_OF_DICTIONARY]
    known = {seed for seed in seeds if seed in terms and terms[seed].field}
    if not known or len(known) < _FIELD_SHARE * len(seeds):
        return []
    topics = ([spelt(term, store) for term in topic] for field in hierarchy for topic in field.topics)
    return next((topic for topic in topics if known.issubset(topic)), [])


def _of_seeds(seeds: Sequence[str], terms: dict[str, Term], disciplines: dict[str, str]) -> list[str]:
    known = [terms[seed] for seed in seeds if seed in terms and terms[seed].field]
    named = {term.field for term in known if term.weight == NAME_WEIGHT}
    return [
        discipline if discipline in named else path
        for discipline, path, count in _places([term.field for term in known], disciplines)
        if discipline in named or count >= max(_FIELD_SHARE * len(seeds), min(len(seeds), 2))
    ]


def _of_dictionary(used: list[str], seeded: list[str], disciplines: dict[str, str]) -> list[str]:
    """`used` has the path of each known term that the dictionary's terms contain."""
    places = _places(used, disciplines)
    counts = {discipline: count for discipline, _, count in places}
    borne_out = [
        path if used.count(path) >= _SUBFIELD_BORNE_OUT * counts[disciplines[path]] else disciplines[path]
        for path in seeded
        if counts.get(disciplines[path], 0) >= max(_BORNE_OUT * len(used), 1)
    ]
    return borne_out or [path for _, path, count in places if count >= max(_FIELD_SHARE * len(used), _FEWEST_USED)]


def _places(paths: list[str], disciplines: dict[str, str]) -> list[tuple[str, str, int]]:
    """Each discipline, commonest first, with the narrowest path that holds its terms, and their number."""
    places = []
    for discipline, count in Counter(disciplines[path] for path in paths).most_common():
        path, most = Counter(path for path in paths if disciplines[path] == discipline).most_common(1)[0]
        places.append((discipline, path if most >= _SUBFIELD_SHARE * count else discipline, count))
    return places
