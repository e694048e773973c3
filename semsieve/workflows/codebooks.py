"""Read a codebook: a table of codes, names and descriptions, or a plain list of classes."""

import re
from collections.abc import Iterable, Sequence, Set
from itertools import chain
from math import sqrt

from semsieve.classify.classes.labels import Entries, in_one_spelling
from semsieve.classify.records import cell_text
from semsieve.documents.batch import Batch
from semsieve.errors import InputError
from semsieve.workflows.coding import PLAIN_COLUMNS, Coded, Note, Row, as_listed, columns_of, filled_rows, with_words

_CODE_HEADING = re.compile(r"code|代码|代碼|编码|編碼", re.IGNORECASE)
_NAME_HEADING = re.compile(r"name|title|label|名称|名稱", re.IGNORECASE)
_PARENT_HEADING = re.compile(r"parent(?![a-z])|parent(code|id)|broader|上级|上級|父[级級类類]", re.IGNORECASE)
_ANY_HEADING = re.compile(
    r"(code|name|title|label|class|classe|categor(y|ie)|occupation)s?|column1|代码|编码|名称|标签|类别|分类|职业",
    re.IGNORECASE,
)
_CODE_AND_NAME = re.compile(r"([A-Za-z]?\d[\d.-]*)[\s:：、)]+(\D.*)")
# Examples are usually listed in one cell, and each is more like a record than the whole list is.
_EXAMPLE_SEPARATORS = re.compile(r"[;；|\n]")
_SHOWN_LABELS = 5


def with_codebook(
    coded: Coded, batches: Iterable[Batch], label: str | None, source: str, note: Note = lambda note: None
) -> Coded:
    """The coded records, which may be none, with the codebook's classes. `label` is the records' column of labels."""
    entries, parents = _read(filled_rows(batches), label, source, {*chain.from_iterable(coded.labels)}, note)
    labels = [[_as_code(own, entries) for own in several] for several in as_listed(coded.labels, entries)]
    labels, entries = in_one_spelling(labels, entries)
    used = {*chain.from_iterable(labels)}
    if unlisted := sorted(used - entries.keys()):
        some = ", ".join(unlisted[:_SHOWN_LABELS]) + ", ..." * (len(unlisted) > _SHOWN_LABELS)
        if len(unlisted) == len(used):
            raise InputError(f"{source}: it has none of the records' labels ({some}); give the codebook of these")
        note(f"{source}: it lacks {len(unlisted):,} of the labels: {some}")
    named = {own: texts for own, texts in coded.classes.items() if own in unlisted}
    return Coded(coded.records, labels, entries | named, parents)


def _as_code(label: str, entries: Entries) -> str:
    """Statistics programs export a code with its name after it."""
    found = None if label in entries else _CODE_AND_NAME.fullmatch(label)
    return found[1] if found and found[1] in entries else label


def _read(
    rows: Sequence[Row], label: str | None, source: str, used: Set[str], note: Note
) -> tuple[Entries, dict[str, str]]:
    """The entries, and the group above each. A code on several rows has all their texts."""
    if not (names := columns_of(rows)):
        raise InputError(f"{source}: there are no classes in it; write a code and a name on each row")
    cells = {name: [" ".join(cell_text(row.get(name)).replace("\n", ";").split()) for row in rows] for name in names}
    if names == PLAIN_COLUMNS and not any(cells["title"]):
        return _listed([line for row in rows for line in row["text"].splitlines()]), {}
    names = [name for name in names if any(cells[name])]
    cells = {name: cells[name] for name in names}
    if len(names) == 1:
        # A list need not have a heading, but its first line was read as one.
        is_heading = _ANY_HEADING.fullmatch(names[0]) or names[0].lower() == (label or "").lower()
        return _listed(cells[names[0]] if is_heading else [names[0], *cells[names[0]]]), {}

    above = {name: cells.pop(name) for name in names if _PARENT_HEADING.search(name) and len(cells) > 1}
    wordy = with_words(rows, [*cells])
    code = _code_column(cells, wordy, label, used)
    # A column that says the same of many codes, such as their status or their group, describes none of them.
    texts = [
        name for name in wordy if name != code and 2 * _distinct(cells[name]) > _distinct(cells[code], cells[name])
    ]
    if texts:
        named = max(
            texts, key=lambda name: (bool(_NAME_HEADING.search(name)), _distinct(cells[name]) / _length(cells[name]))
        )
        texts.sort(key=named.__ne__)
    roles = {"codes": [code], "names": texts[:1], "descriptions": texts[1:], "groups": [*above][:1]}.items()
    note(f"{source}: {'; '.join(f'{role} from ' + ', '.join(own) for role, own in roles if own)}")
    codebook: Entries = {}
    for key, *own in zip(cells[code], *(cells[name] for name in texts), strict=True):
        if key:
            name, *descriptions = own or [""]
            parts = [name, *(part.strip() for text in descriptions for part in _EXAMPLE_SEPARATORS.split(text))]
            entry = codebook.setdefault(key, [name])
            entry += [part for part in dict.fromkeys(parts) if part and part not in entry]
    return codebook, _parents(next(iter(above.values())), cells[code], cells.values()) if above else {}


def _parents(above: list[str], codes: list[str], columns: Iterable[list[str]]) -> dict[str, str]:
    """A parent is given by its code, or by what another column calls it, such as its name or its row's number."""
    given = {*above} - {""}
    keys = max([codes, *columns], key=lambda cells: len(given.intersection(cells)))
    code_of = dict(zip(keys, codes, strict=True))
    if 2 * len(given & code_of.keys()) < len(given):
        code_of = {parent: parent for parent in given}
    # Beside parents that have rows, one that has none, such as 0 or "none", stands for the top.
    return {
        code: code_of[parent]
        for code, parent in zip(codes, above, strict=True)
        if code and parent and parent in code_of
    }


def _listed(lines: Sequence[str]) -> Entries:
    """A class on each line, perhaps after its code."""
    lines = [*filter(None, map(str.strip, lines))]
    coded = [*filter(None, map(_CODE_AND_NAME.fullmatch, lines))]
    return {found[1]: [found[2]] for found in coded} if len(coded) == len(lines) else {line: [] for line in lines}


def _code_column(cells: dict[str, list[str]], wordy: Sequence[str], label: str | None, used: Set[str]) -> str:
    """The one with the records' labels; or else by its heading; or else with codes that are not row numbers."""
    plain = {each.lstrip("0").lower() for each in used}

    def merit(name: str) -> tuple[int, ...]:
        own, first = cells[name], next(filter(None, cells[name]), "")
        is_running = first == "1" and [*filter(None, own)] == [str(at + 1) for at in range(sum(map(bool, own)))]
        is_headed = bool(_CODE_HEADING.search(name)) and (name not in wordy or " " not in "".join(own))
        is_code = name not in wordy and not is_running and 2 * _distinct(own) > max(map(_distinct, cells.values()))
        matches = len(plain & {cell.lstrip("0").lower() for cell in own if cell})
        return (
            label is not None and name.lower() == label.lower(),
            matches,
            is_headed,
            is_code,
            _distinct(own) * (is_headed or is_code),
        )

    return max(cells, key=merit)


def _distinct(cells: Sequence[str], where: Sequence[str] | None = None) -> int:
    """How many different values there are, in the rows where `where` is filled."""
    return len({cell for cell, other in zip(cells, where or cells, strict=True) if cell and other})


def _length(cells: Sequence[str]) -> float:
    return sqrt(sum(map(len, cells)) / sum(map(bool, cells)))
