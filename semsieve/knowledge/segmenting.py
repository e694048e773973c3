"""`segment`: the words of Chinese, English or mixed texts, by a store's lexicon."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import overload

from semsieve.documents.document import Document, texts_of
from semsieve.errors import InputError
from semsieve.knowledge.store import SememeStore
from semsieve.text.compiled import chunks_of
from semsieve.text.segmenter import Segmenter
from semsieve.text.threads import map_in_threads

# Callers that loop over texts pass the same terms each time, and should not pay for a new trie each time.
_REMEMBERED_TERM_LISTS = 8


@overload
def segment(texts: str | Document, terms: Iterable[str] = (), *, store: SememeStore | None = None) -> list[str]: ...  # type: ignore[overload-overlap]
@overload
def segment(
    texts: Iterable[str | Document], terms: Iterable[str] = (), *, store: SememeStore | None = None
) -> list[list[str]]: ...
def segment(
    texts: str | Document | Iterable[str | Document], terms: Iterable[str] = (), *, store: SememeStore | None = None
) -> list[str] | list[list[str]]:
    """Return a text's words and punctuation as they were written, or one such list for each of several texts.

    `terms` is a field dictionary: its terms stay whole, however the text writes their case, width or script.
    """
    if not isinstance(store, SememeStore | None):
        raise InputError(f"the store is of type {type(store).__name__}; open a file with SememeStore.load(path)")
    segmenter = _with_terms(
        (store or SememeStore.default()).lexicon.segmenter, (terms,) if isinstance(terms, str) else tuple(terms)
    )
    if isinstance(texts, str | Document):
        return segmenter.words(texts_of([texts]))[0]
    return list(chain.from_iterable(map_in_threads(segmenter.words, chunks_of(texts_of(texts)))))


@lru_cache(_REMEMBERED_TERM_LISTS)
def _with_terms(segmenter: Segmenter, terms: tuple[str, ...]) -> Segmenter:
    return segmenter.with_terms(terms)
