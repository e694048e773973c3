"""A polite crawl of one site, which can be killed and resumed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import httpx

from semsieve.documents.document import Document
from semsieve.documents.pages import read_page
from semsieve.documents.problems import Problem, Unreadable, warn
from semsieve.documents.streams.decoding import decode_page
from semsieve.sources.client import Client, Rules, given_or_new, refusal
from semsieve.sources.failures import FetchError
from semsieve.sources.responses import Response
from semsieve.sources.site.frontier import SCHEMA, Frontier, Link, Outcome
from semsieve.sources.site.links import forbids_following, links_in, may_be_a_page
from semsieve.sources.site.robots import DENIED, Robots
from semsieve.sources.site.scope import Scope
from semsieve.sources.state import StatePath, open_state

_ACCEPT = {"Accept": "text/html,application/xhtml+xml,*/*;q=0.1"}
# After this many failures in a row, the site itself may be down or shut.
_SUSPICIOUS_FAILURES = 3
_WHY_NO_PAGE = {
    Outcome.FORBIDDEN: "the site's robots.txt forbids crawling it; ask its owner, or save the pages yourself",
    Outcome.NOT_A_PAGE: "this is not a web page; give a page that links to the others",
}


class Crawl:
    """Made by `open_crawl`."""

    def __init__(self, scope: Scope, frontier: Frontier, client: Client, delay: float) -> None:
        self.frontier, self._scope, self._client = frontier, scope, client
        self._robots = Robots(client, delay)

    def pages_kept(self) -> int:
        return self.frontier.counts()[Outcome.PAGE]

    def run(self, depth: int, limit: int, on_problem: Callable[[Problem], object] = warn) -> Iterator[tuple[str, str]]:
        """Each new page's address and HTML, until `limit` pages are kept, those of earlier runs included."""
        self.frontier.restart(self._scope.link(self._scope.start, 0))
        for address, reason in self.frontier.broken():
            on_problem(Problem(address, 0, reason))
        kept, failures = self.pages_kept(), 0
        while kept < limit and (link := self.frontier.next(depth)):
            trail = [link]
            try:
                page, failures = self._visit(trail), 0
            except FetchError as error:
                if link.depth == 0:
                    raise
                is_passing = error.is_passing or error.status in DENIED
                self.frontier.settle(trail, Outcome.FAILED if is_passing else Outcome.BROKEN, error.reason)
                on_problem(Problem(link.url, 0, error.reason))
                failures += is_passing
                if failures == _SUSPICIOUS_FAILURES:
                    self._robots.check_open(self._scope.home)
                    failures = 0
            else:
                if page:
                    kept += 1
                    yield page

    def _visit(self, trail: list[Link]) -> tuple[str, str] | None:
        found = self._fetch(trail)
        if isinstance(found, Outcome):
            if trail[0].depth == 0:
                raise FetchError(trail[-1].url, _WHY_NO_PAGE[found])
            self.frontier.settle(trail, found)
            return None
        try:
            html, encoding = decode_page(found.body, found.charset)
        except Unreadable:
            raise FetchError(trail[-1].url, "the server calls this a web page, but it is not text") from None
        if trail[0].depth == 0:
            self._scope.settle_home(found.url)
        urls = [] if forbids_following(found.headers.get("X-Robots-Tag", "")) else links_in(html, found.url, encoding)
        links = self._scope.links_among(urls, trail[0].depth + 1)
        return (trail[-1].url, html) if self.frontier.keep(trail, html, links) else None

    def _fetch(self, trail: list[Link]) -> Response | Outcome:
        """Adds to `trail` the redirects that it follows. Each must pass the checks that a link must pass."""
        url, depth = self._scope.address(trail[0]), trail[0].depth
        obstacle = self._obstacle(url)

        def may_follow(target: httpx.URL) -> bool:
            nonlocal obstacle
            link = self._scope.link(target, depth)
            # Wherever the start leads is the site.
            if depth and target not in self._scope:
                obstacle = Outcome.ELSEWHERE
            elif self.frontier.is_settled(link.key):
                obstacle = Outcome.REDIRECT
            else:
                trail.append(link)
                obstacle = self._obstacle(target)
            return not obstacle

        if obstacle:
            return obstacle
        rules = Rules(_ACCEPT, self._robots.delay(url), wants_body=_is_html, may_follow=may_follow)
        response = self._client.get(url, rules)
        if not obstacle and response.status != 200:
            raise refusal(response)
        return obstacle or (response if _is_html(response.headers) else Outcome.NOT_A_PAGE)

    def _obstacle(self, url: httpx.URL) -> Outcome | None:
        if not may_be_a_page(url):
            return Outcome.NOT_A_PAGE
        return None if self._robots.allow(url) else Outcome.FORBIDDEN


@contextmanager
def open_crawl(
    address: str, *, within: Sequence[str] = (), delay: float = 1, state: StatePath = None, client: Client | None = None
) -> Iterator[Crawl]:
    """A `state` file lets a later crawl go on from this one. With `within`, only links under those are followed."""
    with given_or_new(client) as client:
        scope = Scope(address, within, client)
        with open_state(state, "crawl", SCHEMA, "pages") as database:
            frontier = Frontier(database)
            scope.resume(frontier, state)
            yield Crawl(scope, frontier, client, delay)


def crawl_site(
    address: str,
    *,
    depth: int = 5,
    limit: int = 1000,
    within: Sequence[str] = (),
    delay: float = 1,
    state: StatePath = None,
    client: Client | None = None,
    on_problem: Callable[[Problem], object] = warn,
) -> Iterator[Document]:
    """The pages that `state` holds already, then the others as they are fetched."""
    with open_crawl(address, within=within, delay=delay, state=state, client=client) as crawl:
        for pages in (crawl.frontier.pages(limit), crawl.run(depth, limit, on_problem)):
            yield from (page_document(*page) for page in pages)


def page_document(address: str, html: str) -> Document:
    title, text = read_page(html)
    record = {"id": address, "title": title, "url": address, "text": text, "html": html}
    return Document(address, title, text, html, fields=record)


def _is_html(headers: httpx.Headers) -> bool:
    return "html" in headers.get("Content-Type", "html").lower()
