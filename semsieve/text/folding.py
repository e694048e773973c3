"""Fold away the differences that should not matter to a match: case, width, accents and traditional forms."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from semsieve.storage.container import Arrays
from semsieve.text.characters import END, HAN, HAN_NUMERAL, INVISIBLE, LATIN, LIGATURE, Codes, Roles
from semsieve.text.compiled import kernel
from semsieve.text.keys import LIGATURES, code_points, string_of

CODE_POINTS = 0x110000
_PAGE_BITS = 8
_PAGE_SIZE = 1 << _PAGE_BITS
_ROLE_SHIFT = 24
_CODE_MASK = (1 << _ROLE_SHIFT) - 1

_LIGATURE_CODES = tuple(map(ord, LIGATURES))
_LIGATURE_BYTES = tuple(int.from_bytes(letters.encode(), "little") for letters in LIGATURES.values())
_LONGEST_LIGATURE = max(map(len, LIGATURES.values()))


class FoldedChunk(NamedTuple):
    """`origins` gives each item's position in its own text; it is empty if no character was dropped or spelt out."""

    codes: Codes
    roles: Roles
    origins: NDArray[np.int32]
    has_han: bool


@dataclass(frozen=True, eq=False)
class Folding:
    """The folded form and the role of every code point.

    An entry holds the role above the bits that folding flips. Most pages of Unicode then have equal entries, and
    share them: `page_starts` says where in `entries` each page lies.
    """

    page_starts: NDArray[np.uint32]
    entries: NDArray[np.uint32]

    @classmethod
    def build(cls, folded: Codes, roles: Roles) -> Self:
        """Both arrays have one item for each of the CODE_POINTS."""
        entries = (folded ^ np.arange(CODE_POINTS, dtype=np.uint32)) | roles.astype(np.uint32) << _ROLE_SHIFT
        distinct: dict[bytes, int] = {}
        numbers = [distinct.setdefault(page.tobytes(), len(distinct)) for page in entries.reshape(-1, _PAGE_SIZE)]
        return cls(np.array(numbers, np.uint32) * _PAGE_SIZE, np.frombuffer(bytearray().join(distinct), np.uint32))

    def fold(self, text: str) -> str:
        """The result is as long as `text`: invisible characters become soft hyphens, and ligatures stay."""
        codes, _, _ = self._look_up(code_points(text), np.array([len(text)], np.int64))
        return string_of(codes[1:-1])

    def fold_chunk(self, original: Codes, lengths: NDArray[np.int64]) -> FoldedChunk:
        """Fold texts that lie end to end, drop invisible characters and spell out ligatures."""
        codes, roles, seen = self._look_up(original, lengths)
        has_han = bool(seen & (1 << HAN | 1 << HAN_NUMERAL))
        if not seen & (1 << INVISIBLE | 1 << LIGATURE):
            return FoldedChunk(codes, roles, np.empty(0, np.int32), has_han)
        room = len(codes) + (_LONGEST_LIGATURE - 1) * int(np.count_nonzero(roles == LIGATURE))
        new_codes, new_roles, origins = np.empty(room, np.uint32), np.empty(room, np.uint8), np.empty(room, np.int32)
        size = _respell(codes, roles, new_codes, new_roles, origins)
        return FoldedChunk(new_codes[:size], new_roles[:size], origins[:size], has_han)

    def to_arrays(self) -> Arrays:
        return {"page_starts": self.page_starts, "entries": self.entries}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(arrays["page_starts"], arrays["entries"])

    def _look_up(self, original: Codes, lengths: NDArray[np.int64]) -> tuple[Codes, Roles, int]:
        size = len(original) + len(lengths) + 1
        codes, roles = np.empty(size, np.uint32), np.empty(size, np.uint8)
        return codes, roles, _fold(self.page_starts, self.entries, original, lengths, codes, roles)


@kernel
def _fold(
    page_starts: NDArray[np.uint32],
    entries: NDArray[np.uint32],
    original: Codes,
    lengths: NDArray[np.int64],
    codes: Codes,
    roles: Roles,
) -> int:
    """Return the roles that occur, one bit each."""
    seen = 0
    start = 0
    codes[0] = roles[0] = END
    for text in range(len(lengths)):
        end = start + lengths[text]
        for position in range(start, end):
            # Unsigned indices spare numba its test for negative ones.
            code = original[np.uint64(position)]
            entry = entries[np.uint64(page_starts[np.uint64(code >> _PAGE_BITS)] + (code & (_PAGE_SIZE - 1)))]
            target = np.uint64(position + text + 1)
            codes[target] = (code ^ entry) & _CODE_MASK
            roles[target] = entry >> _ROLE_SHIFT
            seen |= 1 << (entry >> _ROLE_SHIFT)
        codes[end + text + 1] = roles[end + text + 1] = END
        start = end
    return seen


@kernel
def _respell(codes: Codes, roles: Roles, new_codes: Codes, new_roles: Roles, origins: NDArray[np.int32]) -> int:
    size = 0
    text_start = 0
    for position in range(len(codes)):
        role = roles[position]
        if role < INVISIBLE:
            target = np.uint64(size)
            new_codes[target], new_roles[target], origins[target] = codes[position], role, position - text_start
            size += 1
            if role == END:
                text_start = position + 1
        elif role == LIGATURE:
            for ligature in range(len(_LIGATURE_CODES)):
                letters = _LIGATURE_BYTES[ligature] if codes[position] == _LIGATURE_CODES[ligature] else 0
                while letters:
                    new_codes[size], new_roles[size], origins[size] = letters & 0xFF, LATIN, position - text_start
                    size += 1
                    letters >>= 8
    return size
