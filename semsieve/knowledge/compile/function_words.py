"""Give function words their class as a sense. WordNet has only their namesakes: it takes "in" for an inch."""

import re

from semsieve.knowledge.compile.chinese.glosses import class_of, first_translation, readable, referenced_word
from semsieve.knowledge.compile.lexicons.cedict import Entry
from semsieve.knowledge.compile.listed import ListedSense, ListedWord
from semsieve.knowledge.compile.words.headwords import entries_by_word
from semsieve.knowledge.compile.words.stop_words import ENGLISH_STOP_WORDS
from semsieve.knowledge.compile.words.vocabulary import WordList

_GLOSSES_SHOWN = 3
_GRAMMAR = re.compile("classifier|conjunction|interjection|marker|particle|preposition|pronoun")
_WORD = re.compile("[a-z]+")


def function_words(word_list: WordList) -> dict[str, ListedWord]:
    """A Chinese word has the class of its first translation, if that is a function word, or else that of its tag."""
    classes = dict(word_list.function_words)
    for word, entries in entries_by_word().items():
        if len(entries) == 1 or word in classes:
            name = class_of(first_translation(next(iter(_glosses(entries)), "")))
            classes |= {word: name} if name and not entries[-1].is_name else {}
    return {
        word: ListedWord([ListedSense([name], _gloss(entries_by_word().get(word, [])))], keeps_others=True)
        for word, name in classes.items()
    }


def _glosses(entries: list[Entry]) -> list[str]:
    common = (entry for entry in entries if not entry.is_name)
    return [gloss for entry in common for gloss in entry.glosses if referenced_word(gloss) is None]


def _gloss(entries: list[Entry]) -> str:
    """Those of the word's glosses that are about grammar, or made of function words."""
    glosses = _glosses(entries)
    fitting = [g for g in glosses if _GRAMMAR.search(g) or set(_WORD.findall(g.lower())) <= ENGLISH_STOP_WORDS]
    return "; ".join(map(readable, (fitting or glosses)[:_GLOSSES_SHOWN]))
