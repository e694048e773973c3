"""What an expansion returns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import networkx


@dataclass(frozen=True, slots=True)
class Evidence:
    """`kind` is list, column, row, paragraph, enumeration, section, sentence or sememes; `source` a document's id."""

    kind: str
    text: str
    source: str

    def __str__(self) -> str:
        return f"{self.text} ({self.kind} in {self.source})" if self.source else f"{self.text} ({self.kind})"


@dataclass(frozen=True, slots=True)
class Entry:
    """`score`, from 0 to 1, estimates the chance that this is a member. `evidence` has the strongest first."""

    name: str
    score: float
    aliases: tuple[str, ...]
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, slots=True)
class UnknownName:
    """A seed or an excluded name that was not found. `stand_in` is the name used in its place, or empty.

    `is_mentioned` says that the text has it, though the index did not take it for a name.
    """

    name: str
    near_spellings: tuple[str, ...]
    stand_in: str = ""
    is_mentioned: bool = False

    def describe(self, where: str) -> str:
        if self.stand_in:
            return f"{self.name} is not a name in {where}; using {self.stand_in} for it"
        if self.is_mentioned:
            return f"{self.name} is in {where}, but was not taken for a name; index it again with this as a term"
        near = f"; near spellings: {', '.join(self.near_spellings)}" if self.near_spellings else ""
        return f"{self.name} is not a name in {where}{near}"


@dataclass(frozen=True, slots=True)
class PossibleSet:
    """A set that the seeds may mean. `label` is empty if nothing names it. `seeds` are those listed with it."""

    label: str
    examples: tuple[str, ...]
    seeds: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.label} ({', '.join(self.examples)})" if self.label else ", ".join(self.examples)


class UnknownNameWarning(UserWarning):
    """A seed or an excluded name is not in the corpus."""


class Expansion(list[Entry]):
    """The entries, best first. `notes` says in words whatever else the person who asked should know.

    `sets` is empty unless the seeds fit several; it then starts with the one that the entries belong to.
    """

    def __init__(
        self,
        entries: Iterable[Entry],
        *,
        unknown: Iterable[UnknownName] = (),
        sets: Iterable[PossibleSet] = (),
        notes: Iterable[str] = (),
        graph: "Callable[[], networkx.Graph] | None" = None,
    ) -> None:
        super().__init__(entries)
        self.unknown, self.sets, self.notes = tuple(unknown), tuple(sets), tuple(notes)
        self._graph = graph

    def graph(self) -> "networkx.Graph":
        """The graph behind the answer. Each node has a `kind` and a `label`, and each edge a `weight`."""
        import networkx

        return self._graph() if self._graph else networkx.Graph()

    def __reduce__(self) -> tuple[object, ...]:
        """A copy for another process leaves the graph behind, since that refers to the whole index."""
        return Expansion, (list(self),), {**vars(self), "_graph": None}
