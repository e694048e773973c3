import pytest

from semsieve.knowledge.store import SememeStore


@pytest.fixture(scope="session")
def lexicon():
    return SememeStore.default().lexicon


@pytest.fixture(scope="session")
def segmenter(lexicon):
    return lexicon.segmenter


@pytest.fixture(scope="session")
def cut():
    """A text's words by plain slicing."""

    def words_of(segmenter, text, symbols=False):
        tokens = segmenter.tokenize([text], symbols=symbols)
        return [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]

    return words_of
