"""Compile the default store."""

import gc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from semsieve.knowledge.compile.chinese.mentions import read_mentions
from semsieve.knowledge.compile.english.senses import define_english
from semsieve.knowledge.compile.english.terms import Terms
from semsieve.knowledge.compile.lexicons.wordnet import read_wordnet
from semsieve.knowledge.compile.sense_table import compile_senses
from semsieve.knowledge.compile.vectors import compile_vectors
from semsieve.knowledge.compile.words.folding import compile_folding
from semsieve.knowledge.compile.words.segmenter import compile_segmenter
from semsieve.knowledge.compile.words.vocabulary import WordList, list_chinese, list_english
from semsieve.knowledge.store import DEFAULT_PATH, SememeStore
from semsieve.text.lexicon import Lexicon


def compile_store() -> SememeStore:
    """Every install waits for this, so a second process takes the Chinese dictionaries."""
    compile_folding().fold("")  # Both need it, and a forked process inherits it.
    with ProcessPoolExecutor(1, initializer=gc.disable) as second:
        chinese = second.submit(list_chinese)
        segmenter = second.submit(compile_segmenter)
        english_words = list_english()
        terms = Terms.build(read_wordnet(), english_words.inflections)
        mentions = second.submit(read_mentions, terms)
        english = define_english(english_words, terms)
        word_list = english_words.joined(chinese.result())
        vocabulary = second.submit(WordList.to_vocabulary, word_list)
        vectors = compile_vectors(word_list)
        table, notes, vectors = compile_senses(word_list, vocabulary.result(), english, mentions.result(), vectors)
        return SememeStore(Lexicon(segmenter.result(), vocabulary.result()), table, vectors, notes)


def write_default_store() -> Path:
    DEFAULT_PATH.parent.mkdir(exist_ok=True)
    # The lexicons are millions of small objects without cycles, which the collector would scan again and again.
    gc.disable()
    try:
        compile_store().save(DEFAULT_PATH)
    finally:
        gc.enable()
    return DEFAULT_PATH
