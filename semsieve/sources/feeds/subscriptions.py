"""Feeds as the user names them, and what one look at a feed finds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from typing import Any

import httpx

from semsieve.documents.problems import Unreadable
from semsieve.documents.readers.feeds import parse_feed
from semsieve.documents.streams.decoding import decode_page
from semsieve.errors import InputError
from semsieve.sources.addresses import linked_address, origin, shown, typed_address
from semsieve.sources.client import Client, Rules, refusal
from semsieve.sources.failures import FetchError
from semsieve.sources.responses import SIZE_LIMIT
from semsieve.sources.tags import tags_in

# Hundreds of hosts would otherwise hold a socket each between looks.
_HEADERS = {"Accept": "application/atom+xml,application/rss+xml,application/xml;q=0.9,*/*;q=0.5", "Connection": "close"}
_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}
# Enough not to burst on a host that serves many feeds.
_DELAY = 0.2
_ADDRESS = re.compile(
    r"\w+://|feed:|[\w-]+(\.[\w-]+)*:\d|[\w-]+(\.[\w-]+)+([/?]|$)(?<!\.opml)(?<!\.(xml|txt|rss))(?<!\.atom)"
)
_WRITTEN = re.compile(r"""(?:https?|feed)://(?:(?![,;](?:https?|feed)://)[^\s"<>，；、。（）“”])+""", re.IGNORECASE)
_FIRST_TAG = re.compile(r"<([A-Za-z][\w:]*)")
_COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
_OPENING = 4096


@dataclass(frozen=True, slots=True)
class Feed:
    """A feed, or a list of feeds. It is in a file only if the user named that file."""

    place: httpx.URL | Path

    @property
    def name(self) -> str:
        return shown(self.place) if isinstance(self.place, httpx.URL) else str(self.place)

    @property
    def host(self) -> object:
        return origin(self.place) if isinstance(self.place, httpx.URL) else None

    @property
    def digest(self) -> bytes:
        """Stands for the address in the state, since an address may hold a key."""
        place = self.place if isinstance(self.place, httpx.URL) else self.place.resolve()
        return blake2b(str(place).encode(errors="replace"), digest_size=16).digest()


@dataclass(frozen=True, slots=True)
class Look:
    """`conditions` are the headers with which to ask next time; None leaves them as they were."""

    items: list[dict[str, Any]] = field(default_factory=list)
    feeds: list[Feed] = field(default_factory=list)
    unusable: list[str] = field(default_factory=list)
    conditions: dict[str, str] | None = None


def named_feed(argument: str, client: Client) -> Feed:
    if _ADDRESS.match(argument.strip()) and ("://" in argument or not Path(argument).is_file()):
        return Feed(client.trust(typed_address(argument)))
    if not Path(argument).exists() or Path(argument).is_dir():
        raise InputError(f"{argument}: there is no such file; give an OPML file, or an address such as https://...")
    return Feed(Path(argument))


def look_at(feed: Feed, conditions: Mapping[str, str], client: Client) -> Look:
    if isinstance(feed.place, Path):
        return _read(feed, _file_content(feed.place), client)
    response = client.get(feed.place, Rules({**_HEADERS, **conditions}, _DELAY, attempts=2))
    if response.status == 304:
        return Look()
    if response.status != 200:
        raise refusal(response)
    conditions = {_CONDITIONS[name]: v for name, v in response.headers.items() if name in _CONDITIONS and v.isascii()}
    return _read(feed, response.body, client, response.url.copy_with(query=None), response.charset, conditions)


def _file_content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise FetchError(str(path), f"cannot be read ({error.strerror})") from None
    if len(data) > SIZE_LIMIT:
        raise FetchError(str(path), f"larger than the limit of {SIZE_LIMIT >> 20} MB")
    return data


def _read(
    feed: Feed,
    data: bytes,
    client: Client,
    url: httpx.URL | None = None,
    charset: str | None = None,
    conditions: dict[str, str] | None = None,
) -> Look:
    """`url` is None for a file."""
    try:
        text, _ = decode_page(data, charset)
        first = _FIRST_TAG.search(_COMMENT.sub("", text[:_OPENING]))
        kind = first[1].lower() if first else ""
        if kind == "opml" or not (kind or url):
            return _listed(feed, text, kind, client)
        if kind == "html":
            raise Unreadable(f"this is a web page, not a feed; {_remedy(text, url)}")
        items, is_whole = parse_feed(text, str(url or ""))
        if not is_whole:
            raise Unreadable("this is not an RSS or Atom feed, or it is cut off; check the address")
        return Look(items, conditions=conditions)
    except Unreadable as error:
        raise FetchError(feed.name, str(error)) from None


def _listed(outline: Feed, text: str, kind: str, client: Client) -> Look:
    """The user vouches for the feeds in a file of their own, but not for those in a list that was fetched."""
    if kind:
        entries = [attributes.get("xmlurl", "").strip() for _, attributes in tags_in(text, {"outline"})]
    else:
        lines = (line for line in map(str.strip, text.splitlines()) if not line.startswith("#"))
        entries = [address for line in lines for address in _addresses_in(line)]
    look = Look()
    for entry in filter(None, entries):
        try:
            url = typed_address(entry) if _ADDRESS.match(entry) else None
        except InputError:
            url = None
        if url is None:
            look.unusable.append(shown(entry))
        else:
            look.feeds.append(
                Feed(client.trust(url) if isinstance(outline.place, Path) else url.copy_with(userinfo=b""))
            )
    if not look.feeds:
        raise FetchError(outline.name, "it lists no feeds; give OPML from your feed reader, or one address a line")
    return look


def _addresses_in(line: str) -> list[str]:
    """People write a feed's name or a remark beside its address."""
    found = (address.rstrip(",;") for address in _WRITTEN.findall(line))
    return [address if "(" in address else address.removesuffix(")") for address in found] or [line]


def _remedy(html: str, url: httpx.URL | None) -> str:
    for _, link in tags_in(html, {"link"}):
        if re.search(r"(rss|atom)\+xml", link.get("type", "")) and (found := linked_address(link.get("href", ""), url)):
            return f"give the feed that it names, {shown(found)}"
    return "look on it for an RSS or Atom link"
