"""A deleted person's name is also in what the database keeps for retraining."""

from typing import Any

from semsieve.people.identity import name_key
from semsieve.people.judging.authors import Paper, name_parts


def without_person(settings: dict[str, Any], name: str) -> dict[str, Any]:
    """A finder's settings without this name among the terms, authors, known people and labelled profiles."""
    key, parts = name_key(name), name_parts(name)
    papers = [Paper(*paper) for paper in settings["papers"]]
    papers = [
        paper._replace(authors=[author for author in paper.authors if name_parts(author) != parts]) for paper in papers
    ]
    # Terms that were grown from the profiles can be names.
    terms = {term: found for term, found in settings["scope"]["terms"].items() if found[0] or name_key(term) != key}
    return settings | {
        "scope": settings["scope"] | {"terms": terms},
        "papers": [list(paper) for paper in papers if paper.authors],
        "companions": {other: found for other, found in settings["companions"].items() if other != key},
        "labelled": [pair for pair in settings["labelled"] if name_key(pair[0][0]) != key],
    }
