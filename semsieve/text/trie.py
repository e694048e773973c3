"""A double-array trie: one step along a word is one addition and one comparison."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.storage.arrays import Saved, offsets_of
from semsieve.storage.consistency import expect
from semsieve.text.compiled import kernel, kernel_part, lengths_of
from semsieve.text.keys import code_points

# The columns of `Trie.nodes`.
BASE, PARENT, VALUE = 0, 1, 2
ROOT = 0
ABSENT = -1
# Lower builds faster, and leaves more rows empty.
_RESTART_SHARE = 0.95


@dataclass(frozen=True, eq=False)
class Trie(Saved):
    """Maps words to values from 0 up.

    `labels` numbers the characters from 1, by code point; its last item is 0, for all others. A node's child lies at
    the node's BASE plus the label, provided that the row there names the node as its PARENT. VALUE is ABSENT where
    no word ends.
    """

    labels: NDArray[np.uint32]
    nodes: NDArray[np.int32]

    @classmethod
    def build(cls, values: Mapping[str, int]) -> Self:
        words = sorted(values)
        parents, codes, last_nodes = _edges_of(words)
        labels = _label_common_characters_first(codes)
        edge_labels = labels[codes].astype(np.int64)
        bases = _choose_bases(parents, edge_labels)

        rows = np.concatenate([[ROOT], bases[parents] + edge_labels])
        nodes = np.full((bases.max() + int(labels.max()) + 1, 3), ABSENT, np.int32)
        nodes[rows, BASE] = bases
        nodes[rows[1:], PARENT] = rows[parents]
        nodes[rows[last_nodes], VALUE] = [values[word] for word in words]
        return cls(labels, nodes)

    def words(self) -> list[str]:
        """Every word, in no particular order."""
        characters = {int(self.labels[code]): chr(code) for code in np.flatnonzero(self.labels)}
        bases, parents = self.nodes[:, BASE].tolist(), self.nodes[:, PARENT].tolist()
        words = []
        for node in np.flatnonzero(self.nodes[:, VALUE] != ABSENT).tolist():
            backwards = []
            while node != ROOT:
                backwards.append(characters[node - bases[parents[node]]])
                node = parents[node]
            words.append("".join(reversed(backwards)))
        return words

    def check(self, values: range) -> None:
        """Every step must stay within `nodes`, and every word have one of `values`."""
        expect(self.labels, np.uint32, None)
        expect(self.nodes, np.int32, None, 3)
        # Unused rows are ABSENT throughout, and no step leads to them.
        used = self.nodes[(self.nodes[:, PARENT] != ABSENT) | (np.arange(len(self.nodes)) == ROOT)]
        expect(used[:, BASE], np.int32, None, within=range(len(self.nodes) - int(self.labels.max())))
        expect(used[used[:, VALUE] != ABSENT, VALUE], np.int32, None, within=values)
        if (used[0, 1:] != ABSENT).any():
            raise ValueError("the root of a trie is a child or a word")


@kernel_part
def label_of(labels: NDArray[np.uint32], code: int) -> int:
    last = len(labels) - 1
    label: int = labels[np.uint64(code if code < last else last)]
    return label


@kernel_part
def child_of(nodes: NDArray[np.int32], node: int, label: int) -> int:
    """The node that `label` leads to, or ABSENT, as from ABSENT. It has no branch for the processor to mispredict."""
    child: int = nodes[np.uint64(node & ~(node >> 63)), BASE] + label
    return child | -int((nodes[np.uint64(child), PARENT] != node) | (node < 0))


@kernel_part
def value_of(nodes: NDArray[np.int32], node: int) -> int:
    """ABSENT becomes the root, where no word ends."""
    value: int = nodes[np.uint64(node & ~(node >> 63)), VALUE]
    return value


def _edges_of(words: list[str]) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """The parent and character of nodes 1, 2 and so on, and the last node of each word. `words` are sorted."""
    lengths, codes = lengths_of(words), code_points("".join(words)).astype(np.int64)
    starts, places = offsets_of(lengths)[:-1], np.arange(len(codes))
    depths, lengths_before = places - starts.repeat(lengths), np.pad(lengths, (1, 0))[:-1].repeat(lengths)
    # From where a word parts from the one before, each of its characters makes a node.
    differs = (depths >= lengths_before) | (codes != codes[places - lengths_before])
    is_new = np.maximum.accumulate(np.where(differs, places, -1)) >= places - depths
    # Level by level, every other character has the node that was made last.
    order, nodes = np.argsort(depths, kind="stable"), np.zeros(len(codes) + 1, np.int64)
    nodes[order + 1] = is_new[order].cumsum()
    new = order[is_new[order]]
    return nodes[new] * (depths[new] > 0), codes[new], nodes[starts + lengths] * (lengths > 0)


def _label_common_characters_first(codes: NDArray[np.int64]) -> NDArray[np.uint32]:
    """Siblings then have labels close together, and pack tightly."""
    counts = np.bincount(codes, minlength=1)
    used = np.flatnonzero(counts)
    labels = np.zeros(len(counts) + 1, np.uint32)
    labels[used[np.argsort(-counts[used], kind="stable")]] = np.arange(1, len(used) + 1)
    return labels


def _choose_bases(parents: NDArray[np.int64], labels: NDArray[np.int64]) -> NDArray[np.int64]:
    """Give each node a base that puts its children on free rows. Large families go first; small ones fill the gaps."""
    sizes = np.bincount(parents, minlength=len(parents) + 1)
    bases = np.zeros(len(sizes), np.int64)
    if not len(parents):
        return bases
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    sibling_labels = labels[np.lexsort((labels, parents))]
    firsts = sizes.cumsum() - sizes
    room = len(parents) + 2 * int(labels.max()) + 2
    while not _place(order, firsts, sizes, sibling_labels, np.zeros(room, np.uint8), int(labels.max()), bases):
        room *= 4
    return bases


@kernel
def _place(
    order: NDArray[np.int64],
    firsts: NDArray[np.int64],
    sizes: NDArray[np.int64],
    labels: NDArray[np.int64],
    taken: NDArray[np.uint8],
    largest_label: int,
    bases: NDArray[np.int64],
) -> bool:
    """Return False if `taken` proves too short."""
    row = 0
    previous_size = sizes[order[0]]
    for index in range(len(order)):
        node = order[index]
        first, size = firsts[node], sizes[node]
        # Searching on from the previous family of about this size keeps the whole build close to linear.
        if size <= previous_size * _RESTART_SHARE:
            row, previous_size = 0, size
        base = row - labels[first] if row > labels[first] else 0
        fitted = 0
        while fitted < size:
            if base + largest_label >= len(taken):
                return False
            if taken[base + labels[first + fitted]]:
                base, fitted = base + 1, 0
            else:
                fitted += 1
        for child in range(first, first + size):
            taken[base + labels[child]] = 1
        bases[node] = base
        row = base + labels[first]
    return True
