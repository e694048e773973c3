"""Terms in running text: runs of words that recur, hold together and stand free of their neighbours.

A new word that the segmenter cut to pieces, such as 内卷, is such a run too.
"""

from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from semsieve.expander.terms.stream import Stream, Uses
from semsieve.storage.arrays import Bools, Floats, Ints, Keys, grouped, mixed, run_starts
from semsieve.text.keys import KeyTable
from semsieve.text.tokens import HAN_WORD, LATIN_WORD, NUMBER_WORD
from semsieve.text.vocabulary import Tag, Vocabulary

LONGEST_PHRASE = 5
# Lower lets in more terms, and more fragments of sentences.
LEAST_QUALITY = 0.15
# A word of this frequency in the language at large is half as good a term as a rare one.
HALF_QUALITY_FREQUENCY = 2e-5
# Higher asks a run to account for more of its words' uses. One with a weak word must account for most.
BOND_POWER, WEAK_BOND_POWER = 0.1, 1.5
# Many phrases are terms, and far fewer single words.
_SINGLE_WORD = 0.6
# How well each part of speech opens a term, and closes one.
_OPENS = {Tag.NOUN: 1.0, Tag.PROPER_NOUN: 0.7, Tag.ADJECTIVE: 0.8, Tag.VERB: 0.4}
_CLOSES = {Tag.NOUN: 1.0, Tag.PROPER_NOUN: 0.7, Tag.VERB: 0.3}
_GERUND_CLOSES, _LETTER_CLOSES = 0.7, 0.3
# A Han stop word that is rarer than this may be a piece of a new word. 的 and 和 are not.
_COMMONEST_PIECE = 1e-3
# These are common, and still open terms: 多环芳烃, 非线性.
_PREFIXES = ("多", "非", "不", "无")
# These verbs stand before many terms and belong to none: 利用神经网络.
_LEADING_VERBS = (
    "利用 采用 运用 借助 带有 具有 含有 存在 进行 开展 提出 给出 得到 获得 建立 构建 实现 提高 降低 介绍 探讨 讨论"
)
# What a use counts for in choosing the usual spelling, if it has a capital, which may be a title's or a sentence's.
_CAPITAL_VOTE = 0.25
# A run is a fragment if this share of its uses lies within keywords, or within longer runs of this quality.
_FRAGMENT_SHARE, _LEAST_WHOLE_QUALITY = 0.8, 0.2


class Phrases(NamedTuple):
    """`quality`, from 0 to 1, says how much each looks like a term. Phrase `numbers[i]` has use `i`."""

    names: list[str]
    quality: Floats
    numbers: Ints
    uses: Uses


class _Roles(NamedTuple):
    """What each word of the stream can be in a term.

    A weak word belongs to one only if the phrase is firmly bound: the "of" in "balance of payments", or 内 in 内卷.
    `free_before` and `free_after` say, from 0 to 1, how surely a term that reaches this word ends there.
    """

    is_usable: Bools
    is_weak: Bools
    opens: Floats
    closes: Floats
    alone: Floats
    free_before: Floats
    free_after: Floats

    @classmethod
    def of(cls, stream: Stream, vocabulary: Vocabulary) -> Self:
        tokens, rows, is_known = stream.tokens, stream.rows, stream.rows >= 0
        tags = np.where(is_known & ~stream.is_gerund, vocabulary.tags[rows], np.uint8(Tag.NOUN))
        frequency, sizes = vocabulary.frequency[rows] * is_known, tokens.ends - tokens.starts
        is_stop, is_number = vocabulary.is_stop[rows] & is_known, tokens.kinds == NUMBER_WORD
        is_han, is_minor = tokens.kinds == HAN_WORD, np.isin(tags, (Tag.FUNCTION_WORD, Tag.ADVERB, Tag.NUMBER))
        is_piece = is_han & (frequency < _COMMONEST_PIECE) & ((sizes == 1) | ((tags == Tag.NUMBER) & ~is_stop))
        is_version = is_number & np.roll(tokens.kinds == LATIN_WORD, 1) & (sizes <= 3)
        is_prefix, is_of, leads = (
            np.isin(rows, vocabulary.rows_of(words), kind="table") & is_known
            for words in (_PREFIXES, ["of"], _LEADING_VERBS.split())
        )
        is_weak = is_piece | is_prefix | is_version | is_of
        is_edge = is_stop | is_minor | is_number

        def by_tag(weights: dict[Tag, float]) -> Floats:
            return np.where(is_edge, 0, np.array([weights.get(tag, 0) for tag in Tag], np.float32)[tags])

        closes = by_tag(_CLOSES)
        closes[stream.is_gerund] *= _GERUND_CLOSES
        closes[sizes == 1] *= _LETTER_CLOSES
        # Verbs, too, lie mostly between terms.
        parting = np.maximum(is_edge | leads, np.float32(0.5) * (tags == Tag.VERB))
        # No term starts within "mild-to-moderate", nor with the unit after a number, as in "10 mg enalapril".
        binds = stream.is_hyphenated | (is_number & stream.runs_on & np.roll(tokens.kinds == LATIN_WORD, -1))
        return cls(
            is_weak | ~is_edge,
            is_weak,
            np.maximum(by_tag(_OPENS) * ~leads, is_piece | is_prefix),
            np.maximum(closes, is_piece | is_version),
            (sizes > 1) * ~is_weak * _SINGLE_WORD * HALF_QUALITY_FREQUENCY / (HALF_QUALITY_FREQUENCY + frequency),
            np.roll(np.maximum(parting, ~stream.runs_on) * ~binds, 1),
            np.maximum(np.roll(parting, -1), ~stream.runs_on) * ~stream.is_hyphenated,
        )


