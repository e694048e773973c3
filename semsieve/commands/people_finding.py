"""`semsieve people PAGES`: from the options to a filled database and its listing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from semsieve.commands.messages import announce_compiling, counted, say, skip_reporter, with_progress
from semsieve.commands.options.files import names_files, open_reader
from semsieve.commands.options.store import open_store, store_paths
from semsieve.commands.options.term_lists import read_seeds, read_terms
from semsieve.commands.people_database import Options, open_listing, write_listing
from semsieve.documents.document import Document
from semsieve.documents.reading import Reader
from semsieve.people.database.database import PeopleDatabase
from semsieve.people.fields.hierarchy import Hierarchy
from semsieve.people.finder import PeopleFinder
from semsieve.people.judging.labels import labelled_in
from semsieve.text.threads import thread_count
from semsieve.workflows.finding import Outcome, Question, find_people

# Storing takes as long as reading, and this process does it alone, so more would only wait.
_MOST_READERS = 2


def find(pages: Sequence[str], options: Options) -> None:
    reader = open_reader(pages, options["columns"], options["encoding"], options["format"], whole_pages=True)
    papers, labelled = (open_reader(options[name]) if options[name] else None for name in ("papers", "labelled"))
    named = [
        *filter(names_files, [*options["terms"], *options["like"]]),
        options["hierarchy"],
        options["occupation_model"],
    ]
    inputs = [path for source in (reader, papers, labelled) if source for path in source.paths]
    inputs += [*map(Path, filter(None, named)), *store_paths(options["store"], options["words"])]
    with open_listing(options, inputs) as writer:
        announce_compiling()
        store = open_store(options["store"], options["words"])
        finder = PeopleFinder(
            method=options["method"],
            store=store,
            hierarchy=options["hierarchy"],
            occupations=options["occupation_model"],
            contacts=options["contacts"],
            on_problem=skip_reporter(),
        )
        if options["field"] and not labelled:
            (finder.hierarchy or Hierarchy.bundled()).find(options["field"])
        question = Question(
            terms=read_terms(options["terms"]),
            seeds=_marked_seeds(options["terms"]),
            field=options["field"],
            like=read_seeds(options["like"]),
            papers=list(papers or ()),
            labelled=labelled_in(labelled, options["label"]) if labelled else (),
        )
        with PeopleDatabase(options["db"]) as database:
            documents = list(reader) if reader.is_stream else _WithProgress(reader)
            outcome = find_people(documents, database, question, finder, min(thread_count() - 1, _MOST_READERS))
            found = outcome.people.intersection(database.ids(in_field=True, question=outcome.question))
            say(_summary(outcome, len(found)))
            # The database also has the people of fields that were asked for earlier.
            asked = None if options["everyone"] else outcome.question or None
            write_listing(database, writer, options, bool(outcome.question), among=outcome.people, question=asked)


def _marked_seeds(arguments: Sequence[str]) -> list[str]:
    """`semsieve terms` writes a seed with a tag after its count: "民法 12 seed"."""
    files = [name for name in arguments if names_files(name)]
    lines = (line for batch in open_reader(files, format="lines").batches() for line in batch.texts) if files else ()
    return [marked[1] for line in lines if (marked := re.fullmatch(r"(.+?)\s+\d+\s+seed", line.strip()))]


@dataclass
class _WithProgress:
    reader: Reader

    def __iter__(self) -> Iterator[Document]:
        for batch in with_progress(self.reader, "people"):
            yield from batch.documents


def _summary(outcome: Outcome, in_field: int) -> str:
    parts = [f"{counted(len(outcome.people), 'person', 'people')} in {counted(outcome.documents, 'document')}"]
    parts += [f"{in_field:,} in {outcome.question}"] * bool(outcome.question)
    parts += [f"{counted(outcome.about_nobody, 'document')} about nobody"] * bool(outcome.about_nobody)
    parts += [f"{counted(outcome.unchanged, 'document')} unchanged"] * bool(outcome.unchanged)
    return "; ".join(parts)
