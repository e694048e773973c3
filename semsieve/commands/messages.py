"""Standard error: messages, and on a terminal a progress bar that steps aside for them."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import click

from semsieve.documents.terminal_table import printable

if TYPE_CHECKING:
    from semsieve.documents.batch import Batch
    from semsieve.documents.problems import Problem
    from semsieve.documents.reading import Reader

# The key in click's `Context.meta` that makes the exit status say that records were skipped.
SKIPPED = "semsieve.skipped"

# A job that is over sooner needs no bar.
_QUIET_SECONDS = 0.5
_BAR_CELLS = 24
_drawn = 0


def say(message: str) -> None:
    clear_progress()
    sys.stderr.write(f"semsieve: {printable(message)}\n")
    sys.stderr.flush()


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def skip_reporter() -> Callable[["Problem"], None]:
    """Tells the user of each skipped record, and has the exit status reflect that. Any thread may call it."""
    meta = click.get_current_context().meta

    def report(problem: "Problem") -> None:
        meta[SKIPPED] = True
        say(f"skipped {problem}")

    return report


def announce_compiling() -> None:
    from semsieve.text.compiled import on_first_compile

    on_first_compile(lambda: say("compiling for this machine; only the first run has to wait for this"))


def with_progress(reader: "Reader", label: str) -> Iterator["Batch"]:
    """The reader's batches. Call `clear_progress` before writing results."""
    started, texts = time.monotonic(), 0
    for batch in reader.batches():
        yield batch
        texts += len(batch)
        if (seconds := time.monotonic() - started) > _QUIET_SECONDS:
            done = min(1.0, reader.bytes_read / reader.total_bytes) if reader.total_bytes else None
            draw_progress(label, done, f"{texts:,} texts, {texts / seconds:,.0f}/s")
    clear_progress()


def draw_progress(label: str, done: float | None, counts: str) -> None:
    if sys.stderr.isatty():
        bar = "" if done is None else f" [{'#' * int(done * _BAR_CELLS):-<{_BAR_CELLS}}] {done:4.0%}"
        _draw(f"{label}{bar} {counts}"[: shutil.get_terminal_size().columns - 1])


def clear_progress() -> None:
    if _drawn:
        _draw("")


def _draw(line: str) -> None:
    """Carriage returns and spaces work on every console, unlike escape sequences."""
    global _drawn
    sys.stderr.write(f"\r{' ' * _drawn}\r{line}")
    sys.stderr.flush()
    _drawn = len(line)
