"""What growing a dictionary returns, and the dictionary's file."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike

from semsieve.expander.results import Evidence
from semsieve.storage.atomic import atomic_write


@dataclass(frozen=True, slots=True)
class Term:
    """`score` runs from 0 to 1, and `count` is the number of texts that use the term.

    The `kind` of a piece of evidence is keyword, with the paper's title, or sentence, with the words around the term.
    """

    name: str
    score: float
    count: int
    evidence: tuple[Evidence, ...]


class Dictionary(list[Term]):
    """The new terms, best first. `seeds` has the seeds as terms, and `notes` whatever else the caller should know."""

    def __init__(self, terms: Iterable[Term] = (), seeds: Iterable[Term] = (), notes: Iterable[str] = ()) -> None:
        super().__init__(terms)
        self.seeds, self.notes = tuple(seeds), tuple(notes)

    @property
    def names(self) -> list[str]:
        """The seeds and then the new terms, as any `terms=` option takes them."""
        return [term.name for term in (*self.seeds, *self)]

    def as_text(self) -> str:
        """A term and its count on each line, the seeds first and tagged. To jieba, 0 would mean "never a word"."""
        groups = (self.seeds, " seed"), (self, "")
        return "".join(f"{term.name} {max(term.count, 1)}{tag}\n" for terms, tag in groups for term in terms)

    def write(self, path: str | PathLike[str]) -> None:
        """Write `as_text` in UTF-8, whole or not at all."""
        with atomic_write(path) as file:
            file.write(self.as_text().encode(errors="replace"))
