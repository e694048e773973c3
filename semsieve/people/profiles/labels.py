"""The labels under which pages, table headers and columns give a person's details."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from semsieve.people.fields.hierarchy import plain
from semsieve.people.word_lists import word_list

NAME_KINDS = ("name", "given", "family")
_DETAIL_KINDS = ("post", "occupation", "institution", "education", "interests", "born", "sex")
_KINDS = {label: kind for kind in (*NAME_KINDS, *_DETAIL_KINDS, "contact") for label in word_list(f"label_{kind}")}
_ONLY_OF_COLUMNS = dict.fromkeys(word_list("column_name"), "name") | dict.fromkeys(word_list("column_text"), "text")
_ONLY_OF_COLUMNS |= {"title": "post"} | dict.fromkeys(word_list("column_institution"), "institution")
_ONLY_OF_COLUMNS |= dict.fromkeys(word_list("column_interests"), "interests")
# A section's number, a remark in brackets, and all but the letters.
_DECORATION = re.compile(r"^\(?[\d一二三四五六七八九十]{1,2}[.、)]|(?<=\w)\s*\(\D*\)|[\W_]")
_LONGEST_LABEL = 40
_HAS_CONTACT = re.compile(
    r"\b(?:e ?mail|(?:tele|cell|mobile)?phone|tel|mobile|fax|address|contacts?|post ?code|postal|zip|wechat|"
    r"whatsapp|qq|passport|ssn)\b|邮箱|邮件|电话|手机|传真|地址|住址|邮编|微信|联[系络]|身份证|证件号|护照"
).search
_WORD_STARTS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)")

_LABEL = re.compile(r"(?:^|[\n\t ；;，、]|\. )(\w[\w ]{1,23}?) ?$")
_COLON = re.compile("[:：]")
# A value ends with its line or cell, or where the next label starts.
_VALUE = re.compile(r"[ \t]*([^\n\t。]{1,300}?)(?=$|[\n\t。]|[ ；;，]+[\u3400-\u9fff]{2,6}[:：]|\. [A-Z][a-z]+ )")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d")
# These stand in for a column's label that would not be known in running text.
_IN_CHINESE = dict(zip(_DETAIL_KINDS, ("职称", "职业", "单位", "学历", "研究方向", "出生年月", "性别"), strict=True))


def labelled_values(text: str) -> Iterator[tuple[str, int, int]]:
    """The kind, start and end of each value that follows a known label and a colon."""
    for colon in _COLON.finditer(text):
        label = _LABEL.search(text[max(colon.start() - 26, 0) : colon.start()])
        kind = label and (
            kind_of_label(label[1]) or kind_of_label("" if label[1].isascii() else label[1].rpartition(" ")[2])
        )
        if kind in _DETAIL_KINDS and (value := _VALUE.match(text, colon.end())):
            if kind != "born":
                yield kind, *value.span(1)
            elif year := _YEAR.search(text, *value.span(1)):
                yield kind, *year.span()


def kind_of_label(label: str) -> str:
    """The kind of detail that a label names, or empty."""
    return _KINDS.get(_bare(label), "") if len(label) < _LONGEST_LABEL else ""


@lru_cache(1 << 12)
def kind_of_column(label: str) -> str:
    """A column's label is known to be one, so it may also end with a known label: "Current position", 专业技术职称."""
    bare, words = _bare(label), plain(_WORD_STARTS.sub(" ", label))
    if kind := _KINDS.get(bare) or _ONLY_OF_COLUMNS.get(bare):
        return kind
    if _HAS_CONTACT(words) and not words.endswith("name"):
        return "contact"
    words = re.sub(r"\(.*\)|\bname$|名称$|\d+", "", words).strip()
    last = words.split()[-1:] if words.isascii() else [words[start:] for start in range(len(words) - 1)]
    kinds = (_KINDS.get(ending) or _ONLY_OF_COLUMNS.get(ending) for ending in last if ending != "title")
    return next((kind for kind in kinds if kind in _DETAIL_KINDS), "")


def is_header(cells: Sequence[str]) -> bool:
    """Of a table of people, and not a row such as 姓名, 王伟, 性别, 男."""
    kinds = [kind_of_column(cell) if len(cell) < _LONGEST_LABEL else "" for cell in cells]
    is_labelled_row = len(cells) % 2 == 0 and not any(kinds[1::2])
    # Further along a row, "Researcher" is somebody's post.
    names = {kinds[0], *map(kind_of_label, cells)}
    return not is_labelled_row and not names.isdisjoint(("name", "family"))


def labelled(label: str, value: str, kind: str) -> str:
    """A line that reads the same whichever table or column the value came from."""
    return f"{_written(label, kind)}: {value}" if kind else value


@lru_cache(1 << 12)
def _written(label: str, kind: str) -> str:
    if kind == "contact":
        return "Address"
    if kind_of_label(label) == kind:
        return re.sub(r"^\W*\w{1,2}[.、)）]|[(（].*|[\W_]", " ", label).strip()
    return kind.title() if label.isascii() else _IN_CHINESE[kind]


@lru_cache(1 << 12)
def _bare(label: str) -> str:
    return _DECORATION.sub("", plain(label))
