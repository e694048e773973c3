"""Merge the names of one thing: 农行 and 农业银行, Giants and New York Giants, dollar and dollars, 番茄 and 西红柿.

Spelling or the store suggests a pair. The corpus can veto it, since a list does not name one thing twice.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from semsieve.expander.indexing.arrays import Floats, Ints
from semsieve.expander.indexing.index import Index
from semsieve.expander.indexing.words import HAN
from semsieve.knowledge.store import SememeStore
from semsieve.text.vocabulary import Tag

# Two names that share more than this part of the rarer one's lists are two things.
_MOST_SHARED_LISTS = 0.15
# An alias must be about as likely a member as its entry, or 北京大学 would be taken for a name of 北京.
_LEAST_CHANCE_RATIO = 0.15
# A sense of more names than this is a vague one, such as "a brand".
_MOST_SYNONYMS = 4
_LEAST_SYNONYM_PRIOR = 0.5
# These make another thing of the name that they precede: West Virginia, South Sudan, 北爱尔兰.
_DISTINGUISHING = re.compile(
    r"(north|south|east|west)(ern)?|new|central|upper|lower|equatorial|great|old|赤道|北部|南部"
)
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

    equal = list(_synonyms(index, store, names))
    longer: dict[int, list[int]] = defaultdict(list)
    for at, name in enumerate(letters):
        equal += [(position[singular], at) for singular in _singulars(name) if singular in position]
        for short in _latin_short_forms(words[at]) if is_proper[at] and not HAN.search(name) else ():
            if position.get(short, at) != at and is_proper[position[short]]:
                longer[position[short]].append(at)
    for short_at, at in _han_short_forms(letters, store):
        longer[short_at].append(at)

    groups = _Groups(index, names, chances)
    for first, second in equal:
        groups.join(first, second)
    # The longest first, so that Ford Motor is joined to Ford Motor Co before Ford has to choose between them.
    for short_at in sorted(longer, key=lambda at: -len(letters[at])):
        choices = {groups.first_of(at): at for at in longer[short_at] if groups.may_join(short_at, at)}
        if len(choices) == 1:
            groups.join(short_at, *choices.values())
    return np.array([groups.first_of(at) for at in range(len(names))], np.int64)


def is_short_form(short: str, long: str, store: SememeStore) -> bool:
    """By spelling alone, for two names as they were written."""
    short_words, long_words = (_WORD.findall(store.lexicon.segmenter.fold(name)) for name in (short, long))
    short, long = "".join(short_words), "".join(long_words)
    return short in (*_singulars(long), *_latin_short_forms(long_words)) or (0, 1) in _han_short_forms(
        [short, long], store
    )


class _Groups:
    def __init__(self, index: Index, names: Ints, chances: Floats) -> None:
        self._lists, self._names, self._chances = index.lists.members.by_name, names, chances
        self._earlier = list(range(len(names)))

    def first_of(self, at: int) -> int:
        while self._earlier[at] != at:
            at = self._earlier[at]
        return at

    def may_join(self, first: int, second: int) -> bool:
        low, high = sorted(self._chances[[first, second]])
        pairs = {(first, second), (self.first_of(first), self.first_of(second))}
        return low >= _LEAST_CHANCE_RATIO * high and not any(
            a != b and self._are_listed_together(a, b) for a, b in pairs
        )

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


def _synonyms(index: Index, store: SememeStore, names: Ints) -> Iterator[tuple[int, int]]:
    """Pairs in one script whose main sense in the store is the same."""
    table, forms = store.sense_table, index.forms
    defined = np.flatnonzero(forms.is_defined[names])
    entries = table.word_offsets[forms.rows[names[defined]]]
    sure = table.priors[entries] >= _LEAST_SYNONYM_PRIOR
    having: dict[int, list[int]] = defaultdict(list)
    senses = 2 * table.word_senses[entries[sure]] + forms.is_han[names[defined[sure]]]
    for at, sense in zip(defined[sure].tolist(), senses.tolist(), strict=True):
        having[sense].append(at)
    for first, *others in having.values():
        if len(others) < _MOST_SYNONYMS:
            yield from ((first, other) for other in others)


def _singulars(letters: str) -> list[str]:
    return (
        [letters[:-1], letters.removesuffix("es"), letters.removesuffix("ies") + "y"]
        if len(letters) > 3 and letters.endswith("s")
        else []
    )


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
    for (short, at, rest, in_front), place, common in zip(trimmed, is_place, is_common, strict=True):
        if place if in_front else common and (len(rest) == 1 or not place):
            pairs.append((short, at))
    return sorted(pairs)


def _abbreviates(short: str, long: str) -> bool:
    """Whether `short` picks characters of `long` in order, with a gap, and one of its last word."""
    rest = iter(long)
    return short[-1] in long[-2:] and short not in long and all(character in rest for character in short)
