"""The marked texts, each divided into words once."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.documents.document import Document, texts_of
from semsieve.errors import InputError
from semsieve.features.bags import Bags, bags_of
from semsieve.features.matrices import Floats
from semsieve.filter.examples import name_of
from semsieve.filter.profile import Profile
from semsieve.text.keys import KeyTable


@dataclass(frozen=True, eq=False)
class Mark:
    name: str
    fingerprint: int
    is_wanted: bool
    language: int
    words: NDArray[np.int32]
    counts: Floats
    sememes: Floats
    encoded: Floats


@dataclass(frozen=True, eq=False)
class Marked:
    """All marks as arrays, the oldest first. `counts` is texts by words, and `signs` 1 if wanted and -1 if not."""

    marks: list[Mark]
    counts: csr_array
    languages: NDArray[np.uint8]
    signs: NDArray[np.float64]
    encoded: Floats

    def sememes(self, *, wanted: bool) -> Floats:
        """Texts by sememes, for the marks of one kind."""
        rows = [mark.sememes for mark in self.marks if mark.is_wanted == wanted]
        return np.array(rows, np.float32).reshape(len(rows), len(self.marks[0].sememes))


class Marks:
    """`index` is the profile's, extended by the words that only marked texts have. It numbers `word_count` words."""

    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._of_text: dict[str, Mark] = {}
        self.index, self.word_count = profile.index, len(profile.examples.rarity)

    def add(self, wanted: Iterable[str | Document], unwanted: Iterable[str | Document]) -> None:
        liked, disliked = _by_text(wanted), _by_text(unwanted)
        if both := liked.keys() & disliked.keys():
            raise InputError(f"{liked[min(both)]!r} is given as both wanted and unwanted; leave it out of one")
        names = liked | disliked
        bags = bags_of(self._profile.segmenter.tokenize(list(names)))
        words, space = self._numbered(bags), self._profile.sememes
        sememes = space.vectors(space.keywords_in(bags.offsets, words, bags.weights)[0]).toarray()
        fingerprints, encoded = bags.fingerprints.tolist(), self._profile.encoded.encode(list(names))
        is_stop = self._profile.examples.rarity.take(words, mode="clip") == 0
        is_stop &= words < self.index.unseen
        for row, (text, name) in enumerate(names.items()):
            items = np.arange(bags.offsets[row], bags.offsets[row + 1])
            items = items[~is_stop[items]]
            self._of_text.pop(text, None)
            if len(items):
                language = int(bags.languages[row])
                self._of_text[text] = Mark(
                    name,
                    fingerprints[row],
                    text in liked,
                    language,
                    words[items],
                    bags.weights[items],
                    sememes[row],
                    encoded[row],
                )

    def remove(self, texts: Iterable[str | Document]) -> None:
        for text in _by_text(texts):
            self._of_text.pop(text, None)

    def __len__(self) -> int:
        return len(self._of_text)

    def together(self) -> Marked:
        marks = list(self._of_text.values())
        rows = ((mark.is_wanted, mark.language, mark.words, mark.counts) for mark in marks)
        is_wanted, languages, words, counts = zip(*rows, strict=True)
        offsets = np.cumsum([0, *map(len, words)], dtype=np.int32)
        matrix = csr_array((np.concatenate(counts), np.concatenate(words), offsets), (len(marks), self.word_count))
        encoded = np.array([mark.encoded for mark in marks])
        return Marked(marks, matrix, np.array(languages, np.uint8), np.where(is_wanted, 1.0, -1.0), encoded)

    def _numbered(self, bags: Bags) -> NDArray[np.int32]:
        new = np.unique(bags.keys[self.index.find(bags.keys) == self.index.unseen])
        if len(new):
            keys, numbers = self.index.own_words.items()
            own_words = KeyTable.build(np.append(keys, new), np.append(numbers, self.word_count + np.arange(len(new))))
            self.index, self.word_count = replace(self.index, own_words=own_words), self.word_count + len(new)
        return self.index.find(bags.keys)


def _by_text(items: Iterable[str | Document]) -> dict[str, str]:
    """Each text's name."""
    items = list(items) if isinstance(items, Iterator) else items
    texts = texts_of(items)
    return {text: name_of(item, text) for item, text in zip(items, texts, strict=True)}
