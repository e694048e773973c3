"""Find the data files of the packages that are installed only for the build."""

from importlib.util import find_spec
from pathlib import Path

from semsieve.errors import InputError


def package_file(package: str, *parts: str) -> Path:
    """The package is never imported: only its data is wanted, and some of these packages load it all on import."""
    spec = find_spec(package)
    if spec is None or not spec.submodule_search_locations:
        raise InputError(
            f"compiling the store needs the package {package}; install the build requirements in pyproject.toml"
        )
    return Path(next(iter(spec.submodule_search_locations)), *parts)
