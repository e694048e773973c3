"""Lay the user's own words over a store."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semsieve.errors import InputError
from semsieve.knowledge.senses import LABEL_SEPARATOR
from semsieve.knowledge.word_table import OwnWord
from semsieve.text.lexicon import Lexicon
from semsieve.text.tagging import analyse
from semsieve.text.vocabulary import Tag

if TYPE_CHECKING:
    from semsieve.knowledge.store import SememeStore

# Each sememe of a row weighs this share of the one before: the first says what the word is.
SEMEME_DECAY = 0.8
# As Chinese and jieba name the tags. Any other is the start of a Tag's own name, such as adj.
_TAG_NAMES = {"名词": "NOUN", "动词": "VERB", "形容词": "ADJ", "副词": "ADV", "数词": "NUM", "VN": "NOUN", "D": "ADV"}
_TAG_NAMES |= dict.fromkeys(["专有名词", "专名", "NR", "NS", "NT", "NZ"], "PROPER")


class _Meaning(NamedTuple):
    """Either the row of a word that means the same, or the weights of a new sense's sememes."""

    row: int
    sememes: dict[int, float]
    vector: NDArray[np.float32]


def with_own_words(store: "SememeStore", entries: Sequence[OwnWord]) -> "SememeStore":
    """A word's rows replace the senses that the store gives it. A row may refer to a word of any other row."""
    by_word: dict[str, list[OwnWord]] = defaultdict(list)
    for word, entry in zip(store.lexicon.spellings([entry.word for entry in entries]), entries, strict=True):
        if len(word) > 1 and entry.word.isupper() and _is_stop_word(word, store.lexicon):
            problem = f"capitals are ignored, so every {word!r} in a text would be taken for {entry.word}"
            raise InputError(f"{entry.place}: {problem}; give a longer phrase that has it, or remove the row")
        by_word[word].append(entry)
    while by_word:
        ready = {word: own for word, own in by_word.items() if not _referred_to(own, store) & by_word.keys() - {word}}
        # Words that refer to each other in a circle take the meanings that the store gave them.
        store = _with_senses(store, ready or by_word)
        by_word = {word: own for word, own in by_word.items() if ready and word not in ready}
    return store


def _is_stop_word(word: str, lexicon: Lexicon) -> bool:
    (row,) = lexicon.vocabulary.rows_of([word])
    return bool(row >= 0 and lexicon.vocabulary.is_stop[row])


def _referred_to(entries: list[OwnWord], store: "SememeStore") -> set[str]:
    return set(store.lexicon.spellings([item for entry in entries for item in (*entry.same_as, *entry.meaning)]))


def _with_senses(store: "SememeStore", by_word: dict[str, list[OwnWord]]) -> "SememeStore":
    table, vocabulary = store.sense_table, store.lexicon.vocabulary
    new_senses: list[dict[int, float]] = []
    priors, vectors, tags, synonyms = [], [], [], []
    for entries in by_word.values():
        meanings = [_meaning_of(entry, store) for entry in entries]
        own: dict[int, float] = defaultdict(float)
        for meaning in meanings:
            if meaning.row < 0:
                own[table.sense_count + len(new_senses)] = 1 / len(meanings)
                new_senses.append(meaning.sememes)
            else:
                for sense, prior in table.senses_of(meaning.row):
                    own[sense] += prior / len(meanings)
        priors.append(own)
        vectors.append(np.mean([meaning.vector for meaning in meanings], axis=0))
        like = meanings[0].row
        tags.append(_tag_of(entries[0]) if entries[0].tag else Tag(vocabulary.tags[like]) if like >= 0 else Tag.NOUN)
        synonyms.append(like if len(meanings) == 1 else -1)
    lexicon, rows = _with_words(store.lexicon, list(by_word), tags, synonyms)
    size = len(lexicon.vocabulary)
    return replace(
        store,
        lexicon=lexicon,
        sense_table=table.with_senses(dict(zip(rows.tolist(), priors, strict=True)), new_senses, size),
        vectors=store.vectors.with_vectors(rows, np.array(vectors, np.float32), size),
    )


