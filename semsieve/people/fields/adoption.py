"""Which fields of a hierarchy a list of terms stands for. The order of the list never matters."""

from collections import Counter
from collections.abc import Sequence

from semsieve.knowledge.store import SememeStore
from semsieve.people.fields.hierarchy import Hierarchy
from semsieve.people.fields.term_table import NAME_WEIGHT, Term, TermTable

# A longer list is a dictionary. A program grew it, so it has strays.
MOST_SEEDS = 40
# Seeds stand for a field that has this share of them, and for its sub-field alone if that has nearly all of those.
_FIELD_SHARE, _SUBFIELD_SHARE = 0.3, 0.85
# A dictionary has more strays, so less of it need lie in one sub-field or topic.
_SUBFIELD_SHARE_OF_DICTIONARY = 0.7
# A dictionary is about a corner of a field if it has fewer of its terms, or if these are a smaller share both of the
# field's and of its own.
_FEWEST_USED, _LEAST_COVERED, _LEAST_OF_DICTIONARY = 5, 0.1, 0.15
# A dictionary stands for a further field that it fits this well, beside 1 for the best.
_SECOND_FIELD = 0.3


def adopted(given: Sequence[str], terms: dict[str, Term], disciplines: dict[str, str]) -> list[str]:
    """The paths whose terms join the `given`, which are spelt as the keys of `terms` are."""
    known = {spelling: terms[spelling] for spelling in given if spelling in terms and terms[spelling].field}
    if len(given) <= MOST_SEEDS:
        chosen = _of_seeds(list(known.values()), len(given), disciplines)
    else:
        chosen = _of_dictionary(given, known, terms, disciplines)
    return [part for part in disciplines if any(_is_within(part, path) for path in chosen)]


def hosts_of(given: Sequence[str], terms: dict[str, Term], disciplines: dict[str, str], store: SememeStore) -> set[str]:
    """The disciplines that the given terms lie in, by their parts and their meaning."""
    table = TermTable(terms, store, only_in=given)
    near = [disciplines[path] for term in table.find(given).terms.tolist() if (path := table.terms[term].field)]
    return {name for name, count in Counter(near).items() if count >= _FIELD_SHARE * len(near)}


def topic_of(given: Sequence[str], hierarchy: Hierarchy, terms: dict[str, Term], store: SememeStore) -> list[str]:
    """The terms of the one topic that the given ones are about: machine learning is not all of computer science."""
    known = {spelling for spelling in given if spelling in terms and terms[spelling].field}
    topics = [store.lexicon.spellings(topic) for field in hierarchy for topic in field.topics]
    best = max(topics, key=lambda topic: len(known.intersection(topic)), default=[])
    inside, others = known.intersection(best), known.difference(best)
    if len(given) > MOST_SEEDS:
        return best if len(inside) >= max(_FEWEST_USED, _SUBFIELD_SHARE_OF_DICTIONARY * len(known)) else []
    # A word that its whole sub-field uses, such as "algorithms", leaves the topic as it is.
    is_wider = any(terms[seed].weight == NAME_WEIGHT or any(seed in topic for topic in topics) for seed in others)
    return best if not is_wider and len(inside) > len(others) and len(inside) >= _FIELD_SHARE * len(given) else []


def _of_seeds(known: list[Term], count: int, disciplines: dict[str, str]) -> list[str]:
    named = {term.field for term in known if term.weight == NAME_WEIGHT}
    return [
        discipline if discipline in named else _narrowest(discipline, paths, _SUBFIELD_SHARE)
        for discipline, paths in _by_discipline(known, disciplines).items()
        if discipline in named or len(paths) >= max(_FIELD_SHARE * count, min(count, 2))
    ]


def _of_dictionary(
    given: Sequence[str], known: dict[str, Term], terms: dict[str, Term], disciplines: dict[str, str]
) -> list[str]:
    """A field fits by how many of its terms the dictionary has, times their share of all its terms in that language."""
    is_english = 2 * sum(map(str.isascii, known)) > len(known)
    sizes = Counter(term.field for spelling, term in terms.items() if spelling.isascii() == is_english)

    def size_of(path: str) -> int:
        return sum(size for part, size in sizes.items() if _is_within(part, path))

    def times_named(path: str) -> int:
        names = [spelling for spelling, term in terms.items() if term == Term(path, NAME_WEIGHT)]
        return max(map("\n".join(given).count, names), default=0)

    fits = {}
    for discipline, paths in _by_discipline(list(known.values()), disciplines).items():
        # Any corner of medicine speaks of hospitals and patients, so the sub-fields' terms say which one it is.
        particular = [path for path in paths if path != discipline]
        path = _narrowest(discipline, particular, _SUBFIELD_SHARE_OF_DICTIONARY)
        if path != discipline and (paths.count(path) < _FEWEST_USED or times_named(discipline) > times_named(path)):
            path = discipline
        used = sum(_is_within(own, path) for own in paths)
        if used >= max(_FEWEST_USED, min(_LEAST_COVERED * size_of(path), _LEAST_OF_DICTIONARY * len(given))):
            fits[path] = len(paths) ** 2 / max(size_of(discipline), len(paths))
    return [path for path, fit in fits.items() if fit >= _SECOND_FIELD * max(fits.values())]


def _by_discipline(known: list[Term], disciplines: dict[str, str]) -> dict[str, list[str]]:
    paths: dict[str, list[str]] = {}
    for term in known:
        paths.setdefault(disciplines[term.field], []).append(term.field)
    return paths


def _narrowest(discipline: str, paths: list[str], share: float) -> str:
    return next((path for path in paths if paths.count(path) >= share * len(paths)), discipline)


def _is_within(part: str, path: str) -> bool:
    return f"{part}/".startswith(f"{path}/")
