"""Choose the sense of each word of a text by the words around it."""

from typing import TYPE_CHECKING

import numpy as np

from semsieve.knowledge.results import Choice, Sense
from semsieve.knowledge.vectors import Floats, unit
from semsieve.text.tagging import Word, analyse
from semsieve.text.vocabulary import Tag

if TYPE_CHECKING:
    from semsieve.knowledge.store import SememeStore

# Content words on either side, and what each counts of the one nearer.
WINDOW = 8
DISTANCE_DECAY = 0.8
# What a cosine with the context counts against the logarithm of a sense's prior. Higher overturns the prior sooner.
CONTEXT_WEIGHT = 12.0
LONGEST_PHRASE = 3
# A word of this frequency has half its weight in a gloss or a context.
HALF_WEIGHT_FREQUENCY = 5e-4


def choose_senses(store: "SememeStore", text: str) -> list[Choice]:
    """A sense is supported by the sememes that it shares with its neighbours, and by their nearness to its gloss."""
    words = _content_words(store, text)
    senses = {word.lemma: store.senses(word.lemma) for word in {word.lemma: word for word in words}.values()}
    words = [word for word in words if senses[word.lemma]]
    senses = {lemma: own for lemma, own in senses.items() if own}
    of_senses = {lemma: np.array([_describe(store, lemma, sense) for sense in own]) for lemma, own in senses.items()}
    of_words = {lemma: _describe_word(store, lemma) for lemma in senses}
    choices = []
    for place, word in enumerate(words):
        context = np.zeros_like(of_words[word.lemma])
        for at in range(max(0, place - WINDOW), min(len(words), place + WINDOW + 1)):
            if words[at].lemma != word.lemma:
                context += DISTANCE_DECAY ** abs(at - place) * of_words[words[at].lemma]
        support = CONTEXT_WEIGHT * of_senses[word.lemma] @ unit(context)
        chances = np.array([sense.prior for sense in senses[word.lemma]]) * np.exp(support)
        best = int(chances.argmax())
        chance = float(chances[best] / chances.sum())
        choices.append(Choice(word.text, word.start, word.end, senses[word.lemma][best], chance))
    return choices


def _content_words(store: "SememeStore", text: str) -> list[Word]:
    """English words that the store defines as a phrase, such as interest rate, count as one."""
    vocabulary, words = store.lexicon.vocabulary, analyse([text], store.lexicon)[0]
    found, start = [], 0
    while start < len(words):
        for end in range(min(start + LONGEST_PHRASE, len(words)), start, -1):
            written = text[words[start].start : words[end - 1].end]
            row = vocabulary.rows_of(store.lexicon.spellings([written]))[0]
            if end == start + 1 or (row >= 0 and written.isascii() and store.sense_table.is_defined[row]):
                break
        word = words[start]
        if end > start + 1:
            found.append(Word(written, vocabulary.words[row], Tag.NOUN, "en", word.start, words[end - 1].end))
        elif word.language and word.tag != Tag.NUMBER and not (row >= 0 and vocabulary.is_stop[row]):
            found.append(word)
        start = end
    return found


def _describe_word(store: "SememeStore", lemma: str) -> Floats:
    sememes = np.zeros(len(store.sense_table.sememe_names), np.float32)
    meaning = store.meaning(lemma)
    sememes[list(meaning)] = list(meaning.values())
    return np.concatenate([unit(sememes), unit(store.vector(lemma))])


def _describe(store: "SememeStore", lemma: str, sense: Sense) -> Floats:
    """Its sememes, and the vector of its gloss and their names. The word itself would fit every sense alike."""
    table, vocabulary = store.sense_table, store.lexicon.vocabulary
    sememes = np.zeros(len(table.sememe_names), np.float32)
    for sememe in sense.sememes:
        sememes[table.find_sememe(str(sememe))] = sememe.weight
    wording = " ".join([sense.gloss, *map(str, sense.sememes)])
    rows = vocabulary.forms.find(store.lexicon.segmenter.tokenize([wording]).keys)
    rows = rows[(rows >= 0) & ~vocabulary.is_stop[rows] & (rows != vocabulary.rows_of([lemma])[0])]
    weights = HALF_WEIGHT_FREQUENCY / (HALF_WEIGHT_FREQUENCY + vocabulary.frequency[rows])
    return np.concatenate([sememes, unit(weights @ store.vectors.of_words(rows))]) / np.float32(np.sqrt(2))
