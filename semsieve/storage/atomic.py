"""Write a file so that it is either whole or untouched."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike, fsync
from pathlib import Path
from shutil import copymode
from typing import BinaryIO

from semsieve.errors import InputError


@contextmanager
def atomic_write(path: str | PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a temporary file that replaces `path` if the block ends without an exception."""
    target = Path(path).resolve()
    draft, file = _open_draft(path)
    try:
        with file:
            if target.exists():
                copymode(target, draft)
            yield file
            file.flush()
            fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def check_writable(path: str | PathLike[str]) -> None:
    """Raise now the error that `atomic_write` would raise after the work is done."""
    draft, file = _open_draft(path)
    file.close()
    draft.unlink()


def _open_draft(path: str | PathLike[str]) -> tuple[Path, BinaryIO]:
    target = Path(path).resolve()
    if target.exists() and not target.is_file():
        raise InputError(f"{path}: this is a folder or a device; give the name of a file to write")
    draft = target.with_name(f".semsieve-{secrets.token_hex(6)}.part")
    try:
        if target.exists():
            # A rename would replace a read-only file, and fail on one that Excel has open only when the work is done.
            target.open("r+b").close()
    except OSError as error:
        raise InputError(f"{path}: cannot be replaced ({error.strerror}); close it, or give another name") from None
    try:
        return draft, draft.open("xb")
    except OSError as error:
        raise InputError(
            f"{path}: cannot write there ({error.strerror}); choose an existing, writable folder"
        ) from None
