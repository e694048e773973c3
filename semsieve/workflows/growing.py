"""Feed an input of any length to a filter: learn from a bounded sample of it, then score it batch by batch."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from semsieve.documents.batch import Batch
from semsieve.documents.document import Document
from semsieve.documents.sampling import Reservoir, Sample, sample_documents
from semsieve.filter.limits import SAMPLE_CHARACTERS, SAMPLE_TEXTS
from semsieve.filter.profile import Profile

# A pipe's filter is fitted again once the stream has grown by this factor: often while the sample is still filling.
EARLY_GROWTH, LATE_GROWTH, LEAST_NEW_TEXTS = 1.5, 3.0, 5
# An input this small stays in memory after sampling, which spares parsing it twice.
_HELD_BYTES, _HELD_TEXTS = 32 << 20, 20_000


def sample_file(batches: Iterable[Batch], size: int, ids: Iterable[str]) -> tuple[Sample, list[Batch] | None]:
    """A sample from across an input of `size` bytes, and its batches if it is small."""
    held: list[Batch] | None = [] if size <= _HELD_BYTES else None

    def watched() -> Iterator[Batch]:
        nonlocal held
        texts = characters = 0
        for batch in batches:
            if held is not None:
                held.append(batch)
                texts, characters = texts + len(batch), characters + sum(map(len, batch.texts))
                held = held if texts <= _HELD_TEXTS and characters <= _HELD_BYTES else None
            yield batch

    sample = sample_documents(watched(), SAMPLE_TEXTS, SAMPLE_CHARACTERS, ids=ids)
    return sample, held


def learn_as_it_grows(
    batches: Iterable[Batch], learn: Callable[[Sequence[Document]], Profile]
) -> Iterator[tuple[Batch, Profile]]:
    """Each batch as it arrives, with a profile learned from a sample of the stream so far, that batch included."""
    reservoir = Reservoir(SAMPLE_TEXTS, SAMPLE_CHARACTERS)
    profile, next_fit = None, 0.0
    for batch in batches:
        reservoir.add(batch)
        if profile is None or reservoir.total >= next_fit:
            profile = learn(reservoir.documents)
            growth = EARLY_GROWTH if reservoir.total < SAMPLE_TEXTS else LATE_GROWTH
            next_fit = max(growth * reservoir.total, reservoir.total + LEAST_NEW_TEXTS)
        yield batch, profile
