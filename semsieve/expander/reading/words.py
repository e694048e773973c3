"""What each distinct word of a corpus can be in a name or an enumeration, and the keys of names.

A name's key depends on its letters and digits only. So `U.S.` is `US`, `new_york` is `New York`, and a Chinese name is
the same however the segmenter happened to divide it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from semsieve.storage.arrays import Bools, Bytes, Ints, Keys, Saved, offsets_of, ranges
from semsieve.text.compiled import lengths_of
from semsieve.text.keys import KeyTable, code_points, finish_key, keys_of, spelling_of
from semsieve.text.lexicon import Lexicon
from semsieve.text.vocabulary import Tag

# Roles, in an order that kernels rely on: words that carry meaning, other words, marks within names, other marks.
NOUN, MODIFIER, VERB, NUMBER, FUNCTION, CUE, ARTICLE, CONNECTOR, AND, ETCETERA = range(10)
JOINER, HYPHEN, POINT, SLASH = range(10, 14)
QUOTE, OPENING, CLOSING, COMMA, LIST_MARK, SEMICOLON, COLON, SENTENCE_END, MARK = range(14, 23)
_WORDS_OF_ROLE = {
    CUE: "as including include includes included like especially namely notably 如 例如 比如 包括 诸如 譬如",
    ARTICLE: "the a an",
    CONNECTOR: "of de van von der da del la du di al bin",
    AND: "and or nor vs versus 和 与 及 以及 或 或者 还有 跟 还是",
    ETCETERA: "等 等等 etc",
    JOINER: "& 's ' ‧ ・ · +",
    HYPHEN: "-",
    POINT: ".",
    SLASH: "/",
    QUOTE: '" “ ” ‘ 《 》 「 」 『 』 〈 〉',
    OPENING: "( [ 【 〔",
    CLOSING: ") ] 】 〕",
    COMMA: ",",
    LIST_MARK: "、 | • 丨 │ ┊",
    SEMICOLON: ";",
    COLON: ":",
    SENTENCE_END: "。 ! ? …",
}
_ROLE_OF_WORD = {word: role for role, words in _WORDS_OF_ROLE.items() for word in words.split()}
_ROLE_OF_TAG = np.full(len(Tag), NOUN, np.uint8)
_ROLE_OF_TAG[[Tag.ADJECTIVE, Tag.VERB, Tag.ADVERB, Tag.FUNCTION_WORD]] = MODIFIER, VERB, VERB, MODIFIER

_NOT_SPELLING = re.compile(r"[^\w&+#\0]+|_")
_NUMBER = re.compile(r"\d[\d.,]*(%|[万亿]+|[年月日时分秒]|st|nd|rd|th|s)?")
HAN = re.compile("[\u3400-\u9fff]")
_BASE = np.uint64(0x100000001B3)


@dataclass(frozen=True, eq=False)
class Words(Saved):
    """`rows` are the store's. A name's hash is extended by a word as `hash * shifts[word] + hashes[word]`."""

    roles: Bytes
    is_han: Bools
    rows: Ints
    hashes: Keys
    shifts: Keys
    lengths: Ints
    finals: Ints
    """The code point of the last letter, or 0."""
    letters: Keys
    """A bit for each letter that the word holds, by which near spellings are found."""

    @classmethod
    def describe(cls, folded_words: Sequence[str], lexicon: Lexicon) -> Self:
        rows = lexicon.vocabulary.rows_of(folded_words)
        spellings = _NOT_SPELLING.sub("", "\0".join(folded_words)).split("\0")[: len(folded_words)]
        roles, initials = roles_of(folded_words, lexicon), _initials(folded_words)
        is_han = (initials >= "\u3400") & (initials <= "\u9fff")
        lengths = lengths_of(spellings)
        finals = np.append(code_points("".join(spellings)), 0)[np.where(lengths > 0, lengths.cumsum() - 1, -1)]
        shape = np.minimum(lengths, 255).astype(np.int16), finals.astype(np.int32), letter_bits(spellings)
        hashes, shifts = _hashes(spellings)
        return cls(roles, is_han, rows, hashes, shifts, *shape)

    def spelt(self, letters: Sequence[str]) -> Bools:
        """Whether each word is one of these."""
        return np.isin(self.hashes, _hashes(letters)[0])

    def keys_of_spans(self, stream: Ints, starts: Ints, sizes: Ints) -> Keys:
        """The name key of each span of `stream`."""
        keys = self.hashes.take(stream.take(starts))
        longer = np.flatnonzero(sizes > 1)
        for step in range(1, int(sizes.max(initial=0))):
            longer = longer[sizes[longer] > step]
            words = stream[starts[longer] + step]
            keys[longer] = keys[longer] * self.shifts[words] + self.hashes[words]
        return _finished(keys)


def roles_of(folded_words: Sequence[str], lexicon: Lexicon) -> Bytes:
    vocabulary, keys = lexicon.vocabulary, keys_of(folded_words)
    rows, initials = vocabulary.forms.find(keys), _initials(folded_words)
    roles: Bytes = np.where(vocabulary.is_stop[rows], FUNCTION, _ROLE_OF_TAG[vocabulary.tags[rows]]).astype(np.uint8)
    roles[rows < 0] = NOUN
    roles[~np.strings.isalpha(initials)] = MARK  # Also ⑤, which only numbers an item.
    numerals = np.flatnonzero(np.strings.isdecimal(initials)).tolist()
    roles[numerals] = [NUMBER if _NUMBER.fullmatch(folded_words[at]) else NOUN for at in numerals]
    listed = _listed_roles().find(keys)
    return np.where(listed >= 0, listed.astype(np.uint8), roles)


@cache
def _listed_roles() -> KeyTable:
    return KeyTable.build(keys_of(list(_ROLE_OF_WORD)), list(_ROLE_OF_WORD.values()))


def _initials(words: Sequence[str]) -> NDArray[np.str_]:
    return np.array(words, "U1")


def letters_of(name: str, lexicon: Lexicon) -> str:
    """What is left of a name when case, width, script, spaces and punctuation are set aside."""
    return _NOT_SPELLING.sub("", spelling_of(lexicon.segmenter.fold(name))).replace("\0", "")


def name_keys(letters: Sequence[str]) -> Keys:
    return _finished(_hashes(letters)[0])


def _finished(hashes: Keys) -> Keys:
    return np.asarray(finish_key(hashes))  # type: ignore[arg-type]


def letter_bits(letters: Sequence[str]) -> Keys:
    lengths, bits = lengths_of(letters), np.uint64(1) << code_points("".join([*letters, " "])) % np.uint32(61)
    bits[-1] = 0
    return np.where(lengths > 0, np.bitwise_or.reduceat(bits, offsets_of(lengths)[:-1]), np.uint64(0))


def _hashes(letters: Sequence[str]) -> tuple[Keys, Keys]:
    """Each string as a polynomial in its letters, and the base to the power of their number."""
    lengths = lengths_of(letters)
    powers = _BASE ** np.arange(lengths.max(initial=0) + 1, dtype=np.uint64)
    terms = code_points("".join(letters)) * powers[-ranges(1 - lengths, lengths)]
    sums = np.concatenate([np.zeros(1, np.uint64), terms.cumsum()])
    return np.diff(sums[offsets_of(lengths)]), powers[lengths]
