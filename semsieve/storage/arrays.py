"""Saving a dataclass of arrays, and the few array idioms that every table needs."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from semsieve.storage.container import Arrays, nested, part

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Bytes = NDArray[np.uint8]
Keys = NDArray[np.uint64]


@dataclass(frozen=True, eq=False)
class Saved:
    """A dataclass whose fields are arrays, plain numbers, or things that have `to_arrays` and `from_arrays`."""

    def to_arrays(self) -> Arrays:
        arrays: Arrays = {}
        for field in fields(self):
            value = getattr(self, field.name)
            is_part = hasattr(value, "to_arrays")
            arrays |= nested(field.name, value.to_arrays()) if is_part else {field.name: np.atleast_1d(value)}
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        def restored(name: str, kind: Any) -> Any:
            if hasattr(kind, "from_arrays"):
                return kind.from_arrays(part(name, arrays))
            return kind(arrays[name].item()) if kind in (int, float) else arrays[name]

        return cls(*(restored(field.name, field.type) for field in fields(cls)))


def offsets_of(sizes: Ints | Bools) -> NDArray[np.int64]:
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.add.accumulate(sizes, dtype=np.int64, out=offsets[1:])
    return offsets


def ranges(starts: Ints, sizes: Ints) -> NDArray[np.int64]:
    """`arange(start, start + size)` for each pair, end to end."""
    offsets = offsets_of(sizes)
    return np.asarray((starts - offsets[:-1]).repeat(sizes) + np.arange(offsets[-1]))


def run_starts(values: NDArray[Any]) -> Bools:
    """Whether each value differs from the one before it."""
    starts = np.ones(len(values), bool)
    starts[1:] = values[1:] != values[:-1]
    return starts


def mixed(*parts: NDArray[Any] | int) -> Keys:
    """One well-spread 64-bit key for each row of the columns `parts`. The first must be an array."""
    keys = np.zeros(np.shape(parts[0]), np.uint64)
    for column in parts:
        np.add(keys, column, out=keys, dtype=np.uint64, casting="unsafe")
        keys += np.uint64(1)
        keys *= np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys


def grouped(keys: Keys) -> tuple[NDArray[np.int64], Bools]:
    """A stable order that brings equal keys together, and where in it each group starts.

    Each key's position replaces its lowest bits, since sorting values is several times as fast as `argsort`.
    """
    bits = np.uint64(len(keys).bit_length())
    low = (np.uint64(1) << bits) - np.uint64(1)
    packed = keys & ~low
    packed |= np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    order = (packed & low).view(np.int64)
    packed >>= bits
    return order, run_starts(packed)


def best_first(scores: Floats, count: int) -> NDArray[np.intp]:
    """The positions of the `count` highest positive scores. Of equal scores, the earlier comes first."""
    least = np.partition(scores, -count)[-count] if len(scores) > 2 * count > 0 else 0
    (chosen,) = (scores >= least if least > 0 else scores > 0).nonzero()
    return chosen.take((-scores.take(chosen)).argsort(kind="stable")[:count])


def find_sorted(known: Keys, keys: Keys) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The positions of the `keys` that are among the sorted `known` ones, and their positions there.

    Made for well-spread keys of which few are known: the leading bits rule the others out faster than a search.
    """
    shift, is_taken = np.uint64(48), np.zeros(1 << 16, np.bool_)
    is_taken[known >> shift] = True
    likely = np.flatnonzero(is_taken.take((keys >> shift).view(np.int64)))
    places = known.searchsorted(keys[likely]).clip(max=len(known) - 1)
    is_same = known[places] == keys[likely]
    return likely[is_same], places[is_same]
