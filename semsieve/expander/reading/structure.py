"""The lists in a page's structure: list items, table columns and rows, repeated siblings, a paragraph's links."""

from typing import NamedTuple

import numpy as np

from semsieve.expander.reading import markup
from semsieve.expander.reading.corpus import (
    AFTER_SPACE,
    COLUMN,
    ITEMS,
    PARAGRAPH,
    ROW,
    SECTION,
    STARTS_LINE,
    SpanLists,
    Spans,
)
from semsieve.expander.reading.markup import END, KIND, LINE, PARENT, PATH, START
from semsieve.expander.reading.words import COMMA, HYPHEN, JOINER, NUMBER, POINT, QUOTE, SENTENCE_END, VERB
from semsieve.storage.arrays import Bools, Bytes, Ints, Keys, grouped, mixed, ranges, run_starts
from semsieve.text.compiled import kernel

LONGEST_NAME = 8
SHORTEST_LIST = 3
# How far above an item its list's container may be, and in how many ever wider lists an item takes part.
_HIGHEST_CONTAINER, _LISTS_AN_ITEM = 6, 2
# A line with more links than this is a list itself; the links of shorter lines are matched by their position.
_MOST_FIELDS = 3
_FARTHEST_HEADING = 12


class _Items(NamedTuple):
    spans: Spans
    blocks: Ints
    """The block that each item is in."""
    shapes: Keys
    """Equal for the items that may be in one list."""

    def where(self, chosen: Bools) -> "_Items":
        return _Items(self.spans[chosen], self.blocks[chosen], self.shapes[chosen])


def find_lists(elements: Ints, owners: Ints, roles: Bytes, flags: Bytes) -> SpanLists:
    """`elements` has START and END in tokens; the other arrays have an item for each token."""
    kinds = elements[:, KIND]
    line_starts = np.flatnonzero(flags & STARTS_LINE)
    line_ends = np.append(line_starts[1:], len(flags))[: len(line_starts)]
    lines = _named(line_starts, line_ends, elements[owners[line_starts], LINE], roles, flags)
    lines = lines.where(lines.blocks > 0)

    has_data = np.zeros(len(elements), bool)
    has_data[elements[(kinds == markup.CELL) & (elements[:, START] < elements[:, END]), PARENT]] = True
    is_header = (kinds == markup.HEADER_CELL) & ~has_data[elements[:, PARENT]]
    headers = lines.where(is_header[lines.blocks])
    headings = lines.where(np.isin(kinds[lines.blocks], (markup.HEADING, markup.HEADER_CELL)))

    found, families = [], [lines]
    for kind in (markup.LINK, markup.SPAN):
        inline = elements[kinds == kind]
        items = _named(inline[:, START], inline[:, END], inline[:, LINE], roles, flags)
        line_of = np.searchsorted(line_starts, items.spans.starts, "right")
        firsts = np.flatnonzero(run_starts(line_of))
        sizes = np.diff(firsts, append=len(line_of))
        in_long_line = np.repeat(sizes > _MOST_FIELDS, sizes)
        found.append(_lists(items.spans, mixed(line_of), np.full(len(line_of), PARAGRAPH))[0])
        position = np.where(in_long_line, _MOST_FIELDS, ranges(np.zeros_like(sizes), sizes))
        families.append(items._replace(shapes=mixed(position, kind)))
    for family in families:
        blocks = elements[family.blocks]
        shapes = mixed(family.shapes, blocks[:, PATH], blocks[:, markup.COLUMN])
        found += _repeated(family._replace(shapes=shapes).where(~is_header[family.blocks]), elements)
    found.append(_rows(lines, elements))
    return _labelled(SpanLists.joined(found), elements, owners, headers, headings)


def _named(starts: Ints, ends: Ints, blocks: Ints, roles: Bytes, flags: Bytes) -> _Items:
    """The name that each of these stretches consists of or leads with, where there is one."""
    starts, ends = starts.astype(np.int64), ends.astype(np.int64)
    _trim(roles, flags, starts, ends)
    chosen = ends > starts
    spans = Spans(starts[chosen], (ends - starts)[chosen].astype(np.uint8))
    return _Items(spans, blocks[chosen], np.zeros(len(spans), np.uint64))


def _repeated(items: _Items, elements: Ints) -> list[SpanLists]:
    """Items of one shape form a list under the lowest element that holds enough of them, and again further up."""
    found = []
    containers = items.blocks
    sizes: Ints = np.ones(len(containers), np.int64)
    memberships = np.zeros(len(containers), np.int64)
    kinds = np.where(elements[containers, KIND] >= markup.CELL, COLUMN, ITEMS)
    for _ in range(_HIGHEST_CONTAINER):
        keys = mixed(items.shapes, containers)
        lists, chosen, sizes = _lists(items.spans, keys, np.where(memberships > 0, SECTION, kinds), sizes)
        found.append(lists)
        memberships += chosen
        going_on = memberships < _LISTS_AN_ITEM
        items, containers = items.where(going_on), elements[containers[going_on], PARENT]
        sizes, memberships, kinds = sizes[going_on], memberships[going_on], kinds[going_on]
    return found


