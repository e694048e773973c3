"""Many strings as two arrays, which can be mapped from disk without making a Python object for each."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise, repeat
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect, expect_offsets


@dataclass(frozen=True, eq=False)
class StringTable(Saved):
    """String `i` is `content[offsets[i]:offsets[i + 1]]`, in UTF-8."""

    content: NDArray[np.uint8]
    offsets: NDArray[np.unsignedinteger]

    @classmethod
    def build(cls, strings: Iterable[str]) -> Self:
        encoded = [string.encode("utf-8", "surrogatepass") for string in strings]
        content = np.frombuffer(bytearray().join(encoded), np.uint8)
        offset_type = np.uint32 if len(content) < 1 << 32 else np.uint64
        return cls(content, np.cumsum([0, *map(len, encoded)], dtype=offset_type))

    def extended(self, strings: Iterable[str]) -> Self:
        more = self.build(strings)
        offsets = np.concatenate([self.offsets, self.offsets[-1] + more.offsets[1:]])
        return type(self)(np.concatenate([self.content, more.content]), offsets)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: int | np.integer) -> str:
        row = range(len(self))[index]
        return str(self.content[self.offsets[row] : self.offsets[row + 1]].data, "utf-8", "surrogatepass")

    def take(self, indices: NDArray[np.integer]) -> list[str]:
        spans = map(slice, self.offsets[indices].tolist(), self.offsets[indices + 1].tolist())
        return list(map(str, map(self.content.data.__getitem__, spans), repeat("utf-8"), repeat("surrogatepass")))

    def tolist(self) -> list[str]:
        content = self.content.tobytes()
        return [content[start:end].decode("utf-8", "surrogatepass") for start, end in pairwise(self.offsets.tolist())]

    def check(self) -> None:
        expect(self.content, np.uint8, None)
        expect_offsets(self.offsets, None, len(self.content))
