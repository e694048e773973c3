"""Labels and codebooks as callers give them, and one spelling for each class."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from unicodedata import normalize

import numpy as np

from semsieve.classify.records import cell_text
from semsieve.errors import InputError

Codebook = Mapping[Any, str | Sequence[str]] | Iterable[Any]
"""Labels; or for each label its name, or its name followed by descriptions and examples."""
Entries = dict[str, list[str]]
"""For each label, its name and then its descriptions."""

# In a shorter label, case may be all that tells two codes apart.
_SHORTEST_WORD = 4
_SPACED_SEPARATOR = re.compile(r" ?/ ?")


def labels_of(given: Any, records: int) -> list[list[str]]:
    """Each record's distinct labels, from one label or a list of them. A missing one gives none."""
    if isinstance(given, str | Mapping) or not isinstance(given, Iterable) or hasattr(given, "columns"):
        raise InputError("expected a label, or a list of labels, for each record; give them as a list or one column")
    several = [item if isinstance(item, list | tuple | set | frozenset | np.ndarray) else [item] for item in given]
    widths = {*map(len, several)}
    if len(widths) == 1 and max(widths) > 1 and all(label in (0, 1) for own in several for label in own):
        raise InputError("the labels are a matrix of 0 and 1; give each record a list of its labels instead")
    labels = [[*dict.fromkeys(filter(None, (cell_text(label).strip() for label in own)))] for own in several]
    if len(labels) != records:
        raise InputError(f"there are {records:,} records but {len(labels):,} labels; give one for each record")
    return labels


def entries_of(codebook: Codebook | None) -> Entries:
    if isinstance(codebook, str) or hasattr(codebook, "columns"):
        raise InputError("classes must be a list of labels, or map each label to its name: dict(zip(codes, names))")
    given: Any = {} if codebook is None else codebook
    pairs = given.items() if hasattr(given, "items") else ((label, ()) for label in given)
    several = ((label, texts if isinstance(texts, list | tuple) else [texts]) for label, texts in pairs)
    return {cell_text(label).strip(): [cell_text(text).strip() for text in texts] for label, texts in several}


def in_one_spelling(labels: Sequence[Sequence[str]], codebook: Entries) -> tuple[list[list[str]], Entries]:
    """Joins labels that differ in case, width or spacing, or as the numbers 110 and 110.0 do from the code 0110.

    The spelling with the zeros holds, or else the codebook's, or the commonest. Its own entries stay apart.
    """
    uses = Counter(label for own in labels for label in own)
    spellings: dict[str, list[str]] = {}
    for label in {**codebook, **dict(uses.most_common())}:
        spellings.setdefault(_plain(label), []).append(label)
    chosen = {
        label: max(alike, key=lambda own: (own.isdecimal(), len(own), own.isascii())) if plain.isdecimal() else alike[0]
        for plain, alike in spellings.items()
        if len(alike) > 1 and sum(label in codebook for label in alike) < 2
        for label in alike
    }
    return (
        [[*dict.fromkeys(chosen.get(label, label) for label in own)] for own in labels],
        {chosen.get(label, label): texts for label, texts in codebook.items()},
    )


def spelt_parents(parents: Mapping[Any, Any], labels: Sequence[str]) -> dict[str, str]:
    """The group above each label, with both spelt as in `labels`. A label that is its own parent has none."""
    spelling = {_plain(label): label for label in reversed(labels)} | {label: label for label in labels}
    pairs = ([cell_text(cell).strip() for cell in pair] for pair in parents.items())
    spelt = ([spelling.get(own) or spelling.get(_plain(own), own) for own in pair] for pair in pairs)
    return {label: parent for label, parent in spelt if parent and parent != label}


def _plain(label: str) -> str:
    # A spreadsheet's users put an apostrophe before a code to keep its zeros.
    label = normalize("NFKC", label).removeprefix("'")
    if (number := label.removesuffix(".0")).isdecimal():
        return number.lstrip("0") or "0"
    spaced = _SPACED_SEPARATOR.sub("/", " ".join(label.split()))
    return spaced.casefold() if len(label) >= _SHORTEST_WORD else spaced