def _rows(lines: _Items, elements: Ints) -> SpanLists:
    """Rows in which every cell is a name, as where a table only lays a list out."""
    cells = lines.where(elements[lines.blocks, KIND] >= markup.CELL)
    rows = elements[cells.blocks, PARENT]
    is_cell = (elements[:, KIND] >= markup.CELL) & (elements[:, START] < elements[:, END])
    widths = np.bincount(elements[is_cell, PARENT], minlength=len(elements))
    full = (np.bincount(rows, minlength=len(elements)) == widths)[rows]
    return _lists(cells.spans[full], mixed(rows[full]), np.full(np.count_nonzero(full), ROW))[0]


def _lists(spans: Spans, keys: Keys, kinds: Ints, earlier: Ints | None = None) -> tuple[SpanLists, Bools, Ints]:
    """The groups of equal key that are long enough and have grown from the `earlier` size of their first item's.

    Also returns, for each item, whether it is in such a list and the size of its group.
    """
    order, is_first = grouped(keys)
    group_of = np.empty(len(order), np.int64)
    group_of[order] = is_first.cumsum() - 1
    sizes, firsts = np.bincount(group_of), order[is_first]
    is_list = (sizes >= SHORTEST_LIST) & (earlier is None or sizes > earlier[firsts])
    firsts = firsts[is_list]
    unlabelled = Spans(spans.starts[firsts], np.zeros(len(firsts), np.uint8))
    lists = SpanLists(
        spans[order[is_list[group_of[order]]]], sizes[is_list], kinds[firsts].astype(np.uint8), unlabelled
    )
    return lists, is_list[group_of], sizes[group_of]


def _labelled(lists: SpanLists, elements: Ints, owners: Ints, headers: _Items, headings: _Items) -> SpanLists:
    """A column is labelled by its header, and any other list by a heading just before it."""
    firsts = lists.labels.starts.copy()
    starts, sizes = lists.labels.starts, lists.labels.sizes
    if len(headings.spans):
        before = np.searchsorted(headings.spans.starts, firsts) - 1
        near = (before >= 0) & (firsts - headings.spans.starts[before] <= _FARTHEST_HEADING)
        near &= (lists.kinds == ITEMS) | (lists.kinds == PARAGRAPH)
        starts[near], sizes[near] = headings.spans.starts[before[near]], headings.spans.sizes[before[near]]
    if len(headers.spans):
        keys = _column_keys(elements, headers.blocks)
        order = np.argsort(keys, kind="stable")
        wanted = _column_keys(elements, elements[owners[firsts], LINE])
        header = order[np.searchsorted(keys[order], wanted) % len(order)]
        headed = (keys[header] == wanted) & (lists.kinds == COLUMN)
        starts[headed], sizes[headed] = headers.spans.starts[header[headed]], headers.spans.sizes[header[headed]]
    return lists


def _column_keys(elements: Ints, cells: Ints) -> Keys:
    tables = elements[elements[cells, PARENT], PARENT]
    tables = np.where(elements[tables, KIND] == markup.TABLE, tables, elements[tables, PARENT])
    return mixed(tables, elements[cells, markup.COLUMN])


@kernel
def _trim(roles: Bytes, flags: Bytes, starts: Ints, ends: Ints) -> None:
    """Narrow each stretch to its name: without numbering, bullets, or a remark after it. Empty if it has none."""
    for item in range(len(starts)):
        start, last = starts[item], ends[item]
        while start < min(last, starts[item] + LONGEST_NAME):
            is_numbering = roles[start] == NUMBER and start + 1 < last and roles[start + 1] >= POINT
            if roles[start] < JOINER and not is_numbering:
                break
            start += 1
        end, has_word = start, False
        while end < last and end - start <= LONGEST_NAME:
            role = roles[end]
            if end > start and (role >= QUOTE or flags[end] & STARTS_LINE):
                break
            if role == HYPHEN and end + 1 < last and flags[end] & flags[end + 1] & AFTER_SPACE:
                break
            has_word |= role <= VERB
            end += 1
        is_sentence = end < last and (roles[end] == SENTENCE_END or (roles[end] == COMMA and last - end > 4))
        is_long = end - start > LONGEST_NAME
        while end > start and roles[end - 1] >= JOINER:
            end -= 1
        starts[item], ends[item] = start, end if has_word and not is_sentence and not is_long else start
