"""Write XLSX, in which every text is stored as text, so that 00123 and =1+1 show as they are."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import accumulate, islice
from math import isnan
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from semsieve.documents.streams.compression import CHUNK_BYTES
from semsieve.documents.writers.rows import Emit, Row, Target, in_words
from semsieve.documents.writers.sheets import Cells, Sheet, columns_of, open_sheet
from semsieve.errors import InputError

# Excel's limits. A longer text goes on in further columns, and more rows on further sheets.
CELL_CHARACTERS, SHEET_ROWS, _COLUMNS, _EXACT_NUMBERS = 32_767, 1_048_575, 16_384, 10**15
_NARROWEST, _WIDEST = 8, 60


@contextmanager
def open_workbook(target: Target) -> Iterator[Emit]:
    with open_sheet(target) as sheet:
        yield lambda records, results: sheet.add(len(records), _cells(records), _cells(results))
        with TemporaryDirectory(dir=target.path.parent, prefix=".") as folder:
            draft = Path(folder, "draft.xlsx")
            _write(sheet, draft, target.path)
            with draft.open("rb") as file:
                for chunk in iter(partial(file.read, CHUNK_BYTES), b""):
                    target.send(chunk)


def _cells(rows: Sequence[Row]) -> Cells:
    return {name: list(map(_cell, values)) for name, values in columns_of(rows).items()}


def _cell(value: Any) -> str | float:
    if type(value) is str and value.isascii():
        return value
    if isinstance(value, int | float) and abs(value) < _EXACT_NUMBERS:
        return value if isinstance(value, bool) else float(value)
    if isinstance(value, float) and isnan(value):
        return ""
    return in_words(value).encode(errors="backslashreplace").decode()


def _write(sheet: Sheet, draft: Path, path: Path) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    names, count, spans, widths = sheet.header(), sheet.row_count, *_measure(sheet)
    header = [
        f"{name} ({part + 1})" if part else name
        for name, span in zip(names, spans, strict=True)
        for part in range(span)
    ]
    if len(header) > _COLUMNS:
        raise InputError(
            f"{path}: a sheet holds {_COLUMNS:,} columns but there are {len(header):,}; write .jsonl instead"
        )
    starts = [0, *accumulate(spans)]
    book = Workbook(draft, {"constant_memory": True, "tmpdir": draft.parent, "use_zip64": True})
    # Fixed, so that the same results make the same file.
    book.set_properties({"created": datetime(2000, 1, 1)})
    bold = book.add_format({"bold": True})
    rows = (row for columns in sheet.parts() for row in zip(*columns, strict=True))
    for first in range(0, max(count, 1), SHEET_ROWS):
        page = book.add_worksheet()
        page.freeze_panes(1, 0)
        page.set_row(0, None, bold)
        if header:
            page.autofilter(0, 0, min(count - first, SHEET_ROWS), len(header) - 1)
        for start, width in zip(starts, widths, strict=False):
            page.set_column(start, start, min(max(width + 2, _NARROWEST), _WIDEST))
        for column, name in enumerate(header):
            _write_text(page, 0, column, _pieces(str(_cell(name)))[0])
        for number, row in enumerate(islice(rows, SHEET_ROWS), 1):
            for start, cell in zip(starts, row, strict=False):
                if not isinstance(cell, str):
                    page.write(number, start, cell)
                elif cell:
                    for column, piece in enumerate(_pieces(cell), start):
                        _write_text(page, number, column, piece)
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None


def _measure(sheet: Sheet) -> tuple[list[int], list[int]]:
    """For each column, how many cells and characters its longest text takes."""
    spans, widths = [1] * len(sheet.header()), [2 + _width(name) for name in sheet.header()]
    for columns in sheet.parts():
        for at, cells in enumerate(columns):
            texts = [cell for cell in cells if isinstance(cell, str)]
            spans[at] = max([spans[at], *map(len, map(_pieces, texts))])
            widths[at] = max([widths[at], *map(_width, texts)])
    return spans, widths


def _width(text: str) -> int:
    return len(text) * (1 if text.isascii() else 2)


def _pieces(text: str) -> list[str]:
    # Excel counts an emoji as two characters.
    if len(text) <= CELL_CHARACTERS // 2:
        return [text]
    size = CELL_CHARACTERS // (2 if max(text) > "\uffff" else 1)
    return [text[start : start + size] for start in range(0, len(text), size)]


def _write_text(page: Any, row: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy such a string into the file as markup.
        page.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        page.write_string(row, column, text)
