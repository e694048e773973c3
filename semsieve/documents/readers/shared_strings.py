"""An XLSX file stores a repeated string once, but calamine makes a copy of it for every cell."""

import re
from zipfile import ZipFile

from semsieve.documents.streams.compression import CHUNK_BYTES
from semsieve.documents.streams.limits import Allowance

_STRING_START = re.compile(rb"<(?:\w+:)?si\b")
_REFERENCE = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>\s*(\d+)""")
# The least markup that a cell with a shared string takes.
_CELL_BYTES = len('<c t="s"><v>0</v></c>')


def check_copies(archive: ZipFile, allowance: Allowance) -> None:
    """The cells are counted only if the longest string, in all of them, would be too much."""
    members = [member for member in archive.infolist() if member.filename.lower().endswith(".xml")]
    tables = [member for member in members if member.filename.lower().endswith("sharedstrings.xml")]
    sheets = [member for member in members if member not in tables]
    most_cells = sum(member.file_size for member in sheets) // _CELL_BYTES
    for table in tables:
        if table.file_size * most_cells <= allowance.left:
            continue
        strings = archive.read(table)
        if _are_short(strings, allowance.left // most_cells):
            continue
        sizes = list(map(len, _STRING_START.split(strings)[1:]))
        for sheet in sheets:
            with archive.open(sheet) as file:
                while chunk := file.read(CHUNK_BYTES):
                    allowance.spend(sum(sizes[at] for at in map(int, _REFERENCE.findall(chunk)) if at < len(sizes)))


def _are_short(strings: bytes, longest: int) -> bool:
    """Leaps to the last end of a string within reach, so most strings are never looked at."""
    at = 0
    while at + longest < len(strings):
        if (at := strings.rfind(b"</si>", at + 1, at + longest)) < 0:
            return False
    return True
