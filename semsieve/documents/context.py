"""What a format's reader is told about its file, and how it reports back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple

from semsieve.documents.problems import Problem


class Note(NamedTuple):
    """A choice that was made, or if it `is_due` something that the user must hear for every file."""

    source: str
    message: str
    is_due: bool


def _unheard(remark: Problem | Note) -> None:
    """For a `Reading` that nobody listens to."""


@dataclass(frozen=True, slots=True)
class Reading:
    name: str
    headers: Sequence[str] = ()  # The columns that the user named.
    encoding: str | None = None
    format: str | None = None
    whole_pages: bool = False
    as_records: bool = False
    size: int | None = 0  # As stored. None for a pipe.
    is_alone: bool = False  # The only file, and named by the user, so it may be a list of texts.
    report: Callable[[Problem | Note], object] = _unheard

    def __reduce__(self) -> tuple[Any, ...]:
        """Whoever listens stays behind."""
        return Reading, tuple(getattr(self, field.name) for field in fields(self)[:-1])

    @property
    def is_stream(self) -> bool:
        return self.size is None

    @property
    def columns(self) -> Sequence[str]:
        """The named columns, if they are those of the text."""
        return () if self.as_records else self.headers

    def skip(self, line: int, message: str) -> None:
        self.report(Problem(self.name, line, message))

    def note(self, message: str) -> None:
        self.report(Note(self.name, message, False))

    def note_columns(self, choice: str) -> None:
        if not (self.headers or self.as_records):
            self.note(choice)

    def leave_out(self, message: str) -> None:
        """For a part of the file that holds no records, as far as can be told."""
        self.report(Note(self.name, message, True))
