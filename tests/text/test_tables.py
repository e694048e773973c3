"""The containers under the lexicon: keys, strings, the trie and the vocabulary."""

import random
from itertools import product

import numpy as np
import pytest

from semsieve.text.keys import KeyTable, keys_of
from semsieve.text.strings import StringTable
from semsieve.text.trie import ABSENT, ROOT, Trie, child_of, label_of, value_of
from semsieve.text.vocabulary import Tag, Vocabulary


def test_the_hash_is_the_one_that_saved_files_hold():
    state, multiplier = 0xCBF29CE484222325, 0x9E3779B97F4A7C15
    for character in "bank银行":
        state = (state ^ ord(character)) * multiplier % 2**64
    assert keys_of(["bank银行"]).tolist() == [(state ^ state >> 32) * multiplier % 2**64 | 1]


def test_short_words_have_distinct_keys():
    words = ["".join(letters) for size in range(6) for letters in product("abcdef银行1", repeat=size)]
    assert len(set(keys_of(words).tolist())) == len(set(words))


@pytest.mark.parametrize("size", [0, 1, 2, 7, 5000])
def test_a_key_table_answers_like_a_dictionary_that_keeps_first_values(size):
    generator = np.random.default_rng(size)
    pool = generator.integers(1, 2**64, 2 * size + 5, np.uint64)
    keys, values = generator.choice(pool, size), generator.integers(0, 2**31, size, np.int32)
    expected = dict(zip(keys[::-1].tolist(), values[::-1].tolist(), strict=True))
    table = KeyTable.from_arrays(KeyTable.build(keys, values).to_arrays())
    assert table.find(pool).tolist() == [expected.get(key, -1) for key in pool.tolist()]
    assert dict(zip(*(column.tolist() for column in table.items()), strict=True)) == expected
    assert len(table) == len(expected)


def test_probing_wraps_round_the_end_of_the_table():
    keys = np.array([2**64 - 1, 2**64 - 2, 2**64 - 3, 2**64 - 4], np.uint64)
    assert KeyTable.build(keys[:3], [1, 2, 3]).find(keys).tolist() == [1, 2, 3, -1]


def test_the_key_that_marks_empty_slots_is_refused():
    with pytest.raises(ValueError, match="non-zero"):
        KeyTable.build([0], [1])


@pytest.mark.parametrize("strings", [[], [""], ["bank", "", "银行", "\0\n", "\ud800", "😀"]])
def test_a_string_table_is_like_a_list(strings):
    table = StringTable.from_arrays(StringTable.build(strings).to_arrays())
    assert table.tolist() == strings
    assert [table[index] for index in range(-len(table), len(table))] == strings * 2
    with pytest.raises(IndexError):
        table[len(strings)]


@pytest.mark.parametrize(("alphabet_size", "word_count"), [(1, 0), (1, 3), (3, 40), (500, 3000)])
def test_a_trie_answers_like_a_dictionary(alphabet_size, word_count):
    generator = random.Random(word_count)
    alphabet = [chr(code) for code in generator.sample(range(1, 0x20100), alphabet_size)]
    words = ["".join(generator.choices(alphabet, k=generator.randint(1, 4))) for _ in range(2 * word_count)]
    values = {word: value for value, word in enumerate(words[:word_count])}
    trie = Trie.build(values)
    assert sorted(trie.words()) == sorted(values)
    for word in [*words, "\0", "\U0010ffff" + alphabet[0]]:
        node = ROOT
        for character in word:
            node = child_of(trie.nodes, node, label_of(trie.labels, ord(character)))
        assert value_of(trie.nodes, node) == values.get(word, ABSENT)


def test_forms_lead_to_their_lemma_unless_they_are_lemmas_themselves():
    words, inflections = ["see", "saw", "银行"], {"seen": "see", "saw": "see"}
    built = Vocabulary.build(words, [Tag.VERB, Tag.NOUN, Tag.NOUN], [0.1, 0.01, 0.2], [1, 0, 0], inflections)
    vocabulary = Vocabulary.from_arrays(built.to_arrays())
    assert vocabulary.rows_of(["seen", "saw", "银行", "other"]).tolist() == [0, 1, 2, -1]


def test_a_vocabulary_refuses_a_repeated_word():
    with pytest.raises(ValueError, match="distinct"):
        Vocabulary.build(["a", "a"], [0, 0], [0, 0], [0, 0], {})
