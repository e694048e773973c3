"""Tell the entries of a word list that are mere phrases, and would hide the words within them from a search."""

import re
from collections.abc import Container

from semsieve.text.numerals import HAN_NUMERALS

# A number or determiner with what it counts: 三个, 第一天, 这件, 多万元.
_COUNTED = re.compile(f"第?[{HAN_NUMERALS}两几多半这那每各某该]+(.*)")
# Adverbs, pronouns and prepositions that attach freely to a following word: 很大, 我要.
_FREE_PREFIXES = frozenset("不很最更太就已也都还又才只没未我你他她是在从把被将而")
# Particles, complements and place words that attach freely to a preceding one: 看着, 坐在, 手中.
_FREE_SUFFIXES = frozenset("着了过的地得在于到给为是有个们上下中里内")


def is_phrase(entry: str, words: Container[str], *, is_name: bool) -> bool:
    """Whether `entry` is just some of `words` side by side. A name may hold any character by chance."""
    if _divides_into_long_words(entry, words):
        return True
    if is_name or len(entry) < 2:
        return False
    if (counted := _COUNTED.fullmatch(entry)) and (not counted[1] or counted[1] in words):
        return True
    return (entry[0] in _FREE_PREFIXES and entry[1:] in words) or (entry[-1] in _FREE_SUFFIXES and entry[:-1] in words)


def _divides_into_long_words(entry: str, words: Container[str]) -> bool:
    return any(
        entry[:cut] in words and (entry[cut:] in words or _divides_into_long_words(entry[cut:], words))
        for cut in range(2, len(entry) - 1)
    )
