"""What scores one language's texts: rank them by words, sememes, vectors and their own structure, then distil that."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from semsieve.features.linear import LinearFeatures, rarity_of
from semsieve.features.matrices import Floats, unit_rows
from semsieve.features.sememes import KEYWORDS, SememeSpace
from semsieve.features.space import Space
from semsieve.features.sums import sum_rows
from semsieve.filter.feedback.stream import Stream
from semsieve.filter.fitting.distilling import UNKNOWN_MARGIN, distil
from semsieve.filter.fitting.ranking import rank
from semsieve.filter.fitting.sample import Sample
from semsieve.filter.fitting.threshold import Evidence, choose_cut, cut_for, recall_cuts
from semsieve.filter.scoring import Scores
from semsieve.knowledge.store import SememeStore
from semsieve.knowledge.vectors import unit

# A smaller stream has no structure to learn.
SMALLEST_SPACE = 20
# Where no example can be left out to test the filter, it keeps at most this many texts for each one that stands out
# from general language, less the share that does so by chance. Higher keeps more of a stream that lacks the subject.
KEPT_PER_STANDOUT, CHANCE_STANDOUTS = 4.0, 0.007


@dataclass(frozen=True, eq=False)
class Head:
    table: Floats
    """Words by (weight, rarity)."""
    meanings: Floats
    """The part of each word's weight that its sememes and its vector give."""
    seen: NDArray[np.int32]
    """The words of the texts that it was learned from."""
    bias: float
    recall_cuts: Scores
    stream: Stream
    centre: Floats
    direction: Floats
    """In the encoder's dimensions."""


def fit_head(sample: Sample, language: int, sememes: SememeSpace, store: SememeStore) -> Head:
    """All texts of the sample are in this language."""
    roles = sample.roles
    both_forms, origins = sample.in_both_forms()
    all_features = LinearFeatures.of(both_forms, sample.real, sample.words, store, sememes.weights)
    features, space = all_features.head(roles.row_count), None
    centre = roles.ordinary @ sample.encoded_as_written(slice(None))
    all_encoded = encoded = None
    if sample.encodings and sample.is_encoded_in(language):
        encoded = sample.encodings.vectors - centre
        all_encoded = np.vstack([encoded, sample.encodings.as_written[origins[roles.row_count :]] - centre])
    if len(roles.stream) >= SMALLEST_SPACE:
        of_sememes = sememes.vectors(sememes.keywords(sample.counts, KEYWORDS))
        space = Space.fit(unit_rows(features.spelling), of_sememes, unit(features.vectors), encoded, sample.real_count)
    ranking = rank(features, space, roles, sample.likeness, encoded)

    # Translated examples resemble each other far more than they do real texts, so their scores say nothing.
    evidence = Evidence(ranking.held_out, len(ranking.held_out) * (1 - sample.translated_share), sample.likeness)
    cut = choose_cut(ranking.scores, roles, evidence, ranking.ranks)
    if space and evidence.weight < 2:
        cut = max(cut, cut_for(_most_kept(sample, language, sememes, store), ranking.scores, roles))

    model, direction, intercept = distil(all_features, origins, ranking, cut, roles, all_encoded)
    meanings = features.meaning_weights(model)
    table = np.stack([meanings + features.spelling_weights(model.spelling), features.rarity], axis=1)
    cuts = recall_cuts(ranking.scores, roles, evidence) - cut
    direction = np.zeros_like(centre) if encoded is None else direction
    stream = Stream.of(sample, space)
    return Head(table, meanings, sample.as_written.indices, intercept - cut, cuts, stream, centre, direction)


def carry_over(head: Head, sample: Sample) -> Head:
    """For a language with too few texts to learn from. Both languages share the sememes and the vectors' space.

    This ranks better than examples that are translated into made-up texts' words, and takes far less time.
    """
    roles, evidence, stream = sample.roles, Evidence(np.empty(0, np.float32), 0, 0), Stream.of(sample, None)
    table = np.stack([head.meanings, rarity_of(sample.real, sample.words)], axis=1)
    sums = sum_rows(sample.counts, table)
    raw = (sums.weighted / sums.lengths).astype(np.float32)
    scores, spread = roles.standardised(raw), roles.spread(raw)
    cut = choose_cut(scores, roles, evidence, np.empty(0, np.intp))
    table[:, 0] /= spread
    bias = min(-float(roles.ordinary @ raw / spread) - cut, -UNKNOWN_MARGIN)
    cuts, direction = recall_cuts(scores, roles, evidence) - cut, np.zeros_like(head.direction)
    return replace(
        head, table=table, seen=stream.counts.indices, bias=bias, recall_cuts=cuts, stream=stream, direction=direction
    )


def _most_kept(sample: Sample, language: int, sememes: SememeSpace, store: SememeStore) -> int:
    """Some texts always rank first, even if none is on the subject. General language is a fixed point of comparison."""
    stream, words = sample.counts[sample.roles.stream], sample.counts[sample.roles.examples].indices
    if (sample.words.rows(words) < 0).all():
        # Nothing is known of a new name but its spelling.
        return int(KEPT_PER_STANDOUT * np.isin(stream.indices, words).sum())
    head = fit_head(sample.without_stream(language, store), language, sememes, store)
    sums = sum_rows(stream, head.table)
    standouts = int((sums.weighted / sums.lengths + head.bias > 0).sum())
    return max(0, round(KEPT_PER_STANDOUT * (standouts - CHANCE_STANDOUTS * len(sample.roles.stream))))
