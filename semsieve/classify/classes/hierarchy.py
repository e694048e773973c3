"""The classes, their names, and the groups that they belong to."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.classify.classes.codes import parents_among
from semsieve.classify.classes.labels import spelt_parents
from semsieve.errors import InputError

SEPARATOR = "/"


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """A label is a path such as `economics/finance`, a code whose first so many characters are its `levels`, or one
    whose `parents` a codebook lists."""

    labels: list[str]
    names: dict[str, str]
    levels: tuple[int, ...]
    parents: dict[str, str]

    @classmethod
    def of(
        cls,
        given: Iterable[str],
        codebook: Mapping[str, Sequence[str]],
        levels: Sequence[int] = (),
        parents: Mapping[Any, Any] | None = None,
    ) -> Self:
        """An entry of the codebook that stands above others only names their group."""
        if not isinstance(levels, Iterable) or not all(
            isinstance(length, Integral) and length > 0 for length in levels
        ):
            raise InputError(f"levels is {levels!r}; give the lengths of a code's groups, such as [1, 2]")
        used = set(given)
        above = spelt_parents(parents, [*codebook, *sorted(used)]) if parents else parents_among([*codebook], used)
        shape = cls([], {}, tuple(sorted(map(int, levels))), above)
        groups = {group for label in {*used, *codebook} for group in shape.groups_of(label)}
        labels = sorted(used | (codebook.keys() - groups - {*shape.parents.values()}))
        if len(labels) < 2:
            found = f"every record has the label {labels[0]!r}" if labels else "there are no labels"
            raise InputError(f"{found}; a classifier needs two classes or more. For one, use the filter")
        if shape.levels and not groups:
            raise InputError(
                f"the levels are as long as the codes, such as {labels[0]!r}; give the lengths of their groups"
            )
        names = {label: texts[0] for label, texts in codebook.items() if texts and texts[0]}
        return replace(shape, labels=labels, names=names)

    def groups_of(self, label: str) -> list[str]:
        """From the widest to the narrowest."""
        if self.levels:
            return [label[:length] for length in self.levels if length < len(label)]
        above = [label]
        while parent := self.parents.get(above[0]):
            if parent in above:
                raise InputError(f"the class {parent!r} is above itself; correct its parent")
            above.insert(0, parent)
        return [above[0][:at] for at, character in enumerate(above[0]) if character == SEPARATOR and at] + above[:-1]

    def check(self) -> None:
        texts = [*self.labels, *self.names.values(), *self.parents.values()]
        if len({*self.labels}) < 2 or {*map(type, texts)} != {str}:
            raise ValueError("a model has two labels or more, and all are text")

    def wording_of(self, label: str) -> str:
        """What a class is called: its name, or else the end of its label unless that is a code."""
        last = label.rpartition(SEPARATOR)[2]
        is_code = any(map(str.isdigit, last)) or (last.isascii() and len(last) < 3)
        return self.names.get(label) or ("" if is_code else last.replace("_", " "))

    @cached_property
    def groups(self) -> list[str]:
        return sorted({group for label in self.labels for group in self.groups_of(label)})

    @cached_property
    def paths(self) -> NDArray[np.int32]:
        """Classes by depth: the numbers of each class's groups, widest first, and then -1."""
        number = {group: at for at, group in enumerate(self.groups)}
        # A record may be coded to a group alone. That class is in the group too.
        paths = [
            [number[group] for group in (*self.groups_of(label), label) if group in number] for label in self.labels
        ]
        depth = max(map(len, paths))
        return np.array([path + [-1] * (depth - len(path)) for path in paths], np.int32).reshape(len(paths), depth)

    def label_matrix(self, labels: Sequence[Sequence[str]]) -> csr_array:
        """Records by classes."""
        number = {label: at for at, label in enumerate(self.labels)}
        columns = np.array([number[label] for own in labels for label in own], np.int32)
        offsets = np.cumsum([0, *map(len, labels)], dtype=np.int32)
        return csr_array((np.ones(len(columns), np.float32), columns, offsets), (len(labels), len(self.labels)))
