"""Write RIS, for a reference manager. A record that came from RIS is copied, and any other is translated."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from semsieve.documents.bibliography.citations import Citation, citation_of, cite, names_among
from semsieve.documents.bibliography.dialects import DIALECTS
from semsieve.documents.bibliography.entries import MARKS, EntryRecord
from semsieve.documents.bibliography.tagged import tags_in
from semsieve.documents.columns import choose_columns, ranked, roles_of
from semsieve.documents.writers.rows import Emit, Row, Target, in_words

Lines = list[tuple[str, str]]

# For each field of `Citation`.
_CITATION_TAGS = ("TI", "AB", "KW", "AU", "AD", "PY", "DO", "T2", "UR")
_OTHER_TAGS = ranked(
    TY="referencetype entrytype documenttype itemtype dt type 来源库",
    ID="id",
    VL="volume vl 卷",
    IS="issue number is 期",
    SP="pages pagestart startpage bp 页码 otherpages",
    EP="pageend endpage ep",
    SN="issn isbnissn isbn sn",
    PB="publisher pu",
    LA="language la",
    DA="date",
)
# Words in the names that databases have for a type of work.
_TYPES = {
    "CONF": "conference|proceedings|会议",
    "THES": "thesis|dissertation|博士|硕士|学位",
    "NEWS": "newspaper|报纸",
    "CHAP": "chapter|section|inbook|incollection",
    "BOOK": "book|图书",
    "PAT": "patent|专利",
    "RPRT": "report",
    "JOUR": "article|journal|review|期刊",
}
_TAG = re.compile(r"[A-Z][A-Z0-9]")
_END = re.compile(r"\nER(?: {1,2}-)?[ \t]*$")


@contextmanager
def open_ris(target: Target) -> Iterator[Emit]:
    def emit(records: Sequence[Row], results: Sequence[Row]) -> None:
        text = "".join(map(_record, records, results))
        target.send(text.replace("\n", "\r\n").encode(errors="backslashreplace"))

    yield emit


def _record(record: Row, result: Row) -> str:
    """The result goes under the tag for research notes."""
    original = _END.sub("", record.ris.strip()) if isinstance(record, EntryRecord) else ""
    if original:
        tags = tags_in(original, DIALECTS["ris"])
        start = f"{original}\n" if "TY" in tags else f"TY  - GEN\n{original}\n"
        lines = _cited(citation_of(record), cite(tags, DIALECTS["ris"].names or {}))
    else:
        start, lines = "", _translated(record or {"title": result.get("name", "")})
    lines.append(("RN", f"semsieve: {in_words(result)}" if result else ""))
    # A line break within a value could pass for the start of another tag.
    return (
        start + "".join(f"{tag}  - {' '.join(value.split())}\n" for tag, value in lines if value.strip()) + "ER  - \n\n"
    )


def _cited(cited: Citation, known: Citation | None = None) -> Lines:
    """The fields that are not `known` already."""
    return [
        (tag, item)
        for at, (tag, value) in enumerate(zip(_CITATION_TAGS, cited, strict=True))
        if not (known and known[at])
        for item in ([value] if isinstance(value, str) else value)
    ]


def _translated(record: Row) -> Lines:
    """Whatever RIS has no tag for goes into one note."""
    cited, names = citation_of(record), names_among(tuple(record))
    used = {name for field, found in names.items() for name in found[: None if field == "keywords" else 1]}
    if not cited.abstract and (columns := choose_columns(list(record), [] if cited.title else [record], []).text):
        cited = cited._replace(abstract=" ".join(in_words(record[name]) for name in columns))
        used.update(columns)
    others = {
        name: value for name, value in record.items() if name not in used and name not in MARKS and in_words(value)
    }
    tags: dict[str, list[str]] = {}
    if "TY" in others:  # It was RIS before it was JSON or CSV.
        for name in list(filter(_TAG.fullmatch, others)):
            value = others.pop(name)
            tags[name] = list(map(in_words, value if isinstance(value, list) else [value]))
    roles = roles_of(list(others), _OTHER_TAGS)
    for name in sorted(roles, key=roles.__getitem__):
        if (tag := roles[name][0]) not in tags:
            tags[tag] = [_type(in_words(others[name])) if tag == "TY" else in_words(others.pop(name))]
    kind = tags.pop("TY", ["JOUR" if cited.journal else "GEN"])[0]
    rest = [(tag, value) for tag, values in tags.items() for value in values]
    return [("TY", kind), *_cited(cited), *rest, ("N1", in_words(others))]


def _type(name: str) -> str:
    return next((kind for kind, words in _TYPES.items() if re.search(words, name.lower())), "GEN")
