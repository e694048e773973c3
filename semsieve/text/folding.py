"""Fold away the differences that should not matter to a match: case, width, accents and traditional forms."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from semsieve.errors import InputError
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect
from semsieve.text.characters import DIGIT, END, HAN, INVISIBLE, LATIN, LIGATURE, SPACE, SYMBOL, Codes, Roles
from semsieve.text.compiled import kernel, lengths_of
from semsieve.text.keys import LIGATURES, code_points, string_of

CODE_POINTS = 0x110000
# Positions within a text are 32-bit numbers.
_LONGEST_TEXT = 2**31 - 1

_PAGE_BITS = 8
_PAGE_SIZE = 1 << _PAGE_BITS
_ROLE_SHIFT = 24
_CODE_MASK = (1 << _ROLE_SHIFT) - 1

# A stretch of pure ASCII is folded by arithmetic, many characters at once. A longer one is less often pure.
_STRETCH = 256
_SMALL_A, _ZERO, _BLANK, _DELETE = map(ord, "a0 \x7f")
_CASE_BIT = 0x20

_LIGATURE_CODES = tuple(map(ord, LIGATURES))
_LIGATURE_BYTES = tuple(int.from_bytes(letters.encode(), "little") for letters in LIGATURES.values())
_LONGEST_LIGATURE = max(map(len, LIGATURES.values()))


class FoldedChunk(NamedTuple):
    """`origins` gives each item's position in its own text; it is empty if no character was dropped or spelt out.

    `written` has the texts as they came, with a NUL before and after each, and `lengths` their lengths.
    """

    codes: Codes
    roles: Roles
    origins: NDArray[np.int32]
    has_han: bool
    written: Codes
    lengths: NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Folding(Saved):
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
        return string_of(self._look_up([text])[0][1:-1])

    def fold_each(self, words: Sequence[str]) -> list[str]:
        """Folding keeps a text's length, so all the words go through in one call and are cut apart again."""
        folded = self.fold(" ".join(words))
        starts = accumulate((len(word) + 1 for word in words), initial=0)
        return [folded[start : end - 1] for start, end in pairwise(starts)]

    def fold_chunk(self, texts: Sequence[str]) -> FoldedChunk:
        """Fold texts, lay them end to end, drop invisible characters and spell out ligatures."""
        codes, roles, written, lengths = self._look_up(texts)
        if (highest := int(roles.max())) < INVISIBLE:
            return FoldedChunk(codes, roles, np.empty(0, np.int32), highest >= HAN, written, lengths)
        room = len(codes) + (_LONGEST_LIGATURE - 1) * int(np.count_nonzero(roles == LIGATURE))
        new_codes, new_roles, origins = np.empty(room, np.uint32), np.empty(room, np.uint8), np.empty(room, np.int32)
        size = _respell(codes, roles, new_codes, new_roles, origins)
        has_han = int(new_roles[:size].max()) >= HAN
        return FoldedChunk(new_codes[:size], new_roles[:size], origins[:size], has_han, written, lengths)

    def check(self) -> None:
        expect(self.entries, np.uint32, None)
        expect(self.page_starts, np.uint32, CODE_POINTS >> _PAGE_BITS, within=range(len(self.entries) - _PAGE_SIZE + 1))
        expect(self.entries >> _ROLE_SHIFT, np.uint32, None, within=range(SPACE, LIGATURE + 1))

    def _look_up(self, texts: Sequence[str]) -> tuple[Codes, Roles, Codes, NDArray[np.int64]]:
        joined = "\0".join(["", *texts, ""])
        if len(joined) > _LONGEST_TEXT and max(map(len, texts)) > _LONGEST_TEXT:
            raise InputError(f"a text has over {_LONGEST_TEXT:,} characters; divide it into shorter texts")
        original, lengths = code_points(joined), lengths_of(texts)
        codes, roles = np.empty(len(original), np.uint32), np.empty(len(original), np.uint8)
        _fold(self.page_starts, self.entries, original, lengths, codes, roles)
        return codes, roles, original, lengths


@kernel
def _fold(
    page_starts: NDArray[np.uint32],
    entries: NDArray[np.uint32],
    original: Codes,
    lengths: NDArray[np.int64],
    codes: Codes,
    roles: Roles,
) -> None:
    for start in range(0, len(original), _STRETCH):
        end = start + _STRETCH if start + _STRETCH < len(original) else len(original)
        # Unsigned indices spare numba its test for negative ones, and narrow numbers fit more to a vector.
        bits = np.uint32(0)
        for position in range(np.uint64(start), np.uint64(end)):
            bits = np.uint32(bits | original[position])
        if bits <= _DELETE:
            for position in range(np.uint64(start), np.uint64(end)):
                byte = np.uint8(original[position])
                is_letter = np.uint8((byte | _CASE_BIT) - _SMALL_A) < 26
                role = SPACE if (byte <= _BLANK) | (byte == _DELETE) else SYMBOL
                role = DIGIT if np.uint8(byte - _ZERO) < 10 else role
                codes[position] = np.uint8(byte | _CASE_BIT) if is_letter else byte
                roles[position] = LATIN if is_letter else role
        else:
            for position in range(np.uint64(start), np.uint64(end)):
                code = original[position]
                entry = entries[np.uint64(page_starts[np.uint64(code >> _PAGE_BITS)] + (code & (_PAGE_SIZE - 1)))]
                codes[position] = (code ^ entry) & _CODE_MASK
                roles[position] = entry >> _ROLE_SHIFT
    end = 0
    roles[end] = END
    for text in range(len(lengths)):
        end += lengths[text] + 1
        roles[end] = END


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
