"""A project file: the seeds, sources and outputs of the whole chain, and the commands that they stand for."""

import glob
import os
import re
from dataclasses import dataclass
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Self

from semsieve.errors import InputError
from semsieve.people.fields.hierarchy import Hierarchy
from semsieve.people.settings_files import read_toml, strings_of

# By table, each key and the type of its value. A list may be written as one text.
_KEYS: dict[str, dict[str, type]] = {
    "": {"seeds": list, "not": list, "limit": int, "field": str, "like": list, "contacts": bool},
    "sources": {
        **dict.fromkeys(("pages", "sites", "papers", "terms", "labelled", "words"), list),
        **dict.fromkeys(("label", "hierarchy", "occupation_model", "store"), str),
        "online": bool,
    },
    "outputs": {"terms": str, "database": str, "people": str, "sites": str},
}
_NOT_PATHS = ("sites", "label", "online")
_KINDS = {str: "a text in quotes", int: "a whole number", bool: "true or false"}


class Step(NamedTuple):
    """The arguments of a `semsieve` command. If it makes a file for later steps, that need not be made twice."""

    arguments: list[str]
    makes: Path | None = None
    is_done: bool = False


@dataclass(frozen=True)
class Project:
    """The paths in `sources` and `outputs` start from the project file's folder."""

    path: Path
    settings: dict[str, Any]
    sources: dict[str, Any]
    outputs: dict[str, str]

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Self:
        """Every mistake that can be seen before the work is reported here."""
        path, tables = Path(path), read_toml(path)
        sources, outputs = (_table(path, name, tables.pop(name, {})) for name in ("sources", "outputs"))
        for key in sources.keys() - _NOT_PATHS:
            given = sources[key]
            sources[key] = (
                [_source(path, key, name) for name in given] if isinstance(given, list) else _source(path, key, given)
            )
        project = cls(
            path, _table(path, "", tables), sources, {key: _beside(path, name) for key, name in outputs.items()}
        )
        project._check()
        return project

    def steps(self) -> list[Step]:
        sources, settings = self.sources, self.settings
        crawls = [self._crawl(site) for site in sources.get("sites", ())]
        pages = [*sources.get("pages", ()), *(str(step.makes) for step in crawls)]
        growing = [self._grow(pages)] if "terms" in self.outputs else []
        if not pages:
            return growing
        terms = [self.outputs["terms"]] if growing else settings.get("seeds", [])
        people = {
            "terms": [*terms, *sources.get("terms", ())],
            **{key: settings.get(key) for key in ("field", "like", "contacts")},
            **{
                key: sources.get(key)
                for key in ("papers", "labelled", "label", "hierarchy", "occupation_model", "store", "words")
            },
            "db": self.outputs.get("database"),
            "output": self.outputs.get("people"),
        }
        return [*crawls, *growing, Step(["people", *_options(people), "--", *pages])]

    def _crawl(self, site: str) -> Step:
        name = re.sub(r"\W+", "-", site.partition("://")[2] or site).strip("-")
        pages = Path(self.outputs["sites"], f"{name}.jsonl")
        return Step(["fetch", "site", *_options({"output": pages}), "--", site], pages, pages.exists())

    def _grow(self, pages: list[str]) -> Step:
        """A dictionary that is newer than what it is made from stays, with whatever was edited in it."""
        sources, dictionary = self.sources, Path(self.outputs["terms"])
        texts = sources.get("papers") or ([] if sources.get("online") else pages)
        options = {"in": texts, **{key: self.settings.get(key) for key in ("not", "limit")}}
        options |= {key: sources.get(key) for key in ("online", "store", "words")} | {"output": dictionary}
        found = [Path(match) for text in texts for match in _matches(text)]
        files = {self.path, *found, *(file for folder in found for file in folder.rglob("*"))}
        files -= {Path(output + ending) for output in self.outputs.values() for ending in ("", ".old")}
        changed = max(file.stat().st_mtime for file in files if file.is_file())
        is_done = all(map(_matches, texts)) and dictionary.exists() and dictionary.stat().st_mtime >= changed
        return Step(["terms", *_options(options), "--", *self.settings["seeds"]], dictionary, is_done)

    def _check(self) -> None:
        settings, sources, outputs = self.settings, self.sources, self.outputs
        grows = "terms" in outputs
        for is_wrong, problem in (
            (
                not (sources.get("pages") or sources.get("sites") or grows),
                'there is nothing to read; add pages = ["folder"] under [sources]',
            ),
            (
                grows and not settings.get("seeds"),
                'the dictionary needs seeds; add seeds = ["inflation", "金融"] at the top',
            ),
            (
                grows and not any(map(sources.get, ("papers", "pages", "sites", "online"))),
                "the dictionary needs papers or pages under [sources]",
            ),
            (
                not grows and (settings.keys() & {"not", "limit"} or sources.get("online")),
                'not, limit and online are for a dictionary; add terms = "terms.txt" under [outputs]',
            ),
            (
                sources.get("sites") and "sites" not in outputs,
                'fetched pages need a folder; add sites = "fetched" under [outputs]',
            ),
            (
                len({Path(name).resolve() for name in (str(self.path), *outputs.values())}) <= len(outputs),
                "give each output a file of its own",
            ),
        ):
            if is_wrong:
                raise InputError(f"{self.path}: {problem}")
        hierarchy = Hierarchy.load(sources["hierarchy"]) if "hierarchy" in sources else Hierarchy.bundled()
        if "field" in settings and "labelled" not in sources:
            hierarchy.find(settings["field"])


def _table(path: Path, name: str, table: object) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise InputError(f"{path}: {name} must be a table; write [{name}] on a line of its own")
    checked = {}
    for key, value in table.items():
        kind, place = _KEYS[name].get(key), f"{path}: {key}" + f" under [{name}]" * bool(name)
        if kind is None:
            raise InputError(f"{place} is not known; {_remedy(key, name)}")
        if kind is list:
            # A path may have a comma in it.
            value = strings_of([value] if name and isinstance(value, str) else value, place)
        elif type(value) is not kind:
            raise InputError(f"{place} must be {_KINDS[kind]}")
        if value != "":
            checked[key] = value
    return checked


def _remedy(key: str, table: str) -> str:
    for name, keys in _KEYS.items():
        if key in keys:
            return f"move it under [{name}]" if name else "move it above the first table"
    known = [*_KEYS[table], *(() if table else ("sources", "outputs"))]
    near = get_close_matches(key, known, 1)
    return f"did you mean {near[0]}?" if near else f"choose from: {', '.join(known)}"


def _beside(path: Path, name: str) -> str:
    return str(path.parent / Path(name.replace("\\", "/")).expanduser())


def _source(path: Path, key: str, name: str) -> str:
    if not _matches(source := _beside(path, name)):
        raise InputError(
            f"{path}: {key} names {source}, which is not there; paths start from the project file's folder"
        )
    return source


def _matches(source: str) -> list[str]:
    return [source] if os.path.exists(source) else glob.glob(source, recursive=True)  # noqa: PTH110, PTH207


def _options(values: dict[str, Any]) -> list[str]:
    return [
        f"--{name.replace('_', '-')}" + f"={item}" * (item is not True)
        for name, value in values.items()
        for item in (value if isinstance(value, list) else [value])
        if item is not None and item is not False
    ]
