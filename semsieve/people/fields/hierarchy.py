"""A hierarchy of fields and sub-fields, each with a few seed terms."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from os import PathLike
from typing import Any, Self

from semsieve.errors import InputError
from semsieve.knowledge.store import SememeStore
from semsieve.people.settings_files import read_toml, strings_of
from semsieve.people.word_lists import LISTS

_OWN_KEYS = ("names", "terms", "topics", "broad")


@dataclass(frozen=True, slots=True)
class Field:
    """`path` is "economics" or "economics/finance". The sub-fields of a broad field are disciplines of their own."""

    path: str
    names: tuple[str, ...]
    terms: tuple[str, ...]
    subfields: tuple["Field", ...] = ()
    is_broad: bool = False
    topics: tuple[tuple[str, ...], ...] = ()
    """Groups of its `terms` that can be asked for alone."""

    @property
    def name(self) -> str:
        return self.names[0]

    def with_subfields(self) -> Iterator["Field"]:
        yield self
        yield from self.subfields


@dataclass(frozen=True, slots=True)
class Hierarchy:
    fields: tuple[Field, ...]

    @staticmethod
    @cache
    def bundled() -> "Hierarchy":
        return Hierarchy.of(tomllib.loads((LISTS / "fields.toml").read_text(encoding="utf-8")), "the bundled fields")

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        return cls.of(read_toml(path), str(path))

    @classmethod
    def of(cls, tables: Mapping[str, Any], source: str = "the hierarchy") -> Self:
        """From tables as TOML gives them."""
        if not tables:
            raise InputError(
                f'{source}: there are no fields in it; write [economics] and below it terms = ["inflation"]'
            )
        return cls(tuple(_field(name, table, source) for name, table in tables.items()))

    def to_tables(self) -> dict[str, Any]:
        def table(field: Field) -> dict[str, Any]:
            own = {"names": field.names[1:], "terms": field.terms, "topics": field.topics, "broad": field.is_broad}
            return own | {subfield.name: table(subfield) for subfield in field.subfields}

        return {field.name: table(field) for field in self.fields}

    def __iter__(self) -> Iterator[Field]:
        """Each field, followed by its sub-fields."""
        return (part for field in self.fields for part in field.with_subfields())

    def get(self, name: str) -> Field | None:
        """By any of its names in either language, or by its path."""
        parent, _, own = map(plain, name.rpartition("/"))
        for top in self.fields:
            if not parent and own in map(plain, top.names):
                return top
        within = [top for top in self.fields if not parent or parent in map(plain, top.names)]
        return next((field for top in within for field in top.subfields if own in map(plain, field.names)), None)

    def find(self, name: str) -> Field:
        if field := self.get(name):
            return field
        near = get_close_matches(name.lower(), [known for field in self for known in field.names], 3, 0.7)
        hint = (
            f"did you mean {' or '.join(near)}?" if near else f"choose from: {', '.join(f.name for f in self.fields)},"
        )
        raise InputError(f"there is no field {name!r}; {hint} or give some of its terms instead")


def plain(text: str) -> str:
    """A text without the differences of case, script and spacing."""
    folded = text.lower() if text.isascii() else SememeStore.default().lexicon.segmenter.fold(text)
    return " ".join(folded.replace("-", " ").replace("_", " ").replace("&", "and").split())


def _field(name: str, table: object, source: str, parent: str = "") -> Field:
    path = f"{parent}/{name}" if parent else name
    if isinstance(table, str | list):
        table = {"terms": table}
    if not isinstance(table, dict) or "/" in name or not name.strip():
        raise InputError(f"{source}: {path!r} is no field; give it a name without a slash, and a list of terms")
    inner = {key: value for key, value in table.items() if key not in _OWN_KEYS}
    if strange := [key for key, value in inner.items() if parent or not isinstance(value, dict)]:
        allowed = "names, terms and topics" if parent else "names, terms, topics, broad and tables of sub-fields"
        raise InputError(f"{source}: [{path}] has the unknown key {strange[0]!r}; it can have {allowed}")
    names, terms = (strings_of(table.get(key, ()), f"{source}: {key} of [{path}]") for key in ("names", "terms"))
    subfields = tuple(_field(key, value, source, path) for key, value in inner.items())
    groups = table.get("topics", ())
    topics = tuple(
        tuple(strings_of(group, f"{source}: a topic of [{path}]"))
        for group in (groups if isinstance(groups, list | tuple) else [groups])
    )
    terms += [term for topic in topics for term in topic]
    return Field(path, (name, *names), tuple(dict.fromkeys(terms)), subfields, table.get("broad") is True, topics)
