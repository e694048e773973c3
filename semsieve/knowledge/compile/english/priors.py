"""Bring WordNet's sense counts, which come from American prose of the 1960s, up to date."""

import re

import numpy as np
from scipy.sparse import csr_array

from semsieve.knowledge.compile.english.senses import EnglishSenses
from semsieve.knowledge.compile.sense_vectors import SenseVectors
from semsieve.knowledge.matrices import row_numbers, unit_rows, with_values

# Below 1, the counts leave more to the other evidence.
COUNT_POWER = 0.8
# What the cosine of a word's vector with a sense's counts against the logarithm of its prior.
VECTOR_WEIGHT = 5.0
# The part of a word's priors that comes from how often Chinese uses the translations of each of its senses.
TRANSLATED_SHARE = 0.3
# Among the bearers of one name the counts say little: that corpus happened to have news from Atlanta, Georgia.
NAME_COUNT_POWER = 0.3
OBSCURE_DISCOUNT = 0.15

_OBSCURE = re.compile(r"(an? |the )?(former|ancient|(type )?genus)|one of the British colonies")


def with_names_evened(english: EnglishSenses) -> csr_array:
    """The terms' priors, with the share of a term's names spread more evenly, except to bygone states and genera."""
    priors, synsets = english.terms.priors, english.wordnet.synsets
    names = with_values(priors, priors.data * english.is_name[priors.indices])
    is_obscure = np.array([bool(_OBSCURE.match(synsets[at].definition)) for at in names.indices.tolist()])
    evened = unit_rows(
        with_values(names, names.data**NAME_COUNT_POWER * np.where(is_obscure, OBSCURE_DISCOUNT, 1)), norm=1
    )
    return priors - names + with_values(evened, evened.data * names.sum(axis=1)[row_numbers(evened)])


def with_vectors(priors: csr_array, vectors: SenseVectors) -> csr_array:
    """Both matrices are terms by synsets. The vector of "bank" is nearer to money than to rivers."""
    terms = row_numbers(priors)
    cells = np.flatnonzero((vectors.own_words[terms] > 0) & (np.diff(priors.indptr)[terms] > 1))
    fits = np.zeros(priors.nnz)
    fits[cells] = vectors.fit_without(
        terms[cells], vectors.of_words, vectors.own_words[terms[cells]], priors.indices[cells]
    )
    return unit_rows(with_values(priors, priors.data**COUNT_POWER * np.exp(VECTOR_WEIGHT * fits)), norm=1)


def with_translations(priors: csr_array, translated: csr_array) -> csr_array:
    """格鲁吉亚 is commoner than 佐治亚, so Georgia is also a country."""
    return unit_rows((1 - TRANSLATED_SHARE) * priors + TRANSLATED_SHARE * unit_rows(translated, norm=1), norm=1)
