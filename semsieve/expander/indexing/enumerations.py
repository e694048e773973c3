"""The lists in running text: "A, B and C", "A、B、C等水果", "fruits such as A", with their class words."""

from typing import Any

import numpy as np

from semsieve.expander.indexing.names import Mentions, Names
from semsieve.expander.reading.corpus import ENUMERATION, STARTS_LINE, Corpus, SpanLists, Spans
from semsieve.expander.reading.words import (
    AND,
    ARTICLE,
    CLOSING,
    COMMA,
    CUE,
    ETCETERA,
    JOINER,
    LIST_MARK,
    MODIFIER,
    NOUN,
    OPENING,
    QUOTE,
    SEMICOLON,
    SLASH,
    Words,
)
from semsieve.storage.arrays import Bools, Bytes, Ints
from semsieve.text.compiled import kernel, kernel_part

# "as" leads to a class's members only after "such".
_SUCH, _AS, _OTHER = 1, 2, 3
# Added to the size of a mention whose name has been seen with plain boundaries, so that it outranks any other.
_BOUNDED = 16
_LONGEST_REMARK, _LONGEST_CLASS = 10, 4
# Commas or semicolons alone also divide clauses, so they need more items to make a list; Chinese ones still more.
_FEWEST_WITH_COMMAS, _FEWEST_WITH_CHINESE_COMMAS = 3, 4


def find_enumerations(corpus: Corpus, words: Words, names: Names, mentions: Mentions) -> SpanLists:
    stream = corpus.stream
    # The best mention that starts, and that ends, at each token: the longest, if its boundaries were ever plain.
    starts, sizes = mentions.spans.starts, mentions.spans.sizes
    ranks = sizes | np.where(names.bounded[mentions.names] > 0, _BOUNDED, 0).astype(np.uint8)
    from_here, to_here, longest = (np.zeros(len(stream) + 1, np.uint8) for _ in range(3))
    np.maximum.at(from_here, starts, ranks)
    np.maximum.at(to_here, starts + sizes, ranks)
    np.maximum.at(longest, starts, sizes)

    cues = np.zeros(len(words.roles), np.uint8)
    for cue, spelling in ((_SUCH, "such"), (_AS, "as"), (_OTHER, "other")):
        cues[words.spelt([spelling])] = cue

    items, lists = np.empty((len(starts) + 1, 2), np.int32), np.empty((len(starts) + 1, 3), np.int32)
    text = (words.roles[stream], corpus.flags, words.is_han[stream], cues[stream])
    sizes_at = (from_here % _BOUNDED, to_here % _BOUNDED, longest)
    item_count, count = _read(*text, *sizes_at, items, lists)
    items, lists = items[:item_count], lists[:count]
    kinds = np.full(count, ENUMERATION, np.uint8)
    return SpanLists(
        Spans(items[:, 0], items[:, 1].astype(np.uint8)),
        lists[:, 0],
        kinds,
        Spans(lists[:, 1], lists[:, 2].astype(np.uint8)),
    )


@kernel_part
def _role(roles: Bytes, flags: Bytes, at: int) -> Any:
    """The role of a token that continues its line, or else -1."""
    return np.int64(roles[at]) if 0 <= at < len(roles) and not flags[at] & STARTS_LINE else -1


@kernel_part
def _next_item(roles: Bytes, flags: Bytes, end: int) -> tuple[int, int]:
    """Where the item after the one that ends here starts, and the role of the word or mark between them, or -1."""
    # A closing quotation mark, or the 's of McDonald's.
    at = end + (_role(roles, flags, end) == QUOTE or _role(roles, flags, end) == JOINER)
    if _role(roles, flags, at) == OPENING:
        for close in range(at + 1, at + _LONGEST_REMARK):
            if _role(roles, flags, close) == CLOSING:
                at = close + 1
                break
    link = _role(roles, flags, at)
    if link == QUOTE and at > end:
        return at + 1, LIST_MARK
    if link != COMMA and link != LIST_MARK and link != AND and link != SLASH and link != SEMICOLON:
        return at, -1
    at += 1
    if (link == COMMA or link == SEMICOLON) and _role(roles, flags, at) == AND:  # noqa: SIM109
        at, link = at + 1, AND
    at += _role(roles, flags, at) == ARTICLE
    at += _role(roles, flags, at) == QUOTE
    return at, link if _role(roles, flags, at) >= 0 else -1


