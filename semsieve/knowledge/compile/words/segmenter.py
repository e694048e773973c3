"""Compile the segmenter from jieba's word list, checked against CC-CEDICT and brought up to date by wordfreq."""

import re
from functools import cache

from semsieve.knowledge.compile.lexicons.cedict import read_cedict
from semsieve.knowledge.compile.lexicons.frequencies import read_frequencies
from semsieve.knowledge.compile.lexicons.package_files import package_file
from semsieve.knowledge.compile.listed import ADDED_WORDS, read_listed
from semsieve.knowledge.compile.words.folding import compile_folding
from semsieve.knowledge.compile.words.headwords import entries_by_word
from semsieve.knowledge.compile.words.hidden_markov import compile_hidden_markov_model
from semsieve.knowledge.compile.words.phrases import is_phrase
from semsieve.knowledge.compile.words.stop_words import CHINESE_STOP_WORDS
from semsieve.text.best_path import dictionary_trie
from semsieve.text.segmenter import Segmenter
from semsieve.text.vocabulary import Tag

_HAN_WORD = re.compile("[〇\u3400-\u4dbf\u4e00-\u9fff]+")
# jieba's rarer entries are mostly chance pairs and phrases; they would double the tables, and stay out unless
# CC-CEDICT vouches for them.
_LEAST_COUNT = 4
# The count of a word that neither list has counted: enough to beat its characters, too little to beat two words.
_UNCOUNTED = 2
# CC-CEDICT's longer entries are sayings and titles.
_LONGEST_ADDED_WORD = 6
# Our own longer ones are phrases such as 货币政策, which would hide the words within them.
_LONGEST_OWN_WORD = 3

# Model-labelled. The dictionaries' other such words are as often a label and the start of the next word: C位, C位于.
_MIXED_WORDS = "a股 b股 h股 k线 k线图 t恤 u盘 b超 x光 aa制 4s店 3d打印".split()
_MIXED_WORD_COUNT = 100

_IDIOM = "i"
_NAME_TAGS = ("nr", "ns", "nt", "nz")
_TAG_BY_PREFIX = {
    **dict.fromkeys(_NAME_TAGS, Tag.PROPER_NOUN),
    **dict.fromkeys(["n", "vn", "an", "s", "t", "j", "g", "l"], Tag.NOUN),
    **dict.fromkeys(["v", "i"], Tag.VERB),
    **dict.fromkeys(["a", "b", "z"], Tag.ADJECTIVE),
    **dict.fromkeys(["d", "ad"], Tag.ADVERB),
    "m": Tag.NUMBER,
    **dict.fromkeys("cefhkpqruy", Tag.FUNCTION_WORD),
}
_CLASS_BY_TAG = {"c": "conjunction#3", "e": "interjection", "p": "preposition", "q": "classifier#2", "r": "pronoun"}
_CLASS_BY_TAG |= dict.fromkeys("uy", "particle#3")
_MEASURE_WORD = "q"


def compile_segmenter() -> Segmenter:
    counts = {word: count for word, count, _ in chinese_words()}
    return Segmenter(compile_folding(), dictionary_trie(counts), compile_hidden_markov_model(counts))


@cache
def chinese_words() -> list[tuple[str, int, Tag]]:
    """The general dictionary: each folded word with its count and part of speech, commonest first."""
    listed = _jieba_words()
    headwords = _headwords()
    well_attested = {word for word, (count, _) in listed.items() if count >= _LEAST_COUNT or len(word) == 1}
    classifiers = {entry.simplified for entry in read_cedict() if "classifier" in "".join(entry.glosses)}
    parts = well_attested | headwords.keys()

    def is_unit(word: str, tag: str) -> bool:
        """jieba's measure words are classifiers, but also units such as 美元 and 公里. It takes 港元 for a number."""
        return (tag == _MEASURE_WORD and word not in classifiers) or word == "港元"

    words = {
        word: (count, Tag.NOUN if is_unit(word, tag) else _tag_of(tag))
        for word, (count, tag) in listed.items()
        if word in headwords
        or (word in well_attested and (tag == _IDIOM or not is_phrase(word, parts, is_name=tag[:2] in _NAME_TAGS)))
    }
    # jieba's counts come from older books and newspapers, which lack words such as 微信 and 官网.
    total = sum(count for count, _ in listed.values())
    recent_shares = read_frequencies("zh")
    for word, (spelling, tag) in headwords.items():
        recent_count = round(total * recent_shares.get(spelling, 0))
        if word in words:
            count, listed_tag = words[word]
            # jieba tags many plain words, such as 文明 and 高峰, as names; CC-CEDICT knows better.
            words[word] = max(count, recent_count), tag if listed_tag == Tag.PROPER_NOUN else listed_tag
        elif len(word) <= _LONGEST_ADDED_WORD and not is_phrase(word, parts, is_name=tag == Tag.PROPER_NOUN):
            words[word] = max(_UNCOUNTED, recent_count), tag
    words |= dict.fromkeys(_MIXED_WORDS, (_MIXED_WORD_COUNT, Tag.NOUN))
    return sorted(((word, count, tag) for word, (count, tag) in words.items()), key=lambda entry: -entry[1])


def chinese_function_words() -> dict[str, str]:
    """The class of each, by jieba's tag. Most of its pronouns are phrases with a meaning of their own: 每年, 各国."""
    listed = _jieba_words()
    tags = ((word, listed[word][1][0]) for word, _, tag in chinese_words() if tag == Tag.FUNCTION_WORD)
    return {
        word: _CLASS_BY_TAG[tag]
        for word, tag in tags
        if tag in _CLASS_BY_TAG and (tag != "r" or word in CHINESE_STOP_WORDS)
    }


@cache
def _jieba_words() -> dict[str, tuple[int, str]]:
    """Each folded word's count and jieba's tag, from the commonest of the spellings that fold to it."""
    words: dict[str, tuple[int, str]] = {}
    for line in compile_folding().fold(package_file("jieba", "dict.txt").read_text(encoding="utf-8")).splitlines():
        word, count, tag = line.split()
        if _HAN_WORD.fullmatch(word) and (word not in words or int(count) > words[word][0]):
            words[word] = int(count), tag
    return words


def _headwords() -> dict[str, tuple[str, Tag]]:
    """CC-CEDICT's words and our own, folded, each with its own spelling and the tag that its entry suggests."""
    added = [word for word in read_listed(ADDED_WORDS) if len(word) <= _LONGEST_OWN_WORD]
    return {word: (word, Tag.NOUN) for word in added if _HAN_WORD.fullmatch(word)} | {
        word: (entries[-1].simplified, entries[-1].tag)
        for word, entries in entries_by_word().items()
        if _HAN_WORD.fullmatch(word)
    }


def _tag_of(jieba_tag: str) -> Tag:
    return _TAG_BY_PREFIX.get(jieba_tag[:2], _TAG_BY_PREFIX.get(jieba_tag[:1], Tag.OTHER))
