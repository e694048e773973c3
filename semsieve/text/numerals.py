"""Numbers in Chinese text, which no dictionary can list: 3.5亿, 2001年, 十二月, 第二十三."""

from semsieve.text.characters import DIGIT, HAN, HAN_NUMERAL, Codes, Roles
from semsieve.text.compiled import kernel_part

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


@kernel_part
def end_of_units(codes: Codes, roles: Roles, start: int, digits_end: int) -> int:
    """The end of the 万, 亿 or date unit that follows a number in digits, if any does."""
    end = digits_end
    while roles[end] == HAN_NUMERAL and (codes[end] == _TEN_THOUSAND or codes[end] == _HUNDRED_MILLION):
        end += 1
    return end + has_date_unit(codes, roles, start, digits_end)
