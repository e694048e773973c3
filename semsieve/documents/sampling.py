"""A uniform sample of an input of any size, in bounded memory."""

import heapq
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from semsieve.documents.batch import Batch
from semsieve.documents.document import Document
from semsieve.errors import InputError

Item = TypeVar("Item")


class Draw(Generic[Item]):
    """Gives each record a random key and keeps the `size` highest, so batch boundaries cannot change the sample."""

    def __init__(self, size: int, take: Callable[[Batch, int], Item], *, seed: int = 0) -> None:
        self._size, self._take = size, take
        self._random = np.random.default_rng(seed)
        self._heap: list[tuple[float, int, Item]] = []
        self.total = 0

    def add(self, batch: Batch) -> None:
        keys, heap = self._random.random(len(batch)), self._heap
        candidates = np.flatnonzero(keys > (heap[0][0] if heap and len(heap) == self._size else -1))
        for index in candidates[np.argsort(-keys[candidates])[: self._size]].tolist():
            if len(heap) == self._size and keys[index] <= heap[0][0]:
                break
            keep = heapq.heappush if len(heap) < self._size else heapq.heapreplace
            keep(heap, (float(keys[index]), self.total + index, self._take(batch, index)))
        self.total += len(batch)

    def in_input_order(self) -> list[Item]:
        return [item for _, _, item in sorted(self._heap, key=lambda entry: entry[1])]


class Reservoir(Draw[Document]):
    def __init__(self, size: int, max_characters: int | None = None, *, seed: int = 0) -> None:
        super().__init__(
            size, lambda batch, at: Document(batch.ids[at], text=batch.texts[at][:max_characters]), seed=seed
        )

    @property
    def documents(self) -> list[Document]:
        """In input order. Each has only its id and, as `text`, its content clipped to `max_characters`."""
        return self.in_input_order()


@dataclass(frozen=True, slots=True)
class Sample:
    documents: list[Document]  # As in `Reservoir.documents`.
    total: int
    picked: dict[str, Document]  # Whole documents: one for each of the ids that was found.


def sample_documents(
    batches: Iterable[Batch], size: int, max_characters: int | None = None, *, ids: Iterable[str] = (), seed: int = 0
) -> Sample:
    """One pass over the whole input, which also picks out the records with these `ids`."""
    reservoir = Reservoir(size, max_characters, seed=seed)
    wanted = set(ids)
    picked: dict[str, Document] = {}
    for batch in batches:
        reservoir.add(batch)
        for index, id in enumerate(batch.ids if wanted else ()):
            if id in wanted and picked.setdefault(id, own := batch.documents[index]).content != own.content:
                raise InputError(f"the input has several texts with the id {id!r}; give that text as a file instead")
    return Sample(reservoir.documents, reservoir.total, picked)
