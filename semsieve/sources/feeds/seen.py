"""Which items have been written, and how to ask each feed whether it has changed."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from hashlib import blake2b
from typing import Any

from semsieve.sources.feeds.subscriptions import Feed

SCHEMA = (
    "CREATE TABLE feeds (feed BLOB PRIMARY KEY, conditions TEXT) WITHOUT ROWID",
    "CREATE TABLE seen (feed BLOB, mark BLOB, PRIMARY KEY (feed, mark)) WITHOUT ROWID",
)

Record = Mapping[str, Any]


class Seen:
    """A feed's past is read once, so two runs that share a state each get every item that is new while they run."""

    def __init__(self, database: sqlite3.Connection, forget: bool) -> None:
        self._database, self._forget = database, forget
        self._marks: set[bytes] = set()
        self._conditions: dict[Feed, dict[str, str]] = {}

    def load(self, feed: Feed) -> None:
        self._conditions[feed] = {}
        if not self._forget:
            rows = self._database.execute("SELECT mark FROM seen WHERE feed = ?", (feed.digest,))
            self._marks.update(mark for (mark,) in rows)
            for (stored,) in self._database.execute("SELECT conditions FROM feeds WHERE feed = ?", (feed.digest,)):
                self._conditions[feed] = json.loads(stored)

    def conditions(self, feed: Feed) -> dict[str, str]:
        return self._conditions[feed]

    def set_conditions(self, feed: Feed, conditions: dict[str, str]) -> None:
        self._conditions[feed] = conditions
        with self._database:
            self._database.execute("INSERT OR REPLACE INTO feeds VALUES (?, ?)", (feed.digest, json.dumps(conditions)))

    def unseen(self, feed: Feed, items: Sequence[Record]) -> Iterator[Record]:
        """Each becomes seen when the next is asked for."""
        uses, digest = Counter(item["id"] for item in items), feed.digest
        for item in items:
            marks = {_mark_anywhere(item), *_marks_in_feed(digest, item, has_own_id=uses[item["id"]] == 1)}
            if marks.isdisjoint(self._marks):
                yield item
            if not marks <= self._marks:
                self._marks |= marks
                with self._database:
                    self._database.executemany("INSERT OR IGNORE INTO seen VALUES (?, ?)", [(digest, m) for m in marks])

    def note_written(self, record: Record) -> None:
        self._marks.add(_mark_anywhere(record))


def _marks_in_feed(feed: bytes, item: Record, has_own_id: bool) -> list[bytes]:
    """These hold when an item is edited. An id such as 17 means something only within its feed."""
    if has_own_id and item["id"] not in ("", item["url"]):
        return [_digest(feed, item["id"])]
    # An address alone is no identity: a forecast or a status page keeps its address from day to day.
    dated = [_digest(feed, item["url"], item["date"])] if has_own_id and item["url"] and item["date"] else []
    return [_digest(feed, item["url"], item["title"], item["text"]), *dated]


def _mark_anywhere(record: Record) -> bytes:
    """Holds when two feeds carry one story, or a feed changes its ids. Some feeds give every item the same address."""
    facts = record.get("url"), record.get("title"), record.get("date")
    return _digest(*facts, "" if all(facts) else record.get("text"))


def _digest(*parts: object) -> bytes:
    return blake2b(ascii([part or "" for part in parts]).encode(), digest_size=12).digest()
