"""Merge the names of one thing: 农行 and 农业银行, Giants and New York Giants, dollar and dollars, 番茄 and 西红柿.

Spelling or the store suggests a pair. The corpus can veto it, since a list does not name one thing twice.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations

import numpy as np

from semsieve.expander.indexing.index import Index
from semsieve.expander.ranking.kinds import proper_names
from semsieve.expander.reading.words import HAN
from semsieve.knowledge.store import SememeStore
from semsieve.knowledge.vectors import unit
from semsieve.storage.arrays import Floats, Ints
from semsieve.text.vocabulary import Tag

# Two names that share more than this part of the rarer one's lists are two things.
_MOST_SHARED_LISTS = 0.15
# 北京 and 北京大学 are one entry only if the less likely is at least this share as likely as the other. The same
# share settles which of several longer names a short one stands for.
_LEAST_CHANCE_RATIO = 0.25
# A short form that is not this many times as common as the long one has no other life, so it needs no chance.
_MOST_USES_RATIO = 3
# Words of one sense in the store are synonyms if their vectors or their spellings are this alike.
_LEAST_COSINE, _LEAST_SPELLING_RATIO = 0.8, 0.8
# Rival brands share a sense and have like vectors too, so proper names need more.
_LEAST_COSINE_OF_NAMES = 0.9
# A sense of more names than this is a vague one, such as "a brand".
_MOST_SYNONYMS = 8
# These make another thing of the name that they precede: West Virginia, South Sudan, 北爱尔兰.
_DISTINGUISHING = re.compile(
    r"(north|south|east|west)(ern)?|new|central|upper|lower|equatorial|great|old|赤道|[东南西北中]部"
)
# These only say what the name before them is: 浙江省, 湖人队, Chevron Corp.
_CLASS_ENDING = re.compile(
    "[省市县区州队座节朝代族]|自治区|特别行政区|公司|集团|corp|corporation|inc|co|ltd|plc|ag|group|fc"
)
# 平方米 is not short for 平方千米.
_MULTIPLES = frozenset("十百千万亿毫厘微纳兆")
_HEAD_ADVANTAGE = 4
_MINOR_WORDS = frozenset({"of", "the", "and", "for", "de"})
_WORD = re.compile(r"[^\W_]+")
_COMMON_FREQUENCY = 5e-6
_LONGEST_ABBREVIATION, _MOST_COMPARED = 4, 200


def group_aliases(index: Index, store: SememeStore, names: Ints, spellings: Sequence[str], chances: Floats) -> Ints:
    """For each name, the position of its entry's first name. The names come best first."""
    folded = store.lexicon.segmenter.fold("\n".join(spellings)).split("\n")
    words = [_WORD.findall(name) for name in folded]
    letters = ["".join(name) for name in words]
    position = {name: at for at, name in reversed(list(enumerate(letters)))}
    is_proper = (index.names.capitals[names] > 0.5).tolist()

    equal = list(synonyms(store, index.forms.defined_rows(names), letters))
    longer: dict[int, list[int]] = defaultdict(list)
    for at, name in enumerate(letters):
        equal += [(position[twin], at) for twin in _twins(name) if twin in position]
        for short in _latin_short_forms(words[at]) if is_proper[at] and not HAN.search(name) else ():
            if position.get(short, at) != at and is_proper[position[short]]:
                longer[position[short]].append(at)
    for short_at, at in _han_short_forms(letters, store):
        longer[short_at].append(at)

    uses, groups = index.names.counts[names], _Groups(index, names)

    def is_plausible(short: int, long: int) -> bool:
        if chances[short] >= chances[long]:
            return (
                chances[long] >= _LEAST_CHANCE_RATIO * chances[short]
                or _CLASS_ENDING.fullmatch(letters[long].removeprefix(letters[short])) is not None
            )
        return bool(
            chances[short] >= _LEAST_CHANCE_RATIO * chances[long] or uses[short] <= _MOST_USES_RATIO * uses[long]
        )

    for first, second in equal:
        groups.join(first, second)
    # The longest first, so that Ford Motor is joined to Ford Motor Co before Ford has to choose between them.
    for short_at in sorted(longer, key=lambda at: -len(letters[at])):
        choices = sorted(
            {
                groups.first_of(at)
                for at in longer[short_at]
                if is_plausible(short_at, at) and groups.may_join(short_at, at)
            }
        )
        # What is one thing's name already cannot be another's: 汉 for 汉朝, and then for 汉族.
        if groups.first_of(short_at) in map(groups.first_of, longer[short_at]):
            continue
        if choices and (len(choices) == 1 or chances[choices[1]] < _LEAST_CHANCE_RATIO * chances[choices[0]]):
            groups.join(short_at, choices[0])
    return np.array([groups.first_of(at) for at in range(len(names))], np.int64)


