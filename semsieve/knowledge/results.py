"""What looking up a word gives."""

from dataclasses import dataclass

from semsieve.knowledge.senses import LABEL_SEPARATOR
from semsieve.knowledge.trees import SememeTree

LANGUAGES = ("en", "zh")


@dataclass(frozen=True)
class Sememe:
    """`label` is the Chinese name, or empty. `weight` is the sememe's part in one sense."""

    name: str
    label: str
    weight: float

    def __str__(self) -> str:
        return f"{self.name}{LABEL_SEPARATOR}{self.label}" if self.label else self.name


@dataclass(frozen=True)
class Sense:
    """`prior` is the share of the word's uses, and `gloss` is a dictionary's wording, or empty.

    `sememes` come heaviest first, and `tree` holds them with their roles. A predicted sense is in no lexicon.
    """

    prior: float
    sememes: tuple[Sememe, ...]
    is_predicted: bool
    tree: SememeTree
    gloss: str = ""


@dataclass(frozen=True)
class Match:
    """A word of the vocabulary, in "en" or "zh", with a score from 0 to 1."""

    word: str
    score: float
    language: str


@dataclass(frozen=True)
class Choice:
    """The sense that the word at `start:end` has in its sentence, with its `chance` against the word's others."""

    word: str
    start: int
    end: int
    sense: Sense
    chance: float
