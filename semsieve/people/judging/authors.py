"""Join papers to the profiles of their authors, by name and institution."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from semsieve.documents.bibliography.citations import citation_of
from semsieve.documents.document import Document
from semsieve.people.fields.hierarchy import plain
from semsieve.people.person import PersonProfile
from semsieve.people.places import agree, place_of, shared_places
from semsieve.people.word_lists import has_han

# More add little to the evidence.
_MOST_PAPERS = 10
# So much of the abstract stands in for missing keywords.
_ABSTRACT_CHARACTERS = 300
_INITIALS_LAST = re.compile(r"(.+?) ((?:[A-Z]\.?-?){1,3})")


class Paper(NamedTuple):
    """`words` are its title and keywords."""

    id: str
    title: str
    words: str
    authors: list[str]
    institutions: list[str]


def papers_of(documents: Iterable[Document]) -> list[Paper]:
    """Those that name both authors and institutions."""
    papers = []
    for document in documents:
        if document.fields and (cited := citation_of(document.fields)).authors and cited.institutions:
            title = document.title or cited.title or document.text[:80]
            words = " | ".join([title, *(document.keywords or [document.text[:_ABSTRACT_CHARACTERS]])])
            papers.append(Paper(document.id, title, words, cited.authors, cited.institutions))
    return papers


def name_parts(name: str) -> tuple[str, str]:
    """The family name and the first given name or initial. A Chinese name stays whole."""
    if has_han(name):
        return plain(name).replace(" ", ""), ""
    if "," in name:
        family, _, given = name.partition(",")
    elif initials := _INITIALS_LAST.fullmatch(name):
        family, given = initials.groups()
    else:
        given, _, family = name.rpartition(" ")
    given = given.strip()
    first = re.split(r"[ .]", given[:1] if given.isupper() and len(given) <= 3 else given)[0]
    return plain(family).rpartition(" ")[2], plain(first).replace(" ", "")


class Authors:
    def __init__(self, papers: list[Paper]) -> None:
        self.papers = papers
        self._by_author: defaultdict[tuple[str, str, str], list[tuple[str, Paper]]] = defaultdict(list)
        for paper in papers:
            wholes = {place_of(institution).whole for institution in paper.institutions}
            for family, given in map(name_parts, paper.authors):
                for whole in wholes:
                    self._by_author[family, given[:1], whole].append((given, paper))

    def papers_by(self, profile: PersonProfile) -> list[Paper]:
        if not self.papers or not profile.name:
            return []
        (family, given), institutions = name_parts(profile.name), profile.values("institution")
        found: dict[tuple[str, str], Paper] = {}
        for whole in dict.fromkeys(place_of(institution).whole for institution in institutions):
            for written, paper in self._by_author.get((family, given[:1], whole), ()):
                is_same_name = written == given or min(len(written), len(given)) == 1
                if is_same_name and any(agree(*pair) for pair in shared_places(institutions, paper.institutions)):
                    found[paper.id, paper.title] = paper
                    if len(found) == _MOST_PAPERS:
                        return list(found.values())
        return list(found.values())
