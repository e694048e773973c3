"""What a store holds only for people to read. Scoring needs none of it, so profiles and models leave it out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from semsieve.knowledge.kdml import parse_definition
from semsieve.knowledge.senses import SenseTable
from semsieve.knowledge.taxonomy import NONE, Taxonomy
from semsieve.knowledge.trees import DOMAIN, KIND_OF, RELATED, SememeTree
from semsieve.storage.arrays import Saved
from semsieve.text.strings import StringTable

_ROW_SHIFT = 32


@dataclass(frozen=True, eq=False)
class Glosses(Saved):
    """A few words on what a word means in one of its senses. `keys` ascend, and each joins a row and a sense."""

    keys: NDArray[np.int64]
    numbers: NDArray[np.int32]
    texts: StringTable

    @classmethod
    def build(cls, rows: ArrayLike, senses: ArrayLike, numbers: ArrayLike, texts: Sequence[str]) -> Self:
        """Row `rows[i]` in sense `senses[i]` means `texts[numbers[i]]`. Of a repeated pair, the first counts."""
        keys, firsts = np.unique(np.asarray(rows, np.int64) << _ROW_SHIFT | np.asarray(senses, int), return_index=True)
        used, numbers = np.unique(np.asarray(numbers, int)[firsts], return_inverse=True)
        return cls(keys, numbers.astype(np.int32), StringTable.build(texts[number] for number in used.tolist()))

    def of(self, row: int, sense: int) -> str:
        key = row << _ROW_SHIFT | sense
        at = self.keys.searchsorted(key)
        return self.texts[self.numbers[at]] if at < len(self.keys) and self.keys[at] == key else ""


@dataclass(frozen=True, eq=False)
class Notes(Saved):
    """`definitions` has HowNet's own for an imported sense, and `heads` the sememe that says what a compiled one is.

    Both go by sense, and end early or are empty where a sense has neither.
    """

    taxonomy: Taxonomy
    glosses: Glosses
    definitions: StringTable
    heads: NDArray[np.int16]

    @classmethod
    def blank(cls, sememe_count: int) -> Self:
        nothing = np.empty(0, np.int16)
        return cls(Taxonomy.flat(sememe_count), Glosses.build([], [], [], []), StringTable.build([]), nothing)

    def tree(self, sense: int, table: SenseTable) -> SememeTree:
        if sense < len(self.definitions) and self.definitions[sense]:
            return parse_definition(self.definitions[sense])
        sememes = [sememe for sememe, _ in table.sememes_of(sense)]
        return self.tree_of(sememes, table, int(self.heads[sense]) if sense < len(self.heads) else NONE)

    def tree_of(self, sememes: list[int], table: SenseTable, head: int = NONE) -> SememeTree:
        """From a flat list, heaviest first. Without a `head`, the heaviest that is not a field is taken for it."""
        is_domain = self.taxonomy.is_domain
        head = head if head in sememes else next((at for at in sememes if not is_domain[at]), sememes[0])
        kinds = [at for at in self.taxonomy.lineage(head)[1:] if at in sememes]
        children = [SememeTree.named(table.names[at], KIND_OF) for at in kinds]
        others = [at for at in sememes if at != head and at not in kinds]
        for at in sorted(others, key=lambda at: not is_domain[at]):
            children.append(SememeTree.named(table.names[at], DOMAIN if is_domain[at] else RELATED))
        return replace(SememeTree.named(table.names[head]), children=tuple(children))
