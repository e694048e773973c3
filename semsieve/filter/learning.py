"""From examples and unlabelled texts to a profile."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np

from semsieve.documents.document import Document, texts_of
from semsieve.errors import InputError
from semsieve.features.bags import LANGUAGES
from semsieve.features.encoder import EncoderName, encoder_for
from semsieve.features.matrices import one_blas_thread
from semsieve.features.sememes import SememeSpace
from semsieve.filter import limits
from semsieve.filter.encoded import EncoderScorer
from semsieve.filter.examples import Examples, name_of
from semsieve.filter.feedback.learner import Learner
from semsieve.filter.feedback.stream import Setting, Stream
from semsieve.filter.fitting.combined import fit_combined
from semsieve.filter.fitting.sample import Sample
from semsieve.filter.fitting.sememe_knn import fit_sememe_knn
from semsieve.filter.profile import COMBINED, METHODS, Profile
from semsieve.filter.scoring import Scorer
from semsieve.knowledge.store import SememeStore

Item = TypeVar("Item")
Texts = Iterable[str | Document]


def learn_profile(
    examples: Texts,
    *,
    background: Texts = (),
    counterexamples: Texts = (),
    method: str = COMBINED,
    store: SememeStore | None = None,
    terms: Iterable[str] = (),
    encoder: EncoderName | None = None,
) -> Profile:
    return learn(
        examples,
        background=background,
        counterexamples=counterexamples,
        method=method,
        store=store,
        terms=terms,
        encoder=encoder,
    ).fitted


def learn(
    examples: Texts,
    *,
    background: Texts = (),
    counterexamples: Texts = (),
    method: str = COMBINED,
    store: SememeStore | None = None,
    terms: Iterable[str] = (),
    encoder: EncoderName | None = None,
) -> Learner:
    """The profile as `fitted`, with what is needed to go on learning from marks."""
    if method not in METHODS:
        raise InputError(f"unknown method {method!r}; choose from: {', '.join(METHODS)}")
    store = (store or SememeStore.default()).with_terms(terms)
    names, wanted = _named(examples)
    unwanted = _bounded(texts_of(counterexamples), limits.MOST_COUNTEREXAMPLES)
    stream = _bounded(texts_of(background), limits.SAMPLE_TEXTS)
    unwanted, stream = ([text[: limits.SAMPLE_CHARACTERS] for text in texts] for texts in (unwanted, stream))

    # The work is divided among our own threads, in fixed blocks, so that no sum depends on their number.
    with one_blas_thread():
        sample = Sample.read(wanted, unwanted, stream, store, encoder_for(method, encoder))
        language_counts = np.bincount(sample.languages[sample.labelled_count :], minlength=len(LANGUAGES))
        padded = sample.padded(int(np.bincount(sample.languages).argmax()), store)
        sememes = SememeSpace.fit(padded.counts, store)
        scorer: Scorer
        streams: list[Stream] = []
        encoded = EncoderScorer()
        if method == COMBINED:
            scorer, encoded, recall_cuts, streams = fit_combined(sample, sememes, store)
        else:
            scorer, recall_cuts = fit_sememe_knn(padded, sememes)
        known = Examples.of([names[source] for source in sample.sources], padded.counts, sample.words, sememes)
    if not language_counts.any():
        language_counts = np.bincount(sample.languages, minlength=len(LANGUAGES))
    shares = language_counts / language_counts.sum()
    profile = Profile(
        method,
        store.lexicon.segmenter,
        sample.words.index,
        scorer,
        sememes,
        known,
        recall_cuts,
        shares,
        encoded=encoded,
    )
    has_space = any(stream.places is not None for stream in streams)
    return Learner(profile, Setting(sample, streams, store) if has_space else None)


def _named(examples: Texts) -> tuple[list[str], list[str]]:
    """Each example's name, and its text."""
    if iter(examples) is examples:
        examples = list(examples)
    texts = texts_of(examples)
    if not texts:
        raise InputError("there are no examples; give at least one text that you want more of")
    pairs = _bounded(list(zip(examples, texts, strict=True)), limits.MOST_EXAMPLES)
    names = [name_of(example, text) for example, text in pairs]
    return names, [text[: limits.EXAMPLE_CHARACTERS] for _, text in pairs]


def _bounded(items: Sequence[Item], size: int) -> Sequence[Item]:
    """A seeded sample, in order."""
    if len(items) <= size:
        return items
    return [items[index] for index in np.sort(np.random.default_rng(0).choice(len(items), size, replace=False))]
