"""The examples as a profile remembers them, to name those that a text is nearest to."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from semsieve.features.bags import Bags
from semsieve.features.corpus import Words
from semsieve.features.linear import rarity_of
from semsieve.features.matrices import Floats, row_lengths, sampled, scale_columns, unit_rows
from semsieve.features.sememes import KEYWORDS, SememeSpace
from semsieve.knowledge.vectors import unit
from semsieve.storage.consistency import expect, expect_finite, expect_offsets
from semsieve.storage.container import Arrays, nested, part
from semsieve.text.strings import StringTable

# An example without an id is named by this much of its text.
_NAME_CHARACTERS = 60
_USUAL_TEXTS = 150


@dataclass(frozen=True, eq=False)
class Examples:
    """`words` is words by examples, and `sememes` sememes by examples; each example has unit length in both.

    `typical` says for each sememe how much more the examples have of it than other texts do.
    """

    names: list[str]
    rarity: Floats
    words: csr_array
    sememes: Floats
    typical: Floats

    @classmethod
    def of(cls, names: list[str], counts: csr_array, words: Words, space: SememeSpace) -> Self:
        """`counts` is texts by words, the examples first."""
        rarity = rarity_of(counts, words)
        own = counts[: len(names)]
        sememes = np.ascontiguousarray(space.vectors(space.keywords(own)).toarray().T)
        typical = _typical(sememes, usual_sememes(counts[len(names) :], space))
        return cls(names, rarity, unit_rows(scale_columns(own, rarity)).T.tocsr(), sememes, typical)

    def with_more(self, names: list[str], counts: csr_array, sememes: Floats, usual: Floats | None) -> Self:
        """`counts` and `sememes` have a row for each name. `counts` may know further words, all as rare as can be."""
        rarity = np.pad(self.rarity, (0, counts.shape[1] - len(self.rarity)), constant_values=self.rarity.max())
        earlier = self.words.T.tocsr()
        earlier.resize(len(self.names), len(rarity))
        words = vstack([earlier, unit_rows(scale_columns(counts, rarity))], "csr").T.tocsr()
        sememes = np.hstack([self.sememes, sememes.T])
        typical = self.typical if usual is None else _typical(sememes, usual)
        return type(self)([*self.names, *names], rarity, words, sememes, typical)

    def likeness(self, bags: Bags, words: NDArray[np.int32], sememes: csr_array) -> Floats:
        """Texts by examples: the cosine in words plus that in sememes, which also works across languages."""
        weighted = bags.weights * self.rarity.take(words), words, bags.offsets.astype(np.int32)
        in_words = csr_array(weighted, (len(bags.languages), len(self.rarity)))
        of_words = (in_words @ self.words).toarray() / row_lengths(in_words)[:, None]
        return np.asarray(of_words + sememes @ self.sememes / row_lengths(sememes)[:, None], np.float32)

    def check(self, sememe_count: int) -> None:
        expect_offsets(self.words.indptr, len(self.rarity), len(self.words.data))
        expect(self.words.indices, np.integer, None, within=range(len(self.names)))
        for numbers in (self.rarity, self.words.data):
            expect_finite(numbers, np.float32, None)
        expect_finite(self.sememes, np.float32, sememe_count, max(len(self.names), 1))
        expect_finite(self.typical, np.float32, sememe_count)

    def to_arrays(self) -> Arrays:
        return {
            **nested("names", StringTable.build(self.names).to_arrays()),
            **nested("words", {"data": self.words.data, "examples": self.words.indices, "offsets": self.words.indptr}),
            "rarity": self.rarity,
            "sememes": self.sememes,
            "typical": self.typical,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        (table := StringTable.from_arrays(part("names", arrays))).check()
        names, words = table.tolist(), part("words", arrays)
        matrix = csr_array((words["data"], words["examples"], words["offsets"]), (len(arrays["rarity"]), len(names)))
        return cls(names, arrays["rarity"], matrix, arrays["sememes"], arrays["typical"])


def name_of(example: object, text: str) -> str:
    """Its id, or else its opening words."""
    opening = " ".join(text[: 2 * _NAME_CHARACTERS].split())
    opening = opening if len(opening) <= _NAME_CHARACTERS else f"{opening[: _NAME_CHARACTERS - 1]}…"
    return getattr(example, "id", "") or opening


def usual_sememes(counts: csr_array, space: SememeSpace) -> Floats:
    """The direction in which these texts' sememes lie on average."""
    some = counts[sampled(counts.shape[0], _USUAL_TEXTS)]
    return np.asarray(unit(space.vectors(space.keywords(some, KEYWORDS)).sum(axis=0)[None])[0])


def _typical(sememes: Floats, usual: Floats) -> Floats:
    mean = sememes.mean(axis=1)
    return np.asarray(np.maximum(mean - usual * (usual @ mean), 0))
