"""The occupation paper's method: an embedding, a bidirectional LSTM and two dense layers, on rebalanced classes."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_array
from torch import nn

from semsieve.classify.evidence.centroids import Centroids
from semsieve.classify.ranking import CANDIDATES, Lessons, Ranked
from semsieve.classify.reading.features import Described, Features
from semsieve.classify.reading.space import RecordSpace
from semsieve.classify.sparse import Ints, best_columns
from semsieve.features.ngrams import PAIR
from semsieve.storage.consistency import expect
from semsieve.storage.container import Arrays

# As in the paper: the words read of each text, and the fewest and most examples of a class.
MOST_WORDS, FLOOR, CAP = 150, 50, 500
_MOST_KNOWN_WORDS = 50_000
_WIDTH, _DROPOUT = 96, 0.25
_BATCH, _LEARNING_RATE = 64, 0.005
# Few records get more passes, so that the network has time to learn at all.
_PASSES, _LEAST_STEPS = 5, 200
_PADDING, _UNKNOWN = 0, 1
_LOWEST_LOG = 20
# torch draws from one generator for the whole process.
_seeded = threading.Lock()


class _Network(nn.Module):  # type: ignore[misc]
    def __init__(self, words: int, classes: int) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, _WIDTH, _PADDING)
        self.lstm = nn.LSTM(_WIDTH, _WIDTH, batch_first=True, bidirectional=True)
        self.dense = nn.Sequential(nn.Linear(2 * _WIDTH, 2 * _WIDTH), nn.ReLU(), nn.Linear(2 * _WIDTH, classes))
        self.dropout = nn.Dropout(_DROPOUT)
        nn.init.normal_(self.embedding.weight[_UNKNOWN:], std=0.1)

    def forward(self, embedded: torch.Tensor) -> torch.Tensor:
        """Texts of one length by words by dimensions."""
        return self.dense(self.dropout(self.lstm(self.dropout(embedded))[0].amax(dim=1)))


@dataclass(frozen=True, eq=False)
class BiLstm:
    prior_votes: ClassVar[tuple[float, ...]] = (3.0,)
    may_be_reranked: ClassVar[bool] = False
    most_folds: ClassVar[int] = 1

    network: _Network

    @classmethod
    def learner(cls, lessons: Lessons) -> Callable[[NDArray[np.bool_]], "BiLstm"]:
        features = lessons.features
        words = min(int(lessons.space.kinds.searchsorted(PAIR)), _MOST_KNOWN_WORDS) + 2

        def learn(is_used: NDArray[np.bool_]) -> BiLstm:
            random = np.random.default_rng(0)
            with _seeded, torch.random.fork_rng([]):
                torch.manual_seed(0)
                network = _Network(words, lessons.shares.shape[1])
                optimiser = torch.optim.Adam(network.parameters(), _LEARNING_RATE, fused=True)
                steps = passes = 0
                while passes < _PASSES or steps < _LEAST_STEPS:
                    texts, classes = rebalanced(lessons.members(is_used), random)
                    batches = np.array_split(_by_length(features, texts), -(-len(texts) // _BATCH))
                    for at in random.permutation(len(batches)).tolist():
                        logits = network(network.embedding(_padded(features, texts[batches[at]], words)))
                        optimiser.zero_grad()
                        nn.functional.cross_entropy(logits, torch.from_numpy(classes[batches[at]])).backward()
                        optimiser.step()
                    steps, passes = steps + len(batches), passes + 1
            return cls(network.eval().requires_grad_(False))

        return learn

    def rank(self, features: Features, centroids: Centroids) -> Ranked:
        count = min(CANDIDATES, self.network.dense[-1].out_features)
        ranked = Ranked(np.empty((len(features), count), np.int32), np.empty((len(features), count, 1), np.float32))
        for texts in _of_equal_length(features):
            logs = self.network(self._embedded(features, texts)).log_softmax(dim=1).numpy()
            ranked.classes[texts] = best = best_columns(logs, count)
            ranked.signals[texts, :, 0] = np.maximum(np.take_along_axis(logs, best, axis=1) / _LOWEST_LOG, -1)
        return ranked

    def effects(self, described: Described, classes: Ints) -> NDArray[np.float64]:
        """Each word's embedding times the slope of the class's score along it."""
        effects, lengths = np.zeros(len(described.words)), np.diff(described.word_offsets)
        for texts in _of_equal_length(described):
            embedded = self._embedded(described, texts).requires_grad_()
            self.network(embedded)[np.arange(len(texts)), classes[texts]].sum().backward()
            if length := min(lengths[texts[0]], MOST_WORDS):
                places = described.word_offsets[texts, None] + np.arange(length)
                effects[places] = (embedded.grad * embedded.detach()).sum(dim=2).numpy()
        return effects

    def check(self, space: RecordSpace, classes: int) -> None:
        expect(self.network.dense[-1].bias.numpy(), np.float32, classes)

    def to_arrays(self) -> Arrays:
        return {name: tensor.numpy() for name, tensor in self.network.state_dict().items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        expect(arrays["embedding.weight"], np.float32, None, _WIDTH)
        expect(arrays["dense.2.weight"], np.float32, None, 2 * _WIDTH)
        network = _Network(max(len(arrays["embedding.weight"]), 2), len(arrays["dense.2.weight"]))
        for name, tensor in network.state_dict().items():
            expect(arrays[name], np.float32, *tensor.shape)
            tensor.copy_(torch.tensor(arrays[name]))
        return cls(network.eval().requires_grad_(False))

    def _embedded(self, features: Features, texts: NDArray[np.intp]) -> torch.Tensor:
        return self.network.embedding(_padded(features, texts, self.network.embedding.num_embeddings))


RANKER = BiLstm


def rebalanced(members: csr_array, random: np.random.Generator) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
    """Texts and their classes: those of a small class repeated up to the floor, and of a large one drawn to the cap."""
    drawn = [
        np.resize(random.permutation(own), np.clip(len(own), FLOOR, CAP) if len(own) else 0)
        for own in np.split(members.indices.astype(np.intp), members.indptr[1:-1])
    ]
    texts, classes = np.concatenate(drawn), np.repeat(np.arange(len(drawn), dtype=np.int64), [*map(len, drawn)])
    order = random.permutation(len(texts))
    return texts[order], classes[order]


def _lengths(features: Features, texts: NDArray[np.intp]) -> NDArray[np.int64]:
    return np.asarray(np.minimum(features.word_offsets[texts + 1] - features.word_offsets[texts], MOST_WORDS))


def _by_length(features: Features, texts: NDArray[np.intp]) -> NDArray[np.intp]:
    return np.argsort(_lengths(features, texts), kind="stable")


def _of_equal_length(features: Features) -> list[NDArray[np.intp]]:
    """Batches that need no padding, so that an answer does not depend on the other records."""
    order = _by_length(features, np.arange(len(features)))
    cuts = np.flatnonzero(np.diff(_lengths(features, order))) + 1
    return [texts[at : at + 4 * _BATCH] for texts in np.split(order, cuts) for at in range(0, len(texts), 4 * _BATCH)]


def _padded(features: Features, texts: NDArray[np.intp], words: int) -> torch.Tensor:
    lengths = _lengths(features, texts)
    is_word = np.arange(max(lengths.max(), 1)) < lengths[:, None]
    numbers = features.words[(features.word_offsets[texts, None] + np.arange(is_word.shape[1]))[is_word]] + 2
    padded = np.full(is_word.shape, _PADDING, np.int64)
    padded[is_word] = np.where(numbers < words, numbers, _UNKNOWN)
    return torch.from_numpy(padded)
