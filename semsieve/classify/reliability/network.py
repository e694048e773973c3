"""Logistic regression with a small hidden layer beside it, held near a prior where there is little to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from semsieve.classify.sparse import Ints, dot
from semsieve.features.matrices import Floats, logistic
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect
from semsieve.text.compiled import kernel

_UNITS = 12
# As many cases as it takes to outweigh the prior, roughly: of the linear part, the hidden layer and a class's offset.
_LINEAR_STIFFNESS, _HIDDEN_STIFFNESS, _CLASS_STIFFNESS = 20, 2, 20
# Adam's steps share so many passes over the cases. Twice as many gain next to nothing.
_STEPS, _PASSES, _LEAST_BATCH, _FIRST_RATE = 400, 10, 8, 0.03
# Inputs that vary together are learnt slowly, so they are whitened; a direction with less spread than this is not.
_LEAST_SPREAD = 0.3


@dataclass(frozen=True, eq=False)
class Network(Saved):
    """The first input is always 1. `offsets` says for each class how much likelier it is than its inputs suggest."""

    linear: Floats
    hidden: Floats
    outer: Floats
    offsets: Floats

    @classmethod
    def fit(cls, inputs: Floats, classes: Ints, targets: Floats, class_count: int, caution: float, seed: int) -> Self:
        """`inputs` is cases by inputs, and the prior is the second of them, a logit. `caution` stiffens the prior."""
        random, width, whitening = np.random.default_rng(seed), inputs.shape[1], _whitening_of(inputs)
        order = random.permutation(len(inputs))
        prior = np.zeros((_UNITS + 1) * width + _UNITS + class_count, np.float32)
        prior[:width] = np.linalg.inv(whitening)[:, 1]
        pulls = [1 / caution, _LINEAR_STIFFNESS, _HIDDEN_STIFFNESS, _CLASS_STIFFNESS]
        stiffness = np.repeat(
            np.array(pulls, np.float32) * np.float32(caution), [1, width - 1, _UNITS * (width + 1), class_count]
        )
        numbers = prior.copy()
        linear, hidden, outer, offsets = np.split(numbers, np.cumsum([width, _UNITS * width, _UNITS]))
        if len(inputs):
            hidden[:], outer[:] = random.normal(size=len(hidden)) / np.sqrt(width), 0.1 * (-1) ** np.arange(_UNITS)
            _descend(inputs[order] @ whitening, classes[order], targets[order], prior, stiffness, numbers)
        return cls(whitening @ linear, whitening @ hidden.reshape(_UNITS, width).T, outer, offsets)

    @classmethod
    def mean_of(cls, networks: Sequence[Self]) -> Self:
        """One network whose logit is the mean of theirs."""
        linear, hidden, outer, offsets = zip(*(own.to_arrays().values() for own in networks), strict=True)
        return cls(np.mean(linear, 0), np.hstack(hidden), np.concatenate(outer) / len(networks), np.mean(offsets, 0))

    def chances(self, inputs: Floats, classes: Ints) -> Floats:
        flat = inputs.reshape(-1, len(self.linear))
        hidden = flat @ self.hidden
        logits = flat @ self.linear + np.maximum(hidden, 0, out=hidden) @ self.outer
        return logistic(logits.reshape(classes.shape) + self.offsets[classes])

    def check(self, inputs: int, classes: int) -> None:
        expect(self.linear, np.float32, inputs)
        expect(self.outer, np.float32, None)
        expect(self.hidden, np.float32, inputs, len(self.outer))
        expect(self.offsets, np.float32, classes)


def _whitening_of(inputs: Floats) -> Floats:
    """The matrix that centres and whitens all inputs but the first."""
    mean = np.ones(len(inputs), np.float32) @ inputs / max(len(inputs), 1)
    squares, axes = np.linalg.eigh((inputs.T @ inputs / max(len(inputs), 1) - np.outer(mean, mean))[1:, 1:])
    whitening = np.eye(inputs.shape[1], dtype=np.float32)
    whitening[1:, 1:] = axes / np.sqrt(squares + _LEAST_SPREAD) @ axes.T
    whitening[0, 1:] = -mean[1:] @ whitening[1:, 1:]
    return whitening


@kernel
def _descend(inputs: Floats, classes: Ints, targets: Floats, prior: Floats, stiffness: Floats, numbers: Floats) -> None:
    """Adam. `numbers` has the weights of the linear part and of each unit, then the outer ones, then the offsets."""
    cases, width = inputs.shape
    batch, outer, case = max(_LEAST_BATCH, _PASSES * cases // _STEPS), (_UNITS + 1) * width - 1, 0
    slopes, means, squares = np.zeros_like(numbers), np.zeros_like(numbers), np.zeros_like(numbers)
    weights, of_weights = numbers[: outer + 1].reshape(-1, width), slopes[: outer + 1].reshape(-1, width)
    sums, nothing = np.empty(_UNITS + 1, np.float32), np.float32(0)
    for step in range(1, _STEPS + 1):
        for _ in range(batch):
            case = case + 1 if case + 1 < cases else 0
            own, offset = inputs[case], outer + 1 + _UNITS + classes[case]
            for unit in range(_UNITS + 1):
                sums[unit] = dot(weights[unit], own)
            logit = sums[0] + numbers[offset]
            for unit in range(1, _UNITS + 1):
                logit += max(sums[unit], nothing) * numbers[outer + unit]
            error = np.float32((1 / (1 + np.exp(-logit)) - targets[case]) * cases / batch)
            slopes[offset] += error
            for unit in range(_UNITS + 1):
                slope = error
                if unit:
                    if sums[unit] <= 0:
                        continue
                    slope *= numbers[outer + unit]
                    slopes[outer + unit] += error * sums[unit]
                for at in range(width):
                    of_weights[unit, at] += slope * own[at]
        rate = np.float32(_FIRST_RATE * (1 - (step - 1) / _STEPS) * np.sqrt(1 - 0.99**step) / (1 - 0.9**step))
        for at in range(len(numbers)):
            slope, slopes[at] = slopes[at] + stiffness[at] * (numbers[at] - prior[at]), 0
            means[at] += np.float32(0.1) * (slope - means[at])
            squares[at] += np.float32(0.01) * (slope * slope - squares[at])
            numbers[at] -= rate * means[at] / (np.sqrt(squares[at]) + np.float32(1e-3))