def usual_name(index: Index, names: Ints, chances: Floats) -> int:
    """The position of the name that heads an entry: the likeliest, unless another is far commoner or its singular."""
    uses = index.names.counts[names] * (chances >= _LEAST_CHANCE_RATIO * chances[0]).astype(np.float32)
    uses[0] *= _HEAD_ADVANTAGE
    is_common_plural = index.forms.is_plural[names] & (index.names.capitals[names] < 0.5)
    return int(np.argmax(np.where(is_common_plural, uses / (4 * _HEAD_ADVANTAGE), uses)))


def may_stand_for(typed: str, other: str, store: SememeStore) -> bool:
    """By spelling alone, for two names as they were written. The other may be longer, or lack a part that says little.

    So 工商银行 stands for 中国工商银行, and Chevron for Chevron Corp, but not New York for New York Times.
    """
    other_words = _WORD.findall(store.lexicon.segmenter.fold(other))
    typed, other = "".join(_WORD.findall(store.lexicon.segmenter.fold(typed))), "".join(other_words)
    pairs = _han_short_forms([typed, other], store)
    if typed in (*_twins(other), *_latin_short_forms(other_words)) or (0, 1) in pairs or other in _twins(typed):
        return True
    lacks_class = typed.startswith(other) and _CLASS_ENDING.fullmatch(typed.removeprefix(other))
    return 2 * len(other) > len(typed) and bool((1, 0) in pairs if HAN.search(typed) else lacks_class)


class _Groups:
    def __init__(self, index: Index, names: Ints) -> None:
        self._lists, self._names = index.lists.members.by_name, names
        self._earlier = list(range(len(names)))

    def first_of(self, at: int) -> int:
        while self._earlier[at] != at:
            at = self._earlier[at]
        return at

    def may_join(self, first: int, second: int) -> bool:
        pairs = {(first, second), (self.first_of(first), self.first_of(second))}
        return not any(a != b and self._are_listed_together(a, b) for a, b in pairs)

    def join(self, first: int, second: int) -> None:
        if self.may_join(first, second):
            first, second = sorted((self.first_of(first), self.first_of(second)))
            self._earlier[second] = first

    def _are_listed_together(self, first: int, second: int) -> bool:
        offsets, columns = self._lists.offsets, self._lists.columns
        few, many = sorted(
            (columns[offsets[name] : offsets[name + 1]] for name in self._names[[first, second]]), key=len
        )
        return len(few) > 0 and np.mean(many[many.searchsorted(few) % len(many)] == few) > _MOST_SHARED_LISTS


