"""Find the corpus's names, with their boundaries, and every mention of each.

A name is proposed where its boundaries are plain: as a list item, between the marks of an enumeration, in title marks,
as a run of capitalised words. Single words and phrases that hold together are proposed too. Then all are looked for
everywhere.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semsieve.expander.indexing.boundaries import capitalised, enumerated, phrases, sentence_openings
from semsieve.expander.reading.corpus import CAPITAL, SECOND_CAPITAL, STARTS_LINE, VARIANT, Corpus, Spans
from semsieve.expander.reading.structure import LONGEST_NAME
from semsieve.expander.reading.words import JOINER, NUMBER, QUOTE, VERB, Words
from semsieve.storage.arrays import Bools, Bytes, Floats, Ints, Keys, Saved, grouped, mixed, run_starts
from semsieve.text.compiled import kernel
from semsieve.text.keys import KeyTable, finish_key, slot_of

# Within a longer name that has this share of its uses, a name is a mere fragment: York in New York.
_FRAGMENT_SHARE = 0.5
# What a use counts for in choosing the usual spelling, if its capital may be the sentence's or it has a variant form.
_OPENING_VOTE, _VARIANT_VOTE = 0.1, 0.4


@dataclass(frozen=True, eq=False)
class Names(Saved):
    """Sorted by key. `examples` shows each name's usual spelling, and `capitals` the share of uses with a capital."""

    keys: Keys
    counts: Ints
    examples: Spans
    capitals: Floats
    bounded: Ints
    """How often the name was seen with plain boundaries."""

    def __len__(self) -> int:
        return len(self.keys)

    def find(self, keys: Keys) -> Ints:
        """The number of each name, or -1."""
        at = np.minimum(np.searchsorted(self.keys, keys), len(self) - 1)
        return np.where(self.keys[at] == keys, at, -1) if len(self) else at


class Mentions(NamedTuple):
    """In the order of the text; of those that start together, the shortest first."""

    spans: Spans
    names: Ints


def find_names(corpus: Corpus, words: Words) -> tuple[Names, Mentions]:
    stream = corpus.stream
    roles = words.roles[stream]
    is_opening = sentence_openings(corpus, roles)
    items = corpus.lists.items
    bounded = Spans.joined(
        [items, capitalised(corpus, roles, is_opening), *enumerated(corpus, roles, words.is_han[stream])]
    )
    bounded = bounded[_distinct(mixed(bounded.starts, bounded.sizes))]
    somewhere = np.zeros(len(words.roles), np.int32)
    somewhere[stream] = np.arange(len(stream), dtype=np.int32)
    singles = somewhere[words.roles <= VERB]
    proposed = Spans.joined([bounded, Spans(singles, np.ones(len(singles), np.uint8)), *phrases(corpus, words, roles)])

    proposed_keys = words.keys_of_spans(stream, proposed.starts, proposed.sizes)
    keys, firsts, name_of = np.unique(proposed_keys, return_index=True, return_inverse=True)
    divisions = proposed[_distinct(mixed(name_of, proposed.sizes, stream[proposed.starts]))]
    listed = np.zeros(len(stream), np.uint8)
    listed[items.starts] = items.sizes
    bounded_counts = np.bincount(name_of[: len(bounded)], minlength=len(keys)).astype(np.int32)
    table = _table(keys, divisions, corpus, words)
    mentions = _mentions(table, bounded_counts, corpus, words, roles, is_opening, listed)

    has_capital = corpus.flags[mentions.spans.starts] & CAPITAL > 0
    votes = np.where(is_opening[mentions.spans.starts] & has_capital, np.float32(_OPENING_VOTE), np.float32(1))
    capitals = np.bincount(mentions.names, votes * has_capital, len(keys))
    return Names(
        keys=keys,
        counts=np.bincount(mentions.names, minlength=len(keys)).astype(np.int32),
        examples=_usual_spellings(corpus, mentions, votes, proposed[firsts]),
        capitals=(capitals / np.maximum(np.bincount(mentions.names, votes, len(keys)), _OPENING_VOTE)).astype(
            np.float32
        ),
        bounded=bounded_counts,
    ), mentions


def _distinct(keys: Keys) -> Ints:
    order, is_first = grouped(keys)
    return order[is_first]


