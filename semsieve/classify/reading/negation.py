"""The words that a record denies, as in "not a nurse" or "不是护士".

Only the phrase right after the denial is taken: "does not load in Magento" is still about Magento.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from semsieve.text.keys import KeyTable, keys_of
from semsieve.text.tokens import Tokens

# A denial covers one word. With an article, or 是, it covers a phrase of up to so many.
_PHRASE = 3
_DENIALS = dict.fromkeys(["not", "no", "non", "never", "isn't", "wasn't", "aren't", "非", "不再", "从未"], 1)
_DENIALS |= dict.fromkeys(["不是", "并非"], _PHRASE)
_LINKS = dict.fromkeys(["longer", "really", "actually", "currently", "yet", "been"], 1)
_LINKS |= dict.fromkeys(["a", "an", "the", "是", "当", "做", "一名", "一个", "一位"], _PHRASE)


def find_denied(texts: Sequence[str], tokens: Tokens, is_content: NDArray[np.bool_]) -> dict[int, int]:
    """Each denied token, and the token that denies it."""
    denials, links = _tables()
    reaches, denied = denials.find(tokens.keys), {}
    found = np.flatnonzero(reaches > 0)
    if not len(found):
        return {}
    linking, numbers = links.find(tokens.keys), tokens.offsets.searchsorted(found, "right") - 1
    for denial, number in zip(found.tolist(), numbers.tolist(), strict=True):
        reach, covered = reaches[denial], 0
        for at in range(denial + 1, tokens.offsets[number + 1]):
            if covered == reach or texts[number][tokens.ends[at - 1] : tokens.starts[at]].strip() not in ("", "-"):
                break
            if linking[at] > 0 and not covered:
                reach = max(reach, linking[at])
            elif is_content[at]:
                denied[at], covered = denial, covered + 1
            else:
                break
    return denied


@cache
def _tables() -> list[KeyTable]:
    return [KeyTable.build(keys_of([*words]), [*words.values()]) for words in (_DENIALS, _LINKS)]