def synonyms(store: SememeStore, rows: Ints, letters: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Positions of two of the store's words, in one script, that mean the same. A row of -1 is no word.

    The store gives Ohio and Michigan one sense too, so their vectors or spellings must agree.
    """
    table, defined = store.sense_table, np.flatnonzero(rows >= 0)
    having: dict[object, list[int]] = defaultdict(list)
    for at, sense in zip(defined.tolist(), table.word_senses[table.word_offsets[rows[defined]]].tolist(), strict=True):
        having[sense, letters[at].isascii()].append(at)
    is_name = proper_names(store)[rows].tolist()
    pairs: list[tuple[int, int]] = []
    least_cosines: list[float] = []
    for group in having.values():
        if 1 < len(group) <= _MOST_SYNONYMS:
            pairs += combinations(group, 2)
            least = _LEAST_COSINE_OF_NAMES if any(is_name[at] for at in group) else _LEAST_COSINE
            least_cosines += [least] * (len(pairs) - len(least_cosines))
    vectors = unit(store.vectors.of_words(rows[np.array(pairs, np.int64).reshape(-1, 2).T].astype(np.int32).ravel()))
    cosines = np.vecdot(vectors[: len(pairs)], vectors[len(pairs) :])
    for (first, second), is_near in zip(pairs, (cosines >= least_cosines).tolist(), strict=True):
        one, other = letters[first], letters[second]
        is_variant = one[:1] == other[:1] and abs(len(one) - len(other)) <= 1
        if is_near or (is_variant and SequenceMatcher(None, one, other).ratio() >= _LEAST_SPELLING_RATIO):
            yield first, second


def _twins(letters: str) -> list[str]:
    """The singular of a plural, and the other name of a dynasty."""
    if len(letters) > 3 and letters.endswith("s"):
        return [letters[:-1], letters.removesuffix("es"), letters.removesuffix("ies") + "y"]
    return [f"{letters[0]}朝"] if letters[1:] == "代" else []


def _latin_short_forms(words: list[str]) -> set[str]:
    """Ford for Ford Motor Co, Lincoln for Abraham Lincoln, George Bush for George W. Bush, IMF."""
    if len(words) < 2:
        return set()
    forms = {"".join(word[0] for word in words if word not in _MINOR_WORDS)}
    if len(words) > 2:
        forms.add("".join(word for word in words if len(word) > 1))
    if _MINOR_WORDS.isdisjoint(words):
        for cut in range(1, len(words)):
            if not _DISTINGUISHING.fullmatch(words[cut - 1]):
                forms |= {"".join(words[:cut]), "".join(words[cut:])}
    elif "of" in words and len(words[: words.index("of")]) > 1:
        forms.add("".join(words[: words.index("of")]))
    return forms


def _han_short_forms(letters: Sequence[str], store: SememeStore) -> list[tuple[int, int]]:
    """Positions of a short and a long name: 北京 and 北京市, 恒大 and 广州恒大, 工行 and 中国工商银行."""
    position = {name: at for at, name in enumerate(letters) if HAN.search(name)}
    abbreviations: dict[str, list[str]] = defaultdict(list)
    for name in position:
        if 2 <= len(name) <= _LONGEST_ABBREVIATION:
            abbreviations[name[0]].append(name)
    pairs, trimmed = [], []
    for name, at in position.items():
        for cut in range(1, len(name)):
            if name[:cut] in position:
                trimmed.append((position[name[:cut]], at, name[cut:], False))
            if name[cut:] in position and 1 < cut < len(name) - 1 and not _DISTINGUISHING.fullmatch(name[:cut]):
                trimmed.append((position[name[cut:]], at, name[:cut], True))
        for long in {name, name.removeprefix("中国")}:
            shorts = abbreviations.get(long[:1], [])[:_MOST_COMPARED] if len(long) >= _LONGEST_ABBREVIATION else []
            pairs += [(position[short], at) for short in shorts if _abbreviates(short, long)]
    # What is trimmed must be a word: a place in front, or a common noun behind. 印度 is not short for 印度尼西亚.
    vocabulary = store.lexicon.vocabulary
    rows = vocabulary.rows_of([rest for _, _, rest, _ in trimmed])
    is_place = (vocabulary.tags[rows] == Tag.PROPER_NOUN) & (rows >= 0)
    is_common = (vocabulary.frequency[rows] >= _COMMON_FREQUENCY) & (rows >= 0)
    # What several names end in is their class: 银行.
    endings = Counter(short for short, _, _, in_front in trimmed if in_front)
    for (short, at, rest, in_front), place, common in zip(trimmed, is_place, is_common, strict=True):
        is_head = _CLASS_ENDING.fullmatch(rest) or (common and not place and len(rest) > 1)
        # 朝阳区 is 朝阳, but 欧元区 is not 欧元.
        if _DISTINGUISHING.fullmatch(rest) or (rest == "区" and not _is_proper(letters[short], store)):
            is_head = False
        if (in_front and place and endings[short] == 1) or (not in_front and is_head):
            pairs.append((short, at))
    return sorted(pairs)


def _is_proper(word: str, store: SememeStore) -> bool:
    (row,) = store.lexicon.vocabulary.rows_of([word])
    return bool(row < 0 or proper_names(store)[row])


def _abbreviates(short: str, long: str) -> bool:
    """Whether `short` picks characters of `long` in order, with a gap, and one of its last word."""
    if len(short) == _LONGEST_ABBREVIATION and short[-2:] == long[-2:]:  # 香港大学 is not 香港中文大学.
        return False
    # It keeps about a character of each word: 中行 is not 中国光大银行.
    if len(long) > 2 * len(short) + 1 or _MULTIPLES.issuperset(set(long) - set(short)):
        return False
    rest = iter(long)
    return short[-1] in long[-2:] and short not in long and all(character in rest for character in short)
