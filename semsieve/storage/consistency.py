"""Check on loading that a file's arrays fit together. A checksum can be forged, and kernels trust their indexes."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from semsieve.errors import InputError


@contextmanager
def checking(path: str | PathLike[str], kind: str) -> Iterator[None]:
    """Around the code that makes an object of a file's arrays and settings, and calls `expect` on them."""
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError):
        raise InputError(f"{path}: the tables of this {kind} do not fit together; make the {kind} again") from None


def expect(array: NDArray[Any], dtype: type[Any], *shape: int | None, within: range | None = None) -> None:
    """`dtype` may be a family, such as `np.integer`, and None is any length. Only `within` reads the values."""
    if not np.issubdtype(array.dtype, dtype):
        raise TypeError(f"{array.dtype} is not {dtype}")
    if any(wanted not in (None, found) for wanted, found in zip(shape, array.shape, strict=True)):
        raise ValueError(f"{array.shape} is not {shape}")
    if within is not None and array.size and not within.start <= array.min() <= array.max() < within.stop:
        raise ValueError(f"a value is not in {within}")


def expect_finite(array: NDArray[Any], dtype: type[Any], *shape: int | None) -> None:
    """As `expect`, for numbers from which scores are made."""
    expect(array, dtype, *shape)
    if not np.isfinite(array).all():
        raise ValueError("a number is not finite")


def expect_offsets(starts: NDArray[Any], rows: int | None, total: int) -> None:
    """As the `indptr` of a sparse matrix with so many rows and `total` entries."""
    expect(starts, np.integer, None if rows is None else rows + 1)
    if starts[0] != 0 or starts[-1] != total or (starts[1:] < starts[:-1]).any():
        raise ValueError(f"the offsets do not rise from 0 to {total}")
