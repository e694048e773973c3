import pytest


@pytest.fixture(autouse=True)
def without_the_notice_of_compiling(monkeypatch):
    """Which test sees it depends on what earlier runs left compiled."""
    monkeypatch.setattr("semsieve.text.compiled.on_first_compile", lambda callback: None)
