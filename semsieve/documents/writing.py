"""Where results go: a table on a terminal, JSON Lines down a pipe, or a file in the format of its suffix."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from semsieve.documents.inputs import Source
from semsieve.documents.remote import Place, Upload, is_remote, without_file_scheme
from semsieve.documents.streams.compression import Compression, split_suffixes
from semsieve.documents.terminal_table import TableColumn, TerminalTable
from semsieve.documents.writers.json_lines import json_lines
from semsieve.documents.writers.rows import Emit, Row, Target
from semsieve.errors import InputError
from semsieve.storage.atomic import atomic_write

Shown = Mapping[str, Sequence[Any]]
# Results are written as JSON, as a spreadsheet's cells, in a report or a bibliography, or on a terminal.
Form = Literal["json", "cells", "report", "table"]

# Each suffix's module in `writers`, and its function and form.
_WRITERS: dict[str, tuple[str, str, Form]] = {
    **dict.fromkeys([".jsonl", ".ndjson"], ("json_lines", "open_json_lines", "json")),
    ".json": ("json_lines", "open_json", "json"),
    ".csv": ("delimited", "open_csv", "cells"),
    ".tsv": ("delimited", "open_tsv", "cells"),
    ".xlsx": ("workbook", "open_workbook", "cells"),
    **dict.fromkeys([".html", ".htm"], ("report", "open_report", "report")),
    ".ris": ("ris", "open_ris", "report"),
}


class ResultWriter:
    """`send_lines` is given where the output is JSON Lines."""

    def __init__(
        self,
        emit: Callable[[Sequence[Row], Sequence[Row], Shown], object],
        form: Form = "json",
        send_lines: Callable[[bytes], object] | None = None,
    ) -> None:
        self._emit, self._send_lines, self.takes_lines = emit, send_lines, send_lines is not None
        self.form, self.is_table = form, form == "table"
        # Whether each value gets one cell, and so is better given in words than nested.
        self.wants_cells = form in ("cells", "table")
        self.written = 0

    def write(self, records: Sequence[Row], results: Sequence[Row], shown: Shown | None = None) -> None:
        """Only a table uses `shown`: it looks for a column there, then in the result, then in the record."""
        self._emit(records, results, shown or {})
        self.written += len(records)

    def write_lines(self, lines: bytes, count: int) -> None:
        """What `json_lines` made of so many records, perhaps in another process. Only if this `takes_lines`."""
        assert self._send_lines
        self._send_lines(lines)
        self.written += count


@contextmanager
def open_results(
    path: Source | Place | None, *, table: Sequence[TableColumn] = (), inputs: Iterable[Source] = ()
) -> Iterator[ResultWriter]:
    """Enter this before the work: it refuses a `path` that cannot be written or is one of the `inputs`.

    Without a path, results go to standard output, and in the columns of `table` if that is a terminal.
    """
    if path is None or path == "-":
        is_table = table and sys.stdout.isatty()
        yield _table_writer(table) if is_table else ResultWriter(_emit_to_stdout, "json", _send_to_stdout)
        return
    if not isinstance(path, Place):
        refuse_overwriting(path, inputs)
        path = Place.of(str(path)) if is_remote(path) else without_file_scheme(os.fspath(path))
    elif path.is_local:
        path = path.path
    name = path.name if isinstance(path, Place) else os.fspath(path)
    suffix, compression = check_suffix(name)
    module, function, form = _WRITERS[suffix]
    local = Path(tempfile.gettempdir(), Path(name).name) if isinstance(path, Place) else Path(path).resolve()
    open_format: Callable[[Target], AbstractContextManager[Emit]]
    open_format = getattr(import_module(f"semsieve.documents.writers.{module}"), function)
    with Upload(path) if isinstance(path, Place) else atomic_write(path) as file:
        compressor = compression.compressor() if compression else None

        def send(data: bytes) -> None:
            file.write(compressor.compress(data) if compressor else data)

        with open_format(Target(send, local)) as emit:
            send_lines = send if function == "open_json_lines" else None
            yield ResultWriter(lambda records, results, shown: emit(records, results), form, send_lines)
        if compressor:
            file.write(compressor.flush())


def check_suffix(name: str) -> tuple[str, Compression | None]:
    """As `split_suffixes`, for a format that can be written."""
    suffix, compression = split_suffixes(name)
    if suffix not in _WRITERS:
        raise InputError(f"{name}: its suffix names no format; use .jsonl, .json, .csv, .tsv, .xlsx, .html or .ris")
    return suffix, compression


def refuse_overwriting(path: Source, inputs: Iterable[Source]) -> None:
    if is_remote(path):
        path = Place.of(str(path)).name
        is_input = path in inputs
    else:
        target = Path(without_file_scheme(os.fspath(path)))
        files = filter(os.path.exists, inputs)
        is_input = target.is_file() and (any(map(target.samefile, files)) or _is_standard_input(target))
    if is_input:
        raise InputError(f"{path}: this is one of the inputs; write to another file")


def _is_standard_input(path: Path) -> bool:
    """As in `semsieve filter - < texts.jsonl`."""
    try:
        return os.path.samestat(os.fstat(sys.stdin.fileno()), path.stat())
    except (OSError, ValueError, AttributeError):  # It is closed, or is no file.
        return False


def _send_to_stdout(lines: bytes) -> None:
    sys.stdout.buffer.write(lines)
    sys.stdout.buffer.flush()


def _emit_to_stdout(records: Sequence[Row], results: Sequence[Row], shown: Shown) -> None:
    _send_to_stdout(json_lines(records, results))


def _table_writer(columns: Sequence[TableColumn]) -> ResultWriter:
    table = TerminalTable(columns, sys.stdout)

    def emit(records: Sequence[Row], results: Sequence[Row], shown: Shown) -> None:
        rows = [{**record, **result} for record, result in zip(records, results, strict=True)]
        cells = [shown[c.name] if c.name in shown else [row.get(c.name) for row in rows] for c in columns]
        table.add(list(zip(*cells, strict=True)))

    return ResultWriter(emit, "table")
