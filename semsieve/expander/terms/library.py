"""Everything that is counted once for a corpus, whatever the seeds."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from semsieve.documents.document import Document
from semsieve.errors import InputError
from semsieve.expander.sparse import Rows
from semsieve.expander.terms.candidates import Candidates
from semsieve.expander.terms.field import FieldFinder
from semsieve.expander.terms.passages import Passages
from semsieve.expander.terms.space import PassageSpace
from semsieve.expander.terms.stream import Stream
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import Saved


@dataclass(frozen=True, eq=False)
class Library(Saved):
    passages: Passages
    candidates: Candidates
    space: PassageSpace

    @classmethod
    def read(cls, documents: Iterable[Document], store: SememeStore) -> Self:
        passages, keywords = Passages.read(documents, store.lexicon.segmenter.folding)
        stream = Stream.of(passages.strings, store.lexicon)
        if not len(stream):
            raise InputError("there is no text to find terms in; give papers, or any texts on the field")
        return cls(passages, Candidates.of(stream, keywords, store.lexicon), PassageSpace.of(stream, store))

    @cached_property
    def finder(self) -> FieldFinder:
        counts, passages = self.candidates.passage_counts, self.candidates.passages
        shared = Rows.build(counts[counts > 1], passages[(counts > 1).repeat(counts)], None, len(self.passages))
        return FieldFinder(self.space, shared)
