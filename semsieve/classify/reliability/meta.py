"""The meta-classifier. From answers to texts that were held out, it learns the chance that a candidate is right.

First the candidates compete in a softmax over their signals. Then a small network judges each on its own, seeing
also its lead over its rivals, its siblings' support and the record's context. That allows for several right, or none.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from semsieve.classify.evidence.examiner import CONTEXT, Evidence
from semsieve.classify.reliability.network import Network
from semsieve.classify.reliability.regression import fit_softmax, log_softmax
from semsieve.classify.sparse import Ints
from semsieve.features.matrices import Floats
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect
from semsieve.text.compiled import kernel

# Signals are margins, cosines and shares. Times this, they spread by about 1.
_SCALE = 4
# As many held-out texts as it takes to outweigh the prior, roughly. Higher trusts the method's own score for longer.
_VOTE_STIFFNESS, _PRIOR_TEXTS = 30, 10
# Candidates with less of the softmax, as a logit, are most of all, and a few records' worth will do.
_FAINTEST_LOGIT, _WHOLE_RECORDS = -5.5, 500
# Among fewer texts than this, holding one out weakens its class so much that the method looks worse than chance.
_FEW_TEXTS = 50
# The judge is the mean of so many networks. Each is tested on the part of the held-out answers that it did not see.
_PARTS = 3
_SIBLING_LEVELS, _OTHER_INPUTS = 2, 6


@dataclass(frozen=True, eq=False)
class MetaClassifier(Saved):
    """No chance is above `ceiling`: a hundred answers cannot show that one in a thousand is wrong."""

    votes: Floats
    ceiling: Floats
    judge: Network

    @classmethod
    def fit(cls, evidence: Evidence, right: Floats, prior_votes: Floats, paths: Ints) -> tuple[Self, Floats]:
        """`right` is records by candidates, from 0 to 1. With no records at all, the priors stand.

        Also the chances of these candidates, each from a network that did not learn from its record.
        """
        caution, parts = 1 + (_FEW_TEXTS / max(len(right), 1)) ** 2, np.arange(len(right)) % _PARTS
        votes = fit_softmax(evidence.signals * np.float32(_SCALE), right, prior_votes, _VOTE_STIFFNESS * caution)
        inputs, classes, tested = _inputs(evidence, votes, paths), evidence.classes, np.empty_like(right)
        is_telling = inputs[..., 1] > _FAINTEST_LOGIT
        is_telling[:_WHOLE_RECORDS] = True
        cases = inputs[is_telling], classes[is_telling], right[is_telling]
        taught = np.repeat(parts, is_telling.sum(axis=1)) != np.arange(_PARTS)[:, None]
        networks = Network.fit(*cases, taught, len(paths), caution)
        for part, network in enumerate(networks):
            tested[parts == part] = network.chances(inputs[parts == part], classes[parts == part])
        ceiling = np.array([1 - 1 / (len(right) + _PRIOR_TEXTS)], np.float32)
        return cls(votes, ceiling, Network.mean_of(networks)), tested * ceiling

    def chances(self, evidence: Evidence, paths: Ints) -> Floats:
        return self.judge.chances(_inputs(evidence, self.votes, paths), evidence.classes) * self.ceiling

    def check(self, paths: Ints, signals: int) -> None:
        expect(self.votes, np.float32, signals)
        expect(self.ceiling, np.float32, 1)
        self.judge.check(_width(paths, signals), len(paths))


def _width(paths: Ints, signals: int) -> int:
    return int(_OTHER_INPUTS + 2 * signals + CONTEXT + min(paths.shape[1], _SIBLING_LEVELS))


def _inputs(evidence: Evidence, votes: Floats, paths: Ints) -> Floats:
    signals, groups = evidence.signals, np.ascontiguousarray(paths[:, :_SIBLING_LEVELS])
    scores = (signals.reshape(-1, signals.shape[2]) @ (votes * np.float32(_SCALE))).reshape(signals.shape[:2])
    logs = log_softmax(scores)
    shares = np.clip(np.exp(logs), 1e-5, 1 - 1e-5)
    inputs = np.empty((*scores.shape, _width(paths, signals.shape[2])), np.float32)
    _compare(signals, evidence.context, evidence.classes, groups, scores, shares, logs, inputs)
    inputs[..., 1] = np.log(shares / (1 - shares))
    return inputs


@kernel
def _compare(
    signals: Floats,
    context: Floats,
    classes: Ints,
    groups: Ints,
    scores: Floats,
    shares: Floats,
    logs: Floats,
    inputs: Floats,
) -> None:
    """Fills each candidate's inputs, but for the second."""
    records, candidates, count = signals.shape
    scale, of_context = np.float32(_SCALE), _OTHER_INPUTS + 2 * count
    for record in range(records):
        first, second, entropy = 0, 1, np.float32(0)
        for place in range(candidates):
            entropy -= shares[record, place] * logs[record, place]
            if scores[record, place] > scores[record, first]:
                first, second = place, first
            elif place and scores[record, place] > scores[record, second]:
                second = place
        for place in range(candidates):
            own, rival = inputs[record, place], second if place == first else first
            own[0], own[2], own[3] = 1, scores[record, place] / 2, 3 * shares[record, place]
            own[4], own[5] = place == first, entropy
            for at in range(count):
                own[_OTHER_INPUTS + at] = scale * signals[record, place, at]
                own[_OTHER_INPUTS + count + at] = scale * (signals[record, place, at] - signals[record, rival, at])
            for at in range(context.shape[1]):
                own[of_context + at] = scale * context[record, at]
            for level in range(groups.shape[1]):
                group, siblings = groups[np.uint32(classes[record, place]), level], np.float32(0)
                for other in range(candidates if group >= 0 else 0):
                    is_sibling = (groups[np.uint32(classes[record, other]), level] == group) & (other != place)
                    siblings += shares[record, other] * np.float32(is_sibling)
                own[of_context + context.shape[1] + level] = 3 * siblings
