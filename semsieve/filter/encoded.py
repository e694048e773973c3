"""The part of every score that a sentence encoder adds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.features.bags import LANGUAGES
from semsieve.features.encoder import Encoder
from semsieve.features.matrices import Floats
from semsieve.filter.scoring import Scores
from semsieve.knowledge.vectors import unit
from semsieve.storage.consistency import expect_finite
from semsieve.storage.container import Arrays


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

    def check(self, example_count: int) -> None:
        width = self.encoder.dimensions if self.encoder else 0
        expect_finite(self.centres, np.float32, len(LANGUAGES), width)
        expect_finite(self.directions, np.float32, len(LANGUAGES), width)
        expect_finite(self.examples, np.float32, example_count if self.encoder else None, width)

    def to_arrays(self) -> Arrays:
        return {name: getattr(self, name) for name in ("centres", "directions", "examples")} if self.encoder else {}
