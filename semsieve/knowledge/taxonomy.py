"""How the sememes stand to each other."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from semsieve.knowledge.senses import LABEL_SEPARATOR
from semsieve.knowledge.trees import SememeTree
from semsieve.storage.arrays import Saved

if TYPE_CHECKING:
    import networkx

NONE = -1
HYPONYM = "hyponym"
OPPOSITIONS = ("antonym", "converse")


@dataclass(frozen=True, eq=False)
class Taxonomy(Saved):
    """Each sememe's more general one, or NONE, and whether it names a field such as finance.

    A row of `oppositions` is two sememes and the place of their relation in OPPOSITIONS.
    """

    parents: NDArray[np.int16]
    is_domain: NDArray[np.bool_]
    oppositions: NDArray[np.int16]

    @classmethod
    def flat(cls, count: int) -> Self:
        return cls(np.full(count, NONE, np.int16), np.zeros(count, bool), np.empty((0, 3), np.int16))

    def lineage(self, sememe: int) -> list[int]:
        """The sememe, its parent, and so on up to a root."""
        line = [sememe]
        while (parent := int(self.parents[line[-1]])) != NONE and parent not in line:
            line.append(parent)
        return line

    def graph(self, names: list[str]) -> "networkx.DiGraph":
        import networkx

        graph = networkx.DiGraph()
        for full_name in names:
            name, _, label = full_name.partition(LABEL_SEPARATOR)
            graph.add_node(full_name, name=name, label=label)
        for first, second, relation in self.oppositions.tolist():
            graph.add_edge(names[first], names[second], relation=OPPOSITIONS[relation])
        for child in np.flatnonzero(self.parents != NONE):
            graph.add_edge(names[self.parents[child]], names[child], relation=HYPONYM)
        return graph

    def tree_below(self, sememe: int, names: list[str]) -> SememeTree:
        children = sorted(np.flatnonzero(self.parents == sememe).tolist(), key=names.__getitem__)
        return SememeTree.named(names[sememe], children=tuple(self.tree_below(child, names) for child in children))
