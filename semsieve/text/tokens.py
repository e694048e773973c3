"""The last step of segmentation: read off every word's key, place and kind."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from semsieve.text.characters import (
    CLAIMED_FIRST,
    CLAIMED_REST,
    DIGIT,
    END,
    HAN,
    LATIN,
    OTHER_SCRIPT,
    SPACE,
    SYMBOL,
    Codes,
    Roles,
)
from semsieve.text.compiled import kernel
from semsieve.text.folding import FoldedChunk
from semsieve.text.keys import EMPTY_HASH, extend_hash, finish_key
from semsieve.text.word_boundaries import APOSTROPHE, is_possessive, may_continue, word_end


class Kind(IntEnum):
    LATIN = 0
    HAN = 1
    NUMBER = 2
    OTHER_SCRIPT = 3
    SYMBOL = 4


# The same, as the plain numbers that kernels use.
LATIN_WORD, HAN_WORD, NUMBER_WORD, OTHER_SCRIPT_WORD, SYMBOL_WORD = map(int, Kind)


@dataclass(frozen=True, eq=False)
class Tokens:
    """The words of several texts. Those of text `t` are items `offsets[t]` to `offsets[t + 1]` of the other arrays.

    `starts` and `ends` are positions in the word's own text, so `text[start:end]` is the word as it was written.
    """

    keys: NDArray[np.uint64]
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    kinds: NDArray[np.uint8]
    offsets: NDArray[np.int64]

    def text_numbers(self) -> NDArray[np.int64]:
        """The text that each word belongs to."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))


def read_tokens(chunk: FoldedChunk, symbols: bool) -> Tokens:
    room = len(chunk.codes)
    keys, kinds = np.empty(room, np.uint64), np.empty(room, np.uint8)
    starts, ends = np.empty(room, np.int32), np.empty(room, np.int32)
    offsets = np.zeros(len(chunk.lengths) + 1, np.int64)
    count = _read(chunk.codes, chunk.roles, chunk.origins, bool(symbols), keys, starts, ends, kinds, offsets)
    # Copies, because views would keep room for a word per character alive.
    return Tokens(keys[:count].copy(), starts[:count].copy(), ends[:count].copy(), kinds[:count].copy(), offsets)


@kernel
def _read(
    codes: Codes,
    roles: Roles,
    origins: NDArray[np.int32],
    symbols: bool,
    keys: NDArray[np.uint64],
    starts: NDArray[np.int32],
    ends: NDArray[np.int32],
    kinds: NDArray[np.uint8],
    offsets: NDArray[np.int64],
) -> int:
    count = text = 0
    position = text_start = 1
    while position < len(codes):
        start = position
        role = roles[np.uint64(start)]
        state = extend_hash(EMPTY_HASH, codes[np.uint64(start)])
        position += 1
        if DIGIT <= role <= LATIN:
            # Most of English passes through this loop, which finds the end and hashes in one pass.
            roles_seen = role
            while DIGIT <= roles[np.uint64(position)] <= LATIN:
                state = extend_hash(state, codes[np.uint64(position)])
                roles_seen |= roles[np.uint64(position)]
                position += 1
            end = word_end(codes, roles, position - 1) if may_continue(codes, roles, position) else position
            while position < end:
                state = extend_hash(state, codes[position])
                roles_seen |= roles[position]
                position += 1
            kind = LATIN_WORD if roles_seen & LATIN else NUMBER_WORD
        elif role >= HAN:
            kind = role - CLAIMED_FIRST if role >= CLAIMED_FIRST else HAN_WORD
            while roles[np.uint64(position)] == CLAIMED_REST:
                if codes[np.uint64(position)]:  # A term's surplus white space has been zeroed.
                    state = extend_hash(state, codes[np.uint64(position)])
                position += 1
        elif role == SPACE or (role == SYMBOL and not symbols and codes[np.uint64(start)] != APOSTROPHE):
            continue
        elif role == END:
            text += 1
            offsets[text] = count
            text_start = position
            continue
        else:
            if role == OTHER_SCRIPT:
                kind, end = OTHER_SCRIPT_WORD, word_end(codes, roles, start)
            else:
                kind, end = SYMBOL_WORD, start + 2 if is_possessive(codes, roles, start) else position
                while roles[end] == SYMBOL and codes[end] == codes[start] == codes[end - 1]:  # …… and ——
                    end += 1
            while position < end:
                state = extend_hash(state, codes[position])
                position += 1
            if role == SYMBOL and not symbols:
                continue
        token = np.uint64(count)
        keys[token], kinds[token] = finish_key(state), kind
        if len(origins):
            starts[token], ends[token] = origins[start], origins[position]
        else:
            starts[token], ends[token] = start - text_start, position - text_start
        count += 1
        position += roles[np.uint64(position)] == SPACE
    return count
