"""A table for a person at a terminal, which grows as results arrive."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TextIO

# Escape sequences and changes of writing direction would let a text redraw or reorder the screen.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_GAP = "  "
_NARROWEST = 4


@dataclass(frozen=True, slots=True)
class TableColumn:
    """`width` is fixed, in cells; columns without one divide the rest by `share`. `lines=None` shows all the text."""

    name: str
    width: int | None = None
    share: int = 1
    lines: int | None = 1


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", text)


class TerminalTable:
    """Widths depend only on the terminal, so later rows line up with earlier ones."""

    def __init__(self, columns: Sequence[TableColumn], file: TextIO) -> None:
        from rich.console import Console

        self._console, self._file, self._columns = Console(file=file), file, columns
        self._headed = False
        spare = self._console.width - sum((column.width or 0) + len(_GAP) for column in columns) + len(_GAP)
        shares = sum(column.share for column in columns if not column.width)
        self._widths = [column.width or max(_NARROWEST, spare * column.share // shares) for column in columns]

    def add(self, rows: Sequence[Sequence[Any]]) -> None:
        if rows and not self._headed:
            self._headed = True
            headings = self._lines([column.name for column in self._columns])
            self._console.print(headings, end="", style="bold", markup=False, emoji=False, highlight=False)
        self._file.write("".join(map(self._lines, rows)))
        self._file.flush()

    def _lines(self, row: Sequence[Any]) -> str:
        from rich.cells import set_cell_size

        cells = list(map(self._wrap, map(_spell, row), self._widths, self._columns))
        return "".join(
            _GAP.join(
                set_cell_size(cell[line] if line < len(cell) else "", width)
                for cell, width in zip(cells, self._widths, strict=True)
            ).rstrip()
            + "\n"
            for line in range(max(map(len, cells)))
        )

    def _wrap(self, text: str, width: int, column: TableColumn) -> list[str]:
        from rich.cells import cell_len, set_cell_size
        from rich.text import Text

        if column.lines:
            text = text[: 2 * width * column.lines]
        text = " ".join(printable(text).split())
        if cell_len(text) <= width:
            return [text]
        lines = [text] if column.lines == 1 else [line.plain for line in Text(text).wrap(self._console, width)]
        if column.lines:
            last = "".join(lines[column.lines - 1 :])
            lines[column.lines - 1 :] = [set_cell_size(last, width - 1) + "…" if cell_len(last) > width else last]
        return [line for line in lines if line] or [""]


def _spell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, list | tuple):
        return ", ".join(map(_spell, value))
    return "" if value is None else str(value)
