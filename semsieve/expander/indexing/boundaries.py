"""Where names begin and end in running text: capitalised runs, enumerated items, and phrases that hold together."""

import numpy as np

from semsieve.expander.reading.corpus import AFTER_SPACE, AFTER_TAG, CAPITAL, STARTS_LINE, Corpus, Spans
from semsieve.expander.reading.structure import LONGEST_NAME
from semsieve.expander.reading.words import (
    AND,
    ARTICLE,
    COLON,
    COMMA,
    CONNECTOR,
    CUE,
    ETCETERA,
    HYPHEN,
    JOINER,
    LIST_MARK,
    NUMBER,
    OPENING,
    POINT,
    QUOTE,
    SEMICOLON,
    SENTENCE_END,
    VERB,
    Words,
)
from semsieve.storage.arrays import Bools, Bytes, Ints, grouped
from semsieve.text.compiled import kernel, kernel_part

# A phrase needs this many uses, and this many times the uses that chance would give it. Lower finds more and worse.
_FEWEST_USES, _LEAST_ASSOCIATION = 3, 30
_LONGEST_PHRASE, _LONGEST_ITEM = 3, 4
# The first and last items may run on into the sentence, so they are trusted with fewer words; one more in Chinese.
_LONGEST_OUTER_ITEM = 2


def sentence_openings(corpus: Corpus, roles: Bytes) -> Bools:
    """The tokens whose capital letter says nothing."""
    before = np.roll(roles, 1)
    is_opening: Bools = (corpus.flags & STARTS_LINE > 0) | _is_one_of(
        before, POINT, QUOTE, SEMICOLON, COLON, SENTENCE_END
    )
    return is_opening


def capitalised(corpus: Corpus, roles: Bytes, is_opening: Bools) -> Spans:
    starts = np.empty(2 * np.count_nonzero(corpus.flags & CAPITAL), np.int32)
    sizes = np.empty(len(starts), np.uint8)
    count = _read_capitalised(roles, corpus.flags, corpus.widths, is_opening, starts, sizes)
    return Spans(starts[:count], sizes[:count])


def enumerated(corpus: Corpus, roles: Bytes, is_han: Bools) -> list[Spans]:
    """The items of enumerations, and what stands in quotation marks."""
    is_plain = (roles <= NUMBER) | (roles == JOINER) | (roles == HYPHEN)
    # The runs of plain words, each with the role of what opens and closes it. A line's edge counts as a sentence's.
    starts_line = np.append(corpus.flags & STARTS_LINE > 0, True)
    goes_on = np.append(is_plain, False) & np.append(False, is_plain) & ~starts_line
    starts, ends = np.flatnonzero(is_plain & ~goes_on[:-1]), np.flatnonzero(is_plain & ~goes_on[1:]) + 1
    articles = ~starts_line[starts] & (roles[starts - 1] == ARTICLE)
    opens = np.where(starts_line[starts - articles], SENTENCE_END, roles[starts - 1 - articles])
    closes = np.where(starts_line[ends], SENTENCE_END, roles[np.minimum(ends, len(roles) - 1)])
    sizes, in_han = ends - starts, is_han[starts]
    # A Chinese comma divides clauses, not items.
    after_mark = (opens == LIST_MARK) | ((opens == COMMA) & ~in_han)
    before_mark = (closes == LIST_MARK) | ((closes == COMMA) & ~in_han)
    is_short = (sizes <= _LONGEST_ITEM) & (roles[ends - 1] <= VERB)
    is_noun = is_short & (roles[ends - 1] < VERB)

    inner = after_mark & (before_mark | _is_one_of(closes, AND, ETCETERA)) & np.where(in_han, is_short, is_noun)
    quoted = (opens == QUOTE) & (closes == QUOTE) & is_short
    verbs = np.append(False, roles == VERB).cumsum(dtype=np.int32)
    is_phrase = is_noun & (sizes <= _LONGEST_OUTER_ITEM + in_han) & (verbs[ends] == verbs[starts])
    is_phrase &= (corpus.flags[starts] ^ corpus.flags[ends - 1]) & CAPITAL == 0
    first = (
        _is_one_of(opens, CUE, SEMICOLON, COLON, OPENING)
        & (before_mark | _is_one_of(closes, AND, SEMICOLON))
        & is_phrase
    )
    last = (opens == AND) & np.roll(inner | first, 1) & ((closes == ETCETERA) | (closes >= POINT)) & is_phrase
    last |= (opens == AND) & (closes == ETCETERA) & is_short
    last |= _is_one_of(opens, LIST_MARK, SEMICOLON) & starts_line[ends] & is_short
    chosen = inner | quoted | first | last
    links = np.flatnonzero((after_mark | (opens == AND))[1:] & (starts[1:] - ends[:-1] <= 2))
    return [_spans(starts[chosen], sizes[chosen]), *_rhyming(corpus, is_han, starts, ends, links)]


