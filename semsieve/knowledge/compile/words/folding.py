"""Compile the folded form and the role of every character, from Unicode's tables and CC-CEDICT."""

import unicodedata
from collections import Counter
from functools import cache

import numpy as np

from semsieve.knowledge.compile.lexicons.cedict import read_cedict
from semsieve.text import characters
from semsieve.text.folding import CODE_POINTS, Folding
from semsieve.text.keys import INVISIBLE_CHARACTER, LIGATURES
from semsieve.text.numerals import HAN_NUMERALS

_HAN_BLOCKS = ((0x3005, 0x3005), (0x3400, 0x4DBF), (0x4E00, 0x9FFF), (0xF900, 0xFAFF), (0x20000, 0x3FFFF))
# Accents that any script may use, and variation selectors. The marks of scripts such as Devanagari are letters.
_ACCENT_BLOCKS = (
    (0x300, 0x36F),
    (0x1AB0, 0x1AFF),
    (0x1DC0, 0x1DFF),
    (0x20D0, 0x20FF),
    (0xFE00, 0xFE0F),
    (0xFE20, 0xFE2F),
    (0xE0100, 0xE01EF),
)
_SKIN_TONES = (0x1F3FB, 0x1F3FF)
# The planes between these hold only Han characters, private ones or nothing.
_PLANES_TO_EXAMINE = (range(0x20000), range(0x2F800, 0x2FA20), range(0xE0000, 0xE01F0))

# What Unicode's decompositions leave undone. Chinese dates often write their zero with a circle.
_LOOK_ALIKES = dict(zip("’‘ʼ´‐‑−○øłđðıςﬅ", "''''---〇olddiσﬆ", strict=True))
# A character is folded if the entries that replace it number at least this share of those whose simplified form has
# it. Lower merges characters that are common in their own right (座 with 坐); higher leaves 答覆 unlike 答复.
_LEAST_REPLACED_SHARE = 0.25


@cache
def compile_folding() -> Folding:
    folded = np.arange(CODE_POINTS, dtype=np.uint32)
    roles = np.full(CODE_POINTS, characters.SYMBOL, np.uint8)
    for first, last in _HAN_BLOCKS:
        roles[first : last + 1] = characters.HAN
    simplified = _simplified_forms()
    for codes in (*_PLANES_TO_EXAMINE, map(ord, simplified)):
        for code in codes:
            plain = _plain_form(chr(code))
            plain = simplified.get(plain, plain)
            folded[code], roles[code] = ord(plain), _role_of(plain)
    return Folding.build(folded, roles)


def _simplified_forms() -> dict[str, str]:
    """One table serves texts and dictionary alike, so 乾 may become 干 even in 乾隆: both sides still agree."""
    pairs: Counter[tuple[str, str]] = Counter()
    for entry in read_cedict():
        if len(entry.traditional) == len(entry.simplified):
            pairs.update(zip(entry.traditional, entry.simplified, strict=True))
    in_simplified = Counter("".join(entry.simplified for entry in read_cedict()))
    forms: dict[str, str] = {}

    def final_form(character: str) -> str:
        while character in forms:
            character = forms[character]
        return character

    for (traditional, simplified), count in pairs.most_common():
        if traditional in forms or count < _LEAST_REPLACED_SHARE * in_simplified[traditional]:
            continue
        if final_form(simplified) != traditional and _is_han(traditional) and _is_han(simplified):
            forms[traditional] = simplified
    return {traditional: final_form(traditional) for traditional in forms}


def _plain_form(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" or (category[0] in "MS" and _is_within(character, (*_ACCENT_BLOCKS, _SKIN_TONES))):
        return INVISIBLE_CHARACTER
    # ² and ① would become digits, and run into the word that they annotate.
    if category == "No":
        return character
    if character not in _LOOK_ALIKES and unicodedata.decomposition(character):
        parts = unicodedata.normalize("NFKD", character)
        bare = unicodedata.normalize("NFC", "".join(part for part in parts if not _is_within(part, _ACCENT_BLOCKS)))
        # A symbol keeps its meaning: ≠ is not =.
        if len(bare) == 1 and (len(parts) == 1 or category[0] == "L"):
            character = bare
    lower = character.lower()[0]
    return _LOOK_ALIKES.get(lower, lower)


def _role_of(folded: str) -> int:
    category = unicodedata.category(folded)
    if folded == INVISIBLE_CHARACTER:
        return characters.INVISIBLE
    if folded in LIGATURES:
        return characters.LIGATURE
    if folded in HAN_NUMERALS:
        return characters.HAN_NUMERAL
    if folded.isspace() or category == "Cc":
        return characters.SPACE
    if category == "Nd":
        return characters.DIGIT
    if _is_han(folded):
        return characters.HAN
    if category[0] in "LM":
        return characters.LATIN if unicodedata.name(folded, "").startswith("LATIN") else characters.OTHER_SCRIPT
    return characters.SYMBOL


def _is_han(character: str) -> bool:
    return _is_within(character, _HAN_BLOCKS)


def _is_within(character: str, blocks: tuple[tuple[int, int], ...]) -> bool:
    code = ord(character)
    return any(first <= code <= last for first, last in blocks)