@kernel_part
def _class_word(roles: Bytes, flags: Bytes, cues: Bytes, start: int, end: int) -> int:
    """The noun that says what the items between `start` and `end` are, or -1."""
    end += _role(roles, flags, end) == QUOTE
    is_other = _role(roles, flags, end) == AND and _role(roles, flags, end + 1) >= 0 and cues[end + 1] == _OTHER
    if is_other or _role(roles, flags, end) == ETCETERA:
        head = -1
        for at in range(end + 1 + is_other, end + 1 + is_other + _LONGEST_CLASS):
            role = _role(roles, flags, at)
            if role < 0 or role > ETCETERA or (head >= 0 and role > MODIFIER):
                break
            head = at if role == NOUN else head
        return head
    at = start - 1 - (start > 0 and (roles[start - 1] == ARTICLE or roles[start - 1] == QUOTE))
    if at >= 2 and cues[at] == _AS and cues[at - 1] == _SUCH:
        at -= 1
    elif at < 1 or roles[at] != CUE or cues[at] == _AS:
        return -1
    at -= 1 + (at > 1 and (roles[at - 1] == COMMA or roles[at - 1] == OPENING))
    return at if roles[at] == NOUN and _role(roles, flags, at + 1) >= 0 else -1


@kernel
def _read(
    roles: Bytes,
    flags: Bytes,
    is_han: Bools,
    cues: Bytes,
    from_here: Ints,
    to_here: Ints,
    longest: Ints,
    items: Ints,
    lists: Ints,
) -> tuple[int, int]:
    """Fill `items` with (start, size) and `lists` with (items, label's start, label's size). Return their numbers."""
    item_count = count = 0
    end = 1
    while end <= len(roles):
        if not to_here[end]:
            end += 1
            continue
        size: Any = np.int64(to_here[end])
        first, only_commas, link = item_count, True, COMMA
        start = end - size
        while size:
            items[item_count, 0], items[item_count, 1] = start, size
            item_count += 1
            end = start + size
            # English lists end with their "and"; in Chinese another may follow.
            was_last = link == AND and not is_han[start] and item_count - first > 2
            had_semicolon = link == SEMICOLON
            start, link = _next_item(roles, flags, end)
            # Semicolons part all the items or none: "Paris, France; Rome, Italy" is no list.
            if item_count - first > 1 and had_semicolon != (link == SEMICOLON) and link != AND:
                break
            if link < 0 or was_last or (link == COMMA and not only_commas):
                break
            is_enclosed = _next_item(roles, flags, start + longest[start])[1] >= 0
            size = np.int64(longest[start] if is_enclosed else from_here[start])
            # A Chinese comma before an enumeration ends a clause.
            if size and link == COMMA and is_han[start] and _next_item(roles, flags, start + size)[1] != COMMA:
                size *= item_count - first > 1 and not is_enclosed
            only_commas &= (link == COMMA) | (link == SEMICOLON) | (size == 0)
        length, opening = item_count - first, items[first, 0]
        label = _class_word(roles, flags, cues, opening, end)
        fewest = 2 if not only_commas else _FEWEST_WITH_CHINESE_COMMAS if is_han[opening] else _FEWEST_WITH_COMMAS
        if length >= fewest or label >= 0:
            lists[count, 0], lists[count, 1], lists[count, 2] = length, opening if label < 0 else label, label >= 0
            count += 1
        else:
            item_count = first
        end += 1
    return item_count, count
