"""List the lemmas of both languages with their tags and frequencies."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from semsieve.knowledge.compile import wordnet as wn
from semsieve.knowledge.compile.cedict import read_cedict
from semsieve.knowledge.compile.frequencies import read_frequencies
from semsieve.knowledge.compile.inflections import find_inflections
from semsieve.knowledge.compile.stop_words import CHINESE_STOP_WORDS, ENGLISH_STOP_WORDS
from semsieve.text.vocabulary import Tag, Vocabulary

Fold = Callable[[Sequence[str]], list[str]]

# More would add mostly names and misspellings.
COMMON_ENGLISH_WORDS = 60_000
# jieba counted older and more formal text than wordfreq, but in words that the segmenter knows.
MODERN_CHINESE_SHARE = 0.5
# For a word that no list has counted: the rarest that wordfreq records.
LEAST_FREQUENCY = 1e-8

_ENGLISH_WORD = re.compile(r"[a-zß-öø-ÿ][a-z0-9ß-öø-ÿ]*")
_TAG_OF_POS = {wn.NOUN: Tag.NOUN, wn.VERB: Tag.VERB, wn.ADJECTIVE: Tag.ADJECTIVE, wn.ADVERB: Tag.ADVERB}
_NUMBERS = frozenset(
    "zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion".split()
)


@dataclass(frozen=True, eq=False)
class WordList:
    """A `Vocabulary` in the making, with one item in each list for each word."""

    words: list[str] = field(default_factory=list)
    tags: list[Tag] = field(default_factory=list)
    frequency: list[float] = field(default_factory=list)
    is_stop: list[bool] = field(default_factory=list)
    inflections: dict[str, str] = field(default_factory=dict)

    def add(self, word: str, tag: Tag, frequency: float, *, is_stop: bool) -> None:
        self.words.append(word)
        self.tags.append(tag)
        self.frequency.append(max(frequency, LEAST_FREQUENCY))
        self.is_stop.append(is_stop)

    def to_vocabulary(self) -> Vocabulary:
        return Vocabulary.build(self.words, self.tags, self.frequency, self.is_stop, self.inflections)


def list_words(chinese_words: Sequence[tuple[str, float, Tag]], fold: Fold) -> WordList:
    """`chinese_words` are the segmenter's: folded, each with its count and tag."""
    word_list = WordList()
    _add_english(word_list, fold)
    _add_chinese(word_list, chinese_words, fold)
    return word_list


def _add_english(word_list: WordList, fold: Fold) -> None:
    wordnet, frequency = wn.read_wordnet(), _folded_frequencies("en", fold)
    common = islice(filter(_ENGLISH_WORD.fullmatch, frequency), COMMON_ENGLISH_WORDS)
    words = {*common, *filter(_ENGLISH_WORD.fullmatch, wordnet.senses), *ENGLISH_STOP_WORDS}
    word_list.inflections.update(find_inflections(words, wordnet, frequency))
    of_forms: dict[str, float] = {}
    for form, lemma in word_list.inflections.items():
        of_forms[lemma] = of_forms.get(lemma, 0) + frequency.get(form, 0)
    for word in sorted(words - word_list.inflections.keys()):
        total = frequency.get(word, 0) + of_forms.get(word, 0)
        word_list.add(word, _english_tag(word, wordnet), total, is_stop=word in ENGLISH_STOP_WORDS)


def _english_tag(word: str, wordnet: wn.WordNet) -> Tag:
    if word in ENGLISH_STOP_WORDS:
        return Tag.FUNCTION_WORD
    if word in _NUMBERS:
        return Tag.NUMBER
    uses: Counter[Tag] = Counter()
    for sense in wordnet.senses.get(word, ()):
        is_name = sense.pos == wn.NOUN and word not in wordnet.synsets[sense.synset].lemmas
        uses[Tag.PROPER_NOUN if is_name else _TAG_OF_POS[sense.pos]] += sense.uses + 1
    # What WordNet lacks is nearly always a noun or a name.
    return max(sorted(uses), key=uses.__getitem__, default=Tag.NOUN)


def _add_chinese(word_list: WordList, chinese_words: Sequence[tuple[str, float, Tag]], fold: Fold) -> None:
    modern = _folded_frequencies("zh", fold)
    counted = {word: (count, tag) for word, count, tag in chinese_words}
    total = sum(count for count, _ in counted.values())
    # The segmenter never finds most of these, but a person may look one up or name it as a term of a field.
    headwords = _headword_tags(fold)
    english = {*word_list.words, *word_list.inflections}
    for word in sorted({*counted, *headwords, *CHINESE_STOP_WORDS} - english):
        count, tag = counted.get(word, (0, headwords.get(word, Tag.FUNCTION_WORD)))
        frequency = (1 - MODERN_CHINESE_SHARE) * count / total + MODERN_CHINESE_SHARE * modern.get(word, 0)
        # The tag cannot decide this: units and classifiers such as 美元 and 股 are function words that show a topic.
        word_list.add(word, tag, frequency, is_stop=word in CHINESE_STOP_WORDS)


def _headword_tags(fold: Fold) -> dict[str, Tag]:
    entries = [entry for entry in read_cedict() if not entry.simplified.isascii()]
    tags = [
        Tag.PROPER_NOUN if entry.pinyin[:1].isupper() else Tag.VERB if entry.glosses[0].startswith("to ") else Tag.NOUN
        for entry in entries
    ]
    return dict(zip(fold([entry.simplified for entry in entries]), tags, strict=True))


def _folded_frequencies(language: str, fold: Fold) -> dict[str, float]:
    frequency = read_frequencies(language)
    folded: dict[str, float] = {}
    for word, share in zip(fold(list(frequency)), frequency.values(), strict=True):
        folded[word] = folded.get(word, 0) + share
    return folded
