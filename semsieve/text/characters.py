"""A chunk of texts as the kernels see it: two arrays with an item for each character, `codes` and `roles`.

`codes` holds folded code points. An END stands before the first text and after each one, so a kernel can look at a
character's neighbours without checking bounds. Each step of segmentation claims words by rewriting their roles, and
later steps leave claimed characters alone.
"""

import numpy as np
from numpy.typing import NDArray

from semsieve.text.compiled import kernel_part

Codes = NDArray[np.uint32]
Roles = NDArray[np.uint8]

# Plain numbers, because enums make kernels slower to compile. Saved folding tables hold them, and kernels rely on
# the order and on LATIN sharing no bit with DIGIT or SYMBOL.
END = 0
SPACE = 1
SYMBOL = 2
DIGIT = 3
LATIN = 4
OTHER_SCRIPT = 5
HAN = 6
HAN_NUMERAL = 7
INVISIBLE = 8
LIGATURE = 9
CLAIMED_REST = 10
# The first character of a claimed word has this role plus the word's Kind.
CLAIMED_FIRST = 11


@kernel_part
def claim(roles: Roles, start: int, end: int, kind: int) -> None:
    roles[start] = CLAIMED_FIRST + kind
    for position in range(start + 1, end):
        roles[position] = CLAIMED_REST