class _Runs(NamedTuple):
    """Distinct runs of words, each with its number of uses."""

    keys: Keys
    counts: Ints
    quality: Floats


def find_phrases(stream: Stream, vocabulary: Vocabulary, keywords: Uses) -> Phrases:
    found, parts = zip(*_runs_by_length(stream, _Roles.of(stream, vocabulary)), strict=True)
    runs, uses = _Runs(*map(np.concatenate, zip(*found, strict=True))), Uses.joined(parts)
    numbers = KeyTable.build(runs.keys, np.arange(len(runs.keys))).find(uses.keys)
    wholes = Uses.joined([keywords, uses.only(runs.quality[numbers] >= _LEAST_WHOLE_QUALITY)])
    is_whole = (
        np.bincount(numbers, _are_within(uses, wholes, len(stream)), len(runs.keys)) < _FRAGMENT_SHARE * runs.counts
    )
    kept = is_whole[numbers]
    numbers, uses = (is_whole.cumsum() - 1)[numbers[kept]], uses.only(kept)
    usual = _usual_uses(stream, numbers, uses)
    names = stream.written(uses.places[usual], (uses.ends - uses.places)[usual])
    return Phrases(names, runs.quality[is_whole], numbers, uses)


def _usual_uses(stream: Stream, numbers: Ints, uses: Uses) -> Ints:
    """For each phrase, a use in its commonest spelling. Of two as common, the shorter and plainer wins."""
    words = np.append(np.uint64(0), mixed(stream.tokens.keys, stream.has_capital, stream.is_hyphenated)).cumsum()
    order, is_first = grouped(mixed(words[uses.ends] - words[uses.places], numbers))
    firsts, counts = order[is_first], np.diff(np.flatnonzero(is_first), append=len(order))
    sizes = stream.tokens.ends[uses.ends[firsts] - 1] - stream.tokens.starts[uses.places[firsts]]
    sizes += stream.is_hyphenated[uses.places[firsts]]
    votes = counts * np.where(stream.has_capital[uses.places[firsts]], _CAPITAL_VOTE, 1) - sizes / 1000
    firsts = firsts[np.lexsort((-votes, numbers[firsts]))]
    return firsts[run_starts(numbers[firsts])]


def _runs_by_length(stream: Stream, roles: _Roles) -> Iterator[tuple[_Runs, Uses]]:
    """The runs that look like terms. Each round lengthens by one word all that have recurred so far."""
    goes_on = stream.runs_on & np.roll(roles.is_usable, -1)
    word_counts = np.zeros(len(stream), np.int32)
    places, keys = np.flatnonzero(roles.is_usable), None
    for length in range(1, LONGEST_PHRASE + 1):
        keys = stream.keys_at(places, keys, length)
        order, is_first = grouped(keys)
        groups = np.empty(len(keys), np.int64)
        groups[order] = is_first.cumsum() - 1
        firsts, counts = order[is_first], np.bincount(groups)
        if length == 1:
            word_counts[places] = counts[groups]
        before = np.bincount(groups, roles.free_before[places])
        after = np.bincount(groups, roles.free_after[places + (length - 1)])
        shape = _shape(places[firsts, None] + np.arange(length), counts, word_counts, roles)
        quality = np.sqrt(before * after) / (counts + 1) * shape * (counts > 1)
        good = quality >= LEAST_QUALITY
        yield (
            _Runs(keys[firsts][good], counts[good], quality[good]),
            Uses(keys, places, places + length).only(good[groups]),
        )
        going = (counts[groups] > 1) & goes_on[places + (length - 1)]
        places, keys = places[going], keys[going]


def _shape(words: Ints, counts: Ints, word_counts: Ints, roles: _Roles) -> Floats:
    """How much each run is built like a term. `words` is runs by the places of their words."""
    first, last = words[:, 0], words[:, -1]
    if words.shape[1] == 1:
        return roles.alone[first] * roles.closes[first]
    # The share of the uses of its rarest word that the run accounts for.
    bond = (counts - 1) / word_counts[words].min(axis=1)
    power = np.where(roles.is_weak[words].any(axis=1), WEAK_BOND_POWER, BOND_POWER)
    return np.asarray(roles.opens[first] * roles.closes[last] * bond**power)


def _are_within(uses: Uses, wholes: Uses, word_count: int) -> Bools:
    """Whether each use is part of a longer one, as "National Bureau" is."""
    ends = np.zeros(word_count + 1, np.int64)
    np.maximum.at(ends, wholes.places + 1, wholes.ends)
    return np.asarray((ends[uses.places + 1] > uses.ends) | (np.maximum.accumulate(ends)[uses.places] >= uses.ends))
