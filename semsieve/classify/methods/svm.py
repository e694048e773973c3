"""A linear SVM for each class, learnt against the records that it could be confused with, and kept sparse.

The solver is dual coordinate descent on the squared hinge loss. Each class stretches the features that its records
favour, by their naive Bayes log ratio. The SVMs are first solved on all records. A fold then looks only at the records
that were near the margin. Its weights start from nothing: any trace of its own labels in them would be learnt by the
meta-classifier as a sign of the right class.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array

from semsieve.classify.reading.features import Features
from semsieve.classify.sparse import Ints, Sparse, dot
from semsieve.features.matrices import Floats, blocks
from semsieve.storage.arrays import offsets_of
from semsieve.text.compiled import kernel
from semsieve.text.threads import map_in_threads

_VECTOR_SQUARE, _LEVELS = 0.25, 127
# Higher fits the training records more closely.
_COST = 0.4
# At 1 every class would weigh the same, however few records it has.
_BALANCE = 0.3
# A feature's stretch, squared, is the base plus the gain times its squared log ratio.
_BASE_STRETCH, _STRETCH_GAIN, _RATIO_SMOOTHING = 0.5, 1.5, 3.0
# The bias starts at -1, since most records are not in the class, and moves at this pace.
_BIAS_PACE = 0.1
_ROUNDS, _ROUNDS_OF_FOLDS = 6, 4
# A record this far beyond the margin is not looked at again.
_SAFE_DISTANCE = 0.2
# Smaller weights are most of a model's size and time, and change no answer.
_LEAST_WEIGHT = 0.03
# About so many records are visited in one task.
_TASK_RECORDS = 50_000


class Linear(NamedTuple):
    sparse: Sparse
    """Features by classes."""
    dense: Floats
    """Classes by dimensions."""
    biases: Floats


def svm_learner(
    features: Features, width: int, shares: csc_array, rivals: csc_array
) -> Callable[[NDArray[np.bool_]], Linear]:
    """`shares` and `rivals` are records by classes: how far a record is in a class, and whether to learn against it.

    The function that is returned learns from those it is told to use.
    """
    matrix, classes = features.sparse, shares.shape[1]
    tasks = np.split(np.arange(classes), np.flatnonzero(np.diff(rivals.indptr[:-1] // _TASK_RECORDS)) + 1)
    # For each class, the records near its margin and how far each is in it.
    near: dict[int, tuple[Ints, Floats]] = {}
    # The solver mostly waits for memory, so it reads the vectors as bytes.
    levels = np.concatenate(
        [np.rint(features.vectors[rows] * _LEVELS).astype(np.int8) for rows in blocks(len(features))]
    )
    # One record with every feature: going through it is quicker than through many that share theirs.
    every_feature = matrix._replace(offsets=np.array([0, width], np.int32), columns=np.arange(width, dtype=np.int32))
    many_records = width * len(features) / max(len(matrix.columns), 1)

    def learn(is_used: NDArray[np.bool_]) -> Linear:
        uses, rounds = np.zeros(width, np.float32), _ROUNDS_OF_FOLDS if near else _ROUNDS
        _count_uses(matrix, is_used, uses)
        used, sizes = int(is_used.sum()), np.maximum(is_used.astype(np.float32) @ shares, 1)
        costs = (_COST * (np.exp(np.log(sizes).mean()) / sizes) ** _BALANCE).astype(np.float32)
        dense, biases = np.zeros((classes, features.vectors.shape[1]), np.float32), np.zeros(classes, np.float32)

        def solve(task: NDArray[np.intp]) -> list[tuple[Ints, Floats]]:
            table = np.tile(np.array([0, _BASE_STRETCH], np.float32), (width, 1))
            kept, weights, found = np.empty(width + 1, np.int32), np.empty(width + 1, np.float32), []
            for at in task.tolist():
                records, inside = near[at] if at in near else _problem_of(shares, rivals, at)
                records, inside = records[is_used[records]], inside[is_used[records]]
                members = records[inside > 0]
                _stretch(matrix, members, uses, len(members) / (used - len(members) + 1), table)
                left, biases[at] = _descend(matrix, levels, records, inside, costs[at], rounds, table, dense[at])
                if at not in near:
                    near[at] = records[:left].copy(), inside[:left].copy()
                if left < many_records:
                    count = _collect(matrix, records[:left], table, kept, weights)
                else:
                    count = _collect(every_feature, np.zeros(1, np.int32), table, kept, weights)
                found.append((kept[:count].copy(), weights[:count].copy()))
            return found

        solved = [each for task in map_in_threads(solve, tasks) for each in task]
        offsets = offsets_of(np.array([len(kept) for kept, _ in solved])).astype(np.int32)
        kept, weights = map(np.concatenate, zip(*solved, strict=True))
        del solved
        return Linear(Sparse.of(csc_array((weights, kept, offsets), (width, classes)).tocsr()), dense, biases)

    whole = learn(np.ones(len(features), bool))
    rivals = rivals[:, :0]  # Folds do without them, and they are a tenth of the memory.
    return lambda is_used: whole if is_used.all() else learn(is_used)


def _problem_of(shares: csc_array, rivals: csc_array, at: int) -> tuple[Ints, Floats]:
    own = slice(shares.indptr[at], shares.indptr[at + 1])
    members, others = shares.indices[own], rivals.indices[rivals.indptr[at] : rivals.indptr[at + 1]]
    others = others[~np.isin(others, members, kind="table")]
    inside = np.concatenate([shares.data[own], np.zeros(len(others), np.float32)])
    return np.concatenate([members, others], dtype=np.int32), inside


@kernel
def _count_uses(matrix: Sparse, is_used: NDArray[np.bool_], uses: Floats) -> None:
    offsets, columns, _ = matrix
    for record in range(len(is_used)):
        for item in range(np.uint64(offsets[record]), np.uint64(offsets[record + is_used[record]])):
            uses[np.uint32(columns[item])] += np.float32(1)


@kernel
def _stretch(matrix: Sparse, members: Ints, uses: Floats, odds: float, table: Floats) -> None:
    """`table` is features by (weight, squared stretch). The weights are borrowed for counting."""
    offsets, columns, _ = matrix
    smoothing, nothing = np.float32(_RATIO_SMOOTHING), np.float32(0)
    for record in members:
        for item in range(np.uint64(offsets[record]), np.uint64(offsets[record + 1])):
            table[np.uint32(columns[item]), 0] += np.float32(1)
    for record in members:
        for item in range(np.uint64(offsets[record]), np.uint64(offsets[record + 1])):
            feature = np.uint32(columns[item])
            inside = table[feature, 0]
            if inside > 0:
                ratio = (inside + smoothing) / ((uses[feature] - inside) * np.float32(odds) + smoothing)
                favour = max(np.log(ratio), nothing)
                table[feature, 0], table[feature, 1] = 0, _BASE_STRETCH + _STRETCH_GAIN * favour * favour


@kernel
def _descend(
    matrix: Sparse,
    levels: NDArray[np.int8],
    records: Ints,
    shares: Floats,
    cost: np.float32,
    rounds: int,
    table: Floats,
    dense: Floats,
) -> tuple[int, np.float32]:
    """Fills the weights, and moves the records near the margin to the front. Returns their number, and the bias."""
    offsets, columns, values = matrix
    bias, near, pace, duals = np.float32(-1), len(records), np.float32(_BIAS_PACE), np.zeros_like(shares)
    random = one = np.uint64(1)
    for round_number in range(rounds):
        visited, near = near, 0
        for at in range(visited):
            random = random * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            drawn = at + np.int64((random >> np.uint64(32)) * np.uint64(visited - at) >> np.uint64(32))
            record, share, dual = records[drawn], shares[drawn], duals[drawn]
            records[drawn], shares[drawn], duals[drawn] = records[at], shares[at], duals[at]
            item, end = np.uint64(offsets[record]), np.uint64(offsets[record + 1])
            score = bias + dot(dense, levels[record]) * np.float32(1 / _LEVELS)
            square = np.float32(_VECTOR_SQUARE) + pace
            # Two sums of each kind, since an addition must wait for the one before it.
            other_score = other_square = np.float32(0)
            while item + one < end:
                feature, value = np.uint32(columns[item]), values[item]
                other, other_value = np.uint32(columns[item + one]), values[item + one]
                score += table[feature, 0] * value
                square += table[feature, 1] * value * value
                other_score += table[other, 0] * other_value
                other_square += table[other, 1] * other_value * other_value
                item += one + one
            if item < end:
                score += table[columns[item], 0] * values[item]
                square += table[columns[item], 1] * values[item] * values[item]
            sign, softness = np.float32(1 if share else -1), np.float32(0.5 / (cost * share if share else _COST))
            gradient = sign * (score + other_score) - np.float32(1) + softness * dual
            if round_number and not dual and not share and gradient > _SAFE_DISTANCE:
                continue
            change = max(-gradient / (square + other_square + softness), -dual)
            records[near], shares[near], duals[near] = record, share, dual + change
            near += 1
            if change:
                step = change * sign
                for place in range(np.uint64(offsets[record]), end):
                    feature = np.uint32(columns[place])
                    table[feature, 0] += step * values[place] * table[feature, 1]
                per_level = step * np.float32(_VECTOR_SQUARE / _LEVELS)
                for dimension in range(len(dense)):
                    dense[dimension] += per_level * np.float32(levels[record, dimension])
                bias += step * pace
    return near, bias


@kernel
def _collect(matrix: Sparse, records: Ints, table: Floats, kept: Ints, weights: Floats) -> int:
    """Moves the weights that matter out of `table`, and leaves it as new."""
    offsets, columns, _ = matrix
    count = np.uint64(0)
    for record in records:
        for item in range(np.uint64(offsets[record]), np.uint64(offsets[record + 1])):
            feature = np.uint32(columns[item])
            kept[count], weights[count] = feature, table[feature, 0]
            count += np.uint64(abs(table[feature, 0]) > np.float32(_LEAST_WEIGHT))
            table[feature, 0], table[feature, 1] = 0, _BASE_STRETCH
    return int(count)
