"""OpenAlex's /works, as its documentation describes search, filters, selection, cursors and errors."""

import re

from tests.services.server import Reply, Server

SPENT = Reply(
    {"error": "Rate limit exceeded", "message": "Insufficient budget."},
    429,
    {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 43200},
)


class OpenAlex(Server):
    """`papers` are dicts of title, abstract, keywords, authors, institution, year and language, all optional."""

    variable = "SEMSIEVE_OPENALEX_URL"

    def __init__(self, papers, key=None):
        super().__init__()
        self.papers, self.key = list(papers), key

    def answer(self, request):
        query = request.query
        search, per_page = query.get("search", query.get("search.exact", "")), int(query.get("per_page", 25))
        if request.path != "/works":
            return _error(404, "Not found")
        if query.get("api_key", self.key) != self.key:
            return _error(401, f"API key {query['api_key']} not found")
        if len(request.target) > 4094:
            return _error(400, "Request URL too long")
        if not 1 <= per_page <= 100:
            return _error(400, "per_page must be between 1 and 100")
        if search.count('"') % 2 or search.count("(") != search.count(")") or "*" in query.get("search", ""):
            return _error(400, "Invalid search query")
        filters = dict(part.split(":", 1) for part in query.get("filter", "").split(",") if part)
        if unknown := filters.keys() - {"language", "publication_year"}:
            return _error(400, f"Unknown filter field: {unknown}")
        found = [
            (n, paper) for n, paper in enumerate(self.papers) if _matches(paper, search) and _passes(paper, filters)
        ]
        is_later = query.get("cursor", "*") != "*"
        start = int(query["cursor"].strip("=+")) if is_later else per_page * (int(query.get("page", 1)) - 1)
        works = [_work(*pair) for pair in found[start : start + per_page]]
        if "select" in query:
            works = [{name: work[name] for name in query["select"].split(",")} for work in works]
        # The last page with results still has a cursor, which leads to an empty one.
        cursor = f"+{start + per_page}==" if works and "cursor" in query else None
        return {"meta": {"count": len(found), "per_page": per_page, "next_cursor": cursor}, "results": works}


def _error(status, message):
    return Reply({"error": "Invalid request", "message": message}, status)


def _matches(paper, search):
    text = "\n".join([paper.get("title") or "", paper.get("abstract") or "", *paper.get("keywords", [])]).lower()
    groups = [[]]
    for token in re.findall(r'"[^"]*"|[^\s()]+', search):
        if token == "OR":
            groups.append([])
        elif token != "AND":
            groups[-1].append(token.strip('"*').lower())
    return any(all(word in text for word in group) for group in groups)


def _passes(paper, filters):
    language = paper.get("language", "en")
    after = int(filters.get("publication_year", ">0").removeprefix(">"))
    return filters.get("language", language) == language and paper.get("year", 2020) > after


def _work(number, paper):
    positions = {}
    for position, word in enumerate((paper.get("abstract") or "").split()):
        positions.setdefault(word, []).append(position)
    institutions = [{"display_name": paper["institution"]}] if "institution" in paper else []
    return {
        "id": f"https://openalex.org/W{number + 1}",
        "doi": f"https://doi.org/{paper['doi']}" if "doi" in paper else None,
        "display_name": paper.get("title"),
        "publication_year": paper.get("year", 2020),
        "language": paper.get("language", "en"),
        "authorships": [
            {"author": {"display_name": name}, "institutions": institutions} for name in paper.get("authors", [])
        ],
        "primary_location": {"source": {"display_name": paper["journal"]}} if "journal" in paper else None,
        "keywords": [{"display_name": keyword, "score": 0.6} for keyword in paper.get("keywords", [])],
        "abstract_inverted_index": positions or None,
    }
