"""List the lemmas of both languages with their tags and frequencies."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice

from semsieve.knowledge.compile.lexicons import wordnet as wn
from semsieve.knowledge.compile.lexicons.cedict import read_cedict
from semsieve.knowledge.compile.lexicons.frequencies import read_frequencies
from semsieve.knowledge.compile.listed import ADDED_WORDS, CORRECTIONS, listed_names, read_listed
from semsieve.knowledge.compile.words.folding import compile_folding
from semsieve.knowledge.compile.words.headwords import entries_by_word
from semsieve.knowledge.compile.words.inflections import find_inflections
from semsieve.knowledge.compile.words.segmenter import chinese_function_words, chinese_words
from semsieve.knowledge.compile.words.stop_words import CHINESE_STOP_WORDS, ENGLISH_FUNCTION_WORDS, ENGLISH_STOP_WORDS
from semsieve.text.vocabulary import Tag, Vocabulary, has_han

# More would add mostly names and misspellings.
COMMON_ENGLISH_WORDS = 60_000
# jieba counted older and more formal text than wordfreq, but in words that the segmenter knows.
MODERN_CHINESE_SHARE = 0.5
# For a word that no list has counted: the rarest that wordfreq records.
LEAST_FREQUENCY = 1e-8

_ENGLISH_WORD = re.compile(r"[a-zß-öø-ÿ][a-z0-9ß-öø-ÿ]*")
_PHRASE = re.compile(r"[a-z]+( [a-z]+){1,3}")
_NOTE = re.compile(r"\([^()]*\)")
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
    function_words: dict[str, str] = field(default_factory=dict)
    """The class of each, named as `WordNet.find` takes it."""

    def add(self, word: str, tag: Tag, frequency: float, *, is_stop: bool) -> None:
        self.words.append(word)
        self.tags.append(Tag.PROPER_NOUN if word in listed_names() else tag)
        self.frequency.append(max(frequency, LEAST_FREQUENCY))
        self.is_stop.append(is_stop)

    def joined(self, other: "WordList") -> "WordList":
        return WordList(
            self.words + other.words,
            self.tags + other.tags,
            self.frequency + other.frequency,
            self.is_stop + other.is_stop,
            self.inflections | other.inflections,
            self.function_words | other.function_words,
        )

    @cached_property
    def rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def to_vocabulary(self) -> Vocabulary:
        spellings = _misspelt_by_folding(self.words)
        words = [spellings.get(word, word) for word in self.words]
        return Vocabulary.build(words, self.tags, self.frequency, self.is_stop, self.inflections | spellings)


def list_english() -> WordList:
    word_list = WordList(function_words=ENGLISH_FUNCTION_WORDS)
    wordnet, frequency = wn.read_wordnet(), _folded_frequencies("en")
    common = islice(filter(_ENGLISH_WORD.fullmatch, frequency), COMMON_ENGLISH_WORDS)
    added = [word for word in read_listed(ADDED_WORDS) if word.isascii()]
    words = {*common, *filter(_ENGLISH_WORD.fullmatch, wordnet.senses), *ENGLISH_STOP_WORDS, *added}
    word_list.inflections.update(find_inflections(words, wordnet, frequency))
    for word in added:
        word_list.inflections.pop(word, None)
    words |= _phrases(wordnet)
    word_list.inflections.update(_phrase_plurals(words, word_list.inflections))
    of_forms: dict[str, float] = {}
    for form, lemma in word_list.inflections.items():
        of_forms[lemma] = of_forms.get(lemma, 0) + frequency.get(form, 0)
    for word in sorted(words - word_list.inflections.keys()):
        total = frequency.get(word, 0) + of_forms.get(word, 0)
        word_list.add(word, _english_tag(word, wordnet), total, is_stop=word in ENGLISH_STOP_WORDS)
    return word_list


def _phrases(wordnet: wn.WordNet) -> set[str]:
    """WordNet's phrases are mostly names of species. These are about money, or translate a Chinese word."""
    glosses = _NOTE.sub("", "/".join(gloss for entry in read_cedict() for gloss in entry.glosses)).lower()
    translations = set(map(str.strip, re.split("[/;,]", glosses)))
    of_money = (synset.lemmas for synset in wordnet.synsets if synset.lexicographer_file == "noun.possession")
    phrases = {lemma.lower() for lemmas in of_money for lemma in lemmas} | translations & wordnet.senses.keys()
    return set(filter(_PHRASE.fullmatch, phrases))


def _phrase_plurals(words: set[str], inflections: dict[str, str]) -> dict[str, str]:
    plurals = {lemma: form for form, lemma in inflections.items() if form.endswith("s") and not form.endswith("ings")}
    phrases = sorted(word.rpartition(" ") for word in words if " " in word)
    forms = {f"{start} {plurals[last]}": f"{start} {last}" for start, _, last in phrases if last in plurals}
    return {form: phrase for form, phrase in forms.items() if form not in words}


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


@cache
def list_chinese() -> WordList:
    word_list = WordList(function_words=chinese_function_words())
    modern = _folded_frequencies("zh")
    counted = {word: (count, tag) for word, count, tag in chinese_words()}
    total = sum(count for count, _ in counted.values())
    # The segmenter never finds most of these, but a person may look one up or name it as a term of a field.
    headwords = {
        word: Tag.NOUN for word in read_listed(ADDED_WORDS) | read_listed(CORRECTIONS) if not word.isascii()
    } | {word: entries[-1].tag for word, entries in entries_by_word().items()}
    for word in sorted({*counted, *headwords, *CHINESE_STOP_WORDS}):
        count, tag = counted.get(word, (0, headwords.get(word, Tag.FUNCTION_WORD)))
        frequency = (1 - MODERN_CHINESE_SHARE) * count / total + MODERN_CHINESE_SHARE * modern.get(word, 0)
        # The tag cannot decide this: classifiers such as 股 and 艘 are function words that show a topic.
        word_list.add(word, tag, frequency, is_stop=word in CHINESE_STOP_WORDS)
    return word_list


def _misspelt_by_folding(words: list[str]) -> dict[str, str]:
    """著 and 着 are one character to traditional Chinese, and so to folding, but 著名 is never written 着名."""
    entries, spellings = entries_by_word(), {}
    for word, own in entries.items():
        # An entry that only points to another is the rarer spelling.
        spelling = max(
            own, key=lambda entry: ("variant of" not in entry.glosses[0], entry.simplified == word)
        ).simplified
        if len(word) > 1 and spelling != word and all(map(has_han, word)):
            spellings[word] = spelling
    parts = re.compile("|".join(sorted(spellings, key=len, reverse=True)))
    unlisted = (word for word in words if word not in entries and parts.search(word))
    return spellings | {word: parts.sub(lambda part: spellings[part[0]], word) for word in unlisted}


def _folded_frequencies(language: str) -> dict[str, float]:
    frequency = read_frequencies(language)
    folded: dict[str, float] = {}
    for word, share in zip(compile_folding().fold_each(list(frequency)), frequency.values(), strict=True):
        folded[word] = folded.get(word, 0) + share
    return folded
