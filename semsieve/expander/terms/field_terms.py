"""`FieldTerms`: fit it to papers once, then grow the dictionary of any field in them."""

from collections.abc import Iterable
from os import PathLike
from typing import Self

from semsieve.documents.document import Document
from semsieve.errors import InputError
from semsieve.expander.arguments import as_documents, check_limit, checked
from semsieve.expander.terms.library import Library
from semsieve.expander.terms.query import Query
from semsieve.expander.terms.results import Dictionary
from semsieve.features.matrices import one_blas_thread
from semsieve.knowledge.store import SememeStore
from semsieve.storage.consistency import checking
from semsieve.storage.container import load_container, save_container

METHODS = ("default", "snowball")
NO_SEEDS = "there are no seeds; give at least one term of the field"
_KIND, _FORMAT_VERSION = "term index", 2


class FieldTerms:
    """Grows a field's dictionary from a few of its terms, out of papers with keywords or any plain text.

    `method` is "default", or "snowball" for the paper's method, which follows shared keywords wherever they lead.
    """

    def __init__(self, *, method: str = "default", store: SememeStore | None = None) -> None:
        if method not in METHODS:
            raise InputError(f"unknown method {method!r}; choose from: {', '.join(METHODS)}")
        self.method, self.store = method, store
        self._library: Library | None = None

    def fit(self, documents: Iterable[str | Document]) -> Self:
        """Read papers or texts in place of any earlier ones. Those of other fields help to show where one ends."""
        # The work is divided among our own threads, in fixed blocks, so that no sum depends on their number.
        with one_blas_thread():
            self._library = Library.read(as_documents(documents), self._store)
        return self

    def grow(self, seeds: Iterable[str], limit: int | None = None, exclude: Iterable[str] = ()) -> Dictionary:
        """The field's other terms, best first: `limit` of them if there are as many, or else up to where it ends.

        `exclude` names terms of neighbouring fields. If no text has a seed, the dictionary is empty.
        """
        seeds, excluded = checked(seeds, "seed"), checked(() if exclude is None else exclude, "excluded term")
        if not seeds:
            raise InputError(NO_SEEDS)
        check_limit(limit)
        query = Query.of(self._fitted, self._store, seeds, excluded)
        with one_blas_thread():
            return query.by_snowball(limit) if self.method == "snowball" else query.by_field(limit)

    def save(self, path: str | PathLike[str]) -> None:
        save_container(path, _KIND, self._fitted.to_arrays(), {"method": self.method}, version=_FORMAT_VERSION)

    @classmethod
    def load(cls, path: str | PathLike[str], *, store: SememeStore | None = None, mapped: bool = True) -> Self:
        """Windows cannot replace a mapped file: pass `mapped=False` to save to the same path afterwards."""
        arrays, settings = load_container(path, _KIND, mapped=mapped, version=_FORMAT_VERSION)
        with checking(path, _KIND):
            loaded = cls(method=settings["method"], store=store)
            loaded._library = Library.from_arrays(arrays)
        return loaded

    @property
    def _store(self) -> SememeStore:
        return self.store or SememeStore.default()

    @property
    def _fitted(self) -> Library:
        if self._library is None:
            raise InputError("there are no papers to grow terms from; call fit(papers) first")
        return self._library
