"""Score an input into one output, in its own order, with the help of any other processes."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any, NamedTuple

from semsieve.documents.batch import Batch, picked
from semsieve.documents.readers.json_lines import Parcel
from semsieve.documents.reading import Reader
from semsieve.documents.streams.lines import Block
from semsieve.documents.writers.json_lines import JsonResults, json_lines
from semsieve.documents.writers.rows import Row
from semsieve.documents.writing import Form, ResultWriter
from semsieve.workflows.bulk.helpers import Helpers
from semsieve.workflows.bulk.jobs import Job, ModelFile, Note, RecordsAt, Scored, Tally

# Each piece costs a fixed amount, so a small batch stays whole.
_LEAST_RECORDS = 10


class Listener(NamedTuple):
    """`source` names the input in notes and errors. `progress` hears how many records have been scored."""

    source: str = "the input"
    note: Note = lambda note: None
    progress: Callable[[int], object] = lambda read: None


class _Errand(NamedTuple):
    """Lines to parse, score and format. Each has its own pickled copy of the asker, in whichever process it is done."""

    parcel: Parcel
    asker: bytes


class _Done(NamedTuple):
    """`remarks` are the reader's, and notes."""

    lines: bytes
    written: int
    read: int
    passed: int
    remarks: list[Any]


@dataclass(frozen=True)
class Scoring:
    """A job with its model. Without the model's `file`, no other process can help."""

    job: Job
    model: Any = field(repr=False)
    file: ModelFile | None = None

    @property
    def wants_processes(self) -> bool:
        """An encoder uses every core by itself, and each further copy would take as much memory again."""
        return self.model.encoder is None

    def write(
        self,
        input: Reader | Iterable[Batch],
        writer: ResultWriter,
        listener: Listener = Listener(),  # noqa: B008
        helpers: Helpers | None = None,
    ) -> Tally:
        """The results are the same with any number of helpers."""
        stream = _Stream(input, writer, listener)
        questions, here = stream.questions(self.job, self.model), partial(self.answer, writer.form)
        if helpers and self.file and self.wants_processes and not writer.is_table:
            helpers.share(questions, here, partial(_answer_there, self.job, self.file, writer.form), stream.take)
        else:
            for records_at, question in questions:
                stream.take(records_at, here(question))
        stream.tell()
        return Tally(stream.read, stream.passed)

    def answer(self, form: Form, question: Any) -> Scored | _Done:
        if isinstance(question, _Errand):
            return self._run(question)
        scored = self.job.answer(self.model, question, form)
        return scored._replace(results=JsonResults(scored.results)) if form == "json" else scored

    def _run(self, errand: _Errand) -> _Done:
        (batch, remarks), (ask, notes) = errand.parcel.open(), pickle.loads(errand.asker)
        if not batch:
            return _Done(b"", 0, 0, 0, remarks)
        records_at, question = ask(batch)
        rows, results, read, passed, _ = self.job.answer(self.model, question, "json")
        return _Done(json_lines(records_at(rows), results), len(rows), read, passed, remarks + notes)


class _Stream:
    """`take` may run on another thread, so it leaves what it hears for `tell`."""

    def __init__(self, input: Reader | Iterable[Batch], writer: ResultWriter, listener: Listener) -> None:
        self._input, self._writer, self._listener = input, writer, listener
        self._untold: deque[Any] = deque()
        self._told: set[str] = set()
        self.read = self.passed = 0

    def questions(self, job: Job, model: Any) -> Iterator[tuple[RecordsAt | None, Any]]:
        """Divided alike with and without helpers, since BLAS rounds a row by its place in the matrix."""
        notes: list[str] = []
        ask = job.asker(model, self._listener.source, notes.append)
        for number, part in enumerate(self._parts()):
            if number:
                self._listener.progress(self.read)
            if isinstance(part, Parcel):
                self.tell()
                asker = pickle.dumps((ask, notes))
                yield from ((None, _Errand(piece, asker)) for piece in _divided(part, job.pieces))
                continue
            records_at, question = ask(part)
            self._untold += notes
            notes.clear()
            self.tell()
            for rows in _spans(len(part), job.pieces):
                yield partial(_records_among, records_at, rows), job.piece(question, rows)

    def take(self, records_at: RecordsAt | None, answer: Scored | _Done) -> None:
        self.read, self.passed = self.read + answer.read, self.passed + answer.passed
        if isinstance(answer, _Done):
            self._untold += answer.remarks
            self._writer.write_lines(answer.lines, answer.written)
        elif records_at and answer.rows:
            self._writer.write(records_at(answer.rows), answer.results, answer.shown)

    def tell(self) -> None:
        while self._untold:
            if not isinstance(remark := self._untold.popleft(), str):
                assert isinstance(self._input, Reader)
                self._input.report(remark)
            elif remark not in self._told:
                self._told.add(remark)
                self._listener.note(remark)

    def _parts(self) -> Iterable[Batch | Parcel]:
        if not isinstance(self._input, Reader):
            return self._input
        return self._input.parcels() if self._writer.takes_lines else self._input.batches()


def _spans(length: int, count: int) -> list[range]:
    step = max(_LEAST_RECORDS, -(-length // count))
    return [range(length)[start : start + step] for start in range(0, length, step)]


def _divided(parcel: Parcel, count: int) -> Iterator[Parcel]:
    first, lines = parcel.block
    for rows in _spans(len(lines), count):
        yield parcel._replace(block=Block(first + rows.start, lines[rows.start : rows.stop]))


def _records_among(records_at: RecordsAt, rows: range, places: Sequence[int]) -> Sequence[Row]:
    return records_at(picked(rows, places))


@lru_cache(maxsize=1)
def loaded(job: Job, file: ModelFile) -> Scoring:
    """For a worker, which is asked about one model again and again."""
    model = job.load(file.path)
    file.check()
    return Scoring(job, model, file)


def _answer_there(job: Job, file: ModelFile, form: Form, question: Any) -> Scored | _Done:
    return loaded(job, file).answer(form, question)
