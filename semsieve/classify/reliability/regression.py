"""Logistic and softmax regression by Newton's method, held near a prior where there is little to learn from."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from semsieve.features.matrices import Floats, logistic

_MOST_STEPS = 40
# In log likelihood: a step that would gain less is the last.
_LEAST_GAIN = 0.05

Loss = Callable[[Floats], tuple[float, NDArray[Any], NDArray[Any]]]
"""The loss at some weights, its slopes and its curvature."""


def fit_logistic(inputs: Floats, targets: Floats, prior: NDArray[Any], stiffness: NDArray[Any] | float) -> Floats:
    """A weight for each column of `inputs`, and then a constant. Each is drawn to its `prior` by its `stiffness`."""
    inputs = np.column_stack([inputs, np.ones(len(inputs), np.float32)])

    def loss(weights: Floats) -> tuple[float, NDArray[Any], NDArray[Any]]:
        logits = inputs @ weights
        chances = logistic(logits)
        value = (np.logaddexp(0, logits) - targets * logits).sum(dtype=np.float64)
        return value, (chances - targets) @ inputs, inputs.T * (chances * (1 - chances)) @ inputs

    return _minimise(loss, prior, stiffness)


def logistic_chances(inputs: Floats, weights: Floats) -> Floats:
    return logistic(inputs @ weights[:-1] + weights[-1])


def fit_softmax(signals: Floats, right: Floats, prior: Floats, stiffness: float) -> Floats:
    """`signals` is records by candidates by signals, and `right` records by candidates, from 0 to 1."""
    answerable = right.any(axis=1)
    signals, targets = signals[answerable], right[answerable] / right[answerable].sum(axis=1, keepdims=True)
    flat = signals.reshape(-1, len(prior))

    def loss(votes: Floats) -> tuple[float, NDArray[Any], NDArray[Any]]:
        logs = log_softmax((flat @ votes).reshape(targets.shape))
        shares = np.exp(logs)
        means = (shares[:, None] @ signals)[:, 0]
        curvature = (flat * shares.reshape(-1, 1)).T @ flat - means.T @ means
        return -(targets * logs).sum(dtype=np.float64), (shares - targets).ravel() @ flat, curvature

    return _minimise(loss, prior, stiffness)


def log_softmax(scores: Floats) -> Floats:
    # numpy is slow along a short last axis.
    shifted = scores.T.copy()
    shifted -= shifted.max(axis=0)
    return np.asarray((shifted - np.log(np.exp(shifted).sum(axis=0))).T, order="C")


def _minimise(loss: Loss, prior: NDArray[Any], stiffness: NDArray[Any] | float) -> Floats:
    weights, step, lowest = prior.astype(np.float64), np.zeros(len(prior)), np.inf
    for _ in range(_MOST_STEPS):
        tried = weights - step
        value, slopes, curvature = loss(tried.astype(np.float32))
        pull = stiffness * (tried - prior)
        if (value := value + pull @ (tried - prior) / 2) > lowest + _LEAST_GAIN:
            step /= 2
            continue
        weights, lowest = tried, value
        step = np.linalg.solve(curvature + stiffness * np.eye(len(prior)), slopes + pull)
        if step @ (slopes + pull) < _LEAST_GAIN:
            return (weights - step).astype(np.float32)
    return weights.astype(np.float32)
