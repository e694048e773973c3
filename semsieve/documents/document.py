"""One text with whatever came with it, and the way from anything text-like to plain strings."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any

from semsieve.errors import InputError


@dataclass(frozen=True, slots=True)
class Document:
    """`fields` holds the record's own columns, unchanged."""

    id: str = ""
    title: str = ""
    text: str = ""
    html: str = ""
    keywords: tuple[str, ...] = ()
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        keywords: Iterable[str] = self.keywords
        if type(keywords) is not tuple:
            object.__setattr__(self, "keywords", (keywords,) if isinstance(keywords, str) else tuple(keywords))

    @property
    def content(self) -> str:
        """What gets scored: the title, the text (or else the main text of `html`) and the keywords, a line each."""
        text = self.text
        if self.html and not text:
            from semsieve.documents.pages import read_page

            text = read_page(self.html).text
        return "\n".join(filter(None, (self.title, text, *self.keywords)))


def documents_of(ids: Sequence[str], *others: Iterable[Any]) -> list[Document]:
    """From a column for each field, keywords as tuples. A frozen class's own constructor takes thrice as long."""
    documents = list(map(object.__new__, repeat(Document, len(ids))))
    for name, column in zip(Document.__match_args__, (ids, *others), strict=True):
        deque(map(vars(Document)[name].__set__, documents, column), 0)
    return documents


def texts_of(items: Iterable[Any]) -> list[str]:
    """The texts of strings or Documents in any iterable, pandas column or numpy array. Missing values become ""."""
    if isinstance(items, str | bytes | Document):
        raise InputError("expected several texts but got a single one; put it in a list: [text]")
    if getattr(items, "ndim", 1) != 1:
        raise InputError('expected one column of texts but got a table; pick the column, as in table["text"]')
    if isinstance(items, Mapping) or not isinstance(items, Iterable):
        raise InputError(f"expected a list of texts but got {type(items).__name__}; use read_documents() for files")
    if not isinstance(items, list):
        items = items.tolist() if hasattr(items, "tolist") else list(items)
    if set(map(type, items)) <= {str}:
        return list(items)
    return [_text_of(item, position) for position, item in enumerate(items)]


def _text_of(item: object, position: int) -> str:
    if isinstance(item, str):
        return str(item)
    if isinstance(item, Document):
        return item.content
    kind = type(item).__name__
    # pandas' missing value is known by name, so that pandas need not be imported.
    if item is None or kind == "NAType" or ("float" in kind and item != item):
        return ""
    raise InputError(f"item {position} is {kind}, not text; give each text as a str or a Document")
