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


@cache
def read_listed(name: str) -> dict[str, ListedWord]:
    """By folded word. A row has words with commas between, and senses with semicolons: `a + b; c: gloss; ...`."""
    listed: dict[str, ListedWord] = {}
    for words, meaning in read_rows(name):
        texts = [text.strip() for text in meaning.split(";")]
        own = [text.partition(": ") for text in texts if text != _OTHER_SENSES]
        senses = [ListedSense(parts.split(" + "), gloss) for parts, _, gloss in own]
        listed |= dict.fromkeys(compile_folding().fold(words).split(", "), ListedWord(senses, _OTHER_SENSES in texts))
    return listed


def read_rows(name: str) -> list[tuple[str, str]]:
    lines = Path(__file__).with_name("lists").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.partition("\t")[::2] for line in lines if line and not line.startswith("#")]
