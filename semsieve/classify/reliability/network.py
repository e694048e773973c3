"""Logistic regression with a small hidden layer beside it, held near a prior where there is little to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.classify.sparse import Ints
from semsieve.features.matrices import Floats, logistic
from semsieve.storage.arrays import Saved
from semsieve.storage.consistency import expect

_UNITS = 16
# As many cases as it takes to outweigh the prior, roughly: of the linear part, the hidden layer and a class's offset.
_STIFFNESS = 20, 5, 20
# Adam makes so many passes over the cases; twice as many gain next to nothing. More cases get more steps.
_PASSES, _FEWEST_STEPS, _MOST_STEPS, _LEAST_BATCH, _FIRST_RATE = 10, 60, 400, 100, 0.03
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
    def fit(
        cls, inputs: Floats, classes: Ints, targets: Floats, taught: NDArray[np.bool_], class_count: int, caution: float
    ) -> list[Self]:
        """`inputs` is cases by inputs, and the prior is the second of them, a logit. `caution` stiffens the prior.

        `taught` is networks by cases. The networks learn side by side, as a step's cost is mostly numpy's calls.
        """
        random, width, whitening = np.random.default_rng(0), inputs.shape[1], _whitening_of(inputs)
        prior = np.zeros((_UNITS + 1) * width + _UNITS + class_count, np.float32)
        prior[:width] = np.linalg.inv(whitening)[:, 1]
        pulls = np.array([1, *(caution * own for own in _STIFFNESS)], np.float32)
        stiffness = np.repeat(pulls, [1, width - 1, _UNITS * (width + 1), class_count])
        numbers = np.tile(prior, (len(taught), 1))
        weights, outer, offsets = _parts_of(numbers, width)
        if taught.any(axis=1).all():
            weights[:, 1:] = random.normal(size=weights[:, 1:].shape) / np.sqrt(width)
            outer[:] = 0.1 * (-1) ** np.arange(_UNITS)
            cases = [random.permutation(np.flatnonzero(own)) for own in taught]
            _descend(inputs @ whitening, classes, targets, cases, prior, stiffness, numbers)
        layers = zip(weights @ whitening.T, outer, offsets, strict=True)
        return [cls(own[0], own[1:].T.copy(), *rest) for own, *rest in layers]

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


def _parts_of(numbers: Floats, width: int) -> tuple[Floats, Floats, Floats]:
    """Views of each network's weights, of the linear part and then each unit; its outer weights; and its offsets."""
    weights, outer, offsets = np.split(numbers, np.cumsum([(_UNITS + 1) * width, _UNITS]), axis=1)
    return weights.reshape(len(numbers), -1, width), outer, offsets


def _descend(
    inputs: Floats,
    classes: Ints,
    targets: Floats,
    cases: Sequence[NDArray[np.intp]],
    prior: Floats,
    stiffness: Floats,
    numbers: Floats,
) -> None:
    """Adam, in place."""
    count = max(map(len, cases))
    steps = min(max(_PASSES * count // _LEAST_BATCH, _FEWEST_STEPS), _MOST_STEPS)
    size = max(_PASSES * count // steps, _LEAST_BATCH)
    slopes, means, squares = np.zeros((3, *numbers.shape), np.float32)
    weights, outer, offsets = _parts_of(numbers, inputs.shape[1])
    of_weights, of_outer, of_offsets = _parts_of(slopes, inputs.shape[1])
    firsts = offsets.shape[1] * np.arange(len(cases))[:, None]
    for step, batch in enumerate(np.stack([np.resize(own, (steps, size)) for own in cases], axis=1), 1):
        own, places = inputs.take(batch, axis=0), classes.take(batch) + firsts
        sums = weights @ own.mT
        hidden = np.maximum(sums[:, 1:], 0)
        logits = sums[:, 0] + (outer[:, None] @ hidden)[:, 0] + offsets.take(places)
        errors = (logistic(logits) - targets.take(batch))[:, None] * np.float32(count / size)
        sums[:, :1], sums[:, 1:] = errors, (hidden > 0) * errors * outer[..., None]
        of_weights[:], of_outer[:] = sums @ own, (hidden @ errors.mT)[..., 0]
        of_offsets[:] = np.bincount(places.ravel(), errors.ravel(), offsets.size).reshape(offsets.shape)
        slopes += stiffness * (numbers - prior)
        means += 0.1 * (slopes - means)
        squares += 0.01 * (slopes * slopes - squares)
        rate = _FIRST_RATE * (1 - (step - 1) / steps) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        numbers -= rate * means / (np.sqrt(squares) + 1e-3)
