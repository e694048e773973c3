"""The default method: rank the sample by words, sememes, vectors and the stream's own structure, then distil that."""

from dataclasses import dataclass

import numpy as np

from semsieve.errors import InputError
from semsieve.features.bags import CHINESE, LANGUAGES
from semsieve.features.corpus import Words
from semsieve.features.linear import LinearFeatures
from semsieve.features.matrices import Floats, unit, unit_rows
from semsieve.features.sememes import SememeSpace
from semsieve.features.space import Space
from semsieve.features.sums import sum_rows
from semsieve.filter.encoded import EncoderScorer
from semsieve.filter.feedback.stream import Stream
from semsieve.filter.fitting.distilling import distil
from semsieve.filter.fitting.ranking import rank
from semsieve.filter.fitting.sample import Sample
from semsieve.filter.fitting.threshold import Evidence, choose_cut, cut_for, recall_cuts
from semsieve.filter.scoring import Scores, WordScorer
from semsieve.knowledge.store import SememeStore

# A smaller stream has no structure to learn.
SMALLEST_SPACE = 20
# Where no example can be left out to test the filter, it keeps at most this many texts for each one that stands out
# from general language, less the share that does so by chance. Higher keeps more of a stream that lacks the subject.
KEPT_PER_STANDOUT, CHANCE_STANDOUTS = 4.0, 0.007


@dataclass(frozen=True, eq=False)
class _Head:
    """What scores the texts of one language. `table` is words by (weight, rarity)."""

    table: Floats
    bias: float
    recall_cuts: Scores
    stream: Stream
    centre: Floats
    direction: Floats
    """In the encoder's dimensions."""


def fit_combined(
    sample: Sample, sememes: SememeSpace, store: SememeStore
) -> tuple[WordScorer, EncoderScorer, Scores, list[Stream]]:
    """The two parts of the score, and for each language the cuts for RECALLS and what later marks are compared with."""
    parts = [sample.in_language(language, store) for language in LANGUAGES]
    _check_read(sample)
    heads = [_fit_head(part, language, sememes, store) for language, part in zip(LANGUAGES, parts, strict=True)]
    tables = _with_borrowed_words(np.array([head.table for head in heads]), parts, sample.words)
    scorer = WordScorer(tables, np.array([head.bias for head in heads]))
    encoded = EncoderScorer()
    if sample.encodings:
        centres, directions = np.array([head.centre for head in heads]), np.array([head.direction for head in heads])
        examples = slice(sample.example_count)
        encoded = EncoderScorer(sample.encodings.encoder, centres, directions, centres[:0]).with_examples(
            sample.encodings.vectors[examples], sample.languages[examples]
        )
    return scorer, encoded, np.array([head.recall_cuts for head in heads]), [head.stream for head in heads]


def _fit_head(sample: Sample, language: int, sememes: SememeSpace, store: SememeStore) -> _Head:
    roles = sample.roles
    both_forms, origins = sample.in_both_forms()
    all_features = LinearFeatures.of(
        both_forms, sample.as_written[: sample.real_count], sample.words, store, sememes.weights
    )
    features, space = all_features.head(roles.row_count), None
    centre = roles.ordinary @ sample.encoded_as_written(slice(None))
    all_encoded = encoded = None
    if sample.encodings and _is_read(sample, language):
        encoded = sample.encodings.vectors - centre
        all_encoded = np.vstack([encoded, sample.encodings.as_written[origins[roles.row_count :]] - centre])
    if len(roles.stream) >= SMALLEST_SPACE:
        of_sememes = sememes.vectors(sememes.keywords(sample.counts))
        space = Space.fit(unit_rows(features.spelling), of_sememes, unit(features.vectors), encoded)
    ranking = rank(features, space, roles, sample.likeness, encoded)

    # Translated examples resemble each other far more than they do real texts, so their scores say nothing.
    evidence = Evidence(ranking.held_out, len(ranking.held_out) * (1 - sample.translated_share), sample.likeness)
    cut = choose_cut(ranking.scores, roles, evidence, ranking.fine_ranks)
    if space and evidence.weight < 2:
        cut = max(cut, cut_for(_most_kept(sample, language, sememes, store), ranking.scores, roles))

    model, direction, intercept = distil(all_features, origins, ranking, cut, roles, all_encoded)
    table = np.stack([features.word_weights(model), features.rarity], axis=1)
    cuts = recall_cuts(ranking.scores, roles, evidence) - cut
    direction = np.zeros_like(centre) if encoded is None else direction
    return _Head(table, intercept - cut, cuts, Stream.of(sample, space), centre, direction)


def _is_read(sample: Sample, language: int) -> bool:
    """Whether the encoder can compare the examples with texts in this language. If not, it would add only noise."""
    return bool(sample.encodings and sample.encodings.encoder.links[_language_of_examples(sample), language])


def _check_read(sample: Sample) -> None:
    if sample.encodings and not any(_is_read(sample, language) for language in LANGUAGES):
        language = "Chinese" if _language_of_examples(sample) == CHINESE else "English"
        raise InputError(
            f"{sample.encodings.encoder.source.name}: this encoder does not read {language}, as the examples are; "
            "give a multilingual one, such as paraphrase-multilingual-MiniLM-L12-v2"
        )


def _language_of_examples(sample: Sample) -> int:
    return int(np.bincount(sample.languages[: sample.example_count]).argmax())


def _most_kept(sample: Sample, language: int, sememes: SememeSpace, store: SememeStore) -> int:
    """Some texts always rank first, even if none is on the subject. General language is a fixed point of comparison."""
    stream, words = sample.counts[sample.roles.stream], sample.counts[sample.roles.examples].indices
    if (sample.words.rows(words) < 0).all():
        # Nothing is known of a new name but its spelling.
        return int(KEPT_PER_STANDOUT * np.isin(stream.indices, words).sum())
    head = _fit_head(sample.without_stream(language, store), language, sememes, store)
    sums = sum_rows(stream, head.table)
    standouts = int((sums.weighted / sums.lengths + head.bias > 0).sum())
    return max(0, round(KEPT_PER_STANDOUT * (standouts - CHANCE_STANDOUTS * len(sample.roles.stream))))


def _with_borrowed_words(tables: Floats, parts: list[Sample], words: Words) -> Floats:
    """In a mixed text, a word of the other language counts as it does there, unless this one has learned it too."""
    borrowed = tables.copy()
    for language, part in zip(LANGUAGES, parts, strict=True):
        is_foreign = words.languages != language
        is_foreign[part.as_written.indices] = is_foreign[words.index.unseen] = False
        np.copyto(borrowed[language], tables[1 - language], where=is_foreign[:, None])
    return borrowed
