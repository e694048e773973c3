"""How a marked text is described: by its place in the fitted space, its vector and its spelling.

Each is a sum over the text's words, so whatever is learned from them folds into one weight for each word.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack, vstack

from semsieve.features.linear import LinearFeatures
from semsieve.features.matrices import Floats, mean_square, principal_axes, product, scale_columns
from semsieve.features.ridge import solve_ridge
from semsieve.filter.feedback.stream import Setting

# The parts' shares in the likeness of two texts, beside 1 for spelling. More of the space favours broad subjects.
SPACE_SHARE, VECTOR_SHARE = 0.5, 0.2
# Further axes of the smoothed space hold little.
SPACE_DIMENSIONS = 64
# Lower reproduces the sample's own places more closely; higher carries over better to other texts.
_PENALTY, _STEPS = 1.0, 8


class Basis:
    """The columns of a description are the spaces' axes, the vector's, the Han characters, and then all words."""

    def __init__(self, setting: Setting) -> None:
        sample, streams, store = setting.sample, setting.streams, setting.store
        counts = vstack([stream.counts for stream in streams], "csr")
        no_sememes = np.zeros(len(store.sense_table.sememe_names), np.float32)
        features = LinearFeatures.of(counts, sample.as_written, sample.words, store, no_sememes)
        self._words, self._features = sample.words, features.head(1)
        spans = np.split(np.arange(counts.shape[0]), [streams[0].counts.shape[0]])
        real = np.concatenate([rows[: stream.real_count] for rows, stream in zip(spans, streams, strict=True)])

        self._spelling_scale = np.float32(mean_square(features.spelling[real]) ** -0.5)
        vectors = features.vectors - features.vectors[real].mean(axis=0)
        vector_scale = np.float32((VECTOR_SHARE / mean_square(vectors[real])) ** 0.5)
        maps = [
            _map_to(stream.places, features.spelling[rows] * self._spelling_scale, vectors[rows] * vector_scale)
            for rows, stream in zip(spans, streams, strict=True)
            if stream.places is not None
        ]
        self._from_spelling = np.hstack([of_spelling for of_spelling, _ in maps]) * self._spelling_scale
        self._from_vectors = np.hstack([*(of_vectors for _, of_vectors in maps), np.eye(vectors.shape[1], dtype="f")])
        self._from_vectors *= vector_scale

        dense = self._dense(features.spelling, features.vectors)
        pairs = list(zip(spans, streams, strict=True))
        self._centres = np.array([stream.shares @ dense[rows] for rows, stream in pairs])
        self._mean_spelling = np.asarray(features.spelling[real].mean(axis=0), np.float32) * self._spelling_scale
        self.dense_width = dense.shape[1]

    def describe(self, texts: csr_array, languages: NDArray[np.uint8]) -> csr_array:
        """`texts` is texts by words, each divided by its length. It may know more words than the sample did."""
        features, known = self._features, texts[:, : len(self._words)]
        words = scale_columns(texts, self._rarity(texts.shape[1]))
        characters = scale_columns(known @ self._words.characters, features.character_weights)
        vectors = features.vectors_of(known)
        dense = self._dense(hstack([words[:, features.used], characters], "csr"), vectors) - self._centres[languages]
        return hstack([csr_array(dense), characters * self._spelling_scale, words * self._spelling_scale], "csr")

    def word_weights(self, weights: Floats, total_pull: float) -> Floats:
        """The weight of each word that scores texts as `weights` scores their descriptions, but for a constant.

        Spelling is not centred in a description, which keeps it sparse, so the stream's mean is taken off here.
        """
        features = self._features
        of_dense, of_characters, of_words = np.split(
            weights, self.dense_width + np.array([0, len(features.character_weights)])
        )
        of_spelling = self._from_spelling @ of_dense[: self._from_spelling.shape[1]]
        of_spelling -= np.float32(total_pull) * self._spelling_scale * self._mean_spelling
        of_spelling[len(features.used) :] += of_characters * self._spelling_scale
        known = features.meaning_weights(features.zeros()._replace(vectors=self._from_vectors @ of_dense))
        folded = of_words * self._rarity(len(of_words)) * self._spelling_scale
        folded[: len(known)] += known + features.spelling_weights(of_spelling)
        return np.asarray(folded, np.float32)

    def _dense(self, spelling: csr_array, vectors: Floats) -> Floats:
        dense = vectors @ self._from_vectors
        dense[:, : self._from_spelling.shape[1]] += spelling @ self._from_spelling
        return np.asarray(dense, np.float32)

    def _rarity(self, word_count: int) -> Floats:
        rarity = self._features.rarity
        return np.pad(rarity, (0, word_count - len(rarity)), constant_values=rarity[self._words.index.unseen])


def _map_to(places: Floats, spelling: csr_array, vectors: Floats) -> tuple[Floats, Floats]:
    """Ridge regression from spelling and vectors to the space's leading axes, all axes by one conjugate gradient."""
    places = product(places, principal_axes(places)[1][:, :SPACE_DIMENSIONS])
    transposed, vectors = spelling.T.tocsr(), vectors - vectors.mean(axis=0)

    def fitted(of_texts: Floats) -> Floats:
        scores = product(spelling, product(transposed, of_texts)) + product(vectors, vectors.T @ of_texts)
        return np.asarray(scores - scores.mean(axis=0), np.float32)

    solution = solve_ridge(fitted, places - places.mean(axis=0), _PENALTY, _STEPS)
    solution *= np.float32((SPACE_SHARE / mean_square(fitted(solution))) ** 0.5)
    return product(transposed, solution), vectors.T @ solution
