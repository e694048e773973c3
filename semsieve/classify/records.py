"""Records of one or many fields, from strings, mappings, Documents or a pandas table."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from semsieve.documents.columns import match_columns
from semsieve.documents.document import Document, texts_of
from semsieve.errors import InputError
from semsieve.text.compiled import chunks_of, lengths_of

Record = str | Document | Mapping[str, Any]

PLAIN_FIELD = "text"
# A class is plain long before this, and a whole book would take memory out of all proportion.
LONGEST_TEXT = 20_000


@dataclass(frozen=True, eq=False)
class Records:
    """`texts` holds the fields of the first record, then those of the second, and so on."""

    fields: tuple[str, ...]
    texts: list[str]

    @classmethod
    def of(cls, items: "Iterable[Record] | Records", fields: Sequence[str] | None = None) -> Self:
        """Without `fields`, all that the records have. A plain text goes into the first field."""
        if isinstance(items, cls):
            return items if fields is None or tuple(fields) == items.fields else cls.of(items.rows(), fields)
        rows = _rows(items, fields or ())
        present = {
            str(name): name for name in dict.fromkeys(chain.from_iterable(own for own in rows if type(own) is not str))
        }
        fields = tuple(present or [PLAIN_FIELD]) if fields is None else tuple(fields)
        # A field that is not there may be spelt another way, as Title is.
        spare = [name for name in present if name not in fields]
        matched = match_columns([own for own in fields if own not in present], spare) if spare else {}
        names = [present.get(matched.get(own) or own, own) for own in fields]
        if present and present.keys().isdisjoint(map(str, names)):
            raise InputError(f"the records have the fields {', '.join(present)}; they need one of: {', '.join(fields)}")
        columns = [
            [(row if at == 0 else "") if isinstance(row, str) else row.get(name, "") for row in rows]
            for at, name in enumerate(names)
        ]
        return cls.of_columns(fields, columns)

    @classmethod
    def of_columns(cls, fields: tuple[str, ...], columns: Sequence[Sequence[Any]]) -> Self:
        cells = chain.from_iterable(zip(*columns, strict=True))
        return cls(fields, [(cell if type(cell) is str else cell_text(cell))[:LONGEST_TEXT] for cell in cells])

    def __len__(self) -> int:
        return len(self.texts) // len(self.fields)

    def rows(self) -> list[dict[str, str]]:
        return [dict(zip(self.fields, cells, strict=True)) for cells in self._cells()]

    def only(self, fields: Sequence[str]) -> Self:
        return type(self).of(self, fields)

    def fill(self) -> dict[str, float]:
        """For each field, the share of records that have it."""
        filled = (lengths_of(self.texts).reshape(-1, len(self.fields)) > 0).sum(axis=0) / max(len(self), 1)
        return dict(zip(self.fields, filled.tolist(), strict=True))

    def joined(self, separator: str = " | ") -> list[str]:
        return [separator.join(filter(None, cells)) for cells in self._cells()]

    def take(self, numbers: NDArray[np.intp]) -> Self:
        places = numbers[:, None] * len(self.fields) + np.arange(len(self.fields))
        return type(self)(self.fields, [self.texts[at] for at in places.ravel().tolist()])

    def fullest_first(self) -> Self:
        """The same records, with the fields in the order of how much text they hold."""
        width = len(self.fields)
        order = np.argsort(-lengths_of(self.texts).reshape(-1, width).sum(axis=0), kind="stable").tolist()
        texts = self.texts.copy()
        for new, old in enumerate(order):
            texts[new::width] = self.texts[old::width]
        return type(self)(tuple(self.fields[old] for old in order), texts)

    def chunks(self) -> list[Self]:
        """In order, and at least one."""
        width = len(self.fields)
        ends = sorted({end // width * width for end in accumulate(map(len, chunks_of(self.texts)))} - {0})
        return [type(self)(self.fields, self.texts[start:end]) for start, end in pairwise([0, *ends])] or [self]

    def _cells(self) -> Iterator[tuple[str, ...]]:
        return zip(*[iter(self.texts)] * len(self.fields), strict=True)


def cell_text(cell: Any) -> str:
    """A number is read as it is written, a list as its items, and a missing value as nothing."""
    if isinstance(cell, str):
        return str(cell)
    if isinstance(cell, list | tuple | np.ndarray | Mapping):
        return "; ".join(filter(None, map(cell_text, cell.values() if isinstance(cell, Mapping) else cell)))
    # pandas' missing values are known by name, so that pandas need not be imported.
    if cell is None or type(cell).__name__ in ("NAType", "NaTType") or cell != cell:
        return ""
    # pandas makes floats of a column of whole numbers that has gaps.
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def _rows(items: Any, fields: Sequence[str]) -> list[str | Mapping[str, Any]]:
    if hasattr(items, "columns") and hasattr(items, "to_dict"):
        return list(items.to_dict("records"))
    if getattr(items, "ndim", 1) == 2:
        return [dict(enumerate(row)) for row in items.tolist()]  # type: ignore[arg-type]
    if isinstance(items, Mapping | str | bytes | Document) or not isinstance(items, Iterable):
        raise InputError(f"expected a list of records but got one {type(items).__name__}; put it in a list: [record]")
    if {*map(type, rows := list(items))} <= {str, dict}:
        return rows
    rows = [_row_of(item, fields) for item in rows]
    plain = iter(texts_of([row for row in rows if not isinstance(row, Mapping)]))
    return [row if isinstance(row, Mapping) else next(plain) for row in rows]


def _row_of(item: Any, fields: Sequence[str]) -> Any:
    """A Document, or a row as pandas hands it out."""
    if isinstance(item, Document):
        has_them = [*fields] != [PLAIN_FIELD] and not item.fields.keys().isdisjoint(fields)
        return item.fields if has_them else item.content
    return item.to_dict() if hasattr(item, "to_dict") else item._asdict() if hasattr(item, "_asdict") else item
