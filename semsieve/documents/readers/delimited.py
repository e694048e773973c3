"""Read CSV and TSV."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, repeat

from semsieve.documents.batch import Batch
from semsieve.documents.context import Reading
from semsieve.documents.problems import Unreadable
from semsieve.documents.readers.table_header import HEAD_LINES, Header, find_header
from semsieve.documents.readers.tables import Part, table_batches
from semsieve.documents.streams.content import Content
from semsieve.documents.streams.decoding import UNDECODABLE, has_bad_bytes
from semsieve.documents.streams.limits import RECORD_LIMIT, TOO_LARGE
from semsieve.documents.streams.lines import Block

_UNCLOSED = 'a quote is not closed; close it, or write a quote inside a cell as ""'

csv.field_size_limit(max(csv.field_size_limit(), RECORD_LIMIT))


def read_csv(content: Content, reading: Reading) -> Iterator[Batch]:
    return _read(content.blocks(), reading, ",")


def read_tsv(content: Content, reading: Reading) -> Iterator[Batch]:
    return _read(content.blocks(), reading, "\t")


def _read(blocks: Iterator[Block], reading: Reading, usual_delimiter: str) -> Iterator[Batch]:
    head: list[bytes] = []
    header = None
    for block in blocks:
        head += block.lines
        header = find_header(head, reading.headers, usual_delimiter)
        if len(head) >= HEAD_LINES or (header and (header.known or (reading.is_stream and len(head) > header.end))):
            break
    if header is None:
        if any(b"".join(lines).strip(b" \t\n,;") for lines in chain([head], (block.lines for block in blocks))):
            raise Unreadable(f"no header in the first {HEAD_LINES} lines; remove the empty rows above it")
        return
    parts = _Rows(header, reading).parse(chain([head[header.end :]], (block.lines for block in blocks)))
    yield from table_batches(header, _without_empty_end(parts) if reading.as_records else parts, reading)


def _without_empty_end(parts: Iterator[Part]) -> Iterator[Part]:
    """Empty rows wait until one follows that is not."""
    waiting: list[int] = []
    for rows, numbers in parts:
        end = next((at + 1 for at in reversed(range(len(rows))) if rows[at].count("") < len(rows[at])), 0)
        if end:
            yield [*repeat(("",) * len(rows[0]), len(waiting)), *rows[:end]], [*waiting, *numbers[:end]]
            waiting = []
        waiting += numbers[end:]


class _Rows:
    """Splits lines into rows of the header's width. A broken row costs its first line, and the rest is read again."""

    def __init__(self, header: Header, reading: Reading) -> None:
        self._header, self._reading = header, reading
        self._width = len(header.cells)
        self._pending: list[str] = []
        self._first = header.end + 1
        self._has_bad_bytes = False

    def parse(self, blocks: Iterator[list[bytes]]) -> Iterator[tuple[list[tuple[str, ...]], list[int]]]:
        """Yields rows and their line numbers."""
        waiting = 0
        for lines in chain(blocks, [None]):
            in_quote = bool(self._pending)
            if lines is not None:
                self._pending += self._decode(lines)
                waiting = waiting + sum(map(len, lines)) if in_quote else 0
                if in_quote and waiting <= RECORD_LIMIT and not any(b'"' in line for line in lines):
                    continue
            rows, numbers = self._take_rows(is_last=lines is None, too_large=waiting > RECORD_LIMIT)
            if rows:
                waiting = 0
                yield rows, numbers

    def _decode(self, lines: list[bytes]) -> list[str]:
        with suppress(UnicodeDecodeError):
            return list(map(bytes.decode, lines))
        self._has_bad_bytes = True
        return [line.decode(errors="surrogateescape") for line in lines]

    def _take_rows(self, is_last: bool, too_large: bool) -> tuple[list[tuple[str, ...]], list[int]]:
        # Tuples of strings, unlike lists, drop out of the cyclic garbage collector's sight.
        rows: list[tuple[str, ...]] = []
        numbers: list[int] = []
        lines, first, width, header, at = self._pending, self._first, self._width, self._header.cells, 0
        while at < len(lines):
            start, unread = at, map(lines.__getitem__, range(at, len(lines)))
            reader = csv.reader(
                unread, delimiter=self._header.delimiter, strict=True, skipinitialspace=self._header.spaced
            )
            try:
                for row in reader:
                    end = start + reader.line_num
                    if len(row) != width or end > at + 1 or self._has_bad_bytes or not row[0].strip():
                        row = self._mend(row, at, end)
                    if row and (row != header or width == 1):
                        rows.append(tuple(row))
                        numbers.append(first + at)
                    at = end
            except csv.Error as error:
                if "end of data" in str(error) and not is_last and not (too_large and at == 0):
                    break
                if row := self._split_unquoted(at, TOO_LARGE if "limit" in str(error) else _UNCLOSED):
                    rows.append(tuple(row))
                    numbers.append(first + at)
                at += 1
        self._pending, self._first = lines[at:], first + at
        return rows, numbers

    def _mend(self, row: list[str], at: int, end: int) -> list[str]:
        """The row at the header's width, or an empty list if it is no record or has been reported."""
        lines, width, delimiter = self._pending[at:end], self._width, self._header.delimiter
        has_extra = bool("".join(row[width:]).strip())
        are_tab_rows = width > 1 and all(line.count("\t") == width - 1 for line in lines)
        if len(lines) > 1 and (has_extra or len(row) < width or are_tab_rows):
            raise csv.Error("the quotes of two rows have been taken for a pair")
        if not "".join(row).strip():
            return [""] * width if self._reading.as_records else []
        if width == 1:
            row = [delimiter.join(row)]
        cut_short = len(row) < width and (len(row) == 1 or not lines[-1].endswith("\n"))
        if cut_short or (has_extra and width > 1):
            return self._skip(at, f"the header has {width} cells but this row {len(row)}; check its delimiters")
        if self._has_bad_bytes and has_bad_bytes("".join(row)):
            return self._skip(at, UNDECODABLE)
        return row[:width] + [""] * (width - len(row))

    def _split_unquoted(self, at: int, complaint: str) -> list[str]:
        """Many programs write TSV without quoting, and people type cells that merely begin with a quotation."""
        line, delimiter = self._pending[at], self._header.delimiter
        row = line.removesuffix("\n").split(delimiter)
        if len(row) == self._width and (delimiter == "\t" or line.count('"') % 2 == 0):
            return self._mend(row, at, at + 1)
        return self._skip(at, complaint)

    def _skip(self, at: int, message: str) -> list[str]:
        self._reading.skip(self._first + at, message)
        return []