def _with_words(
    lexicon: Lexicon, words: list[str], tags: list[Tag], synonyms: list[int]
) -> tuple[Lexicon, NDArray[np.int32]]:
    """The forms of a word with a synonym lead to that one's row, so that the two count as one word in a text."""
    vocabulary, rows = lexicon.vocabulary.with_words(words, tags)
    all_tags, is_stop = vocabulary.tags.copy(), vocabulary.is_stop.copy()
    all_tags[rows], is_stop[rows] = tags, False
    plurals = {_plural(word): row for word, row in zip(words, rows.tolist(), strict=True) if word[-1:].isascii()}
    leads_to = np.arange(len(vocabulary), dtype=np.int32)
    leads_to[rows] = np.where(np.array(synonyms) >= 0, synonyms, rows)
    vocabulary = replace(vocabulary, tags=all_tags, is_stop=is_stop).with_forms(plurals, leads_to)
    forms = [*words, *plurals]
    pieces = np.diff(lexicon.segmenter.tokenize(forms, symbols=True).offsets)
    # A word that is whole by itself can still be cut apart in a sentence, unless the dictionary has it.
    is_listed = lexicon.vocabulary.rows_of(forms) >= 0
    terms = [form for at, form in enumerate(forms) if pieces[at] > 1 or not (is_listed[at] or form.isascii())]
    return Lexicon(lexicon.segmenter.with_terms(terms), vocabulary), rows


def _plural(word: str) -> str:
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) else f"{word}s"


def _tag_of(entry: OwnWord) -> Tag:
    name = unicodedata.normalize("NFKC", entry.tag).strip(".").upper().replace(" ", "_")
    name = _TAG_NAMES.get(name, name)
    if not (tags := [tag for tag in Tag if tag.name.startswith(name)]):
        choices = ", ".join(tag.name.lower() for tag in Tag)
        raise InputError(f"{entry.place}: unknown tag {entry.tag!r}; choose from: {choices}")
    return tags[0]


def _meaning_of(entry: OwnWord, store: "SememeStore") -> _Meaning:
    table = store.sense_table
    sememes, words = list(entry.sememes), list(entry.same_as)
    for item in entry.meaning:
        # Alone, a word that the store defines is a synonym. In a list it is a sememe, if there is one of that name.
        is_synonym = len(entry.meaning) == 1 and store.defined_row(item) >= 0
        is_sememe = LABEL_SEPARATOR in item or (not is_synonym and table.find_sememe(item) is not None)
        (sememes if is_sememe else words).append(item)
    if len(words) == 1 and not sememes and (row := store.defined_row(words[0])) >= 0:
        return _Meaning(row, {}, store.vector(words[0]))
    try:
        numbers = [table.sememe_number(name) for name in sememes]
        words = [word for phrase in words for word in _known_words(phrase, store)]
    except InputError as error:
        raise InputError(f"{entry.place}: {error}") from None
    weights: dict[int, float] = defaultdict(float)
    for place, sememe in enumerate(numbers):
        weights[sememe] += SEMEME_DECAY**place
    for word in words:
        for sememe, weight in store.meaning(word).items():
            weights[sememe] += weight
    labels = [table.names[sememe].rpartition(LABEL_SEPARATOR)[2] for sememe in numbers]
    vector = np.sum([store.vector(word) for word in (*labels, *words)], axis=0)
    return _Meaning(-1, weights, vector / max(float(np.linalg.norm(vector)), 1))


def _known_words(phrase: str, store: "SememeStore") -> list[str]:
    """Its content words. Guessing at any would hide a misspelling, or a row that is the wrong way round."""

    def is_known(word: str) -> bool:
        (row,) = store.lexicon.vocabulary.rows_of(store.lexicon.spellings([word]))
        return store.defined_row(word) >= 0 or (row >= 0 and bool(store.sense_table.senses_of(row)))

    if is_known(phrase):
        return [phrase]
    (words,) = analyse([phrase], store.lexicon)
    content = [word.text for word in words if word.language and word.tag not in (Tag.FUNCTION_WORD, Tag.NUMBER)]
    # Any unknown Chinese word falls into single characters that have meanings.
    if max(map(len, content), default=0) < 2 or not all(map(is_known, content)):
        remedy = "put your own word first, and then commoner words or sememes"
        raise InputError(f"the store does not know {phrase!r}; {remedy}")
    return content
