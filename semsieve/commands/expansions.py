"""What `expand`, `index` and `terms` share: telling seeds from files, reading a corpus, and writing what was found."""

import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from semsieve.commands.messages import say, with_progress
from semsieve.commands.options.files import open_reader
from semsieve.commands.options.term_lists import read_terms
from semsieve.errors import InputError

if TYPE_CHECKING:
    from semsieve.documents.document import Document
    from semsieve.documents.writing import ResultWriter
    from semsieve.expander.expander import Expander
    from semsieve.expander.results import Entry
    from semsieve.expander.terms.results import Term
    from semsieve.knowledge.store import SememeStore


def seeds_and_sources(arguments: Sequence[str], sources: Sequence[str]) -> tuple[list[str], list[str]]:
    """A shell turns --in *.html or --in pages/* into one file for the option and more that look like seeds."""
    files = [Path(source) for source in sources if os.path.isfile(source)]  # noqa: PTH113 - pathlib may raise

    def is_sibling(path: Path) -> bool:
        return any(path.parent == file.parent and (path.suffix == file.suffix or path.parent.name) for file in files)

    more = [name for name in arguments if Path(name).suffix and is_sibling(Path(name)) and os.path.isfile(name)]  # noqa: PTH113
    if len(more) == len(arguments):
        del more[:1]
    if more:
        say(f"reading {more[0]}{' and others' * (len(more) > 1)} as part of the corpus, not as seeds")
    return [name for name in arguments if name not in more], [*sources, *more]


def write_found(found: Sequence["Entry | Term"], writer: "ResultWriter") -> None:
    results = [asdict(item) for item in found]
    if writer.wants_cells:
        for result, item in zip(results, found, strict=True):
            result["evidence"] = list(map(str, item.evidence[: 1 if writer.is_table else None]))
    writer.write([{}] * len(results), results)


class GivenCorpus:
    """Files, folders, globs and `-`, and at most one index, to which the others are added."""

    def __init__(self, sources: Sequence[str], terms: Sequence[str], reading: dict[str, Any]) -> None:
        from semsieve.documents.inputs import find_inputs
        from semsieve.storage.container import saved_kind

        indexes = list({os.path.realpath(source): source for source in sources if saved_kind(source)}.values())
        if len(indexes) > 1:
            raise InputError(f"{indexes[1]}: only one index can be used at a time; add its documents to {indexes[0]}")
        self._index, self._terms = next(iter(indexes), None), read_terms(terms)
        sources = [source for source in sources if not saved_kind(source)]
        # An index that was written into the corpus's own folder is not one of its documents.
        everything = find_inputs(sources)
        inputs = [found for found in everything if not (found.path and saved_kind(found.path))]
        self.text_paths = [found.path for found in inputs if found.path]
        self.text_paths += map(Path, filter(os.path.exists, terms))
        self.paths = [*self.text_paths, *map(Path, indexes)]
        if len(inputs) < len(everything):
            sources = [str(found.path or "-") for found in inputs]
        self._reader = open_reader(sources, **reading, whole_pages=True)
        self._has_documents = bool(inputs)

    def read(self, store: "SememeStore", *, fetched: Sequence["Document"] = (), mapped: bool = True) -> "Expander":
        from semsieve.expander.expander import Expander

        if not self._index:
            return Expander(store=store, terms=self._terms).fit(self._documents(fetched))
        with warnings.catch_warnings(record=True) as announcements:
            warnings.simplefilter("always")
            expander = Expander.load(self._index, store=store, mapped=mapped)
        for announcement in announcements:
            say(str(announcement.message))
        if not set(self._terms) <= set(expander.terms):
            raise InputError(f"{self._index}: an index keeps the terms that it was made with; for others, index anew")
        return expander.partial_fit(self._documents(fetched)) if self._has_documents or fetched else expander

    def _documents(self, fetched: Sequence["Document"]) -> Iterator["Document"]:
        yield from fetched
        for batch in with_progress(self._reader, "reading"):
            yield from batch.documents
        if sys.stderr.isatty() and self._reader.bytes_read > 1e6:
            say("finding names, lists and topics")
