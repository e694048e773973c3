"""The examples as a profile remembers them, to name those that a text is nearest to."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.features.bags import Bags
from semsieve.features.corpus import Words
from semsieve.features.linear import rarity_of
from semsieve.features.matrices import Floats, scale_columns, unit_rows
from semsieve.features.sememes import SememeSpace
from semsieve.storage.container import Arrays, nested, part
from semsieve.text.strings import StringTable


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
        totals = csr_array(counts[len(names) :].sum(axis=0)[None], dtype=np.float32)
        usual = space.vectors(space.keywords(totals)).toarray()[0]
        mean = sememes.mean(axis=1)
        typical = np.maximum(mean - usual * (usual @ mean), 0)
        return cls(names, rarity, unit_rows(scale_columns(own, rarity)).T.tocsr(), sememes, typical)

    def likeness(self, bags: Bags, words: NDArray[np.int32], sememes: csr_array) -> Floats:
        """Texts by examples: the cosine in words plus that in sememes, which also works across languages."""
        weighted = bags.weights * self.rarity[words], words, bags.offsets.astype(np.int32)
        in_words = unit_rows(csr_array(weighted, (len(bags.languages), len(self.rarity)))) @ self.words
        return np.asarray(in_words.toarray() + unit_rows(sememes) @ self.sememes, np.float32)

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
        names, words = StringTable.from_arrays(part("names", arrays)).tolist(), part("words", arrays)
        matrix = csr_array((words["data"], words["examples"], words["offsets"]), (len(arrays["rarity"]), len(names)))
        return cls(names, arrays["rarity"], matrix, arrays["sememes"], arrays["typical"])
