"""Which names have which features (lists, wrappers, contexts), as a sparse matrix that is read from either side.

A query touches only the rows that it asks for, so its time does not grow with the number of names.
"""

import threading
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.sparse import csr_array

from semsieve.storage.arrays import Bools, Floats, Ints, Keys, Saved, best_first, grouped, offsets_of, ranges
from semsieve.text.compiled import kernel

_this_thread = threading.local()


class Sums(NamedTuple):
    """A sparse vector."""

    columns: Ints
    values: Floats

    def best(self, count: int) -> Ints:
        return self.columns[best_first(self.values, count)]

    def at(self, columns: Ints) -> Floats:
        """The values in some distinct columns."""
        width = max(self.columns.max(initial=0), columns.max(initial=0)) + 1
        slots = _slots(width)
        slots[self.columns] = np.arange(1, len(self.columns) + 1)
        places = slots[columns]
        slots[self.columns] = 0
        values: Floats = np.concatenate([[0], self.values], dtype=np.float32)[places]
        return values


@dataclass(frozen=True, eq=False)
class Rows(Saved):
    """Compressed sparse rows: row `r` has the `columns` and `values` from `offsets[r]` to `offsets[r + 1]`."""

    offsets: Ints
    columns: Ints
    values: Floats
    width: Ints
    """The number of columns, as an array of one."""

    @classmethod
    def build(cls, sizes: Ints, columns: Ints, values: Floats, width: int) -> Self:
        return cls(offsets_of(sizes), columns.astype(np.int32), values.astype(np.float32), np.array([width]))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def sizes(self, rows: Ints) -> Ints:
        return self.offsets[rows + 1] - self.offsets[rows]

    def entries(self, rows: Ints) -> Ints:
        return ranges(self.offsets[rows], self.sizes(rows))

    def transposed(self) -> "Rows":
        matrix = csr_array((self.values, self.columns, self.offsets), (len(self), int(self.width[0]))).tocsc()
        return Rows.build(np.diff(matrix.indptr), matrix.indices, matrix.data, len(self))

    def sum(self, rows: Ints, weights: Floats) -> Sums:
        """The weighted sum of some rows."""
        room = min(int(self.sizes(rows).sum()), int(self.width[0]))
        columns, values = np.empty(room, np.int32), np.zeros(room, np.float32)
        rows, weights = rows.astype(np.int32), weights.astype(np.float32)
        count = _sum(self.offsets, self.columns, self.values, rows, weights, _slots(self.width[0]), columns, values)
        return Sums(columns[:count], values[:count])

    def part(self, rows: Ints, columns: Ints) -> csr_array:
        """The matrix of some rows and some distinct columns, both in the order given."""
        room = int(self.sizes(rows).sum()) + 1
        offsets, kept, values = np.zeros(len(rows) + 1, np.int32), np.empty(room, np.int32), np.empty(room, np.float32)
        rows, columns = rows.astype(np.int32), columns.astype(np.int32)
        _part(self.offsets, self.columns, self.values, rows, columns, _slots(self.width[0]), offsets, kept, values)
        return csr_array((values[: offsets[-1]], kept[: offsets[-1]], offsets), (len(rows), len(columns)))

    def columns_of(self, rows: Ints) -> Ints:
        """The columns that any of these rows has."""
        return self.sum(rows, np.ones(len(rows))).columns


def leading_columns(matrix: csr_array, count: int) -> Floats:
    """`matrix[:, :count].toarray()` for a matrix from `Rows.part`, without scipy's checks, which take far longer."""
    entries = np.flatnonzero(matrix.indices < count)
    dense = np.zeros((matrix.shape[0], count), np.float32)
    dense[matrix.indptr.searchsorted(entries, "right") - 1, matrix.indices[entries]] = matrix.data[entries]
    return dense


def _slots(width: int) -> Ints:
    """Zeros to write in. Whoever does leaves them zero again, so they are made only once for each thread."""
    if len(getattr(_this_thread, "slots", ())) <= width:
        _this_thread.slots = np.zeros(width + 1, np.int32)
    slots: Ints = _this_thread.slots
    return slots


