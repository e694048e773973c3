"""The sememe store: what the words of both languages mean."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import NDArray

from semsieve.documents.problems import Problem, warn
from semsieve.errors import InputError
from semsieve.knowledge.notes import Notes
from semsieve.knowledge.prediction import predict_sememes
from semsieve.knowledge.ranking import VECTOR_SHARE, Ranking
from semsieve.knowledge.results import Choice, Match, Sememe, Sense
from semsieve.knowledge.senses import LABEL_SEPARATOR, SenseTable
from semsieve.knowledge.vectors import WordVectors, unit
from semsieve.storage.consistency import checking
from semsieve.storage.container import Arrays, load_container, nested, part, save_container
from semsieve.text.lexicon import Lexicon

if TYPE_CHECKING:
    import networkx

    from semsieve.knowledge.word_table import WordTable

DEFAULT_PATH = Path(__file__).with_name("data") / "default.store"
COMBINED, SEMEMES, LIU_LI = SIMILARITIES = ("combined", "sememes", "liu-li")
# As a word is copied from a sentence, and folded.
_AROUND_A_WORD = " .,;:!?()[]'\"“”。、《》「」【】"
_KIND, _VERSION = "store", 2


@dataclass(frozen=True, eq=False)
class SememeStore:
    """Row `i` of the sense table and of the vectors belongs to row `i` of the lexicon's vocabulary.

    Every method that takes a word takes it in any inflection, case or script.
    """

    lexicon: Lexicon
    sense_table: SenseTable
    vectors: WordVectors
    notes: Notes

    @staticmethod
    @cache
    def default() -> "SememeStore":
        """The store that comes with the package."""
        if not DEFAULT_PATH.exists():
            raise InputError(f"{DEFAULT_PATH}: the default store is missing; install semsieve again to compile it")
        return SememeStore.from_arrays(load_container(DEFAULT_PATH, _KIND, version=_VERSION)[0])

    @classmethod
    def load(cls, path: str | PathLike[str], *, mapped: bool = True) -> Self:
        """Windows cannot replace a mapped file: pass `mapped=False` if it may be."""
        arrays, _ = load_container(path, _KIND, mapped=mapped, version=_VERSION)
        with checking(path, _KIND):
            store = cls.from_arrays(arrays)
            store.check()
        return store

    @staticmethod
    def from_hownet(
        *paths: str | PathLike[str],
        encoding: str | None = None,
        on_problem: Callable[[Problem], None] = warn,
        on_note: Callable[[str], object] = lambda note: None,
    ) -> "SememeStore":
        """A store of HowNet's senses, from any mixture of its files. The segmenter and vectors are the default's.

        A malformed entry is passed to `on_problem` and skipped. `on_note` hears how many entries each file had.
        """
        from semsieve.knowledge.importing.building import build_store
        from semsieve.knowledge.importing.reading import read_hownet

        return build_store(read_hownet(paths, encoding, on_problem, on_note), SememeStore.default())

    def save(self, path: str | PathLike[str]) -> None:
        save_container(path, _KIND, self.to_arrays(), {}, version=_VERSION)

    def to_arrays(self) -> Arrays:
        return {
            **nested("lexicon", self.lexicon.to_arrays()),
            **nested("senses", self.sense_table.to_arrays()),
            **nested("vectors", self.vectors.to_arrays()),
            **nested("notes", self.notes.to_arrays()),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        """The notes may be left out, by a saved model that only scores."""
        lexicon, table = Lexicon.from_arrays(part("lexicon", arrays)), SenseTable.from_arrays(part("senses", arrays))
        notes = Notes.from_arrays(held) if (held := part("notes", arrays)) else Notes.blank(len(table.sememe_names))
        return cls(lexicon, table, WordVectors.from_arrays(part("vectors", arrays)), notes)

    def check(self) -> None:
        """Raises what `checking` expects unless the tables that kernels read fit together."""
        self.lexicon.check()
        self.sense_table.check(len(self.lexicon.vocabulary))
        self.vectors.check(len(self.lexicon.vocabulary))

    def with_terms(self, terms: Iterable[str]) -> Self:
        """A store whose segmenter keeps these field terms whole."""
        lexicon = self.lexicon.with_terms(terms)
        return self if lexicon.segmenter is self.lexicon.segmenter else replace(self, lexicon=lexicon)

    def with_words(self, *tables: "WordTable") -> "SememeStore":
        """A store that also has the user's own words: files, or dicts from a word to its sememes or a synonym."""
        if not tables:
            return self
        from semsieve.knowledge.own_words import with_own_words
        from semsieve.knowledge.word_table import read_word_table

        return with_own_words(self, [word for table in tables for word in read_word_table(table)])

    def senses(self, word: str) -> list[Sense]:
        """Likeliest first. A word that no lexicon defines has one predicted sense, or none if nothing is known."""
        table, notes = self.sense_table, self.notes
        if (row := self.defined_row(word)) < 0:
            weights = self.meaning(word)
            return [Sense(1.0, self._sememes(weights), True, notes.tree_of([*weights], table))] if weights else []
        return [
            Sense(
                prior,
                self._sememes(dict(table.sememes_of(at))),
                False,
                notes.tree(at, table),
                notes.glosses.of(row, at),
            )
            for at, prior in table.senses_of(row)
        ]

    def choose_senses(self, text: str) -> list[Choice]:
        """The sense that each content word has in this text."""
        from semsieve.knowledge.choosing import choose_senses

        return choose_senses(self, _checked(text))

    def defined_row(self, word: str) -> int:
        """The row of the first of the word's usual spellings that has senses of its own, or -1."""
        spelling = self._spelling(word)
        bare = spelling.strip(_AROUND_A_WORD).removesuffix("'s")
        spaced = " ".join(bare.replace("-", " ").replace("_", " ").split())
        rows = self.lexicon.vocabulary.rows_of([spelling, bare, spaced, spaced.replace(" ", "")]).tolist()
        return next((row for row in rows if row >= 0 and self.sense_table.is_defined[row]), -1)

    def meaning(self, word: str) -> dict[int, float]:
        """The weight of each sememe id over all the word's senses."""
        row = self.defined_row(word)
        return self.sense_table.meaning_of(row) if row >= 0 else predict_sememes(self, self._spelling(word))

    def vector(self, word: str) -> NDArray[np.float32]:
        """A phrase has the sum of its words' vectors, and a rare or unknown word that of its pieces'."""
        spelling, row = self._spelling(word), self.defined_row(word)
        rows = np.array([row], np.int32) if row >= 0 else self.lexicon.vocabulary.rows_of([spelling])
        vector: NDArray[np.float32] = self.vectors.of_words(rows)[0]
        if vector.any():
            return vector
        if " " not in spelling:
            return np.asarray(self.vectors.of_spellings([spelling])[0])
        return unit(np.sum([self.vector(part) for part in spelling.split()], axis=0))

    def similarity(self, first: str, second: str, method: str = COMBINED) -> float:
        """From 0 to 1, in either language or across them. It is 0 if nothing is known of one of the words.

        "sememes" is the cosine of their sememes, and "combined" the mean of that and the cosine of their vectors.
        "liu-li" is Liu and Li's formula, on the trees of their senses.
        """
        if method not in SIMILARITIES:
            raise InputError(f"unknown method {method!r}; choose from: {', '.join(SIMILARITIES)}")
        if method == LIU_LI:
            from semsieve.knowledge.liu_li import LiuLi

            trees = ([sense.tree for sense in self.senses(word)] for word in (first, second))
            return LiuLi(self.sense_table, self.notes.taxonomy).of_words(*trees)
        ours, theirs = self.meaning(first), self.meaning(second)
        if not ours or not theirs:
            return 0.0
        shared = sum(weight * theirs.get(sememe, 0) for sememe, weight in ours.items())
        cosine = shared / math.hypot(*ours.values()) / math.hypot(*theirs.values())
        if method == COMBINED:
            cosine += VECTOR_SHARE * (float(unit(self.vector(first)) @ unit(self.vector(second))) - cosine)
        return min(1.0, max(0.0, cosine))

    def nearest(self, word: str, limit: int = 10, language: str | None = None) -> list[Match]:
        """The words of the highest combined similarity, in "en", in "zh" or in both."""
        scores = self.ranking.nearness(self.meaning(word), self.vector(word), language)
        if (row := self.defined_row(word)) >= 0:
            scores[row] = 0
        return self.ranking.best(scores, limit)

    def words_with(self, sememes: str | Iterable[str], limit: int = 50, language: str | None = None) -> list[Match]:
        """The words with a sense that has all these sememes, each given by its English name or Chinese label."""
        names = [sememes] if isinstance(sememes, str) else list(sememes)
        if not names:
            raise InputError("there are no sememes; give at least one, such as finance")
        return self.ranking.best(self.ranking.having(list(map(self.sense_table.sememe_number, names)), language), limit)

    def taxonomy(self) -> "networkx.DiGraph":
        """Nodes are full names such as `money|货币`. An edge whose `relation` is "hyponym" leads to a narrower one."""
        return self.notes.taxonomy.graph(self.sense_table.names)

    @cached_property
    def ranking(self) -> Ranking:
        return Ranking(self.lexicon.vocabulary, self.sense_table, self.vectors)

    def _spelling(self, word: str) -> str:
        return self.lexicon.spellings([_checked(word)])[0]

    def _sememes(self, weights: Mapping[int, float]) -> tuple[Sememe, ...]:
        names = ((self.sense_table.names[at].partition(LABEL_SEPARATOR), weight) for at, weight in weights.items())
        return tuple(Sememe(name, label, weight) for (name, _, label), weight in names)


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"cannot look up a value of type {type(text).__name__}; give a string")
    return text
