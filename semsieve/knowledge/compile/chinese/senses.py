"""Give Chinese words the senses of their CC-CEDICT glosses."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from semsieve.knowledge.compile.chinese.glosses import Usage
from semsieve.knowledge.compile.chinese.mentions import Mentions
from semsieve.knowledge.compile.disambiguation import weigh_senses
from semsieve.knowledge.compile.english.definitions import topical_weights, trimmed
from semsieve.knowledge.compile.english.senses import EnglishSenses
from semsieve.knowledge.compile.lexicons import wordnet as wn
from semsieve.knowledge.compile.sense_vectors import SenseVectors, products
from semsieve.knowledge.compile.vectors import distilled_vectors
from semsieve.knowledge.compile.words.headwords import entries_by_word
from semsieve.knowledge.compile.words.vocabulary import WordList
from semsieve.knowledge.matrices import keep_heaviest, row_numbers, sparse, unit_rows, with_values
from semsieve.knowledge.vectors import Floats, unit
from semsieve.text.vocabulary import Tag

# For a sense whose part of speech or capitals disagree with the gloss, and with the Chinese word's tag.
USAGE_MISMATCH = 0.02
TAG_MISMATCH = 0.5
# For a whole gloss whose part of speech is not the word's: 雨 is rain more often than to rain.
OTHER_TAG_GLOSS = 0.6
# Above 1, a gloss's likeliest sense takes more: a translation means one thing, even when we are unsure which.
CERTAINTY = 1.5
# What the cosine of the word's own vector with a sense counts. Higher overturns the dictionaries' order sooner.
VECTOR_WEIGHT = 3.0
# A sense gains up to this many times its weight if the word's other glosses have it too: "to start", "to begin".
SYNONYM_GAIN = 2.0
# Below 1, a few common translations do not outvote all others.
FREQUENCY_POWER = 0.5
CANDIDATE_SENSES = 10

_POS_OF_TAG = {Tag.NOUN: wn.NOUN, Tag.VERB: wn.VERB, Tag.ADJECTIVE: wn.ADJECTIVE, Tag.ADVERB: wn.ADVERB}


@dataclass(frozen=True, eq=False)
class ChineseSenses:
    words: list[str]
    priors: csr_array
    """Words by senses. The senses are WordNet's synsets, followed by those put together from descriptions."""
    definitions: csr_array
    """Descriptions by sememes."""
    translated: csr_array
    """Terms by synsets: how much Chinese uses the words that translate the term in that sense."""


def translate_senses(
    mentions: Mentions, word_list: WordList, english: EnglishSenses, term_priors: csr_array, vectors: SenseVectors
) -> ChineseSenses:
    """`term_priors` is terms by synsets."""
    words, wordnet, definitions = list(entries_by_word()), english.wordnet, english.definitions
    rows = [word_list.rows[word] for word in words]
    # These come from Chinese text, not from the glosses, and so can judge them.
    own_vectors = distilled_vectors(words)
    exact, described = mentions.exact, mentions.described
    both = np.concatenate([exact[:, :3], described[:, :3]]).astype(np.int32)
    order = np.argsort(both[:, 0], kind="stable")
    owners, mentioned, usages = both[order].T

    word_pos = np.array([_POS_OF_TAG.get(word_list.tags[row], "") for row in rows])
    candidates = _candidates(term_priors[mentioned], usages, word_pos[owners], english)
    candidates = _with_synonyms(candidates, owners, mentioned, order < len(exact))
    candidates = _with_vectors(candidates, owners, mentioned, own_vectors, vectors)
    chances = weigh_senses(candidates, mentioned, owners, mentions.contexts, term_priors, definitions)
    chances = unit_rows(chances[np.argsort(order)].power(CERTAINTY), norm=1)
    of_exact, of_described = chances[: len(exact)], chances[len(exact) :]

    translations = sparse(exact[:, 0], np.arange(len(exact)), exact[:, 3], (len(words), len(exact))) @ of_exact
    fits = vectors.fit(own_vectors, row_numbers(translations), translations.indices)
    fits_tag = english.pos[translations.indices] == word_pos[row_numbers(translations)]
    gains = np.exp(VECTOR_WEIGHT * fits) * np.where(fits_tag, 1, OTHER_TAG_GLOSS)
    translations = with_values(translations, translations.data * gains)
    priors = unit_rows(hstack([translations, _paraphrases(mentions, own_vectors, vectors)], "csr"), norm=1)
    uses = exact[:, 3] * np.array(word_list.frequency)[rows][exact[:, 0].astype(int)] ** FREQUENCY_POWER
    translated = sparse(exact[:, 1], np.arange(len(exact)), uses, (term_priors.shape[0], len(exact))) @ of_exact
    composed = _compose(described[:, 3], described[:, 4], of_described, wordnet, definitions)
    return ChineseSenses(words, priors, composed, translated)


