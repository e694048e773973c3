"""Sum each word's senses into one set of weighted sememes: word by word, or as an index by sememe."""

import numpy as np
from numpy.typing import NDArray

from semsieve.knowledge.vectors import Floats
from semsieve.text.compiled import kernel, kernel_part

Numbers = NDArray[np.int32]
# A sense table's `word_offsets`, `word_senses`, `priors`, `sense_offsets`, `sense_sememes` and `weights`.
Table = tuple[Numbers, Numbers, Floats, Numbers, NDArray[np.int16], Floats]


@kernel_part
def _add_senses(table: Table, row: int, meaning: Floats, held: Numbers) -> int:
    """Add to `meaning`, which has a zero for each sememe. Returns how many it then has, and lists those in `held`."""
    word_offsets, word_senses, priors, sense_offsets, sense_sememes, weights = table
    count = 0
    for cell in range(np.uint64(word_offsets[row]), np.uint64(word_offsets[row + 1])):
        sense = word_senses[cell]
        for at in range(np.uint64(sense_offsets[sense]), np.uint64(sense_offsets[sense + 1])):
            sememe, added = np.uint64(sense_sememes[at]), priors[cell] * weights[at]
            if added > 0:
                if meaning[sememe] == 0:
                    held[np.uint64(count)] = sememe
                    count += 1
                meaning[sememe] += added
    return count


@kernel
def sum_by_word(
    table: Table, rows: NDArray[np.int64], meaning: Floats, offsets: Numbers, sememes: Numbers, weights: Floats
) -> None:
    """Fill the last three as a compressed sparse row matrix, with an empty row for each negative one."""
    for at in range(len(rows)):
        start = offsets[at]
        end = offsets[at + 1] = start + (_add_senses(table, rows[at], meaning, sememes[start:]) if rows[at] >= 0 else 0)
        for cell in range(start, end):
            weights[cell], meaning[sememes[cell]] = meaning[sememes[cell]], 0


@kernel
def sum_by_sememe(
    table: Table,
    is_wanted: NDArray[np.bool_],
    meaning: Floats,
    held: Numbers,
    ends: Numbers,
    rows: Numbers,
    weights: Floats,
) -> None:
    """Put each wanted row, scaled to unit length, at the `ends` of its sememes' lists in `rows` and `weights`."""
    for row in range(len(is_wanted)):
        count = _add_senses(table, row, meaning, held) if is_wanted[row] else 0
        squares = np.float32(0)
        for place in range(count):
            squares += meaning[np.uint64(held[place])] * meaning[np.uint64(held[place])]
        for place in range(count):
            sememe = np.uint64(held[place])
            cell = np.uint64(ends[sememe])
            rows[cell], weights[cell] = row, meaning[sememe] / np.sqrt(squares)
            ends[sememe] += 1
            meaning[sememe] = 0
