"""Where a word ends in the scripts that put spaces between words."""

import numpy as np

from semsieve.text.characters import CLAIMED_REST, DIGIT, LATIN, OTHER_SCRIPT, SPACE, SYMBOL, Codes, Roles
from semsieve.text.compiled import kernel_part

_AMPERSAND, APOSTROPHE, _COMMA, _HASH, _PERCENT, _PLUS, _POINT, _S = map(ord, "&',#%+.s")


@kernel_part
def is_possessive(codes: Codes, roles: Roles, position: int) -> bool:
    """Whether the 's of a word starts here."""
    if codes[position] != APOSTROPHE or codes[position + 1] != _S:
        return False
    before = roles[position - 1]
    return bool((DIGIT <= before <= OTHER_SCRIPT or before >= CLAIMED_REST) and roles[position + 2] != LATIN)


@kernel_part
def may_continue(codes: Codes, roles: Roles, position: int) -> bool:
    """A quick test of the character after some letters or digits: if False, the word surely ends before it."""
    if roles[np.uint64(position)] != SYMBOL:
        return False
    symbol = codes[np.uint64(position)]
    return bool((symbol == _PERCENT) | (symbol == _HASH) | (roles[np.uint64(position + 1)] > SPACE))


@kernel_part
def word_end(codes: Codes, roles: Roles, position: int) -> int:
    """The end of the word that has a letter or digit at `position`. Any other character ends after itself."""
    if roles[position] == OTHER_SCRIPT:
        while roles[position] == OTHER_SCRIPT:
            position += 1
        return position
    if not DIGIT <= roles[position] <= LATIN:
        return position + 1
    while True:
        while DIGIT <= roles[position] <= LATIN:
            position += 1
        if roles[position] != SYMBOL:
            return position
        symbol, before, after = codes[position], roles[position - 1], roles[position + 1]
        after_lone_letter = before == LATIN and not DIGIT <= roles[position - 2] <= LATIN
        if before == DIGIT and after == DIGIT:
            digits = 1
            while digits < 4 and roles[position + 1 + digits] == DIGIT:
                digits += 1
            after_year = DIGIT == roles[position - 2] == roles[position - 3] == roles[position - 4]
            joins = symbol == _POINT or (symbol == _COMMA and digits == 3 and not after_year)  # 3.5 and 1,000
        elif before == LATIN and after == LATIN:
            if DIGIT <= roles[position + 2] <= LATIN:
                joins = symbol == APOSTROPHE  # we're and o'brien
            elif symbol == APOSTROPHE:
                joins = codes[position + 1] != _S  # don't, but not bank's
            else:
                joins = symbol == _AMPERSAND or (symbol == _POINT and after_lone_letter)  # r&d and u.s
        elif (symbol == _PERCENT and before == DIGIT) or (symbol == _HASH and after_lone_letter):  # 5% and c#
            return position + 1
        elif symbol == _PLUS and before == LATIN and after == SYMBOL and codes[position + 1] == _PLUS:  # c++
            return position + 2
        else:
            joins = False
        if not joins:
            return position
        position += 1
