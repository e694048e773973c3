"""A sentence encoder's vector for each text of a sample."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.features.encoder import Encoder
from semsieve.features.matrices import Floats
from semsieve.filter.fitting.roles import Rows
from semsieve.text.tokens import Tokens


@dataclass(frozen=True, eq=False)
class Encodings:
    """A sample's texts by dimensions: `vectors` without their boilerplate, and `as_written` with it."""

    encoder: Encoder
    vectors: Floats
    as_written: Floats

    @classmethod
    def of(cls, encoder: Encoder, texts: list[str], rows: Rows, tokens: Tokens, boilerplate: NDArray[np.bool_]) -> Self:
        as_written = encoder.encode([texts[row] for row in rows])
        return cls(encoder, encoder.encode([_without(texts, row, tokens, boilerplate) for row in rows]), as_written)

    def take(self, rows: Rows) -> Self:
        return replace(self, vectors=self.vectors[rows], as_written=self.as_written[rows])

    def padded(self, language: int, count: int) -> Self:
        """A made-up text is a bag of words, which no encoder can read. Everyday sentences take their place."""
        general = np.resize(self.encoder.general[language], (count, self.encoder.dimensions))
        return replace(
            self, vectors=np.vstack([self.vectors, general]), as_written=np.vstack([self.as_written, general])
        )


def _without(texts: list[str], row: int, tokens: Tokens, boilerplate: NDArray[np.bool_]) -> str:
    """The text less each run of these tokens, up to the next token."""
    own, text = slice(tokens.offsets[row], tokens.offsets[row + 1]), texts[row]
    if not boilerplate[own].any():
        return text
    bounds = [*tokens.starts[own].tolist(), len(text)]
    return "".join(text[bounds[at] : bounds[at + 1]] for at in np.flatnonzero(~boilerplate[own]).tolist())
