"""Find a table's delimiter and header among its first lines."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from semsieve.documents.columns import is_header

HEAD_LINES = 30
# A cell with more bytes than this is a sentence, not the name of a column.
_LONGEST_NAME = 60
# The share of the fullest row's cells that a header fills. A title above it fills fewer.
_HEADER_FILL = 0.7
_DELIMITERS = "\t,;|"
_DIGITS, _NUMBER, _QUESTION = re.compile(r"\d+"), re.compile(r"[-+]?0[-0.,:/ T%]*"), re.compile(r"[?？]\s*$")
# The rank of a header with known names and this many cells, which nothing beats.
_SURE = (1, 3, 0)


class Header(NamedTuple):
    cells: list[str]
    end: int  # The index of the first line after it.
    known: bool
    is_made_up: bool = False
    delimiter: str = ""
    spaced: bool = False  # Whether it is typed with a space after each delimiter.

    def describe(self) -> str:
        """Where the records begin, if that is a guess or is not where one would expect."""
        if self.is_made_up:
            return ", and no line is taken for a header"
        return f", header on line {self.end}" if self.end != 1 or not self.known else ""


def find_header(lines: Sequence[bytes], named: Sequence[str], usual: str = ",") -> Header | None:
    """A header with known names wins, and then the delimiter that gives most rows the same width."""
    head = [line.decode(errors="replace") for line in lines[:HEAD_LINES]]
    best: tuple[tuple[int, ...], Header | None] = ((), None)
    for delimiter in dict.fromkeys(usual + _DELIMITERS):
        if best[0] < _SURE and (found := _header_with(delimiter, head, named)) and found[0] > best[0]:
            best = found
    return best[1]


def unique_names(cells: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for cell in cells:
        name = cell
        while name in names:
            copies[cell] += 1
            name = f"{cell}_{copies[cell] + 1}"
        names[name] = None
    return list(names)


def _header_with(delimiter: str, head: list[str], named: Sequence[str]) -> tuple[tuple[int, ...], Header] | None:
    reader = csv.reader(head, delimiter=delimiter, skipinitialspace=True)
    if not (found := header_among([(row, reader.line_num) for row in reader], named)):
        return None
    rank, header = found
    gaps = head[max(header.end - 1, 0)].count(f"{delimiter} ")
    spaced = gaps > 0 if header.known else gaps >= len(header.cells) - 1 > 0
    return rank, header._replace(delimiter=delimiter, spaced=spaced)


def header_among(head: list[tuple[list[str], int]], named: Sequence[str]) -> tuple[tuple[int, ...], Header] | None:
    """How well these rows, each with the number of its last line, make a table, and its header."""
    rows = [(row, end, sum(map(bool, map(str.strip, row)))) for row, end in head]
    if not (rows := [entry for entry in rows if entry[2]]):
        return None
    fullest = 0
    for cells, end, filled in rows:
        short = sum(len(cell.encode()) <= _LONGEST_NAME for cell in cells)
        # Under a row that is as full, such as one of group headings, a single known name may be a mere cell.
        is_known = 2 * short > len(cells) and is_header(cells, named, 1 if filled > fullest else 2)
        # A survey's questions are long, but may be named.
        if filled >= fullest and (is_known or any(name in cells for name in named)):
            return (1, min(filled, 3), 0), Header(cells, end, True)
        fullest = max(fullest, filled)
    count, width = max((count, width) for width, count in Counter(len(row) for row, _, _ in rows).items())
    fullest = max(filled for row, _, filled in rows if len(row) == width)
    at = next(i for i, row in enumerate(rows) if row[2] >= min(_HEADER_FILL * fullest, max(fullest - 1, 2)))
    cells, end, _ = rows[at]
    if _is_record(cells, [row for row, _, _ in rows[at + 1 :]]):
        cells, end = [f"column{number + 1}" for number in range(max(width, len(cells)))], rows[at - 1][1] if at else 0
        return (0, width > 1, count), Header(cells, end, False, is_made_up=True)
    return (0, width > 1, count), Header(cells, end, False)


def _is_record(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a table's first row is like the others, as opposed to the names of its columns."""
    shapes = [[_DIGITS.sub("0", cell) for cell in row] for row in (cells, *below)]
    if cells[0].isdigit() or (below and "0" in shapes[0][0] and shapes[0][0] == shapes[1][0]):
        return True
    # Words above a column of numbers or dates are its name, and so is a question above what are none.
    for name, *column in zip(*shapes, strict=False):
        if not (filled := list(filter(None, column))):
            continue
        if name and not _NUMBER.fullmatch(name) and all(map(_NUMBER.fullmatch, filled)):
            return False
        if _QUESTION.search(name) and not any(map(_QUESTION.search, filled)):
            return False
    return any(len(cell.encode()) > _LONGEST_NAME for cell in cells)
