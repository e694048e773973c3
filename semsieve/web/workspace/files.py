"""From files to a collection's documents, and from results to a file to download."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, Literal

from semsieve.documents.document import Document
from semsieve.documents.inputs import find_inputs
from semsieve.documents.problems import Problem
from semsieve.documents.reading import Reader
from semsieve.documents.writing import open_results
from semsieve.web.jobs import Job
from semsieve.web.responses import Download
from semsieve.web.workspace.collections import Report
from semsieve.web.workspace.workspace import Workspace

Format = Literal["csv", "xlsx", "jsonl", "json", "tsv", "html", "ris"]
Results = Iterator[tuple[Any, Any]]
"""Each of the user's records, with our result for it."""

WRITTEN_AT_ONCE = 1000
_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*\ud800-\udfff]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_NAME, _MOST_PROBLEMS = 60, 50
# The PDF library may be used by one thread at a time.
_reading = threading.Lock()


def file_name(name: str) -> str:
    """One that any system takes, and that stays in its folder. It keeps the end, where the suffix is."""
    name = _NOT_IN_NAMES.sub("_", name)[-_LONGEST_NAME:].strip(" .") or "file"
    return f"_{name}" if _DEVICE.match(name) else name


def read_files(
    paths: Sequence[Path], folder: Path, report: Report, job: Job, **options: Any
) -> Iterator[list[Document]]:
    """Batches of documents. Their ids and all messages name the files as seen from `folder`."""

    def skip(problem: Problem) -> None:
        report.skipped += 1
        report.problems += [str(problem)] * (len(report.problems) < _MOST_PROBLEMS)

    inputs = [replace(own, name=Path(own.name).relative_to(folder).as_posix()) for own in find_inputs(paths)]
    reader = Reader(*inputs, on_problem=skip, on_note=report.notes.append, **options)
    job.report("reading", 0)
    with job.holding(_reading):
        for batch in reader.batches():
            job.report("reading", reader.bytes_read / (reader.total_bytes or 1))
            yield batch.documents
    job.commit()


def write_results(name: str, format: Format, results: Callable[[bool], Results], workspace: Workspace) -> Download:
    """`results` is told whether the file is for people, who get each piece of evidence as a line of text."""
    with workspace.scratch() as folder:
        with open_results(path := folder / f"{file_name(name)}.{format}") as writer:
            pairs = results(writer.wants_cells)
            while batch := list(islice(pairs, WRITTEN_AT_ONCE)):
                writer.write([record for record, _ in batch], [result for _, result in batch])
        return Download(path.name, path.read_bytes())


def write_saved(name: str, suffix: str, save: Callable[[Path], object], workspace: Workspace) -> Download:
    """A profile or a model."""
    with workspace.scratch() as folder:
        save(path := folder / f"{file_name(name.removesuffix(f'.{suffix}'))}.{suffix}")
        return Download(path.name, path.read_bytes())