def _rhyming(corpus: Corpus, is_han: Bools, starts: Ints, ends: Ints, links: Ints) -> list[Spans]:
    """Neighbouring items that end in the same word show each other's outer boundary: 看好兴业银行和浦发银行的."""
    stream, found = corpus.stream, []
    is_character = is_han & (corpus.widths <= 3)
    for size in range(2, _LONGEST_ITEM + 1):
        links = links[starts[links + 1] + size <= ends[links + 1]]
        rhymes = stream[ends[links] - 1] == stream[starts[links + 1] + size - 1]
        left, links = links[rhymes], links[~rhymes]
        left_sizes = np.minimum(ends[left] - starts[left], size)
        # The segmenter leaves an unknown name in single characters.
        firsts = ends[left] - left_sizes
        left_sizes += (firsts > starts[left]) & is_character[firsts] & is_character[firsts - 1]
        found += [_spans(ends[left] - left_sizes, left_sizes), _spans(starts[left + 1], np.full(len(left), size))]
    return found


def _is_one_of(roles: Bytes, *wanted: int) -> Bools:
    is_wanted: Bools = np.any([roles == role for role in wanted], axis=0)
    return is_wanted


def _spans(starts: Ints, sizes: Ints) -> Spans:
    return Spans(starts, sizes.astype(np.uint8))


def phrases(corpus: Corpus, words: Words, roles: Bytes) -> list[Spans]:
    """One use of each run of meaningful words that occurs far more often than its two parts would by chance."""
    stream, found = corpus.stream, []
    word_counts = np.bincount(stream)
    goes_on = np.append((roles <= VERB) & (corpus.flags & AFTER_TAG == 0), [False] * _LONGEST_PHRASE)
    starts = np.flatnonzero(roles <= VERB)
    uses = word_counts[stream[starts]]
    for size in range(2, _LONGEST_PHRASE + 1):
        chosen = goes_on[starts + size - 1] & (uses >= _FEWEST_USES)
        starts, head_uses = starts[chosen], uses[chosen]
        sizes = np.full(len(starts), size, np.uint8)
        order, is_first = grouped(words.keys_of_spans(stream, starts, sizes))
        group_sizes = np.diff(np.flatnonzero(is_first), append=len(order))
        uses = np.empty(len(order), np.int64)
        uses[order] = np.repeat(group_sizes, group_sizes)
        firsts = order[is_first][group_sizes >= _FEWEST_USES]
        last = stream[starts[firsts] + size - 1]
        holds = uses[firsts] * max(len(stream), 1e5) >= _LEAST_ASSOCIATION * head_uses[firsts] * word_counts[last]
        firsts = firsts[holds]
        found.append(Spans(starts[firsts], sizes[firsts]))
    return found


@kernel_part
def _capitalised_end(roles: Bytes, flags: Bytes, widths: Bytes, start: int) -> int:
    """Where the run of capitalised words from `start` ends. It goes on over initials, hyphens and ampersands."""
    end = start + 1
    while end < len(roles) and not flags[end] & AFTER_TAG:
        if flags[end] & CAPITAL and (roles[end] <= NUMBER or not flags[end] & AFTER_SPACE or widths[end] == 1):
            end += 1
        elif end + 1 < len(roles) and flags[end + 1] & (CAPITAL | AFTER_TAG) == CAPITAL:
            joins = roles[end] == HYPHEN and not (flags[end] | flags[end + 1]) & AFTER_SPACE
            joins |= (
                roles[end] == JOINER and widths[end] == 1 and flags[end] & AFTER_SPACE == flags[end + 1] & AFTER_SPACE
            )
            joins |= roles[end] == POINT and widths[end - 1] <= 2 and roles[end + 1] <= VERB
            if not joins:
                break
            end += 2
        else:
            break
    return end


@kernel
def _read_capitalised(roles: Bytes, flags: Bytes, widths: Bytes, is_opening: Bools, starts: Ints, sizes: Bytes) -> int:
    count = start = 0
    earlier_start = earlier_end = -LONGEST_NAME
    while start < len(roles):
        if not flags[start] & CAPITAL or (roles[start] > VERB and (is_opening[start] or roles[start] == ARTICLE)):
            start += 1
            continue
        end = _capitalised_end(roles, flags, widths, start)
        if end - start <= LONGEST_NAME and (end - start > 1 or not is_opening[start]):
            starts[count], sizes[count] = start, end - start
            count += 1
        # Bank of England, Isle of the Dead.
        gap = start - earlier_end
        is_linked = (gap == 1 or (gap == 2 and roles[start - 1] == ARTICLE)) and roles[earlier_end] == CONNECTOR
        if is_linked and end - earlier_start <= LONGEST_NAME and not (flags[earlier_end] | flags[start]) & AFTER_TAG:
            starts[count], sizes[count] = earlier_start, end - earlier_start
            count += 1
        earlier_start, earlier_end, start = start, end, end
    return count
