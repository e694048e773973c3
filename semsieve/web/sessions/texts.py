"""A collection's texts in memory, to show and to search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.documents.document import Document
from semsieve.web.jobs import Job
from semsieve.web.refusals import NotFound
from semsieve.web.workspace.workspace import Workspace

# A list shows this much of each text, and the rest on request.
SHOWN_CHARACTERS = 3000
_LONGEST_TITLE, _LONGEST_HEADING = 250, 90


@dataclass(frozen=True)
class Text:
    """`row` counts from 0. `text` follows the title, and stops early unless `is_whole`."""

    row: int
    id: str
    title: str
    text: str
    is_whole: bool


class Texts:
    """`firsts` has for each row the first one with the same content, and `copies` how many a first one stands for."""

    def __init__(self, rows: Sequence[Sequence[str]], fold: Callable[[str], str]) -> None:
        self._fold = fold
        self._ids, self._titles, self.contents = ([row[column] for row in rows] for column in range(3))
        first_of: dict[str, int] = {}
        self.firsts = np.array([first_of.setdefault(text, row) for row, text in enumerate(self.contents)], np.intp)
        self.copies = np.bincount(self.firsts, minlength=len(rows))
        self.is_first = self.copies > 0
        self._row_of = dict(zip(self._ids[::-1], range(len(rows))[::-1], strict=True))
        self._folded: list[str] = []
        self._last_search = "", np.ones(len(rows), np.bool_)

    @classmethod
    def of(cls, workspace: Workspace, collection: int | None, job: Job) -> Self:
        """All tasks on a collection share them, from any thread."""
        fold = workspace.store.lexicon.segmenter.fold
        if collection is None:
            return cls([], fold)
        rows = workspace.collections.texts(collection, job)
        with workspace.using(("texts", collection), collection, job, lambda: cls(list(rows), fold)) as texts:
            return texts

    def first_copy(self, row: int) -> int:
        if not 0 <= row < len(self.contents):
            raise NotFound(f"there is no row {row}; the collection has {len(self.contents):,}, counted from 0")
        return int(self.firsts[row])

    def document(self, row: int) -> Document:
        return Document(self._ids[row], text=self.contents[row])

    def shown(self, row: int, characters: int | None = SHOWN_CHARACTERS) -> Text:
        """A short first line serves as the title of a text that has none."""
        first_line, has_more, _ = self.contents[row][:_LONGEST_TITLE].partition("\n")
        title = self._titles[row] or (first_line if has_more else "")
        text = self.contents[row].removeprefix(title).lstrip()
        return Text(row, self._ids[row], title, text[:characters], len(text) <= (characters or len(text)))

    def mentioned(self, rows: Sequence[int], names: Sequence[str]) -> list[list[str]]:
        """For each row, the names that it has."""
        folded = {name: self._fold(name) for name in names}
        contents = (self._fold(self.contents[row]) for row in rows)
        return [[name for name in names if folded[name] in content] for content in contents]

    def label_of(self, id: str) -> str:
        row = self._row_of.get(id)
        return id if row is None else heading_of(self.contents[row])

    def matching(self, query: str) -> NDArray[np.bool_]:
        """Whether each text has every word of the query, in any case or script."""
        if not query.strip():
            return np.ones(len(self.contents), np.bool_)
        asked, found = self._last_search
        if query != asked:
            self._folded = self._folded or list(map(self._fold, self.contents))
            words = self._fold(query).split()
            found = np.array([all(word in text for word in words) for text in self._folded], np.bool_)
            self._last_search = query, found
        return found


def heading_of(content: str) -> str:
    """What a person knows a text by: its title, or else its opening."""
    line = content.lstrip()[: _LONGEST_HEADING + 1].partition("\n")[0].strip()
    return line if len(line) <= _LONGEST_HEADING else f"{line[:_LONGEST_HEADING]}…"
