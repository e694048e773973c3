"""Compile the segmenter from jieba's word list, checked against CC-CEDICT and brought up to date by wordfreq."""

import re
from functools import cache

from semsieve.knowledge.compile.cedict import Entry, read_cedict
from semsieve.knowledge.compile.folding import compile_folding
from semsieve.knowledge.compile.frequencies import read_frequencies
from semsieve.knowledge.compile.hidden_markov import compile_hidden_markov_model
from semsieve.knowledge.compile.package_files import package_file
from semsieve.knowledge.compile.phrases import is_phrase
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


def compile_segmenter() -> Segmenter:
    counts = {word: count for word, count, _ in chinese_words()}
    return Segmenter(compile_folding(), dictionary_trie(counts), compile_hidden_markov_model(counts))


@cache
def chinese_words() -> list[tuple[str, int, Tag]]:
    """The general dictionary: each folded word with its count and part of speech, commonest first."""
    listed = _jieba_words()
    headwords = _headwords()
    well_attested = {word for word, (count, _) in listed.items() if count >= _LEAST_COUNT or len(word) == 1}
    parts = well_attested | headwords.keys()
    words = {
        word: (count, _tag_of(tag))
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
    return sorted(((word, count, tag) for word, (count, tag) in words.items()), key=lambda entry: -entry[1])


def _jieba_words() -> dict[str, tuple[int, str]]:
    """Each folded word's count and jieba's tag, from the commonest of the spellings that fold to it."""
    words: dict[str, tuple[int, str]] = {}
    for line in compile_folding().fold(package_file("jieba", "dict.txt").read_text(encoding="utf-8")).splitlines():
        word, count, tag = line.split()
        if _HAN_WORD.fullmatch(word) and (word not in words or int(count) > words[word][0]):
            words[word] = int(count), tag
    return words


def _headwords() -> dict[str, tuple[str, Tag]]:
    """CC-CEDICT's words, folded, each with its own spelling and the part of speech that its entry suggests."""
    entries = read_cedict()
    folded = compile_folding().fold("\n".join(entry.simplified for entry in entries)).split("\n")
    return {
        word: (entry.simplified, _suggested_tag(entry))
        for word, entry in zip(folded, entries, strict=True)
        if _HAN_WORD.fullmatch(word)
    }


def _suggested_tag(entry: Entry) -> Tag:
    if entry.pinyin[:1].isupper():
        return Tag.PROPER_NOUN
    return Tag.VERB if entry.glosses[0].startswith("to ") else Tag.NOUN


def _tag_of(jieba_tag: str) -> Tag:
    return _TAG_BY_PREFIX.get(jieba_tag[:2], _TAG_BY_PREFIX.get(jieba_tag[:1], Tag.OTHER))
