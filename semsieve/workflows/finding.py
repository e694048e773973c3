"""From documents to a people database, in steps that a later run takes up."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice

from semsieve.documents.document import Document
from semsieve.errors import InputError
from semsieve.knowledge.store import SememeStore
from semsieve.people.database.database import PeopleDatabase
from semsieve.people.database.merging import Examined
from semsieve.people.finder import BATCH_DOCUMENTS, PeopleFinder
from semsieve.people.identity import digest
from semsieve.people.judging.labels import Label
from semsieve.people.profiles.records import cells_of, name_in, own_columns
from semsieve.people.profiles.sample import SAMPLE_DOCUMENTS, content_of
from semsieve.workflows.finding_ahead import read_ahead

_ROW_OF_FILE = re.compile(r"(.+?\.\w+)(#.+)?:(\d+)").fullmatch


@dataclass(frozen=True, kw_only=True)
class Question:
    """What `PeopleFinder.fit` takes besides the profiles."""

    terms: Sequence[str] = ()
    seeds: Sequence[str] = ()
    field: str | None = None
    like: Sequence[str] = ()
    papers: Sequence[Document] = ()
    labelled: Sequence[tuple[Document, Label]] = ()


@dataclass
class Outcome:
    """`people` are the ids of everyone in the documents. `unchanged` documents were done by an earlier run."""

    question: str = ""
    documents: int = 0
    unchanged: int = 0
    about_nobody: int = 0
    people: set[int] = field(default_factory=set)


def find_people(
    documents: Iterable[Document],
    database: PeopleDatabase,
    question: Question,
    finder: PeopleFinder | None = None,
    processes: int = 0,
) -> Outcome:
    """Fit the finder, with the database's corrections, and store everyone. `documents` are read more than once.

    Each batch is stored as it is done. A document that an earlier run did with the same settings is passed over.
    So many further `processes` share the reading of a large input; a script that asks for any needs a main guard.
    """
    if iter(documents) is documents:
        documents = list(documents)
    finder = finder or PeopleFinder()
    finder.fit(documents, **vars(question), corrected=database.corrected)
    outcome, settings = Outcome(finder.field), _settings_digest(finder, question, database)
    database.remember_question(finder.field, finder.to_settings())
    batches = _due(documents, database, settings, finder.contacts)
    processes *= finder.store is SememeStore.default()
    with closing(read_ahead(batches, finder.read, finder.contacts, processes)) as read:
        for (due, done), readings in read:
            found = zip(due, finder.examine(readings), strict=True)
            # A page without people is looked at again each time, so that one that needs JavaScript is reported again.
            examined = [known._replace(people=people, state=known.state if people else b"") for known, people in found]
            outcome.people |= database.add(examined, finder.field)
            outcome.people.update(id for known in done for id in database.people_in(known.source))
            outcome.documents += len(due) + len(done)
            outcome.unchanged += len(done)
            outcome.about_nobody += sum(not reading.profiles and not reading.problem for reading in readings)
    return outcome


def retrain(database: PeopleDatabase, store: SememeStore | None = None) -> None:
    """Learn from the corrections, and answer the latest question again from the profiles in the database."""
    question = next(filter(None, reversed(database.questions())), None)
    if question is None:
        raise InputError("no field was asked for in this database; find the people of a field first")
    finder = PeopleFinder.from_settings(database.settings(question), store=store)
    step = database.count() // SAMPLE_DOCUMENTS + 1
    finder.learn(
        [profile for batch in database.profiles(question) for _, profile in batch[::step]], database.corrected(question)
    )
    for batch in database.profiles(question):
        database.revise([id for id, _ in batch], finder.judge.findings([profile for _, profile in batch]), question)


def _due(
    documents: Iterable[Document], database: PeopleDatabase, settings: str, contacts: bool
) -> Iterator[tuple[tuple[list[Examined], list[Examined]], list[Document]]]:
    """For each batch, what is still to do and what is done, and the documents of the former."""
    remaining, namesakes = iter(documents), Counter[str]()
    while batch := list(islice(remaining, BATCH_DOCUMENTS)):
        due, done, unread = [], [], []
        for document in batch:
            known = _described(document, settings, contacts, namesakes)
            if database.is_done(known.source, known.state):
                done.append(known)
            else:
                due.append(known)
                unread.append(document)
        yield (due, done), unread


def _settings_digest(finder: PeopleFinder, question: Question, database: PeopleDatabase) -> str:
    """Of all that a finding depends on but the other profiles, so that adding a page does not redo them all."""
    return digest(
        repr(
            [
                replace(question, terms=sorted(question.terms), seeds=sorted(question.seeds)),
                finder.fingerprint(),
                database.corrected(finder.field),
            ]
        )
    ).hex()


def _described(document: Document, settings: str, contacts: bool, namesakes: Counter[str]) -> Examined:
    """`namesakes` counts the rows of each file that have had each name so far."""
    content, row = content_of(document), ""
    place = document.id or content.hex()
    if not document.fields:
        place = _resolved(place)
    elif (name := name_in(cells_of(document))) and (numbered := _ROW_OF_FILE(place)):
        # A row stays the same person when the table is sorted, or rows are put in above it.
        place, row = f"{_resolved(numbered[1])}\0{numbered[2]}\0{name}", numbered[3]
        namesakes[place] += 1
        place += f"\0{namesakes[place]}"
    else:
        # Records of different files may share an id, but hardly a name as well.
        place += f"\0{name or document.title or ('' if '://' in place else document.text[:12])}"
    state = digest(content.hex(), settings, row)
    return Examined(digest(place), content, state, dict(own_columns(document, contacts)), ())


def _resolved(place: str) -> str:
    return os.path.abspath(place) if os.path.isfile(place) else place  # noqa: PTH100, PTH113
