"""The bibliography formats that put a tag at the start of each line, and what their tags mean."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from semsieve.documents.bibliography.citations import Citation, Names

# Some databases put a few lines about themselves above the first record.
_OPENING_BYTES = 1000


class Dialect(NamedTuple):
    """`signature`, `start`, `tag` and `end` are patterns for the start of a line. The group of `tag` is its name."""

    signature: str
    start: str
    tag: str
    names: Names | None = None  # None where the tags are words, which mean what they would as a table's headers.
    id: str = ""
    end: str = ""
    # Where this is set, an indented line goes on with the line before it, but under these tags starts a new value.
    listed: frozenset[str] | None = None
    words: Mapping[str, str] = {}  # What a record calls the tags that nobody could guess, or that others use otherwise.


def _names(*tags: str) -> Names:
    """Takes the tags of each field of `Citation`, in order."""
    return dict(zip(Citation._fields, map(str.split, tags), strict=True))


_CNKI_TAG = r"[A-Za-z]+-[^\s:：\x00-\x7f]{1,30}|DataType|URL|DOI(?:-DOI)?|ISSN|CN"

DIALECTS = {
    "pubmed": Dialect(
        signature=r"PMID- ?\d",
        start=r"PMID-",
        tag=r"(?=.{4}[-–])([A-Z]{2,4}) *[-–] ?",
        names=_names("TI BTI TT", "AB OAB", "OT MH", "FAU AU CN", "AD", "DP", "LID AID", "JT TA", ""),
        id="PMID",
        listed=frozenset(),
        words={"PT": "type", "VI": "volume", "IP": "issue", "PG": "pages", "IS": "issn"},
    ),
    "ris": Dialect(
        signature=r"TY {1,2}- ?[A-Za-z]",
        start=r"TY {1,2}-",
        tag=r"([A-Z][A-Z0-9])(?:  [-–]| -(?= |\n|$)) ?",
        names=_names("TI T1 CT BT", "AB N2", "KW", "AU A1", "AD", "PY Y1 DA", "DO DI", "JF T2 JO JA J2 C3", "UR"),
        id="ID",
        end=r"ER(?: {1,2}-)?",
    ),
    "wos": Dialect(
        signature=r"FN .*\n+VR \d|PT [A-Z] *\n[A-Z]{2} ",
        start=r"PT ",
        tag=r"([A-Z][A-Z0-9])(?: |(?=\n|$))",
        names=_names("TI", "AB", "DE ID", "AF AU", "C3 C1", "PY", "DI", "SO", ""),
        id="UT",
        end="ER",
        listed=frozenset({"AU", "AF", "BA", "BE", "BF", "CA", "C1", "CR", "GP"}),
    ),
    "endnote": Dialect(
        signature=r"%0 \w",
        start=r"%0 ",
        tag=r"(%[^\s\x80-\uffff]) ",
        names=_names("%T %Q", "%X", "%K", "%A", "%+", "%D %8", "%R", "%J %B", "%U"),
        words={"%0": "type", "%V": "volume", "%N": "issue", "%P": "pages", "%@": "issn", "%I": "publisher"},
    ),
    "refworks": Dialect(
        signature=r"RT [A-Z].{2,40}\n+(?:SR|A1|T1|ID) ",
        start=r"RT [A-Z].{2,40}\n",
        # Only known tags, since a paragraph of an abstract may begin with "CT " or "AI ".
        tag=r"(RT|SR|ID|A[1-6BDNV]|T[1-3]|J[FO]|YR|FD|VO|vo|IS|[SOP]P|K1|N[O1]|PB|ED|LA|S[NLF]|C[NLR]|D[OBS]|LK|UL) ",
        names=_names("T1", "AB", "K1", "A1", "AD", "YR FD", "DO", "JF JO T2", "LK UL"),
        id="ID",
        words={"RT": "type", "VO": "volume", "vo": "volume", "SP": "pages", "OP": "other_pages", "PB": "publisher"},
    ),
    "noteexpress": Dialect(r"\{Reference Type\}", r"\{Reference Type\}", r"\{([^{}\n]{1,40})\}[:：] ?"),
    # The user picks the fields of this export, so a record starts with whichever comes first in the file.
    "cnki": Dialect(r"DataType: ?\d|(?:SrcDatabase|Title)-[^\x00-\x7f]{1,9}[:：]", "", rf"({_CNKI_TAG})[:：] ?"),
}
_SIGNATURE = re.compile(
    "|".join(f"^(?P<{name}>{dialect.signature})" for name, dialect in DIALECTS.items()), re.MULTILINE
)


def dialect_of(head: bytes) -> str | None:
    found = _SIGNATURE.search(head.lstrip()[:_OPENING_BYTES].decode(errors="replace"))
    return found.lastgroup if found else None
