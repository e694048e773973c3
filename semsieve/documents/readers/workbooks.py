"""Read the sheets of Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from semsieve.documents.batch import Batch
from semsieve.documents.columns import has_named
from semsieve.documents.context import Reading
from semsieve.documents.problems import Unreadable, damaged
from semsieve.documents.readers.padded_numbers import padded_cells
from semsieve.documents.readers.plain_text import line_batch
from semsieve.documents.readers.table_header import HEAD_LINES, Header, header_among
from semsieve.documents.readers.tables import NoText, Part, spelled, table_batches
from semsieve.documents.streams.content import Content

Rows = Iterator[list[Any]]

_ROWS_AT_ONCE, _REMARK_ROWS = 2000, 10
# Old Word files and encrypted Office files begin as an XLS file does.
_REMEDY = "save it as XLSX, or as DOCX if it is a Word file, without a password"


def read_xls(content: Content, reading: Reading) -> Iterator[Batch]:
    """CNKI and many web sites export a page with a table under the name of a workbook."""
    if content.start.startswith(b"\xd0\xcf") or not content.head().lstrip().startswith(b"<"):
        return read_workbook(content, reading)
    return _read_sheets([("", _rows_of_markup(content))], reading)


def read_workbook(content: Content, reading: Reading) -> Iterator[Batch]:
    with content.file() as file:
        yield from workbook_batches(file, reading)


def workbook_batches(file: IO[bytes], reading: Reading, archive: ZipFile | None = None) -> Iterator[Batch]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    file.seek(0)
    with damaged("a workbook", _REMEDY):
        book = CalamineWorkbook.from_filelike(file)
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    if hidden := [sheet.name for sheet in sheets if sheet.name not in names]:
        reading.leave_out(f"hidden sheets are not read: {', '.join(hidden)}")

    def rows_of(name: str) -> Rows:
        with damaged("a workbook", _REMEDY):
            sheet = book.get_sheet_by_name(name, load_merged_cells=False)
            padded = padded_cells(archive, name) if archive else {}
        if sheet.start is None:
            return
        for number, row in enumerate(sheet.iter_rows()):
            for column, width in padded.get(number, ()):
                if isinstance(cell := row[column - sheet.start[1]], float) and cell.is_integer():
                    row[column - sheet.start[1]] = str(int(cell)).zfill(width)
            yield row

    yield from _read_sheets([(name, rows_of(name)) for name in names], reading)


def _read_sheets(sheets: list[tuple[str, Rows]], reading: Reading) -> Iterator[Batch]:
    """A sheet without text, or without the columns that were named, is an error only if no sheet has them."""
    if reading.format == "lines":
        for position, (name, rows) in enumerate(sheets):
            source = f"{reading.name}#{name}" if position else reading.name
            yield line_batch(source, 1, ["\t".join(map(spelled, row)).strip() for row in rows])
        return
    tables = [table for name, rows in sheets if (table := _table(name, rows, reading))]
    has_records, any_read = not all(table.is_remark for table in tables), False
    must_have_named = not reading.as_records or any(has_named(table.header.cells, reading.headers) for table in tables)
    passed_over: list[tuple[str, NoText]] = []
    for name, header, below, is_remark in tables:
        try:
            if must_have_named and not has_named(header.cells, reading.headers):
                raise NoText(f"there is no column {', '.join(reading.headers)}; choose from: {', '.join(header.cells)}")
            if is_remark and has_records:
                raise NoText("it is short and has no known header; name its text's column (--column) to read it")
            of_sheet = replace(reading, name=f"{reading.name}#{name}") if any_read else reading
            yield from table_batches(header, _parts(below, header), of_sheet)
            any_read = True
        except NoText as error:
            passed_over.append((name, error))
    if passed_over and not any_read:
        raise passed_over[0][1]
    for name, reason in passed_over:
        reading.leave_out(f"the sheet {name} is not read: {reason}")


class _Table(NamedTuple):
    name: str
    header: Header
    rows: Iterator[tuple[list[Any], int]]  # Those below the header, with their numbers.
    is_remark: bool  # Whether it looks like a cover or a note about the other sheets.


def _table(name: str, rows: Rows, reading: Reading) -> _Table | None:
    filled = ((row, number) for number, row in enumerate(rows, 1) if row.count("") < len(row))
    head = list(islice(filled, HEAD_LINES))
    if not (found := header_among([(list(map(spelled, row)), number) for row, number in head], reading.headers)):
        return None
    header = found[1]
    below: Iterator[tuple[list[Any], int]] = chain([entry for entry in head if entry[1] > header.end], filled)
    if reading.as_records:
        below = _with_empty_rows(below, header)
    return _Table(name, header, below, not header.known and len(head) <= _REMARK_ROWS)


def _with_empty_rows(filled: Iterator[tuple[list[Any], int]], header: Header) -> Iterator[tuple[list[Any], int]]:
    last = header.end
    for row, number in filled:
        yield from (([""] * len(row), empty) for empty in range(last + 1, number))
        yield row, (last := number)


def _parts(rows: Iterator[tuple[list[Any], int]], header: Header) -> Iterator[Part]:
    while part := list(islice(rows, _ROWS_AT_ONCE)):
        if part := [entry for entry in part if entry[0] != header.cells or len(header.cells) == 1]:
            yield [row for row, _ in part], [number for _, number in part]


def _rows_of_markup(content: Content) -> Rows:
    from lxml import etree

    data, failure = content.whole()
    if failure:
        raise failure
    page = etree.fromstring(data, etree.HTMLParser(huge_tree=True, encoding="utf-8"))
    rows = [
        ["".join(cell.itertext()).strip() for cell in row if cell.tag in ("td", "th")]
        for row in (() if page is None else page.iter("tr"))
    ]
    if not rows:
        raise Unreadable("this is markup without a table, not a workbook; save it as XLSX")
    width = max(map(len, rows))
    return (row + [""] * (width - len(row)) for row in rows)
