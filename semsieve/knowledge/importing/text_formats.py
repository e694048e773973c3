"""HowNet's text files: how each is recognised, and read."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from semsieve.knowledge.importing.holdings import Entry, Holdings, Malformed
from semsieve.knowledge.taxonomy import OPPOSITIONS

Lines = Sequence[tuple[int, str]]
# The line of each entry, and a call that adds the entry or raises Malformed.
Steps = Iterator[tuple[int, Callable[[], object]]]

# A cell after the definition holds remarks.
_GLOSSARY_LINE = re.compile(r"(.+?)\s*[\t/ ]\s*([A-Z]{1,6}|(?<=\t)[a-z]{1,6})\s*[\t/ ]\s*(\S[^\t]*)(?:\t.*)?")
_GLOSSARY_DEFINITION = re.compile(r'.+?[\t/ ]\s*([A-Z]{1,6}|(?<=\t)[a-z]{1,6})\s*[\t/ ]\s*(\{|[^\s"]+\|)')
_NUMBERED_SEMEME = re.compile(r"\s*(\d+)\s+(\S.*?)\s+(\d+)(?:\t.*)?")
_FIELD = re.compile(r"\s*(NO\.|[WGSE]_[CE]|DEF|RMK)=(.*)")
_TREE_NODE = re.compile(r"([^{}0-9A-Za-z]*)\{([^{}:]+)\}.*")
_TREE_START = re.compile(r"[\s│├└─-]*\{")
_TRIPLE = re.compile(rf"\s*(\S+)\s+(hypernym|hyponym|{'|'.join(OPPOSITIONS)})\s+(\S+)\s*")
_NAME = r"\w[\w|'-]*"
_BETWEEN = r"[\s,，、;；]"
_NAMES = re.compile(rf"\s*{_NAME}({_BETWEEN}+{_NAME})*{_BETWEEN}*")
_WORD = r"\s*([^\t]+(?=\t)|[^\s,，:：;]+)[\s,，:：;]+"
_WORD_AND_NAMES = re.compile(rf"{_WORD}({_NAMES.pattern})")
_WORD_AND_DEFINITION = re.compile(rf"{_WORD}(\{{.*|\w+\|.*)")
_CHINESE_NAMES = re.compile(r"[\u3400-\u9fff]\s+\S")
_HEADER = re.compile(r"(?i)\W*(word|term|id|词语?|单词|编号)s?\W[^|]*(sememe|def|parent|义原|定义|父)\w*\W*")
_TITLE_LINES = 6
_SAMPLE_LINES = 200
# The share of a file's first lines that must fit a format.
_LEAST_FIT = 0.6


class Format(NamedTuple):
    fits: Callable[[str], object]
    read: Callable[[Lines, Holdings], Steps]
    counts: str


def read_text(lines: Lines, holdings: Holdings) -> tuple[Steps, str] | None:
    """The steps that read a file of any of these formats, and what they count. `lines` are those not blank."""
    headers = (at for at, (_, line) in enumerate(lines[:_TITLE_LINES], 1) if _HEADER.fullmatch(line))
    lines = lines[next(headers, 0) :]
    sample = [line for _, line in lines[:_SAMPLE_LINES]]

    def share(fits: Callable[[str], object], delimiter: str = "") -> float:
        return sum(bool(fits(_with_tabs(line, delimiter))) for line in sample) / max(len(sample), 1)

    formats = (
        Format(_FIELD.match, _read_records, "senses"),
        Format(_GLOSSARY_DEFINITION.match, _read_glossary, "senses"),
        Format(_NUMBERED_SEMEME.fullmatch, _read_numbered_taxonomy, "sememes"),
        Format(lambda line: _TREE_START.match(sample[0]) and _TREE_NODE.fullmatch(line), _read_tree, "sememes"),
        Format(_TRIPLE.fullmatch, _read_triples, "relations"),
        Format(_is_one_line_list, _read_one_line_lists, "words"),
    )
    for found in formats:
        shares = {delimiter: share(found.fits, delimiter) for delimiter in ("", "\t", ",", ";")}
        if shares[delimiter := max(shares, key=shares.__getitem__)] >= _LEAST_FIT:
            return found.read([(number, _with_tabs(line, delimiter)) for number, line in lines], holdings), found.counts
    # Every other line is a word, which can hardly be told from a list of one sememe.
    is_word = share(lambda line: not re.search(_BETWEEN, line.strip()))
    if share(_is_one_line_list) and min(is_word, share(_NAMES.fullmatch)) >= _LEAST_FIT / 2:
        return _read_two_line_lists(lines, holdings), "words"
    return None


def _with_tabs(line: str, delimiter: str) -> str:
    """A line that a spreadsheet saved with this delimiter, or with none as it is. The third cell may run on."""
    if not delimiter:
        return line
    try:
        cells = list(filter(None, map(str.strip, next(csv.reader([line], delimiter=delimiter)))))
    except csv.Error:
        return line
    return "\t".join([*cells[:2], delimiter.join(cells[2:])]).rstrip()


def _is_one_line_list(line: str) -> bool:
    is_prose = line.isascii() and not re.search("[\t,;:|]", line)
    return not is_prose and bool(_WORD_AND_NAMES.fullmatch(line) or _WORD_AND_DEFINITION.fullmatch(line))


def _read_glossary(lines: Lines, holdings: Holdings) -> Steps:
    def add(line: str) -> None:
        word, tag, definition = _match(_GLOSSARY_LINE, line.strip(), "a word, a tag such as N, and a definition")
        holdings.define((word,), tag, definition)

    return ((number, partial(add, line)) for number, line in lines)


def _read_records(lines: Lines, holdings: Holdings) -> Steps:
    def add(fields: dict[str, str]) -> None:
        if "DEF" not in fields:
            raise Malformed("this record has no DEF= line")
        tag = fields.get("G_C") or fields.get("G_E", "")
        holdings.define((fields.get("W_C", ""), fields.get("W_E", "")), tag, fields["DEF"])

    first, last_name = 0, ""
    fields: dict[str, str] = {}
    for number, line in lines:
        if not (match := _FIELD.match(line)):
            if last_name:  # A long value may have been wrapped.
                fields[last_name] += line.strip()
            continue
        # A name that comes again starts a new record too, so a lost NO.= line cannot merge two.
        if fields and (match[1] == "NO." or match[1] in fields):
            yield first, partial(add, fields)
            fields = {}
        first = first if fields else number
        last_name, fields[match[1]] = match[1], match[2].strip()
    yield first, partial(add, fields)


def _read_numbered_taxonomy(lines: Lines, holdings: Holdings) -> Steps:
    names = {match[1]: match[2] for _, line in lines if (match := _NUMBERED_SEMEME.fullmatch(line))}

    def add(line: str) -> None:
        own, name, parent = _match(_NUMBERED_SEMEME, line, "a number, a sememe and its parent's number")
        holdings.parents.append((name, "" if parent == own else names.get(parent, "")))
        if parent not in names:
            raise Malformed(f"the parent of {name} is number {parent}, which the file lacks")

    return ((number, partial(add, line)) for number, line in lines)


def _read_tree(lines: Lines, holdings: Holdings) -> Steps:
    above: list[tuple[int, str]] = []

    def add(line: str) -> None:
        indent, name = _match(_TREE_NODE, line, "an indented {sememe}")
        while above and above[-1][0] >= len(indent):
            above.pop()
        holdings.parents.append((name.strip(), above[-1][1] if above else ""))
        above.append((len(indent), name.strip()))

    return ((number, partial(add, line)) for number, line in lines)


def _read_triples(lines: Lines, holdings: Holdings) -> Steps:
    def add(line: str) -> None:
        first, relation, second = _match(_TRIPLE, line.strip(), "a sememe, a relation such as hypernym, and a sememe")
        first, second = first.replace("_", " "), second.replace("_", " ")
        if relation in OPPOSITIONS:
            holdings.oppositions.append((first, second, relation))
        else:
            holdings.parents.append((first, second) if relation == "hypernym" else (second, first))

    return ((number, partial(add, line)) for number, line in lines)


def _read_one_line_lists(lines: Lines, holdings: Holdings) -> Steps:
    def add(line: str) -> None:
        if listed := _WORD_AND_NAMES.fullmatch(line):
            _add_list(holdings, listed[1], listed[2])
        else:
            word, definition = _match(_WORD_AND_DEFINITION, line, "a word and then its sememes")
            holdings.define((word,), "", definition)

    return ((number, partial(add, line)) for number, line in lines)


def _read_two_line_lists(lines: Lines, holdings: Holdings) -> Steps:
    at = 0
    while at < len(lines):
        number, word = lines[at]
        is_list = _CHINESE_NAMES.search(word.strip()) and _NAMES.fullmatch(word)
        has_list = not is_list and at + 1 < len(lines) and lines[at + 1][0] == number + 1
        yield number, partial(_add_list, holdings, "" if is_list else word, lines[at + 1][1] if has_list else "")
        at += 1 + has_list


def _add_list(holdings: Holdings, word: str, names: str) -> None:
    if not word or not names:
        raise Malformed(f"{word.strip()} has no line of sememes below it" if word else "these sememes have no word")
    holdings.entries.append(Entry((word.strip(),), "", tuple(filter(None, re.split(_BETWEEN, names)))))


def _match(pattern: re.Pattern[str], line: str, expected: str) -> tuple[str, ...]:
    if not (match := pattern.fullmatch(line)):
        raise Malformed(f"expected {expected}")
    return match.groups()
