"""Which addresses belong to a crawl, and how they are stored."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import httpx

from semsieve.errors import InputError
from semsieve.sources.addresses import keys_in, linked_address, shown, typed_address
from semsieve.sources.client import Client
from semsieve.sources.site.frontier import Frontier, Link
from semsieve.sources.site.links import page_key, site_of

_REMEMBERED_LINKS = 20_000


class Scope:
    """The site of the start and of `home`, to which the start redirects; or else what lies under `within`."""

    def __init__(self, address: str, within: Sequence[str], client: Client) -> None:
        self.start = self.home = client.trust(typed_address(address))
        self._keys = keys_in(self.start)
        # Every page repeats the site's menu, and parsing an address is slow.
        self._remembered_link = lru_cache(_REMEMBERED_LINKS)(self._link_to)
        self._within = [client.trust(_top(part.strip(), self.start)) for part in within]

    def resume(self, frontier: Frontier, state: object) -> None:
        self._frontier = frontier
        job = " within ".join(map(shown, [self.start, *self._within]))
        # A crawl that never got its first page holds nothing to protect.
        if home := frontier.setting("home"):
            if (earlier := frontier.setting("job")) != job:
                raise InputError(f"{state}: this holds a crawl of {earlier}; delete it, or write to another file")
            self.home = httpx.URL(home)
        else:
            frontier.begin(job)

    def settle_home(self, url: httpx.URL) -> None:
        self.home = url.copy_with(raw_path=b"/")
        self._frontier.set("home", str(self.home))

    def __contains__(self, url: httpx.URL) -> bool:
        own, site = {site_of(self.start), site_of(self.home)}, site_of(url)
        if not self._within:
            return site in own
        tops = (top for top in self._within if site == site_of(top) or {site, site_of(top)} <= own)
        return any(_lies_under(url.path, top.path) for top in tops)

    def links_among(self, addresses: Iterable[str], depth: int) -> list[Link]:
        return [Link(link.key, link.url, depth) for link in map(self._remembered_link, addresses) if link]

    def _link_to(self, address: str) -> Link | None:
        url = linked_address(address)
        return self.link(self._at_home(url.copy_with(userinfo=b"")), 0) if url and url in self else None

    def _at_home(self, url: httpx.URL) -> httpx.URL:
        """A site's links to itself often have a www too many or too few, or still say http."""
        if site_of(url) != site_of(self.home) or (url.scheme, url.netloc) == (self.home.scheme, self.home.netloc):
            return url
        return url.copy_with(scheme=max(url.scheme, self.home.scheme, key=len), netloc=self.home.netloc)

    def link(self, url: httpx.URL, depth: int) -> Link:
        """Without the keys that the user gave in the start."""
        for key, hidden in self._keys.items():
            url = httpx.URL(str(url).replace(key, hidden))
        return Link(page_key(url), str(url), depth)

    def address(self, link: Link) -> httpx.URL:
        address = link.url
        for key, hidden in self._keys.items():
            address = address.replace(hidden, key)
        return httpx.URL(address)


def _top(part: str, start: httpx.URL) -> httpx.URL:
    """`people/` is a path, since a host's name has a dot or a port."""
    if re.match(r"[^/]*[.:]", part):
        return typed_address(part)
    return linked_address(f"/{part.lstrip('/')}", start) or start


def _lies_under(path: str, top: str) -> bool:
    return f"{path}/".startswith(f"{top.rstrip('/')}/")
