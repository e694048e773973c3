"""Find more of what you want from a few examples, in Chinese and English."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from semsieve.errors import InputError

# Imported on first use, so that `semsieve --help` pays for neither numba nor scikit-learn.
_MODULE_OF = {
    "InputError": "semsieve.errors",
}
__all__ = ["InputError"]


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'semsieve' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
