"""From the rows of a file to the classifier's records and labels. The reader must be opened `as_records`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from semsieve.classify.classes.labels import Entries
from semsieve.classify.records import Records, cell_text
from semsieve.documents.batch import Batch
from semsieve.documents.columns import match_columns
from semsieve.errors import InputError

Row = Mapping[str, Any]
Note = Callable[[str], object]

# The columns of a text that has none of its own.
PLAIN_COLUMNS = ["id", "title", "text"]
_LABEL_SEPARATORS = re.compile(r"[;；|\n]")
# What spreadsheets, R, pandas and databases write for a missing value.
_MISSING = {"#N/A", "#REF!", "#VALUE!", "#NAME?", "NA", "<NA>", "nan", "NaN", "NULL", "\\N"}
_TWO_CAPITALS = re.compile("(?!NA)[A-Z]{2}")
_COMMAS = re.compile(r"[,，、]")
_LETTER = re.compile(r"[^\W\d_]")
# An id, a date or an address: no space, and a digit or a mark that words lack.
_NOT_WORDS = re.compile(r"[!-~]*[\d/@_][!-~]*")
_SAMPLE_ROWS, _MOST_SLIPS = 2000, 0.05
# A field that this share of the training records fill cannot be done without.
_NEEDED_FILL = 0.5


@dataclass(frozen=True)
class Coded:
    """`classes` has each label's name and descriptions, and `parents` the group above it, as far as they are given."""

    records: Records = field(default_factory=lambda: Records.of([]))
    labels: list[list[str]] = field(default_factory=list)
    classes: Entries = field(default_factory=dict)
    parents: dict[str, str] = field(default_factory=dict)


def filled_rows(batches: Iterable[Batch]) -> list[Row]:
    return [row for batch in batches for row in batch.records() if any(cell not in ("", None) for cell in row.values())]


def columns_of(rows: Iterable[Iterable[str]]) -> list[str]:
    return [*dict.fromkeys(chain.from_iterable(rows))]


def find_columns(asked: Sequence[str], names: Sequence[str], source: str) -> list[str]:
    found = match_columns(asked, names)
    for typed, name in found.items():
        if name is None:
            raise InputError(f"{source}: there is no column {typed!r}; choose from: {', '.join(names)}")
    return [*dict.fromkeys(filter(None, found.values()))]


def labels_in(rows: Sequence[Row], label: str | None, source: str) -> tuple[str, list[list[str]]]:
    """The label column's own name, and each row's labels: a list, or a text with ; or | between them."""
    if not rows:
        raise InputError(f"{source}: there are no records in it")
    if not label:
        raise InputError(f"{source}: say with --label which column has the labels: {', '.join(columns_of(rows))}")
    column, *more = find_columns([label], columns_of(rows), source)
    if more:
        raise InputError(f"{source}: give one label column; write a hierarchy as a path, such as economics/finance")
    cells = [cell_text(row.get(column)).strip() for row in rows]
    distinct = {*cells}
    # Among other pairs of capitals, NA is Namibia or North America.
    missing = _MISSING - {"NA"} if any(map(_TWO_CAPITALS.fullmatch, distinct)) else _MISSING
    parted = {cell: [] if cell in missing else _parted(cell, distinct) for cell in distinct}
    return column, [parted[cell].copy() for cell in cells]


def as_listed(labels: Sequence[list[str]], classes: Iterable[str]) -> list[list[str]]:
    """Joins again the labels that were one class's name, with a semicolon in it."""
    whole = {tuple(_parted(label, set())): [label] for label in classes if _LABEL_SEPARATORS.search(label)}
    return [whole.get(tuple(own), own) for own in labels]


def read_coded(
    batches: Iterable[Batch],
    label: str | None,
    columns: Sequence[str] = (),
    *,
    source: str = "the input",
    note: Note = lambda note: None,
) -> Coded:
    """Without `columns`, the fields are all that hold words, except those that only repeat what the label says."""
    rows = filled_rows(batches)
    column, labels = labels_in(rows, label, source)
    others = [name for name in columns_of(rows) if name != column]
    if columns:
        if column in (fields := find_columns(columns, [column, *others], source)):
            raise InputError(f"{source}: {column!r} is the label; it cannot also be a column to learn from")
        return Coded(Records.of(rows, fields), labels)
    if not (wordy := with_words(rows, others)):
        raise InputError(f"{source}: no column holds words; name one (--column) of: {', '.join(others)}")
    echoes = {name: values for name in wordy if (values := _value_of_each_label(rows, labels, name))}
    if len(echoes) == len(wordy):
        echoes = {}
    fields = [name for name in wordy if name not in echoes]
    left_out = f"; not from {', '.join(echoes)}, which the label decides" if echoes else ""
    note(f"{source}: learning from {', '.join(fields)}{left_out} (--column names others)")
    names = next((values for values in echoes.values() if len({*values.values()}) == len(values)), {})
    return Coded(Records.of(rows, fields), labels, {label: [name] for label, name in names.items()})


