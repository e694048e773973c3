"""What each job of `semsieve sememes` answers, as records and as lines for a terminal."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from semsieve.commands.messages import say, skip_reporter
from semsieve.documents.problems import Problem
from semsieve.documents.terminal_table import TableColumn

if TYPE_CHECKING:
    from semsieve.knowledge.results import Match, Sense
    from semsieve.knowledge.store import SememeStore


class Options(NamedTuple):
    limit: int
    language: str | None


@dataclass(frozen=True)
class Answer:
    """`lines` are for the jobs that have no table, and `cells` replace nested values in a spreadsheet."""

    result: dict[str, Any]
    lines: Sequence[str] = ()
    cells: dict[str, str] = field(default_factory=dict)


def _senses(store: "SememeStore", words: Sequence[str], _: Options) -> Iterator[Answer]:
    for word in _known(store, words):
        for number, sense in enumerate(senses := store.senses(word), 1):
            heading = f"{word} {number}/{len(senses)}" + ("" if sense.is_predicted else f"  {sense.prior:.0%}")
            yield _with_sense({"word": word}, heading, sense)


def _sentence(store: "SememeStore", texts: Sequence[str], _: Options) -> Iterator[Answer]:
    # A sentence that was typed without quotes arrives as single words.
    is_unquoted = all(text.isascii() and " " not in text for text in texts)
    for text in [" ".join(texts)] if is_unquoted else texts:
        if not (choices := store.choose_senses(text)):
            say(f"{text!r} has no word with a meaning of its own")
        for choice in choices:
            result = {"text": text, "word": choice.word, "start": choice.start, "end": choice.end}
            yield _with_sense(
                {**result, "chance": round(choice.chance, 3)}, f"{choice.word}  {choice.chance:.0%}", choice.sense
            )


def _nearest(store: "SememeStore", words: Sequence[str], options: Options) -> Iterator[Answer]:
    for word in _known(store, words):
        yield from _matches(store.nearest(word, *options), {"near": word}, f"the store defines no word near {word}")


def _having(store: "SememeStore", sememes: Sequence[str], options: Options) -> Iterator[Answer]:
    from semsieve.documents.typed_lists import split_names

    names = [name for argument in sememes for name in split_names(argument)]
    return _matches(store.words_with(names, *options), {}, "no word has all these sememes in one sense; give fewer")


def _similarity(store: "SememeStore", words: Sequence[str], _: Options) -> Iterator[Answer]:
    from semsieve.knowledge.store import SIMILARITIES

    if len(words) < 2:
        raise click.UsageError("Give two words or more to compare.")
    known = set(_known(store, words))
    for other in words[1:]:
        if {words[0], other} <= known:
            values = {method: round(store.similarity(words[0], other, method), 3) for method in SIMILARITIES}
            yield Answer({"first": words[0], "second": other, **values})


def _taxonomy(store: "SememeStore", tops: Sequence[str], _: Options) -> Iterator[Answer]:
    table, taxonomy = store.sense_table, store.notes.taxonomy
    roots = (sememe for sememe, parent in enumerate(taxonomy.parents) if parent < 0)
    for top in list(map(table.sememe_number, tops)) or roots:
        tree = taxonomy.tree_below(top, table.names)
        for (_depth, node), line in zip(tree.walk(), tree.lines(), strict=True):
            parent = taxonomy.parents[table.sememe_number(node.full_name)]
            yield Answer(
                {"name": node.name, "label": node.label, "parent": table.names[parent] if parent >= 0 else ""}, [line]
            )


def _known(store: "SememeStore", words: Sequence[str]) -> Iterator[str]:
    for word in words:
        if store.meaning(word):
            yield word
        else:
            skip_reporter()(
                Problem(repr(word), 0, "nothing is known of it; check its spelling, or add it with --words")
            )


def _with_sense(result: dict[str, Any], heading: str, sense: "Sense") -> Answer:
    note = "predicted from its parts and its vector" if sense.is_predicted else sense.gloss
    fields = {
        "prior": round(sense.prior, 3),
        "gloss": sense.gloss,
        "is_predicted": sense.is_predicted,
        "sememes": list(map(str, sense.sememes)),
        "weights": [round(sememe.weight, 3) for sememe in sense.sememes],
        "tree": asdict(sense.tree),
    }
    lines = [f"{heading}  {note}".rstrip(), *(f"  {line}" for line in sense.tree.lines())]
    return Answer(result | fields, lines, {"tree": str(sense.tree)})


def _matches(matches: Sequence["Match"], asked: dict[str, str], if_none: str) -> Iterator[Answer]:
    if not matches:
        say(if_none)
    return (Answer({**asked, **asdict(match), "score": round(match.score, 3)}) for match in matches)


_SCORED_WORD = [TableColumn("score", 5), TableColumn("word")]
_SIMILARITIES = [TableColumn(name, 8) for name in ("combined", "sememes", "liu-li")]
# Each job's function, and its table if it has one.
ANSWERS: dict[str, tuple[Callable[["SememeStore", Sequence[str], Options], Iterator[Answer]], list[TableColumn]]] = {
    "senses": (_senses, []),
    "sentence": (_sentence, []),
    "taxonomy": (_taxonomy, []),
    "nearest": (_nearest, [TableColumn("near", 16), *_SCORED_WORD]),
    "having": (_having, _SCORED_WORD),
    "similarity": (_similarity, [TableColumn("first", 16), TableColumn("second", 16), *_SIMILARITIES]),
}
