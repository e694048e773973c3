"""Which columns of a record hold its title, text, keywords and id."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from semsieve.errors import InputError

# Names as `_plain` spells them, best first. One title and one id are used, but every text and keyword column.
KNOWN = {
    "title": "title articletitle documenttitle papertitle headline "
    "标题 標題 题名 題名 篇名 题目 題目 论文标题 论文题目 文章标题",
    "text": "abstract abstractnote summary description text fulltext body content contents sentence "
    "摘要 中文摘要 英文摘要 简介 簡介 描述 正文 全文 内容 內容 文本",
    "html": "html",
    "keywords": "keywords keyword authorkeywords indexkeywords keywordsplus "
    "关键词 關鍵詞 关键字 關鍵字 中文关键词 英文关键词",
    "id": "id docid documentid recordid uid uuid guid eid utuniquewosid pmid 编号 編號 序号 序號",
}
_WEB_OF_SCIENCE = {
    "ti": "title",
    "ab": "abstract",
    "de": "keywords",
    "id": "keywordsplus",
    "ut": "id",
    "so": "journal",
    "af": "authorfullnames",
    "au": "authors",
    "c3": "affiliations",
    "c1": "addresses",
    "py": "year",
    "di": "doi",
}
# Long, but not about the record's subject.
_NEVER_GUESSED = re.compile(
    r"reference|author|affiliation|address|funding|source|url|link|doi|作者|单位|参考文献|来源|基金|链接"
)
# The text itself, as opposed to a summary of it: "text", "post_body", "reviewText", 评论内容.
_BODY = re.compile(r"((\b|_)(?i:(full)?text|body|contents?)|[a-z](Text|Body|Content)|内容|內容|正文|全文|文本)$")
_KEYWORD_SEPARATORS = re.compile(r"[;；，、|\n]")
# Compiled on first use, since each range of Chinese characters would add a millisecond to every command.
_SPACE_IN_HAN = r"(?<=[\u3400-\u9fff])\s+(?=[\u3400-\u9fff])"
_PROSE, _LETTER = r"[^\W\d][\u0300-\u036f]*\s[^\W\d]|[\u3400-\u9fff]", r"[^\W\d_]"
_NOT_NAME = re.compile(r"[\W_]")


Roles = Mapping[str, tuple[str, int]]


def ranked(**known: str) -> Roles:
    """Each name's role, and its rank among that role's names."""
    return {name: (role, rank) for role, names in known.items() for rank, name in enumerate(names.split())}


_ROLES = ranked(**KNOWN)


class Columns(NamedTuple):
    title: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    html: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    id: tuple[str, ...] = ()

    @property
    def scored(self) -> tuple[str, ...]:
        return self.title + self.text + self.html + self.keywords

    def describe(self) -> str:
        return f"text from {', '.join(self.scored)} (--column names others)"


def keywords_in(value: Any) -> list[str]:
    """A list has been split already."""
    return split_keywords([value]) if isinstance(value, str) else strings_in([value])


def split_keywords(values: list[str]) -> list[str]:
    """A comma or a space parts keywords only where nothing else does, since "Diabetes, Type 2" is one keyword."""
    text = "\n".join(values)
    if not text.isascii():
        parts = _KEYWORD_SEPARATORS.split(text)
    else:
        parts = text.replace(";", "\n").replace("|", "\n").split("\n")
    if len(parts) == 1:
        parts = text.split(",") if "," in text or text.isascii() else re.split(_SPACE_IN_HAN, text)
    return list(filter(None, map(str.strip, parts)))


def choose_columns(names: Sequence[str], sample: Sequence[Mapping[str, Any]], named: Sequence[str]) -> Columns:
    """The `named` columns, or else those with known headers, or else the one that is longest in `sample`."""
    roles = roles_of(names)
    found: dict[str, list[str]] = {role: [] for role in KNOWN}
    for name in sorted(roles, key=lambda name: (roles[name], name)):
        found[roles[name][0]].append(name)
    found["id"], found["title"] = found["id"][:1], found["title"][:1]
    if named:
        found = {"id": found["id"], "text": []}
        for name in dict.fromkeys(filter(None, match_columns(named, names).values())):
            role = roles[name][0] if name in roles else "text"
            found.setdefault("text" if role == "id" else role, []).append(name)
    elif not found["html"] and not any(map(_BODY.search, found["text"])):
        others = [name for name in names if name not in roles and not _NEVER_GUESSED.search(name.lower())]
        found["text"] += filter(_BODY.search, others) if found["text"] else _longest(others, found["title"], sample)
    return Columns(**{role: tuple(chosen) for role, chosen in found.items()})


def is_header(cells: Sequence[str], named: Sequence[str], least_known: int) -> bool:
    return len(roles_of(cells)) >= least_known or any(match_columns(named, cells).values())


def has_named(names: Sequence[str], named: Sequence[str]) -> bool:
    return all(match_columns(named, names).values())


def check_named(source: str, names: Sequence[str], named: Sequence[str]) -> None:
    for wanted, name in match_columns(named, names).items():
        if name is None:
            raise InputError(f"{source}: there is no column {wanted!r}; choose from: {', '.join(names)}")


def _plain(name: str) -> str:
    return _NOT_NAME.sub("", name).lower()


def roles_of(names: Sequence[str], known: Roles = _ROLES) -> Roles:
    plain = {name: _plain(name) for name in names}
    tags = _WEB_OF_SCIENCE if "ti" in plain.values() and {"ab", "pt"} & set(plain.values()) else {}
    roles = {}
    for name, spelled in plain.items():
        # CNKI heads a column in both languages, as in "Title-题名".
        chinese = spelled.lstrip("abcdefghijklmnopqrstuvwxyz") if "-" in name else ""
        if role := known.get(tags.get(spelled, spelled)) or known.get(chinese):
            roles[name] = role
    return roles


def match_columns(named: Sequence[str], names: Sequence[str]) -> dict[str, str | None]:
    """Each name that the user gave, perhaps several with commas between, and the column that it means."""
    columns = {_plain(name): name for name in names if _plain(name)} | {name: name for name in names}
    asked = [part for typed in named for part in ([typed] if typed in columns else re.split("[,，、]", typed)) if part]
    return {name: columns.get(name) or columns.get(_plain(name)) for name in asked}


def _longest(others: list[str], title: list[str], sample: Sequence[Mapping[str, Any]]) -> list[str]:
    """A title is joined by a column only if that is longer prose."""

    def length(name: str, pattern: str) -> int:
        return sum(map(len, filter(re.compile(pattern).search, strings_in([record.get(name) for record in sample]))))

    lengths = {name: (length(name, _PROSE), length(name, _LETTER)) for name in title + others}
    best = max(lengths, key=lengths.__getitem__, default=None)
    return [best] if best is not None and best not in title and lengths[best][0 if title else 1] else []


def strings_in(values: list[Any]) -> list[str]:
    """The non-empty strings among these, however deep in lists and objects. Numbers are not text."""
    strings, pending = [], values[::-1]
    while pending:
        value = pending.pop()
        if isinstance(value, str):
            if value:
                strings.append(value)
        elif isinstance(value, list | tuple | dict):
            pending.extend(reversed(value.values() if isinstance(value, dict) else value))
    return strings
