"""What a crawl has fetched and has still to fetch. Each visit is one transaction, so a kill loses no other."""

import sqlite3
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from hashlib import blake2b
from typing import NamedTuple

SCHEMA = (
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT)",
    "CREATE TABLE links (key TEXT PRIMARY KEY, url TEXT, depth INTEGER, outcome TEXT, reason TEXT)",
    "CREATE INDEX waiting ON links (depth) WHERE outcome = 'waiting'",
    "CREATE TABLE pages (digest BLOB UNIQUE, url TEXT, html BLOB)",
)
# Some servers answer any path with the home page, whose relative links then multiply without end. So a copy's links
# are followed only if they are as few as a frameset's, which may well be the same in every person's folder.
_FRAMESET_LINKS = 3


class Outcome(StrEnum):
    WAITING = "waiting"
    PAGE = "page"
    COPY = "copy"
    REDIRECT = "redirect"
    FORBIDDEN = "forbidden"
    NOT_A_PAGE = "not a page"
    ELSEWHERE = "elsewhere"
    BROKEN = "broken"
    FAILED = "failed"  # For now: the next run tries again.


class Link(NamedTuple):
    key: str
    url: str
    depth: int


class Frontier:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def setting(self, name: str) -> str:
        row = self._database.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return str(row[0]) if row else ""

    def set(self, name: str, value: str) -> None:
        with self._database:
            self._database.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, value))

    def begin(self, job: str) -> None:
        self._database.execute("DELETE FROM links")
        self.set("job", job)

    def restart(self, start: Link) -> None:
        with self._database:
            self._add([start])
            self._database.execute("UPDATE links SET outcome = 'waiting' WHERE outcome = 'failed'")

    def next(self, deepest: int) -> Link | None:
        """Breadth first, and within a depth in the order of finding."""
        query = (
            "SELECT key, url, depth FROM links WHERE outcome = 'waiting' AND depth <= ? ORDER BY depth, rowid LIMIT 1"
        )
        row = self._database.execute(query, (deepest,)).fetchone()
        return Link(*row) if row else None

    def is_settled(self, key: str) -> bool:
        """An address that redirected may lead elsewhere the next time, as a gate that sets a cookie does."""
        query = "SELECT 1 FROM links WHERE key = ? AND outcome NOT IN ('waiting', 'redirect')"
        return bool(self._database.execute(query, (key,)).fetchone())

    def settle(self, trail: list[Link], outcome: Outcome, reason: str = "") -> None:
        """`trail` is the link that was visited, then those that it redirected to."""
        with self._database:
            self._mark(trail[:1] if outcome is Outcome.FAILED else trail, outcome, reason)

    def keep(self, trail: list[Link], html: str, links: Sequence[Link]) -> bool:
        """False if the same page was kept under another address."""
        data = html.encode(errors="replace")
        row = blake2b(data, digest_size=16).digest(), trail[-1].url, zlib.compress(data, 1)
        with self._database:
            is_new = self._database.execute("INSERT OR IGNORE INTO pages VALUES (?, ?, ?)", row).rowcount == 1
            self._mark(trail, Outcome.PAGE if is_new else Outcome.COPY, "")
            if is_new or len(links) <= _FRAMESET_LINKS:
                self._add(links)
        return is_new

    def pages(self, limit: int) -> Iterator[tuple[str, str]]:
        for url, html in self._database.execute("SELECT url, html FROM pages ORDER BY rowid LIMIT ?", (limit,)):
            yield url, zlib.decompress(html).decode()

    def broken(self) -> list[tuple[str, str]]:
        return self._database.execute("SELECT url, reason FROM links WHERE outcome = 'broken'").fetchall()

    def counts(self) -> Counter[Outcome]:
        rows = self._database.execute("SELECT outcome, count(*) FROM links GROUP BY outcome")
        return Counter({Outcome(outcome): count for outcome, count in rows})

    def _add(self, links: Iterable[Link]) -> None:
        self._database.executemany("INSERT OR IGNORE INTO links VALUES (?, ?, ?, 'waiting', '')", links)

    def _mark(self, trail: list[Link], outcome: Outcome, reason: str) -> None:
        rows = [(*link, Outcome.REDIRECT, "") for link in trail[:-1]] + [(*trail[-1], outcome, reason)]
        self._database.executemany("INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?, ?)", rows)
