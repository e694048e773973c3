"""What each text of a sample is to the filter, and the folds that leave examples out in turn."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from semsieve.features.matrices import Floats

Rows = NDArray[np.intp]

# With more examples than this, several are left out at once.
MOST_FOLDS = 16
# Many counterexamples together weigh this much beside the examples. Higher also loses texts that resemble both.
COUNTEREXAMPLE_WEIGHT = 0.5
# All made-up texts together count as this many real ones in what is taken to be ordinary.
GENERAL_WEIGHT = 5
# Where no unlabelled text has the examples' words, the scores hardly spread; this bounds the examples' own.
HIGHEST_STANDARD_SCORE = 30


@dataclass(frozen=True, eq=False)
class Roles:
    """Row numbers. `general` are the made-up texts that pad a small stream.

    Scores are arrays of rows by trials. Trial 0 learns from all examples, and each other one leaves a fold out.
    """

    examples: Rows
    counterexamples: Rows
    stream: Rows
    general: Rows
    row_count: int

    @cached_property
    def held_out_in(self) -> Rows:
        """For each example, the trial that does not see it. Empty if there is only one example."""
        count = len(self.examples)
        return 1 + np.arange(count if count > 1 else 0) % MOST_FOLDS

    @cached_property
    def seen(self) -> Floats:
        """Examples by trials: 1 where the trial learns from the example."""
        seen = np.ones((len(self.examples), 1 + self.held_out_in.max(initial=0)), np.float32)
        seen[np.arange(len(self.held_out_in)), self.held_out_in] = 0
        return seen

    @cached_property
    def ordinary(self) -> Floats:
        """Each row's part in the mean of the unlabelled texts."""
        weights = np.zeros(self.row_count, np.float32)
        weights[self.stream] = 1
        weights[self.general] = GENERAL_WEIGHT / (len(self.general) + len(self.stream))
        return np.asarray(weights / weights.sum(), np.float32)

    @cached_property
    def contrast(self) -> Floats:
        """Rows by trials: the weights that lead from the ordinary and the counterexamples to the examples."""
        weights = np.zeros((self.row_count, self.seen.shape[1]), np.float32)
        weights[self.examples] = self.seen / self.seen.sum(axis=0)
        weights[self.counterexamples] = -COUNTEREXAMPLE_WEIGHT / (len(self.counterexamples) + 1)
        return np.asarray(weights - np.outer(self.ordinary, weights.sum(axis=0)), np.float32)

    def spread(self, scores: Floats) -> Floats:
        """The standard deviation of the unlabelled texts' scores."""
        deviations = scores - self.ordinary @ scores
        least = deviations[self.examples].mean(axis=0) / HIGHEST_STANDARD_SCORE
        return np.asarray(np.maximum(np.sqrt(self.ordinary @ deviations**2), least) + 1e-9, np.float32)

    def standardised(self, scores: Floats) -> Floats:
        return np.asarray((scores - self.ordinary @ scores) / self.spread(scores), np.float32)

    def held_out(self, scores: Floats) -> Floats:
        """Each example's score in the trial that did not see it."""
        return scores[self.examples[: len(self.held_out_in)], self.held_out_in]

    def held_out_ranks(self, scores: Floats) -> Rows:
        """How many of the stream's texts are above each example in the trial that did not see it."""
        ordered = np.sort(-scores[self.stream].T, axis=1)
        pairs = zip(self.held_out_in, self.held_out(scores), strict=True)
        return np.array([ordered[trial].searchsorted(-score) for trial, score in pairs], np.intp)
