"""Each step of Chinese segmentation against a slow and obvious reference."""

import math
import random
from itertools import product

import numpy as np
import pytest

from semsieve.text.best_path import dictionary_trie
from semsieve.text.segmenter import Segmenter
from semsieve.text.viterbi import (
    BEGIN,
    CHARACTER_COUNT,
    FINAL,
    FIRST_CHARACTER,
    LONGEST_UNKNOWN_WORD,
    MIDDLE,
    SINGLE,
    HiddenMarkovModel,
)

ALPHABET = "金木水火"


def random_words(generator, count, longest):
    return ["".join(generator.choices(ALPHABET, k=generator.randint(1, longest))) for _ in range(count)]


def divisions_of(text):
    for cuts in product(["", " "], repeat=len(text) - 1):
        yield "".join(character + cut for character, cut in zip(text, [*cuts, ""], strict=True)).split()


def model_that_joins_nothing():
    emissions = np.zeros((CHARACTER_COUNT, 4), np.float32)
    emissions[:, SINGLE] = 1
    return HiddenMarkovModel(np.zeros(4, np.float32), np.zeros((4, 4), np.float32), emissions)


@pytest.mark.parametrize("seed", range(10))
def test_terms_are_matched_longest_first_from_the_left(segmenter, cut, seed):
    generator = random.Random(seed)
    terms = random_words(generator, 12, 4)
    matcher = Segmenter(segmenter.folding, dictionary_trie({}), model_that_joins_nothing()).with_terms(terms)
    for text in random_words(generator, 30, 20):
        expected, rest = [], text
        while rest:
            expected.append(max([rest[0], *filter(rest.startswith, terms)], key=len))
            rest = rest[len(expected[-1]) :]
        assert cut(matcher, text) == expected


@pytest.mark.parametrize("seed", range(10))
def test_no_division_into_dictionary_words_is_likelier(segmenter, cut, seed):
    generator = random.Random(seed)
    counts = {word: generator.randint(1, 1000) for word in [*ALPHABET, *random_words(generator, 40, 5)]}
    total = sum(counts.values())
    divider = Segmenter(segmenter.folding, dictionary_trie(counts), model_that_joins_nothing())

    def likelihood(words):
        return sum(math.log(counts[word] / total) if word in counts else -math.inf for word in words)

    for text in random_words(generator, 20, 9):
        best = max(map(likelihood, divisions_of(text)))
        # Costs are rounded to hundredths.
        assert likelihood(cut(divider, text)) == pytest.approx(best, abs=0.01 * len(text))


@pytest.mark.parametrize("seed", range(10))
def test_unknown_words_follow_the_likeliest_states(segmenter, cut, seed):
    shapes = [4, (4, 4), (CHARACTER_COUNT, 4)]
    generator = np.random.default_rng(seed)
    model = HiddenMarkovModel(*(np.log(generator.random(shape, np.float32) + 1e-3) for shape in shapes))
    joiner = Segmenter(segmenter.folding, dictionary_trie({}), model)

    def states_of(word):
        return [SINGLE] if len(word) == 1 else [BEGIN, *[MIDDLE] * (len(word) - 2), FINAL]

    def likelihood(words):
        states = [state for word in words for state in states_of(word)]
        rows = [ord(character) - FIRST_CHARACTER for character in "".join(words)]
        steps = model.transitions[states[:-1], states[1:]]
        return model.start[states[0]] + steps.sum() + model.emissions[rows, states].sum()

    characters = [chr(code) for code in range(ord("江"), ord("江") + 8)]
    for size in range(1, 9):
        text = segmenter.fold("".join(generator.permutation(characters)[:size]))
        best = max(divisions_of(text), key=likelihood)
        expected = [piece for word in best for piece in ([word] if len(word) <= LONGEST_UNKNOWN_WORD else word)]
        assert cut(joiner, text) == expected
