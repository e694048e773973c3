"""A fitted filter as plain arrays: it scores, explains, and saves itself with every table that it needs."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import chain
from numbers import Real
from os import PathLike
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.documents.document import Document, texts_of
from semsieve.errors import InputError
from semsieve.features.bags import LANGUAGES, Bags, bags_of
from semsieve.features.corpus import WordIndex
from semsieve.features.encoder import Encoder, EncoderName, encoder_settings, saved_encoder
from semsieve.features.matrices import Floats
from semsieve.features.sememes import SememeSpace
from semsieve.filter.encoded import EncoderScorer
from semsieve.filter.examples import Examples
from semsieve.filter.neighbours import NeighbourScorer
from semsieve.filter.reasons import Explanation, find_reasons
from semsieve.filter.scoring import LOWEST_SCORE, RECALLS, Scorer, Scores, WordScorer
from semsieve.filter.verdicts import Verdicts
from semsieve.storage.consistency import checking, expect_finite
from semsieve.storage.container import load_container, nested, part, save_container
from semsieve.text.compiled import chunks_of
from semsieve.text.segmenter import Segmenter
from semsieve.text.threads import map_in_threads

COMBINED = "combined"
METHODS = (COMBINED, "sememe-knn")
_KIND, _VERSION = "profile", 2


@dataclass(frozen=True, eq=False, repr=False)
class Profile:
    """A text is kept if it scores above `threshold`. One unit is a standard deviation of the stream's scores.

    `recall_cuts` is languages by RECALLS, on the scorer's scale. If a `recall` is set, scores count from its cut.
    """

    method: str
    segmenter: Segmenter
    index: WordIndex
    scorer: Scorer
    sememes: SememeSpace
    examples: Examples
    recall_cuts: Scores
    language_shares: Scores
    recall: float | None = None
    threshold: float = 0.0
    verdicts: Verdicts = field(default_factory=Verdicts)
    encoded: EncoderScorer = field(default_factory=EncoderScorer)

    def __repr__(self) -> str:
        return f"<Profile of {len(self.examples.names)} examples, {self.method}, recall={self.recall}>"

    @property
    def encoder(self) -> Encoder | None:
        return self.encoded.encoder

    def decision_function(self, texts: Iterable[str | Document]) -> Scores:
        """Higher is more wanted."""
        return np.concatenate([np.empty(0), *map_in_threads(self._score_chunk, chunks_of(texts_of(texts)))])

    def predict(self, texts: Iterable[str | Document]) -> NDArray[np.bool_]:
        return self.decision_function(texts) > self.threshold

    def explain(self, text: str | Document) -> Explanation:
        return self.explain_all([text])[0]

    def explain_all(self, texts: Iterable[str | Document]) -> list[Explanation]:
        return list(chain.from_iterable(map_in_threads(self._explain_chunk, chunks_of(texts_of(texts)))))

    def with_recall(self, recall: float | None) -> Self:
        """Cut where this share of the wanted texts should be kept. None gives the filter's own cut."""
        check_cut(recall=recall)
        return replace(self, recall=recall and float(recall), threshold=0.0)

    def with_threshold(self, threshold: float) -> Self:
        check_cut(threshold=threshold)
        return replace(self, threshold=float(threshold))

    def expected_recall(self, threshold: float | None = None) -> float:
        """The share of the wanted texts that should score above this threshold, or the profile's own."""
        cuts = self._zeros() + (self.threshold if threshold is None else threshold)
        recalls = [np.interp(-cut, -curve, RECALLS) for cut, curve in zip(cuts, self.recall_cuts, strict=True)]
        return float(self.language_shares @ recalls)

    def save(self, path: str | PathLike[str]) -> None:
        arrays = {"recall_cuts": self.recall_cuts, "language_shares": self.language_shares}
        for name in ("segmenter", "index", "scorer", "sememes", "examples", "verdicts", "encoded"):
            arrays |= nested(name, getattr(self, name).to_arrays())
        settings = {"method": self.method, "recall": self.recall, "threshold": self.threshold}
        save_container(path, _KIND, arrays, settings | encoder_settings(self.encoder), version=_VERSION)

    @classmethod
    def load(cls, path: str | PathLike[str], *, mapped: bool = True, encoder: EncoderName | None = None) -> Self:
        """Windows cannot replace a mapped file: pass `mapped=False` if it may be.

        `encoder` is needed only if the one that it was fitted with has moved, or is still to be downloaded.
        """
        arrays, settings = load_container(path, _KIND, mapped=mapped, version=_VERSION)
        with checking(path, _KIND):
            sememes, scorer = SememeSpace.from_arrays(part("sememes", arrays)), part("scorer", arrays)
            found = saved_encoder(settings.pop("encoder", None), encoder, path)
            is_knn = METHODS.index(settings["method"])
            profile = cls(
                segmenter=Segmenter.from_arrays(part("segmenter", arrays)),
                index=WordIndex.from_arrays(part("index", arrays)),
                scorer=NeighbourScorer.from_arrays(scorer, sememes) if is_knn else WordScorer.from_arrays(scorer),
                sememes=sememes,
                examples=Examples.from_arrays(part("examples", arrays)),
                recall_cuts=arrays["recall_cuts"],
                language_shares=arrays["language_shares"],
                verdicts=Verdicts.from_arrays(part("verdicts", arrays)),
                encoded=EncoderScorer(found, **part("encoded", arrays)),
                **settings,
            )
            profile._check()
            return profile.with_threshold(float(profile.threshold))

    def _check(self) -> None:
        """The file may come from anyone, and kernels trust their indexes."""
        word_count = len(self.examples.rarity)
        self.segmenter.check()
        self.index.check(word_count)
        self.scorer.check(word_count)
        self.sememes.check()
        self.examples.check(len(self.sememes.weights))
        self.verdicts.check()
        self.encoded.check(len(self.examples.names))
        expect_finite(self.recall_cuts, np.float64, len(LANGUAGES), len(RECALLS))
        expect_finite(self.language_shares, np.float64, len(LANGUAGES))
        check_cut(self.recall)
        if self.encoder and self.method != COMBINED:
            raise ValueError("only the default method takes an encoder")

    def _zeros(self) -> Scores:
        """For each language, the scorer's score that is reported as 0."""
        if self.recall is None:
            return np.zeros(len(self.recall_cuts))
        return np.array([np.interp(self.recall, RECALLS, curve) for curve in self.recall_cuts])

    def scores_of(self, bags: Bags, words: NDArray[np.int32], vectors: Floats) -> Scores:
        """For texts that are divided into words already. `words` has the number in `index` of each item.

        `vectors` are those of `encoded.encode`.
        """
        scores = self.scorer.scores(bags, words)
        if self.encoder:
            scores = self._with_encoder(scores, bags, words, vectors)
        shifted = np.maximum(scores - self._zeros()[bags.languages], LOWEST_SCORE)
        scores = np.where(scores == LOWEST_SCORE, LOWEST_SCORE, shifted)
        return self.verdicts.applied(scores, bags.fingerprints, self.threshold)

    def _with_encoder(self, scores: Scores, bags: Bags, words: NDArray[np.int32], vectors: Floats) -> Scores:
        """The encoder also reads a text whose words are all unknown, as in a third language."""
        assert isinstance(self.scorer, WordScorer)
        has_words = np.bincount(bags.text_numbers(), self.examples.rarity[words] > 0, len(scores)) > 0
        of_words = np.where(scores == LOWEST_SCORE, self.scorer.biases[bags.languages], scores)
        return np.where(has_words, of_words + self.encoded.scores(vectors, bags.languages), LOWEST_SCORE)

    def _score_chunk(self, texts: list[str]) -> Scores:
        bags = bags_of(self.segmenter.tokenize(texts))
        return self.scores_of(bags, self.index.find(bags.keys), self.encoded.encode(texts))

    def _explain_chunk(self, texts: list[str]) -> list[Explanation]:
        tokens = self.segmenter.tokenize(texts)
        bags = bags_of(tokens)
        words = self.index.find(bags.keys)
        vectors = self.encoded.encode(texts)
        scores, effects = self.scores_of(bags, words, vectors), self.scorer.effects(bags, words)
        likeness = self.encoded.likeness(vectors, bags.languages)
        reasons = find_reasons(texts, tokens, bags, words, effects, self.sememes, self.examples, likeness)
        return list(map(Explanation, scores.tolist(), (scores > self.threshold).tolist(), *reasons))


def check_cut(recall: float | None = None, threshold: float | None = None) -> None:
    if threshold is not None and not (isinstance(threshold, Real) and np.isfinite(threshold)):
        raise InputError(f"the threshold is {threshold!r}; give a number, where 0 is the filter's own cut")
    if recall is not None and not (isinstance(recall, Real) and 0 < recall <= RECALLS[-1]):
        raise InputError(f"the recall is {recall!r}; give a share above 0 and up to 0.999, such as 0.95")
