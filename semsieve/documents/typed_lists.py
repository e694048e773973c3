"""Names and terms as people type them: one a line, or with commas, 、 or ； between."""

import re

# Not the comma in 1,000 or 2,4-D.
_SEPARATORS = re.compile(r"[，、;；\t\n\r]|,(?!\d)|(?<!\d),")
_IN_QUOTES = re.compile(r"""(?:^|(?<=[,，、;；\t ]))["“]([^"“”]+)["”](?=$|[,，、;；\t ])""")
_COMMA_IN_NAME = re.compile(r", (?=(?:D\.?C|Inc|Ltd|LLC|Co|Corp|[JS]r|I{2,3})\b)")
_COUNT = re.compile(r"(?<=\S)\s+\d+(\s+[a-z]{1,4})?$")
_COUNT_OR_TAG_AFTER_HAN = r"(?<=[\u3400-\u9fff])\s+(\d+(\s+[a-z]{1,4})?|n[rstz]?|v[nd]?|a[dn]?|[ijlx])$"
_BULLET = re.compile(r"^([-*•]\s+|\d{1,3}([.)]\s+|[、）]))")
# Stands for a comma that belongs to a name while the others part the names.
_KEPT_COMMA = "\0"


def terms_in(lines: list[str]) -> list[str]:
    """Without bullets, or the counts and tags of a jieba dictionary."""
    # The number in "Windows 11" is a count only in a file where most lines have one.
    has_counts = len(lines) > 1 and 2 * sum(bool(_COUNT.search(line)) for line in lines) > len(lines)
    after_han = re.compile(_COUNT_OR_TAG_AFTER_HAN)
    ending = _COUNT if has_counts else after_han
    bare = (after_han.sub("", ending.sub("", _BULLET.sub("", line))) for line in lines)
    return [term for line in bare for term in split_names(line) if not term.isdigit()]


def split_names(text: str, *, are_parted: bool = False) -> list[str]:
    """If the names `are_parted` already in some other way, a comma with a space after it is part of one."""
    if are_parted:
        text = text.replace(", ", f"{_KEPT_COMMA} ")
    text = _IN_QUOTES.sub(lambda quoted: quoted[1].replace(",", _KEPT_COMMA), text)
    parts = _SEPARATORS.split(_COMMA_IN_NAME.sub(f"{_KEPT_COMMA} ", text))
    return list(filter(None, (" ".join(part.replace(_KEPT_COMMA, ",").split()).strip('"') for part in parts)))
