"""Give the common words of both languages vectors in WordLlama's space.

An English word has its WordLlama vector, and a Chinese word that of its English glosses. Both are joined by a vector
from the table that scripts/distil_vectors.py made from multilingual MiniLM.
"""

import re
from functools import cache
from itertools import filterfalse, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from semsieve.knowledge.compile.lexicons import wordllama
from semsieve.knowledge.compile.words.headwords import entries_by_word
from semsieve.knowledge.compile.words.vocabulary import WordList
from semsieve.knowledge.matrices import from_cells
from semsieve.knowledge.vectors import WORD_START, Floats, WordVectors, unit

DISTILLED_PATH = Path(__file__).with_name("distilled.npz")

# More words make the wheel heavier; rarer ones get their vectors from pieces.
ENGLISH_WORDS, CHINESE_WORDS = 45_000, 70_000
# The distilled vector's weight beside WordLlama's, which is the better for English and the poorer for Chinese.
DISTILLED_IN_ENGLISH, DISTILLED_IN_CHINESE = 0.35, 1.5
# WordLlama gives empty words short vectors, which is worth keeping, but names of many tokens needlessly long ones.
LONGEST_VECTOR = 1.2
GLOSSES_USED = 6
# Commoner words than this count for no more in a language's mean vector, as they count for little in a text's.
COMMON_FREQUENCY = 5e-4

_NOT_A_MEANING = re.compile(r"CL:|surname |(?:old )?variant of|see |(?:Taiwan|also) pr\.")
_NOT_ENGLISH = re.compile(r"\(.*?\)|\[.*?\]|[^\x00-\x7f]|\||\bto ")
_PIECE = re.compile(f"{WORD_START}?[a-z]{{1,11}}")


def compile_vectors(word_list: WordList) -> WordVectors:
    english_rows, chinese_rows = commonest_rows(word_list.words, np.array(word_list.frequency, np.float32))
    phrase_rows = [row for row, word in enumerate(word_list.words) if " " in word and word.isascii()]
    english, chinese = ([word_list.words[row] for row in rows] for rows in (english_rows, chinese_rows))

    plain = wordllama.word_vectors(english)
    lengths = np.linalg.norm(plain, axis=1, keepdims=True)
    usual_length = np.median(lengths)
    of_english = unit(unit(plain) + np.float32(DISTILLED_IN_ENGLISH) * distilled_vectors(english))
    of_english *= np.minimum(lengths / usual_length, LONGEST_VECTOR)
    of_chinese = unit(_of_glosses(chinese) + np.float32(DISTILLED_IN_CHINESE) * distilled_vectors(chinese))
    for vectors, rows in ((of_english, english_rows), (of_chinese, chinese_rows)):
        _centre(vectors, (np.array(word_list.frequency, np.float32) * ~np.array(word_list.is_stop))[rows])
    of_phrases = _of_phrases([word_list.words[row] for row in phrase_rows], english, of_english)

    tokens = {token: index for token, index in sorted(wordllama.token_ids().items()) if _PIECE.fullmatch(token)}
    of_tokens = wordllama.token_vectors()[list(tokens.values())] * (1 + wordllama.CAPITALISED_WEIGHT) / usual_length
    table = np.concatenate([np.zeros_like(of_english[:1]), of_english, of_chinese, of_phrases, of_tokens])

    of_row = np.zeros(len(word_list.words), np.int32)
    of_row[np.concatenate([english_rows, chinese_rows, phrase_rows])] = np.arange(1, len(table) - len(tokens))
    pieces = {word: of_row[row] for word, row in zip(chinese, chinese_rows, strict=True) if len(word) <= 2}
    pieces |= zip(tokens, range(len(table) - len(tokens), len(table)), strict=True)
    return WordVectors.build(table, of_row, pieces)


def commonest_rows(words: list[str], frequency: NDArray[np.float32]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The English and the Chinese rows that get vectors of their own, commonest first."""
    rows = np.argsort(-frequency, kind="stable")
    is_chinese = np.array([max(word) >= "\u3400" for word in words])[rows]
    return rows[~is_chinese][:ENGLISH_WORDS], rows[is_chinese][:CHINESE_WORDS]


def distilled_vectors(words: list[str]) -> Floats:
    """Of unit length, or zero for a word that the table lacks."""
    index, levels = _distilled_table()
    rows = np.array([index.get(word, -1) for word in words])
    vectors = np.zeros((len(words), levels.shape[1]), np.float32)
    vectors[rows >= 0] = unit(levels[rows[rows >= 0]].astype(np.float32))
    return vectors


@cache
def _distilled_table() -> tuple[dict[str, int], NDArray[np.int8]]:
    with np.load(DISTILLED_PATH) as table:
        return {word: row for row, word in enumerate(table["words"].tobytes().decode().split("\n"))}, table["levels"]


def _of_phrases(phrases: list[str], words: list[str], of_words: Floats) -> Floats:
    numbers = {word: number for number, word in enumerate(words)}
    cells = [(at, numbers[word]) for at, phrase in enumerate(phrases) for word in phrase.split() if word in numbers]
    return unit(from_cells(cells, (len(phrases), len(words))) @ of_words)


def _of_glosses(words: list[str]) -> Floats:
    def phrase_of(word: str) -> str:
        glosses = (gloss for entry in entries_by_word().get(word, ()) for gloss in entry.glosses)
        used = islice(filterfalse(_NOT_A_MEANING.match, glosses), GLOSSES_USED)
        return " ".join(_NOT_ENGLISH.sub("", " ".join(used)).split())

    return unit(wordllama.phrase_vectors(list(map(phrase_of, words))))


def _centre(vectors: Floats, frequency: NDArray[np.float32]) -> None:
    """Make an ordinary text of the language sum to zero, so that the language itself is no topic."""
    has_vector = vectors.any(axis=1)
    vectors[has_vector] -= np.average(vectors, axis=0, weights=np.minimum(frequency, COMMON_FREQUENCY) * has_vector)
