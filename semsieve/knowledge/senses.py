"""The senses of every word and the sememes of every sense, as plain arrays that compiled kernels can read."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from semsieve.errors import InputError
from semsieve.knowledge.meanings import Table, sum_by_word
from semsieve.storage.arrays import ranges
from semsieve.storage.consistency import expect, expect_offsets
from semsieve.storage.container import Arrays, nested, part
from semsieve.text.strings import StringTable

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Priors and weights are saved at this precision, which makes a store and every profile a third smaller.
SAVED_FLOAT = np.float16
LABEL_SEPARATOR = "|"
_SUGGESTIONS = 3


@dataclass(frozen=True, eq=False)
class SenseTable:
    """Two compressed sparse row matrices: vocabulary rows by senses, and senses by sememes.

    Word `w` has the senses `word_senses[word_offsets[w] : word_offsets[w + 1]]`, likeliest first; their `priors` sum
    to 1. Sense `s` has the sememes `sense_sememes[sense_offsets[s] : sense_offsets[s + 1]]`, heaviest first; their
    `weights` include IDF and have unit length. Both hold to three decimals. Words share senses, across languages too.
    """

    word_offsets: NDArray[np.int32]
    word_senses: NDArray[np.int32]
    priors: NDArray[np.float32]
    is_predicted: NDArray[np.bool_]
    """For each word, whether no lexicon defines it, so that it borrows the senses of its parts."""
    sense_offsets: NDArray[np.int32]
    sense_sememes: NDArray[np.int16]
    weights: NDArray[np.float32]
    sememe_names: StringTable
    """Unique English names, followed by a Chinese label where there is one: `money|货币`."""

    def senses_of(self, row: int) -> list[tuple[int, float]]:
        """A word's sense ids, each with its prior."""
        span = slice(self.word_offsets[row], self.word_offsets[row + 1])
        return list(zip(self.word_senses[span].tolist(), self.priors[span].tolist(), strict=True))

    def sememes_of(self, sense: int) -> list[tuple[int, float]]:
        """A sense's sememe ids, each with its weight."""
        span = slice(self.sense_offsets[sense], self.sense_offsets[sense + 1])
        return list(zip(self.sense_sememes[span].tolist(), self.weights[span].tolist(), strict=True))

    def meaning_of(self, row: int) -> dict[int, float]:
        """One row of `word_sememes`, by sememe id."""
        meaning: dict[int, float] = {}
        for sense, prior in self.senses_of(row):
            for sememe, weight in self.sememes_of(sense):
                meaning[sememe] = meaning.get(sememe, 0) + prior * weight
        return meaning

    def word_sememes(self, rows: ArrayLike) -> "csr_array":
        """The prior-weighted sum of each word's senses, `len(rows)` by sememes. A negative row, unknown, is empty."""
        from scipy.sparse import csr_array

        wanted = np.array(rows, np.int64)
        starts = self.word_offsets[known := wanted[wanted >= 0]]
        senses = self.word_senses[ranges(starts, self.word_offsets[known + 1] - starts)]
        room = int((self.sense_offsets[senses + 1] - self.sense_offsets[senses]).sum())
        sememes, weights = np.empty(room, np.int32), np.empty(room, np.float32)
        offsets, meaning = np.zeros(len(wanted) + 1, np.int32), np.zeros(len(self.sememe_names), np.float32)
        sum_by_word(self.arrays, wanted, meaning, offsets, sememes, weights)
        sums = csr_array((weights[: offsets[-1]], sememes[: offsets[-1]], offsets), (len(wanted), len(meaning)))
        sums.sort_indices()
        return sums

    def find_sememe(self, name: str) -> int | None:
        """By its full name, or else by its English name or Chinese label, which may differ from store to store."""
        spelling = " ".join(name.replace("_", " ").replace("｜", LABEL_SEPARATOR).lower().split())
        sides = [side.strip() for side in spelling.split(LABEL_SEPARATOR)]
        keys = (name, LABEL_SEPARATOR.join(sides), *sides)
        return next((self._sememe_numbers[key] for key in keys if key in self._sememe_numbers), None)

    def sememe_number(self, name: str) -> int:
        """As `find_sememe`, for a name that must exist."""
        if (number := self.find_sememe(name)) is not None:
            return number
        from difflib import get_close_matches

        plain, sides = name.lower().strip(), [key for key in self._sememe_numbers if LABEL_SEPARATOR not in key]
        wider = sorted((key for key in sides if plain in (key.split() if plain.isascii() else key)), key=len)
        keys = [*wider, *get_close_matches(plain, sides, _SUGGESTIONS)][:_SUGGESTIONS]
        near = " or ".join(dict.fromkeys(self.names[self._sememe_numbers[key]] for key in keys))
        advice = f"did you mean {near}?" if near else "`semsieve sememes --taxonomy` shows those that it has"
        raise InputError(f"the store has no sememe {name!r}; {advice}")

    def with_senses(
        self, priors: Mapping[int, Mapping[int, float]], new_senses: Sequence[Mapping[int, float]], row_count: int
    ) -> Self:
        """Add senses, numbered from `sense_count`, and give some of `row_count` rows other senses with their priors."""
        added = [_heaviest_first(sense, math.hypot(*sense.values())) for sense in new_senses]
        cells = [cell for sense in added for cell in sense]
        counts = np.pad(np.diff(self.word_offsets), (0, row_count - len(self.is_predicted)))
        owners = np.repeat(np.arange(row_count), counts)
        kept = ~np.isin(owners, list(priors))
        own = [(row, *cell) for row, senses in priors.items() for cell in _heaviest_first(senses, 1)]
        own_rows, own_senses, own_priors = np.array(own).reshape(-1, 3).T
        owners = np.concatenate([owners[kept], own_rows.astype(np.int64)])
        order = np.argsort(owners, kind="stable")
        is_predicted = np.pad(self.is_predicted, (0, row_count - len(self.is_predicted)))
        is_predicted[list(priors)] = False
        return type(self)(
            word_offsets=offsets_from(np.bincount(owners, minlength=row_count)),
            word_senses=np.concatenate([self.word_senses[kept], own_senses.astype(np.int32)])[order],
            priors=np.concatenate([self.priors[kept], as_saved(own_priors)])[order],
            is_predicted=is_predicted,
            sense_offsets=offsets_from(np.array([*np.diff(self.sense_offsets).tolist(), *map(len, added)])),
            sense_sememes=np.concatenate([self.sense_sememes, np.array([sememe for sememe, _ in cells], np.int16)]),
            weights=np.concatenate([self.weights, as_saved([weight for _, weight in cells])]),
            sememe_names=self.sememe_names,
        )

    @property
    def arrays(self) -> Table:
        return self.word_offsets, self.word_senses, self.priors, self.sense_offsets, self.sense_sememes, self.weights

    @property
    def sense_count(self) -> int:
        return len(self.sense_offsets) - 1

    @cached_property
    def _sememe_numbers(self) -> dict[str, int]:
        """By each exact name, and by the name and either side of it in lower case. The first sememe of a key wins."""
        numbers: dict[str, int] = {}
        for number, name in enumerate(self.names):
            plain = name.lower().replace("_", " ")
            for key in filter(None, (plain, *plain.split(LABEL_SEPARATOR))):
                numbers.setdefault(key, number)
        return numbers | {name: number for number, name in enumerate(self.names)}

    @cached_property
    def is_defined(self) -> NDArray[np.bool_]:
        """For each word, whether it has senses of its own."""
        return (np.diff(self.word_offsets) > 0) & ~self.is_predicted

    @cached_property
    def names(self) -> list[str]:
        return self.sememe_names.tolist()

    @cached_property
    def word_matrix(self) -> "csr_array":
        """Vocabulary rows by senses: the priors."""
        from scipy.sparse import csr_array

        shape = (len(self.word_offsets) - 1, len(self.sense_offsets) - 1)
        return csr_array((self.priors, self.word_senses, self.word_offsets), shape)

    @cached_property
    def sense_matrix(self) -> "csr_array":
        """Senses by sememes: the weights."""
        from scipy.sparse import csr_array

        shape = (len(self.sense_offsets) - 1, len(self.sememe_names))
        return csr_array((self.weights, self.sense_sememes, self.sense_offsets), shape)

    def check(self, row_count: int) -> None:
        self.sememe_names.check()
        expect_offsets(self.word_offsets, row_count, len(self.priors))
        expect(self.word_senses, np.int32, len(self.priors), within=range(self.sense_count))
        expect_offsets(self.sense_offsets, None, len(self.weights))
        expect(self.sense_sememes, np.int16, len(self.weights), within=range(len(self.sememe_names)))
        expect(self.priors, np.float32, None)
        expect(self.weights, np.float32, None)

    def to_arrays(self) -> Arrays:
        return {
            "word_lengths": _lengths(self.word_offsets),
            "word_senses": self.word_senses,
            "priors": self.priors.astype(SAVED_FLOAT),
            "is_predicted": np.packbits(self.is_predicted),
            "sense_lengths": _lengths(self.sense_offsets),
            "sense_sememes": self.sense_sememes,
            "weights": self.weights.astype(SAVED_FLOAT),
            **nested("sememe_names", self.sememe_names.to_arrays()),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        return cls(
            word_offsets=offsets_from(arrays["word_lengths"]),
            word_senses=arrays["word_senses"],
            priors=arrays["priors"].astype(np.float32),
            is_predicted=np.unpackbits(arrays["is_predicted"], count=len(arrays["word_lengths"])).view(np.bool_),
            sense_offsets=offsets_from(arrays["sense_lengths"]),
            sense_sememes=arrays["sense_sememes"],
            weights=arrays["weights"].astype(np.float32),
            sememe_names=StringTable.from_arrays(part("sememe_names", arrays)),
        )


def _heaviest_first(weights: Mapping[int, float], total: float) -> list[tuple[int, float]]:
    return sorted(((key, weight / total) for key, weight in weights.items()), key=lambda cell: -cell[1])


def as_saved(values: ArrayLike) -> NDArray[np.float32]:
    """Rounded now, so that a store gives the same results before it is saved and after."""
    return np.asarray(values, SAVED_FLOAT).astype(np.float32)


def _lengths(offsets: NDArray[np.int32]) -> NDArray[Any]:
    lengths = np.diff(offsets)
    return lengths.astype(np.min_scalar_type(lengths.max(initial=0)))


def offsets_from(lengths: NDArray[Any]) -> NDArray[np.int32]:
    offsets = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths, dtype=np.int32, out=offsets[1:])
    return offsets
