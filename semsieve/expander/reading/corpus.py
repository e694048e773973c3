"""The documents of an index as one stream of tokens, with the lists that their structure shows.

This is all that reading a document leaves behind. The other tables are counted from it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from semsieve.storage.arrays import Bytes, Ints, Keys, Saved, offsets_of
from semsieve.text.keys import KeyTable
from semsieve.text.strings import StringTable

# A token's flags. A VARIANT has an accented, traditional or full-width character. A line starts after a tag too.
CAPITAL, SECOND_CAPITAL, VARIANT, AFTER_SPACE, IN_MENU, AFTER_TAG, STARTS_LINE = (1 << bit for bit in range(7))
# The kinds of list. A SECTION is several lists of one shape taken together.
ITEMS, COLUMN, ROW, PARAGRAPH, ENUMERATION, SECTION = range(6)

_TAG_EDGES_BETWEEN_LETTERS = re.compile("\x1f(?<=[a-z]\x1f)\x1f*(?=[A-Z])")
_INVISIBLE = re.compile("[\x1f\xad\u200b-\u200f\ufeff]")


@dataclass(frozen=True, eq=False)
class Spans(Saved):
    """Runs of tokens."""

    starts: Ints
    sizes: Bytes

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: Ints | np.ndarray) -> "Spans":
        return Spans(self.starts[chosen], self.sizes[chosen])

    @classmethod
    def joined(cls, parts: Sequence["Spans"], shifts: Sequence[int] | Ints | None = None) -> Self:
        shifts = [0] * len(parts) if shifts is None else shifts
        starts = [part.starts + shift for part, shift in zip(parts, shifts, strict=False)]
        return cls(np.concatenate(starts).astype(np.int32), np.concatenate([p.sizes for p in parts]).astype(np.uint8))


@dataclass(frozen=True, eq=False)
class SpanLists(Saved):
    """Each list takes its size of the `items` in turn. Its label is a header or a class word, of size 0 if none."""

    items: Spans
    sizes: Ints
    kinds: Bytes
    labels: Spans

    @classmethod
    def joined(cls, parts: Sequence["SpanLists"], shifts: Sequence[int] | Ints | None = None) -> Self:
        return cls(
            Spans.joined([part.items for part in parts], shifts),
            np.concatenate([part.sizes for part in parts]).astype(np.int32),
            np.concatenate([part.kinds for part in parts]).astype(np.uint8),
            Spans.joined([part.labels for part in parts], shifts),
        )


@dataclass(frozen=True, eq=False)
class Corpus(Saved):
    """Token `t` is word `stream[t]`, written at `places[t]` in its document's UTF-8 text and `widths[t]` bytes long.

    Document `d` has the tokens from `first_tokens[d]` on. `markup[t]` stands for the tags around a page's token, and
    is 0 in plain text. `fingerprints` tell whether a document has been read before.
    """

    ids: StringTable
    texts: StringTable
    fingerprints: Ints
    first_tokens: Ints
    words: StringTable
    word_keys: Keys
    stream: Ints
    places: Ints
    widths: Bytes
    flags: Bytes
    markup: Ints
    lists: SpanLists
    given: int = 0
    """The number of documents before copies were dropped and lines joined."""

    @classmethod
    def joined(cls, parts: Sequence["Corpus"]) -> Self:
        # A word keeps the number of its first use, so those of the first part stay as they are.
        keys, words = (
            np.concatenate([part.word_keys for part in parts]),
            _joined_strings([part.words for part in parts]),
        )
        firsts = KeyTable.build(keys, np.arange(len(keys))).find(keys)
        is_new = firsts == np.arange(len(keys))
        numbers, sizes = (is_new.cumsum(dtype=np.int32) - 1)[firsts], np.diff(words.offsets).astype(np.int64)
        shifts = offsets_of(np.array([len(part.word_keys) for part in parts]))
        streams = [numbers[shift:].take(part.stream) for part, shift in zip(parts, shifts, strict=False)]
        return cls(
            ids=_joined_strings([part.ids for part in parts]),
            texts=_joined_strings([part.texts for part in parts]),
            first_tokens=offsets_of(np.concatenate([np.diff(part.first_tokens) for part in parts])),
            words=StringTable(words.content[is_new.repeat(sizes)], offsets_of(sizes[is_new]).astype(np.uint64)),
            word_keys=keys[is_new],
            stream=np.concatenate(streams),
            lists=SpanLists.joined([part.lists for part in parts], offsets_of(np.array(list(map(len, streams))))),
            given=sum(part.given for part in parts),
            **{
                name: np.concatenate([getattr(part, name) for part in parts])
                for name in ("fingerprints", "places", "widths", "flags", "markup")
            },
        )

    def documents_of(self, tokens: Ints) -> Ints:
        return np.searchsorted(self.first_tokens, tokens, "right") - 1

    def quote(self, spans: Spans) -> list[str]:
        """Each span as it was written."""
        return self.quote_between(spans.starts, spans.starts + spans.sizes.astype(np.int32) - 1)

    def quote_between(self, firsts: Ints, lasts: Ints) -> list[str]:
        """The text from each first token to its last, on one line; empty if the last comes before the first."""
        bases = self.texts.offsets[self.documents_of(firsts)].astype(np.int64)
        starts = bases + self.places[firsts]
        ends = np.where(lasts < firsts, starts, bases + self.places[lasts] + self.widths[lasts])
        content = self.texts.content.data
        spans = map(slice, starts.tolist(), ends.tolist())
        joined = b"\0".join(map(content.__getitem__, spans)).decode(errors="ignore")
        # No text has a NUL, so all are cleaned in one call.
        return [" ".join(text.split()) for text in _without_tag_edges(joined).split("\0")][: len(starts)]


def _without_tag_edges(text: str) -> str:
    return _INVISIBLE.sub("", _TAG_EDGES_BETWEEN_LETTERS.sub(" ", text) if "\x1f" in text else text)


def _joined_strings(tables: Sequence[StringTable]) -> StringTable:
    offsets = offsets_of(np.concatenate([np.diff(table.offsets) for table in tables]))
    return StringTable(np.concatenate([table.content for table in tables]), offsets.astype(np.uint64))
