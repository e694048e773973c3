"""Which names have which features (lists, wrappers, contexts), as a sparse matrix that is read from either side."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from semsieve.expander.sparse import Rows
from semsieve.storage.arrays import Bools, Floats, Ints, Keys, Saved, grouped
from semsieve.text.compiled import kernel

# Added to a name's length, so that a name seen once is not like everything that shares that one context.
_DOUBT = 8


class Counts(NamedTuple):
    """How often each name has each feature. The entries are sorted by feature, then by name."""

    sizes: Ints
    """The number of names of each feature."""
    names: Ints
    counts: Floats
    places: Ints
    """For each entry, a token at which the name has the feature."""

    @classmethod
    def of(cls, features: Keys, names: Ints, places: Ints, most_names: int = 1 << 31) -> "Counts":
        """The pairs must come sorted by name. A feature of a single name links nothing, and is left out."""
        room = cls(*(np.empty(len(names), kind) for kind in (np.int32, np.int32, np.float32, np.int32)))  # type: ignore[arg-type]
        order, is_first = grouped(features)
        names, places = np.ascontiguousarray(names, np.int32), np.ascontiguousarray(places, np.int32)
        feature_count, entries = _count(order, is_first, names, places, most_names, *room)
        return cls(room.sizes[:feature_count], room.names[:entries], room.counts[:entries], room.places[:entries])

    @classmethod
    def stacked(cls, parts: list["Counts"]) -> "Counts":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def totals(self, values: Floats | Bools) -> Floats:
        """For each feature, the sum of its entries' values."""
        return np.add.reduceat(values, self.sizes.cumsum() - self.sizes, dtype=np.float32)

    def where(self, chosen: Bools) -> "Counts":
        return Counts(self.totals(chosen).astype(np.int32), *(column.compress(chosen) for column in self[1:]))


@dataclass(frozen=True, eq=False)
class Incidence(Saved):
    """`places` is parallel to `by_feature`'s entries, or empty."""

    by_feature: Rows
    by_name: Rows
    lengths: Floats
    """The length of each name's row, and some doubt. It is empty where all entries are 1."""
    places: Ints

    @classmethod
    def build(cls, counts: Counts, values: Floats | None, name_count: int, *, keep_places: bool = False) -> Self:
        by_feature = Rows.build(counts.sizes, counts.names, values, name_count)
        lengths = np.zeros(0 if values is None else name_count, np.float32)
        if values is not None:
            np.add.at(lengths, counts.names, np.square(values, dtype=np.float32))
        places = counts.places[: None if keep_places else 0].astype(np.int32)
        return cls(by_feature, by_feature.transposed(), np.sqrt(lengths) + _DOUBT, places)

    def places_of(self, features: Ints, names: Ints) -> Ints:
        """A token at which each name has its feature."""
        rows = self.by_feature
        spans = zip(
            rows.offsets[features].tolist(), rows.offsets[features + 1].tolist(), names.astype(np.int32), strict=True
        )
        return self.places[[start + rows.columns[start:end].searchsorted(name) for start, end, name in spans]]


@kernel
def _count(
    order: Ints,
    starts_feature: Bools,
    names: Ints,
    places: Ints,
    most_names: int,
    sizes: Ints,
    new_names: Ints,
    counts: Floats,
    new_places: Ints,
) -> tuple[int, int]:
    features = kept = entries = 0
    for at in range(len(order)):
        is_last = at + 1 == len(order) or starts_feature[at + 1]
        if starts_feature[at] and is_last:
            continue
        name = names[order[at]]
        if starts_feature[at] or name != new_names[entries - 1]:
            new_names[entries], counts[entries], new_places[entries] = name, 0, places[order[at]]
            entries += 1
        counts[entries - 1] += 1
        if is_last:
            if 1 < entries - kept <= most_names:
                sizes[features] = entries - kept
                features, kept = features + 1, entries
            entries = kept
    return features, kept
