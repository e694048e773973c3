"""The papers as passages of about an abstract's length, with their keywords."""

import re
import string
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain
from typing import Self

from semsieve.documents.document import Document
from semsieve.expander.reading.wrapping import unwrapped
from semsieve.expander.terms.search import Search
from semsieve.storage.arrays import Saved
from semsieve.text.folding import Folding
from semsieve.text.strings import StringTable

# A text of more than twice this many characters is divided. Shorter passages keep to one subject, and say less of it.
PASSAGE_CHARACTERS = 1000
# Anything longer in a keyword column is a sentence.
LONGEST_KEYWORD = 80
_CONTEXT_CHARACTERS = 40
_SENTENCE_END = re.compile(r"[。！？\n]|[.!?](?:\s|(?=[\u3400-\u9fff]))")
_LATIN = string.ascii_letters + string.digits
# A full stop, a comma and a slash may belong to a term; these never do.
_KEYWORD_SEPARATORS = re.compile(r"[;；，、\t\n\r\0]|,(?!\d)|(?<=[\u3400-\u9fff])[\s/]+(?=[\u3400-\u9fff])")
_KEYWORD_EDGES = " 。.:：\"'“”‘’"
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True, eq=False)
class Passages(Saved):
    """`sources` has the id of each passage's document. `folding` is the one that the terms were counted with."""

    texts: StringTable
    sources: StringTable
    folding: Folding

    @classmethod
    def read(cls, documents: Iterable[Document], folding: Folding) -> tuple[Self, list[list[str]]]:
        """The passages, and the keywords of each. A document that repeats an earlier one counts once."""
        found: dict[str, tuple[str, list[str]]] = {}
        cleaned = cache(_cleaned)
        for number, document in enumerate(documents, 1):
            typed = (keyword for keyword in document.keywords if isinstance(keyword, str))
            keywords = list(dict.fromkeys(chain.from_iterable(map(cleaned, typed))))
            for piece in _pieces(_text_of(document)):
                if text := "\n".join([piece, *keywords]).strip():
                    found.setdefault(text, (document.id or f"text {number}", keywords))
                keywords = []
        sources = StringTable.build(str(source) for source, _ in found.values())
        return cls(StringTable.build(found), sources, folding), [keywords for _, keywords in found.values()]

    def __len__(self) -> int:
        return len(self.texts)

    @cached_property
    def strings(self) -> list[str]:
        return self.texts.tolist()

    @cached_property
    def search(self) -> Search:
        return Search.over(self.strings, self.folding)

    def quote(self, passage: int, start: int, end: int) -> str:
        """These characters of the passage, with the whole words around them up to the ends of their sentence."""
        text, first, last = self.strings[passage], start - _CONTEXT_CHARACTERS, end + _CONTEXT_CHARACTERS
        *earlier, before = _SENTENCE_END.split(text[max(first, 0) : start + 1])
        after, *later = _SENTENCE_END.split(text[end:last], 1)
        if first > 0 and not earlier:
            before = f"…{before[:-1].lstrip(_LATIN).lstrip()}{before[-1:]}"
        if last < len(text) and not later:
            after = f"{after.rstrip(_LATIN).rstrip()}…"
        return " ".join(f"{before[:-1]}{text[start:end]}{after}".split())

    def opening(self, passage: int) -> str:
        """The title, or the start of the text."""
        line = self.strings[passage].partition("\n")[0]
        return line if len(line) <= 2 * _CONTEXT_CHARACTERS else f"{line[: 2 * _CONTEXT_CHARACTERS]}…"


def _text_of(document: Document) -> str:
    body = document.text or (replace(document, title="", keywords=()).content if document.html else "")
    return "\n".join(filter(None, (document.title, unwrapped(body)))).replace("\0", " ")


def _cleaned(typed: str) -> list[str]:
    parts = _KEYWORD_SEPARATORS.split(typed)
    bare = (" ".join(part.split()).rstrip(_KEYWORD_EDGES).lstrip(_KEYWORD_EDGES.replace(".", "")) for part in parts)
    return [keyword.removeprefix("and ") for keyword in bare if _may_be_term(keyword)]


def _may_be_term(keyword: str) -> bool:
    """In a segmenter's dictionary, one character would split the words that it is part of."""
    is_balanced = sum(map(keyword.count, "([（《")) == sum(map(keyword.count, ")]）》"))
    return 1 < len(keyword) <= LONGEST_KEYWORD and is_balanced and bool(_LETTER.search(keyword))


def _pieces(text: str) -> Iterator[str]:
    start = 0
    while len(text) - start > 2 * PASSAGE_CHARACTERS:
        stop = _SENTENCE_END.search(text, start + PASSAGE_CHARACTERS, start + 2 * PASSAGE_CHARACTERS)
        end = stop.end() if stop else start + PASSAGE_CHARACTERS
        yield text[start:end]
        start = end
    yield text[start:]
