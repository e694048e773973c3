"""Cells for a spreadsheet. They wait on disk, because the last record may still bring a new column."""

import marshal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, repeat
from tempfile import TemporaryFile
from typing import IO, Any

from semsieve.documents.writers.rows import Row, Target, free_names

# Some rows, as the cells of each column by its name.
Cells = dict[str, list[Any]]

# Later versions spend most of their time looking for shared objects.
_PLAIN_MARSHAL = 2


def columns_of(rows: Sequence[Row]) -> Cells:
    return {name: [row.get(name) for row in rows] for name in dict.fromkeys(chain.from_iterable(rows))}


class Sheet:
    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._theirs: dict[str, None] = {}
        self._ours: dict[str, None] = {}
        self._sizes: list[int] = []
        self.row_count = 0

    def add(self, count: int, theirs: Cells, ours: Cells) -> None:
        """The cells, of so many records and their results, are plain strings, numbers and booleans."""
        self._theirs |= dict.fromkeys(theirs)
        self._ours |= dict.fromkeys(ours)
        self.row_count += count
        columns = [theirs.get(name) for name in self._theirs], [ours.get(name) for name in self._ours]
        self._sizes.append(self._spool.write(marshal.dumps((count, *columns), _PLAIN_MARSHAL)))

    def header(self) -> list[str]:
        return [*self._theirs, *free_names(self._ours, self._theirs)]

    def parts(self) -> Iterator[list[list[Any]]]:
        """For each `add`, a column under every name of the header."""
        self._spool.seek(0)
        for size in self._sizes:
            count, theirs, ours = marshal.loads(self._spool.read(size))
            theirs += repeat(None, len(self._theirs) - len(theirs))
            ours += repeat(None, len(self._ours) - len(ours))
            yield [cells or [""] * count for cells in theirs + ours]


@contextmanager
def open_sheet(target: Target) -> Iterator[Sheet]:
    with TemporaryFile(dir=target.path.parent, prefix=".") as spool:
        yield Sheet(spool)
