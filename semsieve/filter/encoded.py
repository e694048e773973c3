"""What a sentence encoder adds to the filter: a vector for each text of the sample, and a part of every score."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.features.bags import LANGUAGES
from semsieve.features.encoder import Encoder
from semsieve.features.matrices import Floats, unit
from semsieve.filter.fitting.roles import Rows
from semsieve.filter.scoring import Scores
from semsieve.storage.container import Arrays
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


def _no_dimensions() -> Floats:
    return np.zeros((len(LANGUAGES), 0), np.float32)


@dataclass(frozen=True, eq=False)
class EncoderScorer:
    """Adds how far a text's vector lies from its language's centre in that language's direction.

    `examples` has a centred unit row for each example. Without an encoder there are no dimensions, and it adds nothing.
    """

    encoder: Encoder | None = None
    centres: Floats = field(default_factory=_no_dimensions)
    directions: Floats = field(default_factory=_no_dimensions)
    examples: Floats = field(default_factory=_no_dimensions)

    def encode(self, texts: Sequence[str]) -> Floats:
        return self.encoder.encode(texts) if self.encoder else np.zeros((len(texts), 0), np.float32)

    def centred(self, vectors: Floats, languages: NDArray[np.uint8]) -> Floats:
        return np.asarray(vectors - self.centres[languages])

    def scores(self, vectors: Floats, languages: NDArray[np.uint8]) -> Scores:
        if not self.encoder:
            return np.zeros(len(languages))
        offsets = (self.centres * self.directions).sum(axis=1, dtype=np.float64)
        along = np.einsum("td,ld->tl", vectors, self.directions)
        return np.asarray(along[np.arange(len(languages)), languages] - offsets[languages])

    def with_examples(self, vectors: Floats, languages: NDArray[np.uint8]) -> Self:
        return replace(self, examples=np.vstack([self.examples, unit(self.centred(vectors, languages))]))

    def likeness(self, vectors: Floats, languages: NDArray[np.uint8]) -> Floats | None:
        """Texts by examples: their cosines, in the languages that the encoder reads."""
        if not self.encoder:
            return None
        is_read = np.logical_and(self.directions[languages].any(axis=1), vectors.any(axis=1))
        return np.asarray(unit(self.centred(vectors, languages)) @ self.examples.T * is_read[:, None])

    def to_arrays(self) -> Arrays:
        return {name: getattr(self, name) for name in ("centres", "directions", "examples")} if self.encoder else {}


def _without(texts: list[str], row: int, tokens: Tokens, boilerplate: NDArray[np.bool_]) -> str:
    """The text less each run of these tokens, up to the next token."""
    own, text = slice(tokens.offsets[row], tokens.offsets[row + 1]), texts[row]
    if not boilerplate[own].any():
        return text
    bounds = [*tokens.starts[own].tolist(), len(text)]
    return "".join(text[bounds[at] : bounds[at + 1]] for at in np.flatnonzero(~boilerplate[own]).tolist())
