"""Read the user's own words: a table with a word and its meaning in each row."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import NamedTuple, NoReturn

from semsieve.documents.problems import Problem
from semsieve.documents.reading import Reader
from semsieve.errors import InputError

WordTable = str | PathLike[str] | Mapping[str, str | Iterable[str]]

WORD, SEMEMES, SAME_AS, MEANING, TAG = "word", "sememes", "same_as", "meaning", "tag"
_HEADINGS = {
    **dict.fromkeys(["word", "words", "term", "terms", "词", "词语", "词汇", "单词", "术语"], WORD),
    **dict.fromkeys(["sememes", "sememe", "义原"], SEMEMES),
    **dict.fromkeys(["sameas", "meansthesameas", "synonym", "synonyms", "同义词", "同义", "等同于"], SAME_AS),
    **dict.fromkeys(["meaning", "means", "含义", "意思", "释义"], MEANING),
    **dict.fromkeys(["tag", "pos", "partofspeech", "词性"], TAG),
}
_DELIMITERS = "\t=＝,，;；:："
_BETWEEN_ITEMS = re.compile(r"[,，、;；]|(?<=[\u3400-\u9fff])\s+")
_ARROW = re.compile("=>|->|→")
_REMARK = re.compile(r" +# .*")
_OPENS_A_CELL = re.compile(f'(^|[{_DELIMITERS}]) *"')
_TITLE_LINES = 6
_REMEDY = "write a word, then a tab, comma or =, then its sememes or a word that means the same"


class _Row(NamedTuple):
    id: str
    text: str


class OwnWord(NamedTuple):
    """One sense. Each item of `meaning` is a sememe or a word, whichever the store has."""

    place: str
    word: str
    sememes: tuple[str, ...] = ()
    same_as: tuple[str, ...] = ()
    meaning: tuple[str, ...] = ()
    tag: str = ""


def read_word_table(table: WordTable) -> list[OwnWord]:
    if isinstance(table, Mapping):
        return [_from_pair(word, meaning) for word, meaning in table.items()]
    if not isinstance(table, str | PathLike):
        raise InputError(f"cannot take words from a {type(table).__name__}; give a file's path or a dict")
    if not (words := list(_from_file(table))):
        raise InputError(f"{table}: there are no words in it; {_REMEDY}")
    return words


def _from_pair(word: object, meaning: object) -> OwnWord:
    items = list(meaning) if isinstance(meaning, Iterable) and not isinstance(meaning, str) else [meaning]
    if not all(isinstance(text, str) and text.strip() for text in (word, *items)) or not items:
        raise InputError(f"the word {word!r}: give a string, and as its meaning a string or a list of strings")
    return OwnWord(f"the word {word!r}", str(word).strip(), meaning=_items(map(str, items)))


def _from_file(path: str | PathLike[str]) -> Iterator[OwnWord]:
    lines = list(_rows_of(path))
    headings: list[str | None] = [WORD, MEANING]
    delimiter = ""
    for at, line in enumerate(lines[:_TITLE_LINES]):
        cells = _cells(line.text, _delimiter_of(line.text))
        named = [_HEADINGS.get(re.sub(r"[\s_-]", "", cell.lower())) for cell in cells]
        if WORD in named and {SEMEMES, SAME_AS, MEANING} & {*named}:
            headings, delimiter, lines = named, _delimiter_of(line.text), lines[at + 1 :]
            break
    if delimiter == "\t" and headings[0] != WORD:
        # Lines come stripped, and so without an empty first cell.
        for batch in Reader(path, format="tsv", columns=cells[headings.index(WORD)], on_problem=_refuse).batches():
            for place, record in zip(batch.ids, batch.records(), strict=True):
                yield _from_cells(place, headings, [str(record.get(name) or "") for name in cells])
        return
    for line in lines:
        row = _cells(line.text, delimiter if delimiter and delimiter in line.text else _delimiter_of(line.text))
        if any(row):
            yield _from_cells(line.id, headings, row)


def _rows_of(path: str | PathLike[str]) -> Iterator[_Row]:
    """Without remarks. A quoted cell may run over several lines."""
    unfinished: _Row | None = None
    for line in Reader(path, format="lines", on_problem=_refuse):
        row = _Row(unfinished.id, f"{unfinished.text} {line.text}") if unfinished else _Row(line.id, line.text)
        if row.text.startswith("#"):
            continue
        if not (unfinished := row if row.text.count('"') % 2 and _OPENS_A_CELL.search(row.text) else None):
            yield _Row(row.id, _ARROW.sub("=", row.text if '"' in row.text else _REMARK.sub("", row.text)))
    if unfinished:
        raise InputError(f"{unfinished.id}: a quotation mark here is never closed; close it or remove it")


def _delimiter_of(line: str) -> str:
    """A tab if there is one, or else whatever first ends the word. Only a Chinese word can end at a space."""
    marks = (character for character in re.sub(r'^"[^"]*"', "", line) if character in _DELIMITERS)
    return "\t" if "\t" in line else next(marks, "\t" if line.split()[0].isascii() else " ")


def _cells(line: str, delimiter: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _from_cells(place: str, headings: list[str | None], cells: list[str]) -> OwnWord:
    # Sememes typed with commas between them run on past the last heading.
    columns = [*headings, *headings[-1:] * len(cells)]

    def under(heading: str) -> list[str]:
        return [cell for column, cell in zip(columns, cells, strict=False) if column == heading and cell]

    meanings = _items(under(SEMEMES)), _items(under(SAME_AS)), _items(under(MEANING))
    if not under(WORD):
        raise InputError(f"{place}: this row has no word; {_REMEDY}")
    if not any(meanings):
        raise InputError(f"{place}: this row has no meaning; {_REMEDY} (--terms takes a list of bare words)")
    return OwnWord(place, under(WORD)[0], *meanings, tag="".join(under(TAG)[:1]))


def _items(cells: Iterable[str]) -> tuple[str, ...]:
    return tuple(item.strip() for cell in cells for item in _BETWEEN_ITEMS.split(cell) if item.strip())


def _refuse(problem: Problem) -> NoReturn:
    raise InputError(str(problem))
