"""From examples and unlabelled texts to a profile."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from semsieve.documents.document import Document, texts_of
from semsieve.errors import InputError
from semsieve.features.bags import LANGUAGES, bags_of
from semsieve.features.corpus import Words, tokenize
from semsieve.features.encoder import EncoderName, encoder_for
from semsieve.features.matrices import one_blas_thread, sampled
from semsieve.features.sememes import SememeSpace, thinned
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
from semsieve.filter.verdicts import Verdicts
from semsieve.knowledge.store import SememeStore

Item = TypeVar("Item")
Texts = Iterable[str | Document]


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
    examples = list(examples) if isinstance(examples, Iterator) else examples
    liked, disliked = texts_of(examples), texts_of(counterexamples)
    if not liked:
        raise InputError("there are no examples; give at least one text that you want more of")
    named = _bounded(list(zip(examples, liked, strict=True)), limits.MOST_EXAMPLES)
    wanted = [text[: limits.EXAMPLE_CHARACTERS] for _, text in named]
    unwanted = _bounded(disliked, limits.MOST_COUNTEREXAMPLES)
    stream = _bounded(texts_of(background), limits.SAMPLE_TEXTS)
    unwanted, stream = ([text[: limits.SAMPLE_CHARACTERS] for text in texts] for texts in (unwanted, stream))

    # The work is divided among our own threads, in fixed blocks, so that no sum depends on their number.
    with one_blas_thread():
        sample = Sample.read(wanted, unwanted, stream, store, encoder_for(method, encoder))
        language_counts = np.bincount(sample.languages[sample.labelled_count :], minlength=len(LANGUAGES))
        padded = sample.padded(int(np.bincount(sample.languages).argmax()), store)
        sememes = SememeSpace.fit(thinned(padded.counts) if method == COMBINED else padded.counts, store)
        scorer: Scorer
        streams: list[Stream] = []
        encoded = EncoderScorer()
        if method == COMBINED:
            scorer, encoded, recall_cuts, streams = fit_combined(sample, sememes, store)
        else:
            scorer, recall_cuts = fit_sememe_knn(padded, sememes)
        known = Examples.of(
            [name_of(*named[source]) for source in sample.sources], padded.counts, sample.words, sememes
        )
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
        verdicts=_verdicts(liked, disliked, sample.words, store),
        encoded=encoded,
    )
    has_space = any(stream.places is not None for stream in streams)
    return Learner(profile, Setting(sample, streams, store) if has_space else None)


def _verdicts(liked: list[str], disliked: list[str], words: Words, store: SememeStore) -> Verdicts:
    """None on a text without a usable word, or on one that is given as both."""
    bags = bags_of(tokenize([*liked, *disliked], store.lexicon))
    fingerprints, is_liked = bags.fingerprints, np.arange(len(bags.languages)) < len(liked)
    is_usable = np.diff(words.count(bags).indptr) > 0
    is_clear = is_usable & ~np.isin(fingerprints, np.intersect1d(fingerprints[is_liked], fingerprints[~is_liked]))
    return Verdicts().with_more(fingerprints[is_clear], is_liked[is_clear])


def _bounded(items: Sequence[Item], size: int) -> Sequence[Item]:
    return [items[index] for index in sampled(len(items), size).tolist()]
