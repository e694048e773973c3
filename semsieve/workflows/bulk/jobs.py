"""What filtering and classifying have in common: batches become questions, whose answers any process can work out."""

from collections.abc import Callable, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Protocol

from semsieve.documents.batch import Batch
from semsieve.documents.inputs import stamp_of_path
from semsieve.documents.writers.rows import Row
from semsieve.documents.writing import Form, Shown
from semsieve.errors import InputError

Note = Callable[[str], object]
RecordsAt = Callable[[Sequence[int]], Sequence[Row]]
# For a batch: how to get its records, and no more of it than the job's `answer` needs.
Asker = Callable[[Batch], tuple[RecordsAt, Any]]


class Scored(NamedTuple):
    """The places in the batch of the records to write, and their results. `passed` were kept, or accepted."""

    rows: Sequence[int]
    results: Sequence[Row]
    read: int
    passed: int
    shown: Shown


@dataclass(frozen=True)
class Tally:
    read: int = 0
    passed: int = 0
    skipped: int = 0
    merged: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(int.__add__, astuple(self), astuple(other)))


class Job(Protocol):
    """A frozen dataclass whose `repr` has every option that bears on the results, and so not where an encoder lies.

    The model is a `Profile` or a `Model`.
    """

    # A helper gets a megabyte of input in so many pieces, each of about a tenth of a second or less.
    # Otherwise the other processes would wait long for its last ones.
    pieces: ClassVar[int]

    def load(self, path: str) -> Any: ...

    def asker(self, model: Any, source: str, note: Note) -> Asker:
        """It may remember the batches so far. It is pickled for other processes, so it must not hold the model."""

    def piece(self, question: Any, rows: range) -> Any:
        """The same question about some of its records."""

    def answer(self, model: Any, question: Any, form: Form) -> Scored: ...

    def answer_all(self, model: Any, question: Any, form: Form) -> tuple[Scored, list[float]]:
        """For every record, on whichever side of the cut it is, with its distance from the cut."""

    def __hash__(self) -> int: ...


class ModelFile(NamedTuple):
    """`stamp` is from before the model was loaded, so that no other process can be given another one unnoticed."""

    path: str
    stamp: str | None

    @classmethod
    def at(cls, path: str) -> "ModelFile":
        return cls(path, stamp_of_path(path))

    def check(self) -> None:
        if stamp_of_path(self.path) != self.stamp:
            raise InputError(f"{self.path}: it was saved again while this job used it; run the job again")

    def read(self) -> bytes:
        content = Path(self.path).read_bytes()
        self.check()
        return content
