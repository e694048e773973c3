"""Read the model-labelled tables in lists/."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from semsieve.knowledge.compile.words.folding import compile_folding

CORRECTIONS, ADDED_WORDS, LABELS = "corrections.tsv", "added_words.tsv", "labels.tsv"
_OTHER_SENSES = "..."


class ListedSense(NamedTuple):
    """The sum of some of WordNet's senses, named as `WordNet.find` takes them. The first says what it is."""

    parts: list[str]
    gloss: str = ""


class ListedWord(NamedTuple):
    """Its senses come first. Those that the lexicons give it follow if `keeps_others`."""

    senses: list[ListedSense]
    keeps_others: bool
    is_name: bool = False


@cache
def read_listed(name: str) -> dict[str, ListedWord]:
    """By folded word. A row has words with commas between, and senses with semicolons: `a + b; c: gloss; ...`."""
    listed: dict[str, ListedWord] = {}
    for words, cells in read_rows(name):
        meaning, _, tag = cells.partition("\t")
        texts = [text.strip() for text in meaning.split(";")]
        own = [text.partition(": ") for text in texts if text != _OTHER_SENSES]
        senses = [ListedSense(parts.split(" + "), gloss) for parts, _, gloss in own]
        word = ListedWord(senses, _OTHER_SENSES in texts, is_name=tag == "name")
        listed |= dict.fromkeys(compile_folding().fold(words).split(", "), word)
    return listed


@cache
def listed_names() -> set[str]:
    return {word for name in (ADDED_WORDS, CORRECTIONS) for word, listed in read_listed(name).items() if listed.is_name}


def read_rows(name: str) -> list[tuple[str, str]]:
    lines = Path(__file__).with_name("lists").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.partition("\t")[::2] for line in lines if line and not line.startswith("#")]
