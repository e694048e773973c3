"""Everything that comes from WordNet alone: the sememes, and each synset's definition by them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.knowledge.compile.english.definitions import define_synsets, nearest_sememes
from semsieve.knowledge.compile.english.fields import field_names
from semsieve.knowledge.compile.english.inventory import Inventory, choose_sememes
from semsieve.knowledge.compile.english.names import name_sememes
from semsieve.knowledge.compile.english.terms import Terms
from semsieve.knowledge.compile.lexicons.wordnet import WordNet, read_wordnet
from semsieve.knowledge.compile.words.vocabulary import WordList
from semsieve.knowledge.matrices import sparse
from semsieve.knowledge.taxonomy import NONE, Taxonomy

GLOSS_TERMS = 8


@dataclass(frozen=True, eq=False)
class EnglishSenses:
    wordnet: WordNet
    terms: Terms
    inventory: Inventory
    names: list[str]
    taxonomy: Taxonomy
    definitions: csr_array
    """Synsets by sememes."""
    heads: NDArray[np.intp]
    """The nearest sememe at or above each synset, or NONE."""
    gloss_terms: csr_array
    """Synsets by the first terms of their definitions."""

    @cached_property
    def pos(self) -> NDArray[np.str_]:
        return np.array([synset.pos for synset in self.wordnet.synsets])

    @cached_property
    def is_name(self) -> NDArray[np.bool_]:
        return np.array([synset.is_name for synset in self.wordnet.synsets])


def define_english(word_list: WordList, terms: Terms) -> EnglishSenses:
    wordnet = read_wordnet()
    listed = zip(word_list.words, word_list.frequency, word_list.is_stop, strict=True)
    frequency = {word: share for word, share, is_stop in listed if not is_stop and " " not in word}
    inventory = choose_sememes(wordnet, terms, frequency)
    owners, mentioned = np.array(
        [
            (number, term)
            for number, synset in enumerate(wordnet.synsets)
            for term in islice(terms.within(synset.definition), GLOSS_TERMS)
        ],
        np.int32,
    ).T
    heads = nearest_sememes(inventory, np.arange(len(wordnet.synsets)))[0]
    return EnglishSenses(
        wordnet,
        terms,
        inventory,
        name_sememes(wordnet, terms, inventory, frequency),
        _taxonomy(wordnet, inventory, heads),
        define_synsets(wordnet, terms, inventory, owners, mentioned),
        heads,
        sparse(owners, mentioned, 1, (len(wordnet.synsets), len(terms))),
    )


def _taxonomy(wordnet: WordNet, inventory: Inventory, heads: NDArray[np.intp]) -> Taxonomy:
    parents = np.append(heads, NONE)[inventory.parents[inventory.sememes]]
    is_domain = np.isin(inventory.sememes, list(field_names(wordnet)))
    return Taxonomy(parents.astype(np.int16), is_domain, np.empty((0, 3), np.int16))