def _usual_spellings(corpus: Corpus, mentions: Mentions, votes: Floats, examples: Spans) -> Spans:
    """Replace each name's example by a mention in its commonest spelling."""
    starts, sizes = mentions.spans.starts, mentions.spans.sizes
    first, last = (corpus.flags[at] & (CAPITAL | SECOND_CAPITAL | VARIANT) for at in (starts, starts + sizes - 1))
    order, is_first = grouped(mixed(mentions.names, sizes.astype(np.int32) << 16 | first.astype(np.int32) << 8 | last))
    votes = np.where((first | last) & VARIANT, _VARIANT_VOTE * votes, votes)
    firsts = np.flatnonzero(is_first)
    totals = np.add.reduceat(votes[order], firsts)
    winners_last = order[firsts][np.argsort(totals, kind="stable")]
    examples.starts[mentions.names[winners_last]] = starts[winners_last]
    examples.sizes[mentions.names[winners_last]] = sizes[winners_last]
    return examples


def _table(keys: Keys, forms: Spans, corpus: Corpus, words: Words) -> KeyTable:
    """Each name's number, and `len(keys)` for what only begins a name."""
    beginnings = [np.empty(0, np.uint64)]
    for size in range(1, LONGEST_NAME):
        forms = forms[forms.sizes > size]
        beginnings.append(words.keys_of_spans(corpus.stream, forms.starts, np.full(len(forms), size)))
    others = np.sort(np.concatenate(beginnings))
    all_keys = np.concatenate([keys, others[run_starts(others)]])
    return KeyTable.build(all_keys, np.minimum(np.arange(len(all_keys)), len(keys)))


def _mentions(
    table: KeyTable, bounded: Ints, corpus: Corpus, words: Words, roles: Bytes, is_opening: Bools, listed: Bytes
) -> Mentions:
    room, count = 0, len(roles) + 1
    while count > room:
        room = count
        starts, sizes, names = np.empty(room, np.int32), np.empty(room, np.uint8), np.empty(room, np.int32)
        text = (corpus.stream, corpus.flags, roles, is_opening, listed)
        count = _match(table.slots, len(bounded), words.hashes, words.shifts, *text, starts, sizes, names)
    starts, sizes, names = starts[:count], sizes[:count], names[:count]
    whole = np.ones(count, bool)
    _drop_fragments(starts, sizes, names, np.bincount(names), bounded, listed, whole)
    return Mentions(Spans(starts[whole], sizes[whole]), names[whole])


@kernel
def _match(
    slots: Keys,
    name_count: int,
    hashes: Keys,
    shifts: Keys,
    stream: Ints,
    flags: Bytes,
    roles: Bytes,
    is_opening: Bools,
    listed: Bytes,
    starts: Ints,
    sizes: Bytes,
    names: Ints,
) -> int:
    """The number of matches. If that is more than there is room for, the rest are left out."""
    count = 0
    for start in range(len(stream)):
        # A function word starts a name only with a capital: US, The Hague.
        may_start = roles[start] <= NUMBER or flags[start] & CAPITAL > 0
        if not may_start and not listed[start]:
            continue
        state = np.uint64(0)
        for last in range(start, min(start + LONGEST_NAME, len(stream))):
            if last > start and (flags[last] & STARTS_LINE or roles[last] >= QUOTE):
                break
            state = state * shifts[stream[last]] + hashes[stream[last]]
            if roles[last] >= JOINER:
                continue
            name = np.int64(slots[slot_of(slots, finish_key(state)), 1])
            if name < 0:
                break
            may_end = roles[last] <= VERB or (flags[last] & CAPITAL > 0 and not is_opening[last])
            may_end |= roles[last] == NUMBER and last > start
            if name < name_count and ((may_start and may_end) or listed[start] == last + 1 - start):
                if count < len(starts):
                    starts[count], sizes[count], names[count] = start, last + 1 - start, name
                count += 1
    return count


@kernel
def _drop_fragments(
    starts: Ints, sizes: Bytes, names: Ints, counts: Ints, bounded: Ints, listed: Bytes, whole: Bools
) -> None:
    for outer in range(len(starts)):
        if sizes[outer] == 1:
            continue
        inner, end = outer, starts[outer] + sizes[outer]
        while inner > 0 and starts[inner - 1] == starts[outer]:
            inner -= 1
        while inner < len(starts) and starts[inner] < end:
            is_within = inner != outer and starts[inner] + sizes[inner] <= end
            uses, part_uses = counts[names[outer]], counts[names[inner]]
            # A mere phrase, such as "said Smith", does not swallow a name whose boundaries are mostly plain.
            is_within &= bounded[names[outer]] > 0 or 2 * bounded[names[inner]] < part_uses
            if is_within and (uses >= max(2, _FRAGMENT_SHARE * part_uses) or uses == part_uses):
                whole[inner] &= listed[starts[inner]] == sizes[inner]
            inner += 1
