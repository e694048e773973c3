"""The third step of segmentation: a hidden Markov model joins leftover single characters into unknown words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect
from semsieve.text.characters import HAN, Codes, Roles, claim
from semsieve.text.compiled import kernel
from semsieve.text.tokens import HAN_WORD

# A character begins a word, is in its middle, ends it or is a word alone.
BEGIN, MIDDLE, FINAL, SINGLE = range(4)
_STATE_COUNT = 4
# The block of Unicode that the model knows.
FIRST_CHARACTER, CHARACTER_COUNT = 0x4E00, 0x5200
# Longer unknown words are nearly always accidents, and are left as single characters.
LONGEST_UNKNOWN_WORD = 4


@dataclass(frozen=True, eq=False)
class HiddenMarkovModel(Saved):
    """Log probabilities: `start[state]`, `transitions[from, to]` and `emissions[character, state]`.

    `emissions` has a row for each of CHARACTER_COUNT characters from FIRST_CHARACTER on.
    """

    start: NDArray[np.float32]
    transitions: NDArray[np.float32]
    emissions: NDArray[np.float32]

    def claim_unknown_words(self, codes: Codes, roles: Roles) -> None:
        _claim_likeliest_words(
            self.start, self.transitions, self.emissions, codes, roles, np.empty(len(codes), np.uint8)
        )

    def check(self) -> None:
        expect(self.start, np.float32, _STATE_COUNT)
        expect(self.transitions, np.float32, _STATE_COUNT, _STATE_COUNT)
        expect(self.emissions, np.float32, CHARACTER_COUNT, _STATE_COUNT)


@kernel
def _claim_likeliest_words(
    start: NDArray[np.float32],
    transitions: NDArray[np.float32],
    emissions: NDArray[np.float32],
    codes: Codes,
    roles: Roles,
    choices: NDArray[np.uint8],
) -> None:
    """Each state can follow only two others, so one bit of `choices[i]` for each state records the way back."""
    run = 0
    while run < len(codes):
        size = 0
        while roles[np.uint64(run + size)] == HAN and 0 <= codes[run + size] - FIRST_CHARACTER < len(emissions):
            size += 1
        if size > 1:
            row = codes[run] - FIRST_CHARACTER
            begin = np.float64(start[BEGIN]) + emissions[row, BEGIN]
            single = np.float64(start[SINGLE]) + emissions[row, SINGLE]
            middle = final = -np.inf
            for index in range(1, size):
                row = codes[run + index] - FIRST_CHARACTER
                final_begin, single_begin = final + transitions[FINAL, BEGIN], single + transitions[SINGLE, BEGIN]
                begin_middle, middle_middle = begin + transitions[BEGIN, MIDDLE], middle + transitions[MIDDLE, MIDDLE]
                begin_final, middle_final = begin + transitions[BEGIN, FINAL], middle + transitions[MIDDLE, FINAL]
                final_single, single_single = final + transitions[FINAL, SINGLE], single + transitions[SINGLE, SINGLE]
                choices[index] = (
                    (single_begin > final_begin) << BEGIN
                    | (middle_middle > begin_middle) << MIDDLE
                    | (middle_final > begin_final) << FINAL
                    | (single_single > final_single) << SINGLE
                )
                begin = max(final_begin, single_begin) + emissions[row, BEGIN]
                middle = max(begin_middle, middle_middle) + emissions[row, MIDDLE]
                final = max(begin_final, middle_final) + emissions[row, FINAL]
                single = max(final_single, single_single) + emissions[row, SINGLE]

            state = FINAL if final > single else SINGLE
            end = size
            for index in range(size - 1, -1, -1):
                took_second = choices[index] >> state & 1
                if (state == BEGIN) | (state == SINGLE):
                    if 1 < end - index <= LONGEST_UNKNOWN_WORD:
                        claim(roles, run + index, run + end, HAN_WORD)
                    end = index
                    state = SINGLE if took_second else FINAL
                else:
                    state = MIDDLE if took_second else BEGIN
        run += size + 1
