"""`Expander`: fit it to a corpus once, then ask it for the rest of any set."""

import warnings
import zlib
from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from typing import Self
from weakref import WeakKeyDictionary

from semsieve.documents.document import Document
from semsieve.errors import InputError
from semsieve.expander.arguments import as_documents, check_limit, checked
from semsieve.expander.from_corpus import expand_from_corpus
from semsieve.expander.from_store import expand_from_store
from semsieve.expander.indexing.given_names import with_names
from semsieve.expander.indexing.index import Index
from semsieve.expander.ranking.ranker import Ranker
from semsieve.expander.ranking.weights import VOTES
from semsieve.expander.reading.chunks import read_corpus
from semsieve.expander.reading.corpus import Corpus
from semsieve.expander.results import Expansion, UnknownNameWarning
from semsieve.knowledge.store import SememeStore
from semsieve.storage.consistency import checking
from semsieve.storage.container import load_container, part, save_container
from semsieve.text.strings import StringTable

STEPS = (*VOTES, "senses", "reseeding", "aliases")
_PAPER_STEPS = ("wrappers", "lists", "topics", "propagation")
_LEFT_OUT_BY = {"default": (), "paper": tuple(step for step in STEPS if step not in _PAPER_STEPS)}
INDEX_KIND, _FORMAT_VERSION = "corpus index", 3
_fingerprints: WeakKeyDictionary[SememeStore, int] = WeakKeyDictionary()


class RefitWarning(UserWarning):
    """A saved index had to be counted again."""


class Expander:
    """Finds the other members of the set that a few seeds belong to.

    `method` is "default", or "paper" for the paper's steps alone. `without` leaves out further `STEPS`. `terms` are
    names that must stay whole. Until it is fitted, an expander answers from the sememe store.
    """

    def __init__(
        self,
        *,
        method: str = "default",
        store: SememeStore | None = None,
        terms: Iterable[str] = (),
        without: Iterable[str] = (),
    ) -> None:
        self.method, self.store = method, store
        self.terms, self.without = tuple(checked(terms, "term")), tuple(checked(without, "step"))
        if method not in _LEFT_OUT_BY:
            raise InputError(f"unknown method {method!r}; choose from: {', '.join(_LEFT_OUT_BY)}")
        if strange := [step for step in self.without if step not in STEPS]:
            raise InputError(f"unknown step {strange[0]!r}; choose from: {', '.join(STEPS)}")
        self._corpus: Corpus | None = None
        self._index: Index | None = None

    @property
    def document_count(self) -> int:
        """Documents with the same content count once."""
        return len(self._corpus.ids) if self._corpus else 0

    def fit(self, documents: Iterable[str | Document]) -> Self:
        """Read a corpus in place of any earlier one. A string is plain text; give a page as `Document(html=...)`."""
        corpus = self._read(documents, None)
        if not len(corpus.stream):
            raise InputError("there is no text in the corpus; give pages or texts that mention the set")
        self._corpus, self._index = corpus, Index.build(corpus, self._store)
        return self

    def partial_fit(self, documents: Iterable[str | Document]) -> Self:
        """Read more documents. Their names are counted with the others' at the next `expand` or `save`."""
        corpus = self._read(documents, self._corpus)
        self._corpus = corpus if len(corpus.stream) else None
        return self

    def expand(self, seeds: Iterable[str], limit: int | None = None, exclude: Iterable[str] = ()) -> Expansion:
        """The other members, best first: `limit` of them if there are as many, or else up to where the set ends.

        `exclude` names things that are not wanted; what is more like them than like the seeds goes down the list.
        """
        seeds, excluded = checked(seeds, "seed"), checked(() if exclude is None else exclude, "excluded name")
        if not seeds:
            raise InputError("there are no seeds; give at least one member of the set")
        check_limit(limit)
        if index := self._counted():
            index = with_names(index, self._store, seeds + excluded)
            ranker = Ranker(index, self._store, {*_LEFT_OUT_BY[self.method], *self.without})
            expansion = expand_from_corpus(ranker, seeds, excluded, limit)
        else:
            expansion = expand_from_store(self._store, seeds, excluded, limit)
        for name in expansion.unknown:
            warnings.warn(name.describe("the corpus" if index else "the store"), UnknownNameWarning, 2)
        return expansion

    def save(self, path: str | PathLike[str]) -> None:
        if not (index := self._counted()):
            raise InputError(f"{path}: there is nothing to save; fit the expander to a corpus with some text first")
        options = {"method": self.method, "terms": self.terms, "without": self.without}
        save_container(
            path,
            INDEX_KIND,
            index.to_arrays(),
            {"options": options, "counted_by": self._counted_by()},
            version=_FORMAT_VERSION,
        )

    @classmethod
    def load(cls, path: str | PathLike[str], *, store: SememeStore | None = None, mapped: bool = True) -> Self:
        """Windows cannot replace a mapped file: pass `mapped=False` to save to the same path afterwards.

        An index made with another store is counted again from the text that it holds, with a warning.
        """
        arrays, settings = load_container(path, INDEX_KIND, mapped=mapped, version=_FORMAT_VERSION)
        with checking(path, INDEX_KIND):
            expander = cls(store=store, **settings["options"])
            if settings["counted_by"] == expander._counted_by():
                expander._index = Index.from_arrays(arrays)
                expander._corpus = expander._index.corpus
                return expander
            corpus = Corpus.from_arrays(part("corpus", arrays))
        problem = f"{path}: made with another sememe store, so it is being counted again"
        warnings.warn(
            f"{problem}; save it anew, as `semsieve index INDEX -o INDEX` does, to do that once", RefitWarning, 2
        )
        words = map(expander._store.lexicon.segmenter.fold, corpus.words.tolist())
        expander._corpus = replace(corpus, words=StringTable.build(words))
        return expander

    @property
    def _store(self) -> SememeStore:
        return self.store or SememeStore.default()

    def _read(self, documents: Iterable[str | Document], earlier: Corpus | None) -> Corpus:
        return read_corpus(as_documents(documents), self._store.lexicon.with_terms(self.terms), earlier)

    def _counted(self) -> Index | None:
        if self._corpus and (not self._index or self._index.corpus is not self._corpus):
            self._index = Index.build(self._corpus, self._store, self._index.topics if self._index else None)
        return self._index

    def _counted_by(self) -> int:
        store = self._store
        if store not in _fingerprints:
            # The index refers to the store's words, senses and sememes by number. It reads vectors afresh.
            arrays = (
                store.lexicon.vocabulary.to_arrays()
                | store.lexicon.segmenter.folding.to_arrays()
                | store.sense_table.to_arrays()
            )
            _fingerprints[store] = zlib.crc32(repr([zlib.crc32(array.data) for array in arrays.values()]).encode())
        return _fingerprints[store]
