"""TOML files that people write by hand."""

import re
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

from semsieve.documents.problems import Unreadable
from semsieve.documents.streams.decoding import as_utf8
from semsieve.errors import InputError

_SEPARATORS = re.compile(r"[,，、;；\n]")


def read_toml(path: str | PathLike[str]) -> dict[str, Any]:
    try:
        return tomllib.loads(b"".join(as_utf8(iter([Path(path).read_bytes()]), None, lambda note: None)).decode())
    except OSError as error:
        raise InputError(f"{path}: cannot read this file ({error.strerror}); check the path") from None
    except (tomllib.TOMLDecodeError, UnicodeError, Unreadable) as error:
        hint = "put straight quotes around texts and Chinese keys, and write / or \\\\ in paths"
        raise InputError(f"{path}: this is not TOML: {error}; {hint}") from None


def strings_of(value: object, place: str) -> list[str]:
    """The items of a list, or of one string with commas between them."""
    items = _SEPARATORS.split(value) if isinstance(value, str) else value
    if not isinstance(items, list | tuple) or not all(isinstance(item, str) for item in items):
        raise InputError(f'{place} must be a list of texts, as in ["inflation", "货币政策"]')
    return [" ".join(item.split()) for item in items if item.strip()]
