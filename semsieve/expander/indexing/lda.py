"""gensim's online LDA, with its loop over documents compiled. Importing this takes half a second."""

import numpy as np
from gensim.models import LdaModel

from semsieve.storage.arrays import Floats, Ints, offsets_of
from semsieve.text.compiled import kernel, kernel_part

# What gensim adds to a word's chance in a document, so that it can be divided by.
_EPSILON = float(np.finfo(np.float32).eps)


class Lda(LdaModel):  # type: ignore[misc]
    """A document is an integer array with a row (word, count) for each of its words."""

    def inference(self, chunk: list[Ints], collect_sstats: bool = False) -> tuple[Floats, Floats]:
        """Each document's topic weights, and each topic's expected counts of words, as gensim's own method gives."""
        weights = self.random_state.gamma(100, 0.01, (len(chunk), self.num_topics)).astype(np.float32)
        words, counts = np.concatenate(chunk).T.astype(np.int32, order="C")
        chances, sizes = np.ascontiguousarray(self.expElogbeta.T), np.array(list(map(len, chunk)))
        expected, topics = np.zeros_like(chances), self.num_topics
        scratch = [np.empty(shape, np.float32) for shape in ((topics, sizes.max()), sizes.max(), topics, topics)]
        settings = self.alpha, self.iterations, self.gamma_threshold
        _fit_documents(offsets_of(sizes), words, counts, chances, settings, tuple(scratch), weights, expected)
        return weights, (expected * chances).T


@kernel_part
def _exp_digamma(x: float) -> float:
    """By five steps of digamma's recurrence and then the asymptotic series, to six digits."""
    steps = 1 / x + (2 * x + 5) * (2 * x * (x + 5) + 10) / ((x + 1) * (x + 2) * (x + 3) * (x + 4))
    y = x + 4.5
    result: float = (y + (1 / 24 - 37 / 5760 / (y * y)) / y) * np.exp(-steps)
    return result


@kernel
def _fit_documents(
    offsets: Ints,
    words: Ints,
    counts: Ints,
    chances: Floats,
    settings: tuple[Floats, int, float],
    scratch: tuple[Floats, ...],
    weights: Floats,
    expected: Floats,
) -> None:
    """The E step of Hoffman, Blei and Bach (2010). `chances` and `expected` are words by topics."""
    prior, rounds, least_change = settings
    # The document's chances again, as topics by words, so that every inner loop adds one row to another.
    transposed, ratios, mixture, sums = scratch
    topics = len(prior)
    for document in range(len(weights)):
        first, size, own = offsets[document], offsets[document + 1] - offsets[document], weights[document]
        for at in range(size):
            for topic in range(topics):
                transposed[topic, at] = chances[words[first + at], topic]
        change = np.inf
        for done in range(rounds + 1):
            total = 0.0
            for topic in range(topics):
                total += own[topic]
            scale = 1 / _exp_digamma(total)
            for at in range(size):
                ratios[at] = _EPSILON
            for topic in range(topics):
                share = np.float32(scale * _exp_digamma(np.float64(own[topic])))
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
                weight = prior[topic] + mixture[topic] * sums[topic]
                change += abs(weight - own[topic]) / topics
                own[topic] = weight
        for at in range(size):
            word, ratio = words[first + at], ratios[at]
            for topic in range(topics):
                expected[word, topic] += ratio * mixture[topic]
