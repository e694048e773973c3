"""Snowball through OpenAlex: search for the terms known so far, and grow the dictionary from the papers found."""

from collections.abc import Callable, Iterable, Sequence

from semsieve.documents.document import Document
from semsieve.errors import InputError
from semsieve.expander.arguments import check_limit, checked
from semsieve.expander.reading.words import HAN
from semsieve.expander.terms.field_terms import NO_SEEDS, FieldTerms
from semsieve.expander.terms.results import Dictionary
from semsieve.sources.client import Client
from semsieve.sources.failures import FetchError
from semsieve.sources.openalex import papers_about

# The first round searches for the seeds. A search is one or two requests, and without a key a day allows about 100.
ROUNDS, SEARCHES_A_ROUND, PAPERS_A_SEARCH = 3, 5, 100
# Papers on anything at all show where the field ends, and which of its papers' words are mere academic prose.
BACKGROUND_WORDS = {"en": ("results", "study", "paper"), "zh": ("研究", "分析", "本文")}
BACKGROUND_PAPERS = 500
_MOST_EXCLUDED_SEARCHES = 3


def grow_online(
    seeds: Iterable[str],
    limit: int | None = None,
    exclude: Iterable[str] = (),
    *,
    papers: Iterable[Document] = (),
    terms: FieldTerms | None = None,
    on_note: Callable[[str], object] = lambda note: None,
    on_failure: Callable[[FetchError], object] = lambda error: None,
) -> Dictionary:
    """As `FieldTerms.grow`, from OpenAlex and the user's own `papers`. It leaves `terms` fitted to all of them.

    Only seeds, excluded terms and the keywords of OpenAlex's own papers are sent. If the service fails once it has
    given some papers, the dictionary is grown from those, its notes say so, and `on_failure` hears of it.
    """
    check_limit(limit)
    seeds, excluded, terms = checked(seeds, "seed"), checked(exclude, "excluded term"), terms or FieldTerms()
    if not seeds:
        raise InputError(NO_SEEDS)
    own, notes = list(papers), []
    with Client(on_note=on_note) as client:
        found = _Found(client, on_note)
        try:
            found.search(_groups(seeds, SEARCHES_A_ROUND))
            if not found.papers and not own:
                raise InputError(f"OpenAlex has no papers on {', '.join(seeds)}; check the spelling, or try English")
            if found.papers:
                _snowball(found, seeds, excluded, terms)
        except FetchError as error:
            if not found.papers:
                raise
            on_failure(error)
            notes.append(f"{error}; the terms are from the {len(found.papers):,} papers fetched before that")
    dictionary = terms.fit([*own, *found.papers.values()]).grow(seeds, limit, excluded)
    return Dictionary(dictionary, dictionary.seeds, [*notes, *dictionary.notes])


class _Found:
    """The papers fetched so far, by id, and the terms that were searched for, in lower case."""

    def __init__(self, client: Client, on_note: Callable[[str], object]) -> None:
        self._client, self._on_note = client, on_note
        self.papers: dict[str, Document] = {}
        self.searched: set[str] = set()

    def search(self, groups: Iterable[Sequence[str]], limit: int = PAPERS_A_SEARCH) -> None:
        for group in groups:
            self._on_note(f"searching OpenAlex for {', '.join(group)}")
            self.searched.update(map(str.casefold, group))
            for paper in papers_about(group, limit=limit, client=self._client):
                self.papers.setdefault(paper.id, paper)


def _snowball(found: _Found, seeds: list[str], excluded: list[str], terms: FieldTerms) -> None:
    if terms.method != "snowball":
        languages = sorted({"zh" if HAN.search(seed) else "en" for seed in seeds})
        found.search([BACKGROUND_WORDS[language] for language in languages], BACKGROUND_PAPERS // len(languages))
        found.search(_groups(excluded, _MOST_EXCLUDED_SEARCHES))
    for _ in range(ROUNDS - 1):
        # Without the user's papers, so that no word of theirs can leave the machine.
        listed = {keyword.casefold() for paper in found.papers.values() for keyword in paper.keywords}
        grown = terms.fit(found.papers.values()).grow(seeds, None, excluded)
        new = [
            term.name for term in grown if term.name.casefold() in listed and term.name.casefold() not in found.searched
        ]
        if not new:
            return
        found.search([name] for name in new[:SEARCHES_A_ROUND])


def _groups(names: Sequence[str], count: int) -> list[Sequence[str]]:
    """A search for each name, so that a common one cannot crowd out the others, up to `count` searches."""
    return [names[start::count] for start in range(min(count, len(names)))]
