"""Choose from batches that each come with the profile of their time.

Both ways return their counts, and the share of the wanted texts that should be among those kept.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from semsieve.documents.batch import Batch, PickedBatch
from semsieve.documents.writing import ResultWriter
from semsieve.filter.profile import Profile
from semsieve.workflows.bulk.filtering import Filtering
from semsieve.workflows.bulk.jobs import Tally
from semsieve.workflows.bulk.scoring import Scoring


def write_each(batches: Iterable[tuple[Batch, Profile]], job: Filtering, writer: ResultWriter) -> tuple[Tally, float]:
    """Each batch as it arrives."""
    tally, recall = Tally(), 0.0
    for batch, profile in batches:
        tally += Scoring(job, profile).write([batch], writer)
        recall += (profile.expected_recall() - recall) * len(batch) / tally.read
    return tally, recall


def write_best(batches: Iterable[tuple[Batch, Profile]], count: int, writer: ResultWriter) -> tuple[Tally, float]:
    """At the end, the best texts by the last profile, best first."""
    picked: list[tuple[dict[str, Any], str]] = []
    scores, scored_by, lowest, read = np.empty(0), None, -np.inf, 0
    for batch, profile in batches:
        read += len(batch)
        if profile is not scored_by:
            scores, scored_by, lowest = profile.decision_function([text for _, text in picked]), profile, -np.inf
        new = profile.decision_function(batch.texts)
        rows = np.sort(np.argsort(-new, kind="stable")[: min(count, int((new > lowest).sum()))])
        picked += zip(batch.records(rows.tolist()), [batch.texts[row] for row in rows], strict=True)
        scores = np.concatenate([scores, new[rows]])
        # Sorting only when twice the room is used keeps the time linear.
        if len(scores) >= 2 * count:
            picked, scores = _first(count, picked, scores)
            lowest = scores[-1]
    if not scored_by:
        return Tally(), 0.0
    picked, scores = _first(count, picked, scores)
    Scoring(Filtering("all"), scored_by).write([PickedBatch(picked)], writer)
    return Tally(read, len(picked)), 1.0 if len(picked) == read else scored_by.expected_recall(scores[-1])


def _first(count: int, picked: list[Any], scores: Any) -> tuple[list[Any], Any]:
    order = np.argsort(-scores, kind="stable")[:count].tolist()
    return [picked[row] for row in order], scores[order]
