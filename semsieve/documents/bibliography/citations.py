"""What a record says about a publication, under the same names whichever database wrote it."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from semsieve.documents.columns import KNOWN, keywords_in, ranked, roles_of, split_keywords, strings_in
from semsieve.documents.records import NO_ABSTRACT

# For each field of `Citation`, the tags or columns that may hold it, best first.
Names = Mapping[str, Sequence[str]]

_ROLES = ranked(
    title=KNOWN["title"] + " translatedtitle",
    abstract="abstract abstractnote summary 摘要 中文摘要 英文摘要 translatedabstract",
    keywords=KNOWN["keywords"] + " manualtags",
    authors="authorfullnames authors author 作者",
    institutions="institutions affiliations affiliation authoraddress authoraffiliations addresses institution school "
    "机构 機構 单位 單位 作者单位 作者机构",
    year="year publicationyear pubyear 年 年份 发表年份 date publicationdate pubtime 发表时间 出版时间 出版日期 日期",
    doi="doi doidoi",
    journal="journal journaltitle sourcetitle publicationtitle journalbook booktitle secondarytitle 刊名 期刊 文献来源",
    url="url link 链接 网址",
)
_YEAR = re.compile(r"(?<!\d)(1[5-9]|2\d)\d\d")
_DOI = re.compile(r"10\.\d+(\.\d+)*/\S+")
_BETWEEN_HAN_NAMES = r"[,，、 \u3000](?<=[\u3400-\u9fff]{2}.) *(?=[\u3400-\u9fff]{2})"
# Scopus puts a number after each author, and Web of Science the authors before each address.
_AUTHOR_NUMBER, _ADDRESSEES = re.compile(r" \(\d+\)"), re.compile(r"\[[^\[\]]*\] ")
_BARE = re.compile(rf"\d{{4}}|{_DOI.pattern}|http\S+")
_SINGLE_FIELDS = ("title", "abstract", "authors", "institutions", "year", "journal", "url")


class Citation(NamedTuple):
    """What is not known is empty. `institutions` does not line up with `authors`."""

    title: str
    abstract: str
    keywords: list[str]
    authors: list[str]
    institutions: list[str]
    year: str
    doi: str
    journal: str
    url: str

    @property
    def has_text(self) -> bool:
        return bool(self.title or self.abstract or self.keywords)


def citation_of(record: Mapping[str, Any], names: Names | None = None) -> Citation:
    """From the `fields` of a document of any format."""
    names = names or names_among(tuple(record))
    cited = cite({name: _strings(record.get(name)) for found in names.values() for name in found}, names)
    return cited._replace(keywords=[keyword for name in names["keywords"] for keyword in keywords_in(record.get(name))])


def doi_in(text: str) -> str:
    found = _DOI.search(text)
    return found[0] if found else ""


@lru_cache(1024)
def names_among(columns: tuple[str, ...]) -> Names:
    roles = roles_of(columns, _ROLES)
    best_first = sorted(roles, key=roles.__getitem__)
    return {field: [name for name in best_first if roles[name][0] == field] for field in Citation._fields}


def cite(values: Mapping[str, list[str]], names: Names) -> Citation:
    """`values` has the strings under each tag or column."""
    # One loop without calls, since this runs for every record of every bibliography.
    firsts = []
    for field in _SINGLE_FIELDS:
        text = ""
        for name in names[field]:
            if name in values and (text := "\n".join(values[name]).strip()):
                break
        firsts.append(text)
    title, abstract, authors, places, date, journal, url = firsts
    if "(" in authors:
        authors = _AUTHOR_NUMBER.sub("", authors)
    if "[" in places:
        places = _ADDRESSEES.sub("", places)
    keywords: list[str] = []
    for name in names["keywords"]:
        if name in values:
            keywords += split_keywords(values[name])
    doi = ""
    for name in names["doi"]:
        if name in values and (doi := doi_in("\n".join(values[name]))):
            break
    year = date and _YEAR.search(date)
    return Citation(
        " ".join(title.split()) if "\n" in title else title,
        "" if abstract == NO_ABSTRACT else abstract,
        keywords,
        _items(authors if authors.isascii() else re.sub(_BETWEEN_HAN_NAMES, "\n", authors)),
        list(dict.fromkeys(_items(places))) if places else [],
        year[0] if year else "",
        doi,
        journal,
        url.partition("\n")[0],
    )


def used_names(values: Mapping[str, list[str]], names: Names) -> set[str]:
    """The tags of which `cite` keeps everything. A date or a list of links says more than a citation does."""
    used = set(names["keywords"])
    for field, found in names.items():
        for name in found:
            if name in values and (value := "\n".join(values[name]).strip()):
                if field not in ("year", "doi", "url") or _BARE.fullmatch(value):
                    used.add(name)
                break
    return used


def _items(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.replace(";", "\n").replace("；", "\n").split("\n")))) if text else []


def _strings(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, int | float):
        return [str(value)]
    if isinstance(value, list):
        value = [item.get("name", item) if isinstance(item, dict) else item for item in value]
    return strings_in([value])