class Counts(NamedTuple):
    """How often each name has each feature. The entries are sorted by feature, then by name."""

    sizes: Ints
    """The number of names of each feature."""
    names: Ints
    counts: Floats
    places: Ints
    """For each entry, a token at which the name has the feature."""

    @classmethod
    def of(cls, features: Keys, names: Ints, places: Ints, most_names: float = np.inf) -> "Counts":
        """The pairs must come sorted by name. A feature of a single name links nothing, and is left out."""
        order, starts_feature = grouped(features)
        sorted_names = names[order]
        starts_entry = starts_feature.copy()
        starts_entry[1:] |= sorted_names[1:] != sorted_names[:-1]
        entries = np.flatnonzero(starts_entry)
        sizes = np.diff(np.flatnonzero(starts_feature[entries]), append=len(entries))
        is_useful = (sizes > 1) & (sizes <= most_names)
        chosen = np.repeat(is_useful, sizes)
        counts = np.diff(entries, append=len(order))[chosen].astype(np.float32)
        entries = entries[chosen]
        return cls(sizes[is_useful], sorted_names[entries], counts, places[order[entries]])

    @classmethod
    def stacked(cls, parts: list["Counts"]) -> "Counts":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def features(self) -> Ints:
        return np.repeat(np.arange(len(self.sizes), dtype=np.int32), self.sizes)

    def where(self, chosen: Bools) -> "Counts":
        sizes = np.bincount(self.features()[chosen], minlength=len(self.sizes))
        return Counts(sizes, self.names[chosen], self.counts[chosen], self.places[chosen])


@dataclass(frozen=True, eq=False)
class Incidence(Saved):
    """`lengths` is that of each name's row. `places` is parallel to `by_feature`'s entries, or empty."""

    by_feature: Rows
    by_name: Rows
    lengths: Floats
    places: Ints

    @classmethod
    def build(cls, counts: Counts, values: Floats, name_count: int, *, keep_places: bool = False) -> Self:
        by_feature = Rows.build(counts.sizes, counts.names, values, name_count)
        lengths = np.sqrt(np.bincount(counts.names, values**2, name_count)).astype(np.float32)
        places = counts.places[: None if keep_places else 0].astype(np.int32)
        return cls(by_feature, by_feature.transposed(), lengths, places)

    def places_of(self, features: Ints, names: Ints) -> Ints:
        """A token at which each name has its feature."""
        rows = self.by_feature
        spans = zip(rows.offsets[features].tolist(), rows.offsets[features + 1].tolist(), names.tolist(), strict=True)
        return self.places[[start + int(rows.columns[start:end].searchsorted(name)) for start, end, name in spans]]


@kernel
def _sum(
    offsets: Ints, columns: Ints, values: Floats, rows: Ints, weights: Floats, slots: Ints, found: Ints, sums: Floats
) -> int:
    count = 0
    for at in range(len(rows)):
        for entry in range(np.uint64(offsets[rows[at]]), np.uint64(offsets[rows[at] + 1])):
            column = np.uint32(columns[entry])
            if not slots[column]:
                found[count] = column
                count += 1
                slots[column] = count
            sums[np.uint32(slots[column] - 1)] += weights[at] * values[entry]
    for at in range(count):
        slots[found[at]] = 0
    return count


@kernel
def _part(
    offsets: Ints,
    columns: Ints,
    values: Floats,
    rows: Ints,
    wanted: Ints,
    slots: Ints,
    new_offsets: Ints,
    new_columns: Ints,
    new_values: Floats,
) -> None:
    for at in range(len(wanted)):
        slots[wanted[at]] = at + 1
    count = np.uint64(0)
    for at in range(len(rows)):
        for entry in range(np.uint64(offsets[rows[at]]), np.uint64(offsets[rows[at] + 1])):
            slot = slots[np.uint32(columns[entry])]
            # Written always and kept only if wanted, which spares a branch that cannot be predicted.
            new_columns[count], new_values[count] = slot - 1, values[entry]
            count += np.uint64(slot > 0)
        new_offsets[at + 1] = count
    for at in range(len(wanted)):
        slots[wanted[at]] = 0
