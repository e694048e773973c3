"""Read the items of RSS and Atom feeds."""

import re
import time
from collections.abc import Iterator
from io import BytesIO
from typing import Any

from semsieve.documents.batch import Batch
from semsieve.documents.bibliography.citations import names_among
from semsieve.documents.context import Reading
from semsieve.documents.pages import visible_text
from semsieve.documents.problems import Unreadable, damaged
from semsieve.documents.readers.objects import ObjectBatch
from semsieve.documents.streams.content import Content

_ITEM_END = re.compile(r"</(\w+:)?(item|entry)\s*>")
_FEED_END = re.compile(r"</(\w+:)?(rss|feed|RDF)\s*>|<feed\b[^<>]*/>")
_ITEMS_AT_ONCE = 1000
_CITED = {**names_among(("title", "keywords", "authors", "date", "url")), "abstract": ["text"]}


def read_feed(content: Content, reading: Reading) -> Iterator[Batch]:
    data, failure = content.whole()
    items, is_whole = parse_feed(data.decode(errors="replace"))
    numbers = []
    for number, item in enumerate(items, 1):
        if item["title"] or item["text"]:
            numbers.append(number)
            item["id"] = item["id"] or f"{reading.name}:{number}"
        else:
            reading.skip(number, "this item has neither title nor text; correct or remove it")
    for start in range(0, len(numbers), _ITEMS_AT_ONCE):
        part = numbers[start : start + _ITEMS_AT_ONCE]
        batch = ObjectBatch(reading, [items[number - 1] for number in part], part, {})
        batch.cited, batch.is_data_set = None if reading.as_records else _CITED, False
        yield batch
    if failure or not is_whole:
        raise Unreadable(
            str(failure or "the feed is cut off, or is no feed; get a whole copy"), len(items) + bool(items)
        )


def parse_feed(text: str, address: str = "") -> tuple[list[dict[str, Any]], bool]:
    """A record for each whole item, and whether the feed has its end. `address` makes the links absolute."""
    import feedparser

    if not (is_whole := bool(_FEED_END.search(text))):
        # feedparser would pass half an item off as a whole one.
        text = text[: max((end.end() for end in _ITEM_END.finditer(text)), default=0)]
    headers = {"content-type": "application/xml; charset=utf-8", "content-location": address}
    # feedparser would open a bare string as a file or an address.
    data = BytesIO(text.lstrip().encode(errors="replace"))
    with damaged("a feed"):
        # The markup is only searched for its text, so it need not be made safe.
        parsed = feedparser.parse(data, response_headers=headers, sanitize_html=False, resolve_relative_uris=False)
    return feed_items(parsed), is_whole


def feed_items(parsed: Any) -> list[dict[str, Any]]:
    """A record for each item of a result of `feedparser.parse`."""
    feed = _text(parsed.feed.get("title_detail"))
    return [_item(entry, feed) for entry in parsed.entries]


def _item(entry: Any, feed: str) -> dict[str, Any]:
    # feedparser's own look-up is slow, and warns about some keys.
    entry = dict(dict.items(entry))
    fullest = max(
        [*entry.get("content", ()), entry.get("summary_detail", {})], key=lambda body: len(body.get("value", ""))
    )
    date = entry.get("published_parsed") or entry.get("updated_parsed")
    return {
        "id": entry.get("id") or entry.get("link", ""),
        "title": _text(entry.get("title_detail")),
        "text": _text(fullest),
        "keywords": [term for tag in entry.get("tags", ()) if (term := tag.get("label") or tag.get("term"))],
        "authors": [name for author in entry.get("authors", ()) if (name := author.get("name"))],
        "date": time.strftime("%Y-%m-%dT%H:%M:%SZ", date) if date else "",
        "url": entry.get("link", ""),
        "feed": feed,
    }


def _text(detail: Any) -> str:
    value: str = detail.get("value", "") if detail else ""
    return visible_text(value) if value and "html" in detail.get("type", "") else value.strip()
