"""Numbers in Chinese text, which no dictionary can list: 3.5亿, 2001年, 十二月, 第二十三."""

from semsieve.text.characters import DIGIT, HAN, HAN_NUMERAL, LATIN, Codes, Roles, claim
from semsieve.text.compiled import kernel, kernel_part
from semsieve.text.tokens import NUMBER_WORD
from semsieve.text.word_boundaries import word_end

HAN_NUMERALS = "〇零一二三四五六七八九十百千万亿"
_YEAR, _MONTH, _DAY, _HOUR, _TEN, _TEN_THOUSAND, _HUNDRED_MILLION = map(ord, "年月日时十万亿")
_YEAR_DIGITS = 4


@kernel_part
def has_date_unit(codes: Codes, roles: Roles, start: int, end: int) -> bool:
    """Whether this number and the character after it name a year, month, day or hour. 5年 is a duration instead."""
    if roles[end] != HAN:
        return False
    unit = codes[end]
    if unit == _YEAR:
        return bool(end - start == _YEAR_DIGITS and codes[start + 1] != _TEN and codes[start + 2] != _TEN)
    if unit == _HOUR:
        return bool(end - start <= 2 and roles[start] == DIGIT)
    return bool((unit == _MONTH) | (unit == _DAY)) and end - start <= (2 if roles[start] == DIGIT else 3)


@kernel
def claim_digits_with_units(codes: Codes, roles: Roles) -> None:
    """Join a number in digits to the 万, 亿 or date unit that follows it."""
    start = 1
    while start < len(codes):
        if not DIGIT <= roles[start] <= LATIN:
            start += 1
            continue
        end = digits_end = word_end(codes, roles, start)
        if roles[start] == DIGIT and roles[end - 1] == DIGIT:
            while roles[end] == HAN_NUMERAL and (codes[end] == _TEN_THOUSAND or codes[end] == _HUNDRED_MILLION):
                end += 1
            end += has_date_unit(codes, roles, start, digits_end)
            if end > digits_end:
                claim(roles, start, end, NUMBER_WORD)
        start = end
