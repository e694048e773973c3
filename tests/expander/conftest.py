from pathlib import Path

import pytest

from semsieve import Expander, read_documents


@pytest.fixture(scope="session")
def pages():
    return list(read_documents(Path(__file__).parents[2] / "examples" / "pages"))


@pytest.fixture(scope="session")
def expander(pages):
    return Expander().fit(pages)
