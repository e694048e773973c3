"""Put the senses of both languages into one table, with a row for each word of the vocabulary."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from semsieve.knowledge.backoff import weighted_parts
from semsieve.knowledge.compile.cedict import Entry, read_cedict
from semsieve.knowledge.compile.chinese_senses import ChineseSenses, translate_senses
from semsieve.knowledge.compile.definitions import define_synsets
from semsieve.knowledge.compile.inventory import choose_sememes
from semsieve.knowledge.compile.matrices import heaviest_first, keep_heaviest, sparse, unit_rows, with_values
from semsieve.knowledge.compile.names import name_sememes
from semsieve.knowledge.compile.terms import Terms
from semsieve.knowledge.compile.vocabulary import Fold, WordList
from semsieve.knowledge.compile.wordnet import read_wordnet
from semsieve.knowledge.senses import SAVED_FLOAT, SenseTable
from semsieve.text.strings import StringTable
from semsieve.text.vocabulary import Tag

# Rarer senses are mostly noise in a text's features, and cost space.
MOST_SENSES = 6
LEAST_SENSE_SHARE = 0.1
MOST_BORROWED_SENSES = 3
# Only so many of the commonest undefined words borrow senses in the table, which keeps it small.
MOST_PREDICTED_WORDS = 120_000

# Common words that WordNet lacks, each with a term that it has. Model-labelled.
_SYNONYMS = {
    "app": "application program",
    "futures": "futures contract",
    "goods": "commodity",
    "ios": "operating system",
    "iphone": "cellphone",
    "media": "mass medium",
    "pandas": "panda",
    "securities": "stock certificate",
    "smartphone": "cellphone",
}


def compile_sense_table(word_list: WordList, fold: Fold) -> SenseTable:
    wordnet = read_wordnet()
    listed = zip(word_list.words, word_list.frequency, word_list.is_stop, strict=True)
    frequency = {word: share for word, share, is_stop in listed if not is_stop}
    tags = dict(zip(word_list.words, word_list.tags, strict=True))
    terms = Terms.build(wordnet, word_list.inflections)
    inventory = choose_sememes(wordnet, terms, frequency)
    chinese = translate_senses(_entries_by_word(fold), tags, wordnet, terms, define_synsets(wordnet, terms, inventory))
    defined = _defined_priors(word_list.words, terms, chinese)
    predicted = _predicted_priors(word_list, defined)
    names = name_sememes(wordnet, terms, inventory, chinese, frequency)
    return _pack(defined + predicted, np.diff(predicted.indptr) > 0, chinese.definitions, names)


def _entries_by_word(fold: Fold) -> dict[str, list[Entry]]:
    entries = [entry for entry in read_cedict() if not entry.simplified.isascii()]
    by_word = defaultdict(list)
    for word, entry in zip(fold([entry.simplified for entry in entries]), entries, strict=True):
        by_word[word].append(entry)
    return dict(by_word)


def _defined_priors(words: Sequence[str], terms: Terms, chinese: ChineseSenses) -> csr_array:
    """Words by senses, for the words that a lexicon defines."""
    english = terms.priors.copy()
    english.resize(len(terms), chinese.priors.shape[1])
    both = vstack([english, chinese.priors], "csr")
    sources = terms.numbers | {word: number for number, word in enumerate(chinese.words, len(terms))}
    sources |= {word: terms.numbers[synonym] for word, synonym in _SYNONYMS.items()}
    rows = [row for row, word in enumerate(words) if word in sources]
    priors = sparse(rows, [sources[words[row]] for row in rows], 1, (len(words), both.shape[0])) @ both
    has_sememes = np.diff(chinese.definitions.indptr) > 0
    priors = with_values(priors, priors.data * has_sememes[priors.indices])
    return unit_rows(keep_heaviest(priors, MOST_SENSES, LEAST_SENSE_SHARE), norm=1)


def _predicted_priors(word_list: WordList, defined: csr_array) -> csr_array:
    words = word_list.words
    has_senses = np.diff(defined.indptr) > 0
    usable = {words[row]: row for row in np.flatnonzero(has_senses & ~np.array(word_list.is_stop)).tolist()}
    # The characters of a name say nothing about its bearer.
    is_wanted = ~has_senses & ~np.isin(word_list.tags, [Tag.PROPER_NOUN, Tag.FUNCTION_WORD])
    commonest_first = np.argsort(-np.array(word_list.frequency), kind="stable")
    cells = [
        (row, usable[part], share)
        for row in commonest_first[is_wanted[commonest_first]][:MOST_PREDICTED_WORDS].tolist()
        for part, share in weighted_parts(words[row], usable.__contains__)
    ]
    rows, parts, shares = np.array(cells).T
    borrowed = sparse(rows, parts, shares, (len(words), len(words))) @ defined
    return unit_rows(keep_heaviest(borrowed, MOST_BORROWED_SENSES, LEAST_SENSE_SHARE), norm=1)


def _pack(priors: csr_array, is_predicted: NDArray[np.bool_], definitions: csr_array, names: list[str]) -> SenseTable:
    priors, definitions = _without_repeats(priors, definitions)
    word_order, sense_order = heaviest_first(priors), heaviest_first(definitions)
    return SenseTable(
        word_offsets=priors.indptr.astype(np.int32),
        word_senses=priors.indices[word_order].astype(np.int32),
        priors=priors.data[word_order].astype(SAVED_FLOAT).astype(np.float32),
        is_predicted=is_predicted,
        sense_offsets=definitions.indptr.astype(np.int32),
        sense_sememes=definitions.indices[sense_order].astype(np.int16),
        weights=definitions.data[sense_order].astype(SAVED_FLOAT).astype(np.float32),
        sememe_names=StringTable.build(names),
    )


def _without_repeats(priors: csr_array, definitions: csr_array) -> tuple[csr_array, csr_array]:
    """Drop the senses that no word has, and merge those that have the same sememes."""
    definitions = definitions.sorted_indices()
    sememes, offsets = definitions.indices, definitions.indptr.tolist()
    used = np.unique(priors.indices)
    first_with: dict[bytes, int] = {}
    firsts = [first_with.setdefault(sememes[offsets[s] : offsets[s + 1]].tobytes(), s) for s in used.tolist()]
    kept, new_numbers = np.unique(firsts, return_inverse=True)
    merge = sparse(used, new_numbers, 1, (priors.shape[1], len(kept)))
    return (priors @ merge).sorted_indices(), unit_rows(merge.T.tocsr() @ definitions).sorted_indices()
