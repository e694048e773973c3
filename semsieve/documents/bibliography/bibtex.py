"""Read BibTeX and BibLaTeX."""

import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from semsieve.documents.batch import Batch
from semsieve.documents.bibliography.citations import Citation, cite, names_among, used_names
from semsieve.documents.bibliography.entries import GIST, NOTHING_TO_READ, Entry, EntryBatch
from semsieve.documents.bibliography.stanzas import stanzas_of
from semsieve.documents.context import Reading
from semsieve.documents.problems import Unreadable
from semsieve.documents.streams.content import Content

# A broken entry is reported here, so the library need not also print it.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())

_START = rb"[ \t]*@\w+[ \t]*[{(]"
_PIECE = re.compile(r'\s*(?:"((?:\\.|[^"\\])*)"|\{([^{}]*)\}|([^\s#"{}]+))\s*(?:#|$)')
_AND = re.compile(r"(\{[^{}]*\})|\sand\s")
# An accent with its letter, or any other command without its arguments.
_COMMAND = re.compile(
    r"""\\[`'^"~=.](?:\{[^{}]{0,3}\}|\\?[a-zA-Z])|\\[bcdHkruv](?:\{[^{}]{0,3}\}| [a-zA-Z])|\\[a-zA-Z]+ ?|\\.|[{}]"""
)
_MATH = re.compile(r"(?<!\\)\$([^$\s]*[\\^_][^$]{0,40})\$")
_VERBATIM = {"url", "file"}


def read_bibtex(content: Content, reading: Reading) -> Iterator[Batch]:
    from bibtexparser import model
    from bibtexparser.splitter import Splitter

    abbreviations: dict[str, str] = {}
    is_empty, any_found = not content.head().strip(), False
    for stanzas in stanzas_of(content, reading, _START):
        entries = []
        # One at a time, so that a missing brace costs one entry, and a key that is used twice none.
        for first, text in stanzas:
            for block in Splitter(text).split().blocks:
                line, block = first + (block.start_line or 0), getattr(block, "ignore_error_block", None) or block
                if isinstance(block, model.String):
                    abbreviations[block.key.lower()] = _value(block.value, abbreviations)
                elif isinstance(block, model.ParsingFailedBlock):
                    reading.skip(line, "not valid BibTeX; check this entry's braces, quotes and commas")
                elif isinstance(block, model.Entry):
                    # A comment within an entry ends up in the next field's key, and a field may be commented out.
                    keys = (field.key.rpartition("\n")[2].strip().lower() for field in block.fields)
                    values = (_value(field.value, abbreviations) for field in block.fields)
                    fields = {key: value for key, value in zip(keys, values, strict=True) if key[:1] != "%"}
                    if entry := _entry(line, block.key, {"entrytype": block.entry_type, **fields}):
                        entries.append(entry)
                    else:
                        reading.skip(line, NOTHING_TO_READ)
        if entries:
            yield _BibtexBatch(reading, entries, not any_found)
            any_found = True
    if not (is_empty or any_found):
        raise Unreadable("there are no BibTeX entries in it; export it again, or name its format (--format)")


def _entry(line: int, key: str, fields: dict[str, str]) -> Entry | None:
    names = names_among(tuple(fields))
    gist = cite({name: [_plain(name, fields[name])] for field in GIST for name in names[field]}, names)
    return Entry(line, key, gist, fields) if gist.has_text else None


def _value(written: str, abbreviations: dict[str, str]) -> str:
    """Without its quotes or braces, with abbreviations written out and the pieces around each # joined."""
    is_enclosed = written[:1] + written[-1:] in ("{}", '""')
    if is_enclosed and "#" not in written:
        return written[1:-1]
    pieces, at = [], 0
    while at < len(written) and (piece := _PIECE.match(written, at)):
        pieces.append(abbreviations.get(piece[3].lower(), piece[3]) if piece[3] else piece[1] or piece[2] or "")
        at = piece.end()
    return "".join(pieces) if at == len(written) else written[1:-1] if is_enclosed else written


def _plain(name: str, latex: str) -> str:
    """Only commands go to pylatexenc, which is slow, and would take the rest of a line after 5% for a comment."""
    if name in _VERBATIM:
        return latex
    if name == "author":
        latex = _AND.sub(lambda found: found[1] or ";", latex).replace("~", " ").removesuffix(";others")
    if "$" in latex:
        latex = _MATH.sub(r"\1", latex)
    if "\\" in latex or "{" in latex:
        latex = _COMMAND.sub(lambda found: _command(found[0]), latex)
    return " ".join(latex.split()) if "\n" in latex else latex


@lru_cache(4096)
def _command(latex: str) -> str:
    from pylatexenc.latex2text import LatexNodes2Text

    if latex in "{}":
        return ""
    with suppress(Exception):  # It may raise anything for a command that lacks its arguments.
        return str(LatexNodes2Text().latex_to_text(latex + "{}" * latex[-1].isalpha()))
    return ""


class _BibtexBatch(EntryBatch):
    def _parsed(self, original: dict[str, str]) -> tuple[Citation, dict[str, str], str]:
        values = {name: [_plain(name, value)] for name, value in original.items()}
        used = used_names(values, names := names_among(tuple(values)))
        return cite(values, names), {name: value for name, (value,) in values.items() if name not in used}, ""
