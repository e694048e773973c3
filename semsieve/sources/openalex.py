"""Papers with their keywords, from OpenAlex."""

import html
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import Any
from urllib.parse import quote_plus

from semsieve.documents.document import Document
from semsieve.errors import InputError
from semsieve.sources.addresses import endpoint
from semsieve.sources.client import Client, Rules, given_or_new, is_busy
from semsieve.sources.failures import FetchError
from semsieve.sources.responses import Response
from semsieve.sources.service import Service, phrase

ENDPOINT, KEY = "SEMSIEVE_OPENALEX_URL", "OPENALEX_API_KEY"
_PER_PAGE = 100
# The service takes an address of about 4 KB, and the other parameters need some of that.
_LONGEST_QUERY = 3500
_SELECTED = (
    "id,doi,display_name,publication_year,language,authorships,primary_location,keywords,abstract_inverted_index"
)
_AS_TYPED = str.maketrans("“”＂（）", '"""()')
_OPERATOR = re.compile(r'\b(AND|OR|NOT)\b|["“”()（）*]')
_WILDCARD = re.compile(r"(?<=[A-Za-z]{3})\*")
_MARKUP = re.compile(r"</?(?:i|b|em|strong|sub|sup|scp|p|span|italic|bold|(?:jats|mml):\w+)\b[^<>]*>", re.IGNORECASE)


def search_papers(
    query: str,
    *,
    limit: int = 200,
    language: str | None = None,
    since: int | None = None,
    client: Client | None = None,
) -> Iterator[Document]:
    """The most relevant papers. `query` may use AND, OR, NOT, "phrases", (groups) and a * that ends a word."""
    return _papers(_well_formed(query), limit, language, since, client)


def query_of(arguments: Sequence[str]) -> str:
    """A shell takes the quotes off `"monetary policy" OR inflation`, which would change what OR joins."""
    if len(arguments) == 1:
        return arguments[0]
    return " ".join(f'"{part}"' if " " in part.strip() and not _OPERATOR.search(part) else part for part in arguments)


def papers_about(
    terms: Sequence[str], *, limit: int = 200, language: str | None = None, client: Client | None = None
) -> Iterator[Document]:
    """The most relevant papers that have any of the terms. Nothing in a term is an operator."""
    return _papers(" OR ".join(filter(None, map(phrase, terms))), limit, language, None, client)


def _papers(
    query: str, limit: int, language: str | None, since: int | None, client: Client | None
) -> Iterator[Document]:
    parameters = _parameters(query, language, since) | {"per_page": min(limit, _PER_PAGE)}
    url = endpoint(ENDPOINT, "https://api.openalex.org")
    url = url.copy_with(path=url.path.rstrip("/").removesuffix("/works") + "/works")
    if key := os.environ.get(KEY, "").strip():
        parameters["api_key"] = key
    with given_or_new(client) as client:
        service = Service("OpenAlex", client, url, Rules(is_busy=_is_throttled), _explain, key)
        seen: set[str] = set()
        for page in _pages(service, parameters):
            with service.reading():
                new = {paper.id: paper for paper in map(_document, page["results"]) if paper.id not in seen}
            yield from islice(new.values(), limit - len(seen))
            seen.update(new)
            if not new or len(seen) >= limit:
                return


def _pages(service: Service, parameters: dict[str, str | int]) -> Iterator[dict[str, Any]]:
    """By cursor. If that is refused for want of a key, then by number, which reaches the first 10,000 papers."""
    cursor, number = "*", 1
    try:
        while cursor:
            yield (page := service.call(parameters | {"cursor": cursor}))
            with service.reading():
                cursor, number = page["meta"].get("next_cursor"), number + 1
    except FetchError as error:
        if error.status != 401 or service.key:
            raise
        yield from (service.call(parameters | {"page": later}) for later in count(number))


def _parameters(query: str, language: str | None, since: int | None) -> dict[str, str | int]:
    if not re.search(r"\w", query):
        raise InputError("there are no words to search for; give a term such as 'monetary policy'")
    if len(quote_plus(query)) > _LONGEST_QUERY:
        raise InputError(f"the query is longer than OpenAlex takes ({_LONGEST_QUERY:,} bytes, encoded); split it")
    if language and not re.fullmatch("[a-z]{2}", language):
        raise InputError(f"{language!r} is not a language's code; give two letters, such as en or zh")
    filters = [f"language:{language}"] * bool(language) + ([f"publication_year:>{since - 1}"] if since else [])
    # The stemmed search refuses wildcards.
    parameters: dict[str, str | int] = {"search.exact" if "*" in query else "search": query, "select": _SELECTED}
    return parameters | ({"filter": ",".join(filters)} if filters else {})


def _well_formed(query: str) -> str:
    """Punctuation that would be a syntax error, as in a pasted title, becomes space."""
    parts = _WILDCARD.split(query.translate(_AS_TYPED))
    query = "*".join(re.sub(r"[\\*?~|!^:{}\[\]]", " ", part) for part in parts)
    if query.count('"') % 2:
        query = query.replace('"', " ")
    if query.count("(") != query.count(")"):
        query = re.sub("[()]", " ", query)
    return " ".join(query.split())


def _is_throttled(response: Response) -> bool:
    is_spent = response.status == 429 and response.headers.get("X-RateLimit-Remaining") == "0"
    return not is_spent and (response.status == 403 or is_busy(response))


def _explain(response: Response) -> str:
    has_key = bool(os.environ.get(KEY, "").strip())
    if response.status == 429:
        remedy = "" if has_key else f", and a free key in {KEY} gives more"
        return f"the day's allowance is spent; it is renewed at midnight UTC{remedy}"
    try:
        message = str(response.json().get("message", ""))
    except FetchError:
        message = ""
    on_key = f"check {KEY}" if has_key else f"put a free key in {KEY}"
    remedies = {400: "check the query", 401: on_key, 403: on_key, 404: f"check {ENDPOINT}"}
    return "; ".join(filter(None, [message.rstrip("."), remedies.get(response.status, "try again later")]))


def _document(work: Mapping[str, Any]) -> Document:
    authorships = work.get("authorships") or []
    location = work.get("primary_location") or {}
    positions = work.get("abstract_inverted_index") or {}
    words = sorted((position, word) for word, places in positions.items() for position in places)
    record = {
        "id": work["id"].rpartition("/")[2],
        "title": _plain(work.get("display_name") or work.get("title") or ""),
        "abstract": _plain(" ".join(word for _, word in words)),
        "keywords": list(dict.fromkeys(_names(work.get("keywords") or []))),
        "authors": _names(entry.get("author") for entry in authorships),
        "institutions": list(
            dict.fromkeys(_names(place for entry in authorships for place in entry.get("institutions") or []))
        ),
        "year": str(work.get("publication_year") or ""),
        "journal": "".join(_names([location.get("source")])),
        "language": work.get("language") or "",
        "doi": (work.get("doi") or "").removeprefix("https://doi.org/"),
        "url": work.get("doi") or location.get("landing_page_url") or work["id"],
    }
    return Document(record["id"], record["title"], record["abstract"], keywords=record["keywords"], fields=record)


def _names(entities: Iterable[Mapping[str, Any] | None]) -> list[str]:
    return [entity["display_name"] for entity in entities if entity and entity.get("display_name")]


def _plain(text: str) -> str:
    """Publishers' italics and subscripts come through as tags."""
    return " ".join(_MARKUP.sub("", html.unescape(text)).split())
