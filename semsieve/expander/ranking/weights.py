"""How signals become a score: each step votes, and each flaw costs a vote. Nothing here may be fitted to a benchmark.

A signal runs from 0, for no support, to 1. A step's vote is the mean of its signals.
"""

from collections.abc import Collection

import numpy as np

from semsieve.expander.ranking.members import Signals
from semsieve.storage.arrays import Floats

# Two votes for the steps that say what a name is: what it is listed with, how it is used, and how it is defined. One
# for those that say what it is related to, or that read the same lists again.
VOTES = {
    "wrappers": 1,
    "lists": 2,
    "topics": 1,
    "propagation": 1,
    "contexts": 2,
    "classes": 1,
    "documents": 1,
    "store": 2,
    "vectors": 1,
    "form": 1,
}
# A cost that no support makes up for.
DISQUALIFIED = 2.0 * sum(VOTES.values())
# These steps compare counts, of which a small corpus has too few, so they fade as it shrinks.
_STATISTICAL = ("topics", "contexts", "classes", "documents")


def say_of(step: str, scarcity: float, without: Collection[str]) -> float:
    """From 0 to 1: how far a step is heard."""
    return (step not in without) * (1 - scarcity * (step in _STATISTICAL))


def score(signals: dict[str, Signals], flaws: dict[str, Signals], scarcity: float, without: Collection[str]) -> Floats:
    """`signals` and `flaws` are by step."""
    weighted = [
        (VOTES[step] * say_of(step, scarcity, without) / len(of_step), signal)
        for step, of_step in signals.items()
        for signal in of_step.values()
    ]
    weighted += [(-1, flaw) for step, of_step in flaws.items() if step not in without for flaw in of_step.values()]
    weights, values = zip(*weighted, strict=True)
    scores: Floats = np.array(weights, np.float32) @ np.array(values, np.float32)
    return scores
