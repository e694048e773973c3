"""The E step of online LDA, compiled: each document's topic weights, with the topics held fixed."""

from typing import Any

import numpy as np

from semsieve.storage.arrays import Floats, Ints
from semsieve.text.compiled import kernel, kernel_part

# What gensim adds to a word's chance in a document, so that it can be divided by.
_EPSILON = float(np.finfo(np.float32).eps)


def fit_documents(
    offsets: Ints,
    words: Ints,
    counts: Ints,
    chances: Floats,
    settings: tuple[float, int, float],
    weights: Floats,
    expected: Floats | None = None,
) -> None:
    """Improve `weights`, documents by topics, and add to the `expected` counts, words by topics as `chances` is.

    `settings` has the prior, the most rounds, and the least change that is worth another.
    """
    topics, longest = chances.shape[1], np.diff(offsets).max(initial=0)
    scratch = tuple(np.empty(shape, np.float32) for shape in ((topics, longest), longest, topics, topics))
    _fit_documents(
        offsets, words, counts, chances, settings, scratch, weights, chances[:0] if expected is None else expected
    )


@kernel_part
def exp_digamma(x: Any) -> Any:
    """By five steps of digamma's recurrence and then the asymptotic series, to six digits. Takes arrays too."""
    z = x * (x + 5)
    y = x + 4.5
    return (y + (1 / 24 - 37 / 5760 / (y * y)) / y) * np.exp(-1 / x - (2 * x + 5) * (1 / (z + 4) + 1 / (z + 6)))


@kernel
def _fit_documents(
    offsets: Ints,
    words: Ints,
    counts: Ints,
    chances: Floats,
    settings: tuple[float, int, float],
    scratch: tuple[Floats, ...],
    weights: Floats,
    expected: Floats,
) -> None:
    """As in Hoffman, Blei and Bach (2010)."""
    prior, rounds, least_change = settings
    # The document's chances again, as topics by words, so that every inner loop adds one row to another.
    transposed, ratios, mixture, sums = scratch
    topics = chances.shape[1]
    for document in range(len(weights)):
        first, size, own = offsets[document], offsets[document + 1] - offsets[document], weights[document]
        for at in range(size):
            for topic in range(topics):
                transposed[topic, at] = chances[words[first + at], topic]
        change = np.inf
        for done in range(rounds + (len(expected) > 0)):
            total = 0.0
            for topic in range(topics):
                total += own[topic]
            scale = 1 / exp_digamma(total)
            for at in range(size):
                ratios[at] = _EPSILON
            for topic in range(topics):
                share = np.float32(scale * exp_digamma(np.float64(own[topic])))
                mixture[topic], sums[topic] = share, 0
                for at in range(size):
                    ratios[at] += share * transposed[topic, at]
            for at in range(size):
                ratios[at] = counts[first + at] / ratios[at]
            if done == rounds or change < least_change:
                break
            for at in range(size):
                word, ratio = words[first + at], ratios[at]
                for topic in range(topics):
                    sums[topic] += ratio * chances[word, topic]
            change = 0.0
            for topic in range(topics):
                weight = prior + mixture[topic] * sums[topic]
                change += abs(weight - own[topic]) / topics
                own[topic] = weight
        for at in range(size if len(expected) else 0):
            word, ratio = words[first + at], ratios[at]
            for topic in range(topics):
                expected[word, topic] += ratio * mixture[topic]
