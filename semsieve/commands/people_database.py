"""`semsieve people`: listing, correcting and deleting the people of a database."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import Any

from semsieve.commands.messages import announce_compiling, say
from semsieve.commands.options.store import open_store
from semsieve.documents.terminal_table import TableColumn
from semsieve.documents.writing import ResultWriter, Shown, open_results
from semsieve.errors import InputError
from semsieve.people.database.database import PeopleDatabase
from semsieve.people.database.entries import Entry

Options = Mapping[str, Any]

_TABLE = [
    TableColumn("id", 4),
    TableColumn("name", share=3, lines=2),
    TableColumn("field", share=3, lines=2),
    TableColumn("post", share=3, lines=2),
    TableColumn("institution", share=4, lines=2),
    TableColumn("sure", 5),
    TableColumn("evidence", share=6, lines=2),
]
_ROWS_AT_ONCE = 500


def open_listing(options: Options, inputs: Iterable[Path] = ()) -> AbstractContextManager[ResultWriter]:
    database, output = options["db"], options["output"]
    if database and output and Path(database).resolve() == Path(output).resolve():
        raise InputError(f"{output}: this is the database; write the list to another file")
    return open_results(output, table=_TABLE, inputs=inputs)


def ask(options: Options) -> None:
    with PeopleDatabase(options["db"], create=False) as database, open_listing(options) as writer:
        announce_compiling()
        field = options["field"]
        write_listing(database, writer, options, any(database.questions()) and not field, field=field)
        if not writer.written and field and not database.count(field=field):
            known = ", ".join(name for name, _ in database.tallies()["field"]) or "none"
            say(f"nobody here is in the field {field}; the fields of this database are: {known}")


def write_listing(
    database: PeopleDatabase, writer: ResultWriter, options: Options, in_field_only: bool, **query: Any
) -> None:
    query |= {name: options[name] for name in ("occupation", "institution", "unsure")} | {"words": options["search"]}
    in_field_only = in_field_only and not options["everyone"] and not options["unsure"]
    as_cells = writer.wants_cells
    entries = database.search(in_field=in_field_only or None, **query)
    while batch := list(islice(entries, _ROWS_AT_ONCE)):
        shown: Shown = {
            "id": [str(entry.id) for entry in batch],
            "field": [entry.subfield or entry.field for entry in batch],
            "post": [entry.post or ", ".join(entry.occupations) for entry in batch],
            "sure": [
                f"{'' if entry.in_field else '-'}{entry.reliability:.2f}" if entry.question else "" for entry in batch
            ],
            "evidence": [entry.evidence[0].text if entry.evidence else "" for entry in batch],
        }
        writer.write([entry.columns for entry in batch], [entry.as_result(as_cells) for entry in batch], shown)
    if not writer.written and in_field_only and any(database.search(limit=1, **query)):
        say("nobody in the field was found; --all lists the people outside it")


def change(options: Options) -> None:
    from semsieve.workflows.finding import retrain

    with PeopleDatabase(options["db"], create=False) as database:
        announce_compiling()
        named = {
            action: {entry.id: entry for entry in (_one(database, who) for who in options[action])}
            for action in ("confirm", "reject", "delete")
        }
        is_corrected = bool(named["confirm"] or named["reject"])
        if is_corrected and not any(database.questions()):
            raise InputError(f"{database.path}: no field was asked for; run it with --field or --terms first")
        for action, entries in named.items():
            for entry in entries.values():
                if action == "delete":
                    database.delete(entry.id)
                else:
                    database.correct(entry.id, in_field=action == "confirm")
                say(
                    f"{action.removesuffix('e')}ed {entry.name} ({entry.id})"
                    + f" for {entry.question}" * (action != "delete")
                )
        if is_corrected:
            retrain(database, open_store(options["store"], options["words"]))


def _one(database: PeopleDatabase, who: str) -> Entry:
    found = [database.get(int(who))] if who.isdecimal() else database.named(who)
    if not found:
        raise InputError(f"{database.path}: nobody is called {who}; look for them with --all --search")
    if len(found) > 1:
        choices = ", ".join(f"{entry.id} ({entry.institution or entry.source})" for entry in found[:10])
        raise InputError(f"{database.path}: {len(found)} people are called {who}; give the id of one: {choices}")
    return found[0]
