"""What each host's robots.txt allows, by RFC 9309."""

from dataclasses import replace

import httpx
from protego import Protego

from semsieve.sources.client import AGENT, Client, Rules, is_busy, refusal
from semsieve.sources.failures import FetchError

# How a site answers a crawler that it has blocked for a while.
DENIED = (401, 403)
_DAY = 86_400


class Robots:
    """A robots.txt that is absent allows everything. For one that cannot be reached, the methods raise."""

    def __init__(self, client: Client, least_delay: float) -> None:
        self._client, self._rules = client, Rules(delay=least_delay)
        self._known: dict[tuple[str, bytes], Protego | FetchError] = {}
        self._statuses: dict[tuple[str, bytes], int] = {}

    def allow(self, url: httpx.URL) -> bool:
        return bool(self._of(url).can_fetch(str(url), AGENT))

    def delay(self, url: httpx.URL) -> float:
        return max(self._rules.delay, min(_DAY, float(self._of(url).crawl_delay(AGENT) or 0)))

    def check_open(self, url: httpx.URL) -> None:
        """Raises if the host has gone down, or has begun to shut this crawler out."""
        self._read(url, replace(self._rules, delay=self.delay(url)))

    def _of(self, url: httpx.URL) -> Protego:
        key = url.scheme, url.netloc
        if key not in self._known:
            try:
                self._known[key] = self._read(url, self._rules)
            except FetchError as error:
                self._known[key] = error
        if isinstance(known := self._known[key], FetchError):
            raise known.with_traceback(None)
        return known

    def _read(self, url: httpx.URL, rules: Rules) -> Protego:
        response = self._client.get(url.copy_with(raw_path=b"/robots.txt"), rules)
        if response.status >= 500 or is_busy(response):
            raise refusal(response, "nothing may be crawled until robots.txt can be read; try again later")
        first_status = self._statuses.setdefault((url.scheme, url.netloc), response.status)
        if response.status in DENIED and first_status not in DENIED:
            raise refusal(response, "the site has begun to refuse this crawl; try again later, with a longer --delay")
        robots = Protego.parse(response.body.decode("utf-8-sig", "replace") if response.status < 300 else "")
        if (asked := robots.crawl_delay(AGENT) or 0) > rules.delay:
            self._client.note(f"{url.host}: robots.txt asks for {asked:g} s between requests")
        return robots
