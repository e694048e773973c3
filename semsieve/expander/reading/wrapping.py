"""Undo typesetting: the line breaks and ligatures with which a PDF or a fixed margin spoils names and terms."""

import re

from semsieve.text.keys import spelling_of

_LIGATURE = re.compile("[\ufb00-\ufb06\xad]")
# A line with a tab or a bar is a row of a table, and continues nothing.
_AT_SPACE = re.compile(r"\n(?<=[a-z,]\n)(?<=[^\n]{55}\n)(?=[A-Za-z][^\n\t|]*+(?![\t|]))")
_AT_HYPHEN = re.compile(r"-\n(?<=[a-z]-\n)(?<=[^\n]{55}\n)(?=[a-z])")
_OPEN_HAN_LINE = re.compile(r"\s*+[^\t|]*[\u3400-\u9fff，、]")
# Chinese has no sign of a line that goes on, except that most lines are about as long as the longest.
_HAN_WIDTHS, _FULL_SHARE = range(18, 70), 0.85


def unwrapped(text: str) -> str:
    if not text.isascii():
        text = _LIGATURE.sub(lambda found: spelling_of(found[0].replace("ﬅ", "st")), text)
    if text.count("\n") < 2:
        return text
    text = _AT_HYPHEN.sub("", _AT_SPACE.sub(" ", text.replace("\r\n", "\n")))
    lines = text.split("\n")
    width = max(map(len, lines))
    if width not in _HAN_WIDTHS:
        return text
    goes_on = [len(line) >= _FULL_SHARE * width and bool(_OPEN_HAN_LINE.fullmatch(line)) for line in lines]
    # Headlines are often of one length too, but they are not sentences.
    if 2 * sum(goes_on) < sum(map(bool, lines)) or "。" not in text:
        return text
    return "".join(line if is_cut else f"{line}\n" for line, is_cut in zip(lines, goes_on, strict=True))
