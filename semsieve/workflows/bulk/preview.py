"""Look at a sample of a big input before all of it is scored."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from semsieve.documents.batch import Batch, PickedBatch
from semsieve.documents.inputs import Input
from semsieve.documents.reading import Reader
from semsieve.documents.sampling import Draw
from semsieve.documents.writing import ResultWriter
from semsieve.errors import InputError
from semsieve.workflows.bulk.jobs import Note
from semsieve.workflows.bulk.scoring import Scoring

# An input of up to so many bytes or files is sampled throughout. Of a larger one, reading all would be half the job.
_WHOLE_BYTES, _WHOLE_FILES = 256 << 20, 16
# The least that is read of a file. Less would spread the sample over more files, which costs the opening of each.
_OPENING_BYTES = 2 << 20
# Some formats do not count the bytes that they read, so an opening also ends at so many characters for each.
_CHARACTERS_A_BYTE = 8
# More would scroll the most doubtful texts off the screen.
_TABLE_ROWS = 20
# Not the seed of the sample that a filter learns from.
_SEED = 1
_Z_95 = 1.96


@dataclass(frozen=True)
class Preview:
    """Of `drawn` records among `seen`, `passed` were kept or accepted."""

    seen: int
    drawn: int
    passed: int

    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share that passes."""
        share, pull = self.passed / self.drawn, _Z_95**2 / self.drawn
        half = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
        return max(0.0, (share + pull / 2 - half) / (1 + pull)), min(1.0, (share + pull / 2 + half) / (1 + pull))


def files_to_open(reader: Reader) -> dict[Input, int]:
    """For an input that is too large to sample throughout: files across it, and how many bytes to read of each.

    Every stretch of the input gives the same share of its bytes, so that a large file counts for more than a small one.
    """
    files, total = reader.inputs, reader.total_bytes or 0
    if total <= _WHOLE_BYTES or len(files) <= _WHOLE_FILES:
        return {}
    chosen, owed = {}, 0
    for found in files:
        size = found.size or 0
        owed += size * _WHOLE_BYTES // total
        if 2 * owed > (least := min(size, _OPENING_BYTES)):
            chosen[found] = max(least, min(size, owed))
            owed -= chosen[found]
    return chosen


def openings(reader: Reader, files: Mapping[Input, int]) -> Iterator[Batch]:
    """What is wrong with these files is left for the full run to report."""
    for found, size in files.items():
        own, characters = Reader(replace(found, found=True), **reader.options, on_problem=lambda problem: None), 0
        for batch in own.batches():
            yield batch
            characters += sum(map(len, batch.texts))
            if own.bytes_read > size or characters > _CHARACTERS_A_BYTE * max(size, _OPENING_BYTES):
                break


def preview(
    scoring: Scoring, batches: Iterable[Batch], size: int, writer: ResultWriter, source: str, note: Note
) -> Preview:
    """Writes a uniform sample, with the records nearest to the cut first. A terminal gets only those."""
    draw = Draw(size, lambda batch, at: (batch.records([at])[0], batch.texts[at]), seed=_SEED)
    for batch in batches:
        draw.add(batch)
    if not draw.total:
        raise InputError(f"{source}: there are no records in it to sample")
    records_at, question = scoring.job.asker(scoring.model, source, note)(PickedBatch(draw.in_input_order()))
    scored, distances = scoring.job.answer_all(scoring.model, question, writer.form)
    rows = sorted(scored.rows, key=distances.__getitem__)[: _TABLE_ROWS if writer.is_table else None]
    shown = {name: [cells[row] for row in rows] for name, cells in scored.shown.items()}
    writer.write(records_at(rows), [scored.results[row] for row in rows], shown)
    return Preview(draw.total, scored.read, scored.passed)
