"""The default method: a head for each language, joined into one scorer."""

import numpy as np

from semsieve.errors import InputError
from semsieve.features.bags import CHINESE, LANGUAGES
from semsieve.features.corpus import Words
from semsieve.features.matrices import Floats
from semsieve.features.sememes import SememeSpace
from semsieve.filter.encoded import EncoderScorer
from semsieve.filter.feedback.stream import Stream
from semsieve.filter.fitting.heads import SMALLEST_SPACE, Head, carry_over, fit_head
from semsieve.filter.fitting.sample import Sample
from semsieve.filter.scoring import Scores, WordScorer
from semsieve.knowledge.store import SememeStore


def fit_combined(
    sample: Sample, sememes: SememeSpace, store: SememeStore
) -> tuple[WordScorer, EncoderScorer, Scores, list[Stream]]:
    """The two parts of the score, and for each language the cuts for RECALLS and what later marks are compared with."""
    _check_encoder(sample)
    home, other = sample.home_language, 1 - sample.home_language

    def fitted(language: int) -> Head:
        return fit_head(sample.in_language(language, store).translated(language, store), language, sememes, store)

    first = fitted(home)
    second = fitted(other) if _can_teach(sample, other) else carry_over(first, sample.in_language(other, store))
    heads = [first, second] if home < other else [second, first]
    scorer = WordScorer(_with_borrowed_words(heads, sample.words), np.array([head.bias for head in heads]))
    encoded = EncoderScorer()
    if sample.encodings:
        centres, directions = np.array([head.centre for head in heads]), np.array([head.direction for head in heads])
        examples = slice(sample.example_count)
        encoded = EncoderScorer(sample.encodings.encoder, centres, directions, centres[:0]).with_examples(
            sample.encodings.vectors[examples], sample.languages[examples]
        )
    return scorer, encoded, np.array([head.recall_cuts for head in heads]), [head.stream for head in heads]


def _can_teach(sample: Sample, language: int) -> bool:
    rows = np.flatnonzero(sample.languages == language)
    return len(rows) >= SMALLEST_SPACE or bool((rows < sample.labelled_count).any()) or sample.is_encoded_in(language)


def _check_encoder(sample: Sample) -> None:
    if sample.encodings and not any(map(sample.is_encoded_in, LANGUAGES)):
        language = "Chinese" if sample.home_language == CHINESE else "English"
        raise InputError(
            f"{sample.encodings.encoder.source.name}: this encoder does not read {language}, as the examples are; "
            "give a multilingual one, such as paraphrase-multilingual-MiniLM-L12-v2"
        )


def _with_borrowed_words(heads: list[Head], words: Words) -> Floats:
    """In a mixed text, a word of the other language counts as it does there, unless this one has learned it too."""
    # A weight and its rarity are chosen as one number, which is several times as fast.
    pairs, tables = [head.table.view(np.uint64) for head in heads], []
    for language, head in zip(LANGUAGES, heads, strict=True):
        is_foreign = words.languages != language
        is_foreign[head.seen] = is_foreign[words.index.unseen] = False
        tables.append(np.where(is_foreign[:, None], pairs[1 - language], pairs[language]))
    return np.array(tables).view(np.float32)