def with_words(rows: Sequence[Row], names: Sequence[str]) -> list[str]:
    """The columns that mostly hold words, where they hold anything."""

    def has_words(name: str) -> bool:
        filled = [row[name] for row in rows if row.get(name) not in ("", None)]
        cells = filled[:: len(filled) // _SAMPLE_ROWS + 1]
        texts = [cell_text(cell) for cell in cells if not isinstance(cell, bool)]
        return 2 * sum(bool(_LETTER.search(text)) and not _NOT_WORDS.fullmatch(text) for text in texts) > len(cells)

    return [name for name in names if name.lower() != "id" and has_words(name)]


@dataclass
class FieldFinder:
    """Finds a model's fields among the columns of new rows. `fill` is the share of training records that had each."""

    fill: Mapping[str, float]
    columns: Sequence[str]
    source: str
    note: Note
    _layouts: dict[tuple[str, ...], None] = field(default_factory=dict)
    _told: str = ""

    @property
    def headings(self) -> list[str]:
        """What the header of a table may hold."""
        return [*self.fill, *(asked.rpartition("=")[2] for asked in self.columns)]

    def records(self, rows: Sequence[Row]) -> Records:
        self._layouts |= dict.fromkeys(map(tuple, rows))
        names, fields = columns_of(self._layouts), tuple(self.fill)
        # Several files may each spell a column in their own way.
        spelt = {own: [name for name in names if _is_spelling(name, own, fields)] for own in fields}
        sources = {own: found for own, found in spelt.items() if found}
        parts = {asked: asked.partition("=") for asked in self.columns if "=" in asked}
        renamed = {asked: own for asked in parts for own in fields if _is_spelling(parts[asked][0], own, fields)}
        sources |= {own: find_columns([parts[asked][2]], names, self.source) for asked, own in renamed.items()}
        plain = [asked for asked in self.columns if asked not in renamed]
        is_unfielded = names == PLAIN_COLUMNS and not ("title" in fields and any(row.get("title") for row in rows))
        if plain:
            sources = self._as_named(find_columns(plain, names, self.source), sources, {*renamed.values()})
        elif is_unfielded or (not sources and (len(fields) == 1 or names == PLAIN_COLUMNS)):
            main = "text" if "text" in fields else fields[0]
            sources = {main: names[1:] if names == PLAIN_COLUMNS else with_words(rows, names)}
            if names != PLAIN_COLUMNS and sources[main]:
                self._tell(f"text from {', '.join(sources[main])} (--column names others)")
        elif missing := [
            own for own in fields if own not in sources and (self.fill[own] >= _NEEDED_FILL or not sources)
        ]:
            raise InputError(
                f"{self.source}: the model needs the column {missing[0]!r}, and there are only {', '.join(names)}; "
                f"say which it is with --column {missing[0]}=NAME, or name the columns to make do with"
            )
        elif absent := ", ".join(own for own in fields if own not in sources):
            self._tell(f"there is no column {absent}, so it is taken as empty (--column FIELD=NAME names one)")
        if not plain:
            self._refuse_other_layouts(rows, sources)
        return Records.of_columns(fields, [_cells(rows, sources.get(own, [])) for own in fields])

    def _refuse_other_layouts(self, rows: Sequence[Row], sources: dict[str, list[str]]) -> None:
        """A later file may have a needed column under another name. In JSON, a record may just leave it out."""
        for own in (own for own in sources if self.fill[own] >= _NEEDED_FILL):
            beside = {name for layout in self._layouts if {*layout} & {*sources[own]} for name in layout}
            apart = [
                name for name in columns_of(self._layouts) if name not in beside and [name] not in sources.values()
            ]
            if instead := with_words(rows, apart):
                raise InputError(
                    f"{self.source}: some records have the column {instead[0]!r} and lack {own!r}; "
                    "classify each file on its own, or name the columns to read with --column"
                )

    def _tell(self, message: str) -> None:
        if message != self._told:
            self._told = message
            self.note(f"{self.source}: {message}")

    def _as_named(self, named: list[str], sources: dict[str, list[str]], renamed: set[str]) -> dict[str, list[str]]:
        """Only the named columns are read. Those that are no field of the model go into its fullest one."""
        kept = {own: names for own, names in sources.items() if own in renamed or names[0] in named}
        first = next(iter(self.fill))
        return kept | {first: kept.get(first, []) + [name for name in named if [name] not in kept.values()]}


def _is_spelling(name: str, own: str, fields: Sequence[str]) -> bool:
    return name == own or (name not in fields and match_columns([own], [name]).get(own) == name)


def _cells(rows: Sequence[Row], names: Sequence[str]) -> list[Any]:
    return [row.get(names[0]) for row in rows] if len(names) == 1 else [[*map(row.get, names)] for row in rows]


def _value_of_each_label(rows: Sequence[Row], labels: Sequence[Sequence[str]], name: str) -> dict[str, str]:
    """Empty unless the records of one label have one value, but for a few slips, and are enough to show it."""
    pairs = ((own[0], cell_text(row.get(name)).strip()) for row, own in zip(rows, labels, strict=True) if len(own) == 1)
    uses = Counter(pair for pair in pairs if pair[1])
    values = dict(pair for pair, _ in reversed(uses.most_common()))
    repeats, slips = uses.total() - len(values), uses.total() - sum(uses[pair] for pair in values.items())
    return values if 4 * repeats >= len(rows) and slips <= _MOST_SLIPS * repeats else {}


def _parted(cell: str, cells: Set[str]) -> list[str]:
    """A comma parts labels only if each also stands alone somewhere, since names have commas too."""
    parts = [*filter(None, map(str.strip, _LABEL_SEPARATORS.split(cell)))]
    listed = [[*map(str.strip, _COMMAS.split(part))] for part in parts]
    split = (own if cells >= {*own} else [part] for part, own in zip(parts, listed, strict=True))
    return [*dict.fromkeys(label for own in split for label in own)]