def _with_synonyms(
    candidates: csr_array, owners: NDArray[np.int32], terms: NDArray[np.int32], is_exact: NDArray[np.bool_]
) -> csr_array:
    """Favour a synset that two of a word's translations share."""
    mentions = row_numbers(candidates)
    cells = np.flatnonzero(is_exact[mentions])
    _, pairs = np.unique(
        owners[mentions[cells]].astype(np.int64) << 32 | candidates.indices[cells], return_inverse=True
    )
    distinct = np.unique(pairs.astype(np.int64) << 32 | terms[mentions[cells]]) >> 32
    gains = np.ones(candidates.nnz)
    gains[cells] += SYNONYM_GAIN * (np.bincount(distinct)[pairs] > 1)
    return with_values(candidates, candidates.data * gains)


def _with_vectors(
    candidates: csr_array, owners: NDArray[np.int32], terms: NDArray[np.int32], own: Floats, vectors: SenseVectors
) -> csr_array:
    mentions = row_numbers(candidates)
    cells = np.flatnonzero((np.any(own != 0, 1)[owners] & (np.diff(candidates.indptr) > 1))[mentions])
    fits = np.zeros(candidates.nnz)
    fits[cells] = vectors.fit_without(terms[mentions[cells]], own, owners[mentions[cells]], candidates.indices[cells])
    return with_values(candidates, candidates.data * np.exp(VECTOR_WEIGHT * fits))


def _paraphrases(mentions: Mentions, own: Floats, vectors: SenseVectors) -> csr_array:
    """Words by descriptions: their weights."""
    described = mentions.described
    describers, weights = mentions.descriptions.T.copy()
    judged = np.flatnonzero(np.any(own != 0, 1)[describers.astype(int)])
    terms = sparse(described[:, 3], described[:, 1], described[:, 4], (len(weights), len(vectors.own_words)))
    of_descriptions = unit(terms[judged] @ vectors.term_words @ vectors.of_words)
    fits = products(own, describers[judged].astype(int), of_descriptions, np.arange(len(judged)))
    weights[judged] *= np.exp(VECTOR_WEIGHT * fits)
    weights *= OTHER_TAG_GLOSS  # A description has no part of speech to agree with the word's.
    return sparse(describers, np.arange(len(weights)), weights, (len(own), len(weights)))


def _candidates(
    priors: csr_array, usages: NDArray[np.int32], word_pos: NDArray[np.str_], english: EnglishSenses
) -> csr_array:
    """Mentions by synsets: the priors, less for senses that the gloss's wording or the word's tag speaks against."""
    pos, is_name = english.pos, english.is_name
    fits = np.ones((len(Usage), len(pos)), bool)
    fits[Usage.VERB], fits[Usage.NAME], fits[Usage.NOT_VERB] = pos == wn.VERB, is_name, (pos != wn.VERB) & ~is_name
    rows, synsets = row_numbers(priors), priors.indices
    fits_tag = (usages[rows] == Usage.ANY) | (pos[synsets] == word_pos[rows])
    weights = np.where(fits[usages[rows], synsets], 1, USAGE_MISMATCH**2) * np.where(fits_tag, 1, TAG_MISMATCH**2)
    return keep_heaviest(with_values(priors, priors.data * weights), CANDIDATE_SENSES, least_share=USAGE_MISMATCH / 4)


def _compose(
    descriptions: NDArray[np.float64],
    shares: NDArray[np.float64],
    chances: csr_array,
    wordnet: wn.WordNet,
    definitions: csr_array,
) -> csr_array:
    """Define each description by the sum of its terms' likeliest senses. The first three have a row for each term."""
    synsets = keep_heaviest(chances, 1)
    synsets = with_values(synsets, synsets.data * topical_weights(wordnet)[synsets.indices])
    members = sparse(descriptions, np.arange(len(shares)), shares, (int(descriptions[-1]) + 1, len(shares)))
    return trimmed(members @ synsets @ definitions)
