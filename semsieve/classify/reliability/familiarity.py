"""Whether a record is of the kind that was trained on at all. Held-out answers cannot teach that: all of them are."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np

from semsieve.classify.evidence.examiner import NO_WORD, Evidence
from semsieve.classify.reading.features import Features
from semsieve.classify.records import Records
from semsieve.classify.reliability.regression import fit_logistic, logistic_chances
from semsieve.features.bags import LANGUAGES
from semsieve.features.general import general_texts
from semsieve.features.matrices import Floats
from semsieve.knowledge.matrices import row_numbers
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect

_STRANGERS, _LONGEST_STRANGER = 240, 200
# The odds that a new record is of the kind. Lower doubts more of the unusual records that are.
_FAMILIAR_ODDS = 30
# For each column of the evidence's context, and a constant.
_PRIOR, _STIFFNESS = np.array([4, 4, 8, 4, 0, -6], np.float32), 0.03
_ALPHABETS = (ord("a"), 26), (0x4E00, 6000)
# Nothing tells "printer driver" from "tipper driver" if training has neither first word. So an answer on thin evidence
# is at most as likely as if the held-out ones of that sort were all right, and joined by so many at even odds.
_THIN_DOUBT = 60


@dataclass(frozen=True, eq=False)
class Familiarity(Saved):
    weights: Floats
    ceilings: Floats
    """The highest chance at each thinness of the evidence."""

    @classmethod
    def fit(cls, held_out: Evidence, strangers: Floats) -> Self:
        """`strangers` is the context of made-up texts."""
        own, weights = held_out.context[:: max(1, len(held_out.context) // (4 * _STRANGERS))], _PRIOR.copy()
        if len(own):
            targets = np.repeat(np.array([1, 0], np.float32), [len(own), len(strangers)])
            weights = fit_logistic(np.vstack([own, strangers]), targets, _PRIOR, _STIFFNESS)
            weights[-1] -= np.log(len(own) / len(strangers))
        weights[-1] += np.log(_FAMILIAR_ODDS)
        ceilings = 1 - _THIN_DOUBT / 2 / (np.bincount(held_out.thinness, minlength=NO_WORD + 1) + _THIN_DOUBT)
        return cls(weights, np.array([1, *ceilings[1:]], np.float32))

    def doubted(self, evidence: Evidence, chances: Floats) -> Floats:
        """`chances` has a row for each record, which is lowered as a whole."""
        most = self.ceilings[evidence.thinness] / chances.max(axis=1, initial=1e-9)
        return np.asarray(chances * np.minimum(logistic_chances(evidence.context, self.weights), most)[:, None])

    def check(self) -> None:
        expect(self.weights, np.float32, len(_PRIOR))
        expect(self.ceilings, np.float32, NO_WORD + 1)


def strangers_to(features: Features, fields: tuple[str, ...], store: SememeStore) -> Records:
    """Made-up texts on other subjects, and gibberish, in both languages and about as long as the training records."""
    random, vocabulary, texts = np.random.default_rng(0), store.lexicon.vocabulary, []
    for language, (first, letters), space in zip(LANGUAGES, _ALPHABETS, (" ", ""), strict=True):
        lengths = np.clip(random.choice(np.diff(features.word_offsets), _STRANGERS // 2), 1, _LONGEST_STRANGER)
        lengths[::3] = random.integers(1, 12, len(lengths[::3]))
        made = general_texts(store, language, lengths, len(vocabulary))
        spelt = vocabulary.words.take(made.indices[np.argsort(row_numbers(made) + random.random(made.nnz))])
        for number, (start, end) in enumerate(pairwise(made.indptr.tolist())):
            text = space.join(spelt[start:end])
            if number % 5 == 0:
                drawn = map(chr, (first + random.integers(letters, size=len(text))).tolist())
                text = "".join(space if old == space else new for old, new in zip(text, drawn, strict=True))
            texts.append(text)
    return Records.of(texts, fields)
