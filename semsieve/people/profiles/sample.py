"""The documents that a finder learns from. They are read once, since most often the same ones are judged next."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import replace

from semsieve.documents.document import Document
from semsieve.people.identity import digest
from semsieve.people.person import PersonProfile
from semsieve.people.profiles.reader import ProfileReader, Reading

# More cost time and add little.
SAMPLE_DOCUMENTS = 3000


class Sample:
    def __init__(self, documents: Iterable[Document], reader: ProfileReader) -> None:
        # Chosen by content, so that neither their order nor their ids matter.
        keyed = ((content_of(document), document) for document in documents)
        chosen = heapq.nsmallest(SAMPLE_DOCUMENTS, keyed, lambda pair: pair[0])
        self._reader = reader
        self._readings = {(content, document.id): reader.read(document) for content, document in chosen}
        self._ids = {id for _, id in self._readings}

    @property
    def profiles(self) -> list[PersonProfile]:
        return [profile for reading in self._readings.values() for profile in reading.profiles]

    def read(self, document: Document) -> Reading:
        """Any document, as the reader would."""
        known = document.id in self._ids and self._readings.get((content_of(document), document.id))
        return known or self._reader.read(document)


def content_of(document: Document) -> bytes:
    return digest(document.title, document.text, document.html, repr(document.fields), *document.keywords)


def numbered(documents: Iterable[Document]) -> Iterator[Document]:
    """A document without an id gets its position."""
    return (document if document.id else replace(document, id=str(at)) for at, document in enumerate(documents))
