"""Compile the segmenter from jieba's word counts, checked against CC-CEDICT."""

import re
from functools import cache

from semsieve.knowledge.compile.cedict import read_cedict
from semsieve.knowledge.compile.folding import compile_folding
from semsieve.knowledge.compile.hidden_markov import compile_hidden_markov_model
from semsieve.knowledge.compile.package_files import package_file
from semsieve.text.best_path import dictionary_trie
from semsieve.text.segmenter import Segmenter
from semsieve.text.vocabulary import Tag

_HAN_WORD = re.compile("[〇\u3400-\u4dbf\u4e00-\u9fff]+")
_TAG_BY_PREFIX = {
    **dict.fromkeys(["nr", "ns", "nt", "nz"], Tag.PROPER_NOUN),
    **dict.fromkeys(["n", "vn", "an", "s", "t", "j", "g", "l"], Tag.NOUN),
    **dict.fromkeys(["v", "i"], Tag.VERB),
    **dict.fromkeys(["a", "b", "z"], Tag.ADJECTIVE),
    **dict.fromkeys(["d", "ad"], Tag.ADVERB),
    "m": Tag.NUMBER,
    **dict.fromkeys("cefhkpqruy", Tag.FUNCTION_WORD),
}


def compile_segmenter() -> Segmenter:
    dictionary = dictionary_trie({word: count for word, count, _ in chinese_words()})
    return Segmenter(compile_folding(), dictionary, compile_hidden_markov_model())


@cache
def chinese_words() -> list[tuple[str, int, Tag]]:
    """The general dictionary: each folded word with its count and part of speech, commonest first."""
    fold = compile_folding().fold
    headwords = set(fold("\n".join(entry.simplified for entry in read_cedict())).split("\n"))
    counts: dict[str, int] = {}
    tags: dict[str, str] = {}
    for line in fold(package_file("jieba", "dict.txt").read_text(encoding="utf-8")).splitlines():
        word, count, tag = line.split()
        if _HAN_WORD.fullmatch(word) and int(count) > counts.get(word, 0):
            counts[word], tags[word] = int(count), tag
    words = [word for word in counts if word in headwords or len(word) == 1 or (counts[word] > 3 and len(word) < 4)]
    return sorted(((word, counts[word], _tag_of(tags[word])) for word in words), key=lambda entry: -entry[1])


def _tag_of(jieba_tag: str) -> Tag:
    return _TAG_BY_PREFIX.get(jieba_tag[:2], _TAG_BY_PREFIX.get(jieba_tag[:1], Tag.OTHER))
