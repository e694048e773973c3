"""Define every synset by a few weighted sememes."""

from functools import reduce

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.knowledge.compile.disambiguation import weigh_senses
from semsieve.knowledge.compile.english.fields import field_members
from semsieve.knowledge.compile.english.inventory import Inventory
from semsieve.knowledge.compile.english.terms import Terms
from semsieve.knowledge.compile.lexicons import wordnet as wn
from semsieve.knowledge.matrices import keep_heaviest, one_each, row_numbers, sparse, unit_rows, with_values
from semsieve.knowledge.taxonomy import NONE

# What each kind of evidence weighs, before IDF.
ANCESTOR_WEIGHTS = (1.0, 0.5, 0.25, 0.125)
TOPIC_WEIGHT = 0.6
DERIVED_WEIGHT = 0.5
WHOLE_WEIGHT = 0.3
GLOSS_WEIGHT = 0.45
CLASS_WEIGHT = 0.3
# A topic is handed down to this many levels of hyponyms, and from a gloss's words at this share of its weight.
TOPIC_LEVELS = 2
GLOSS_TOPIC_SHARE = 0.7
# A broad field weighs as a topic does, but less for a derived word: to invest, from investor.
DERIVED_FIELD_SHARE = 0.6
FIELD_LEVELS = 10
MODIFIER_LEVELS = 2
# In a definition the nouns carry the subject. Its names are mostly places, which would make everything a city.
POS_WEIGHTS = {wn.NOUN: 1.0, wn.VERB: 0.6, wn.ADJECTIVE: 0.7, wn.ADVERB: 0.4}
NAME_WEIGHT = 0.45
# A noun's definition uses verbs mostly as glue: a bank "accepts" deposits and "channels" money.
VERB_IN_NOUN_SHARE = 0.4
GLOSS_TERM_SENSES = 4
# More sememes make a larger store and slower scoring, for ever lighter evidence.
MOST_SEMEMES = 8
LEAST_SEMEME_SHARE = 0.12


def define_synsets(
    wordnet: wn.WordNet, terms: Terms, inventory: Inventory, owners: NDArray[np.int32], mentioned: NDArray[np.int32]
) -> csr_array:
    """Synsets by sememes, with IDF and rows of unit length. The definition of `owners[i]` has term `mentioned[i]`."""
    ancestors = _ancestors(inventory)
    kinds = _strongest(*(weight * level for weight, level in zip(ANCESTOR_WEIGHTS, ancestors, strict=True)))
    heads = ancestors[0] + ANCESTOR_WEIGHTS[1] * ancestors[1]
    topic_links = _links(wordnet, wn.TOPIC)
    fields = _fields(wordnet, topic_links, inventory.parents) @ ancestors[0]
    topics = _strongest(_capped(_inherited(topic_links, inventory.parents, TOPIC_LEVELS) @ heads), fields)
    relatives = _relatives(wordnet, inventory.parents) @ ancestors[0]
    structure = _strongest(
        kinds,
        TOPIC_WEIGHT * topics,
        DERIVED_WEIGHT * _capped(relatives),
        WHOLE_WEIGHT * _capped(_links(wordnet, wn.PART_OF) @ ancestors[0]),
        CLASS_WEIGHT * one_each(inventory.classes, len(inventory.classes)) @ ancestors[0],
    )
    glosses = _gloss_synsets(wordnet, terms, owners, mentioned, _with_idf(structure, inventory.usage))
    # Most adjectives have no sememe above them; in a gloss they stand for their nouns.
    stand_ins = with_values(relatives, relatives.data * (np.diff(ancestors[0].indptr) == 0)[row_numbers(relatives)])
    from_glosses = _capped(glosses @ _strongest(ancestors[0], unit_rows(stand_ins), GLOSS_TOPIC_SHARE * topics))
    return trimmed(_with_idf(structure + GLOSS_WEIGHT * from_glosses, inventory.usage))


def trimmed(definitions: csr_array) -> csr_array:
    return unit_rows(keep_heaviest(definitions, MOST_SEMEMES, LEAST_SEMEME_SHARE))


def topical_weights(wordnet: wn.WordNet) -> NDArray[np.float64]:
    """For each synset, how much it counts when it is a word of a definition."""
    return np.array([NAME_WEIGHT if synset.is_name else POS_WEIGHTS[synset.pos] for synset in wordnet.synsets])


def nearest_sememes(inventory: Inventory, synsets: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The sememe at or above each synset, and the synset above that one. Any of the three may be NONE."""
    # NONE indexes the extra last item, which leads back to NONE.
    parents = np.append(inventory.parents, NONE).astype(np.intp)
    sememe_of = np.full(len(parents), NONE)
    sememe_of[inventory.sememes] = np.arange(len(inventory.sememes))
    current = synsets.copy()
    while (climbing := (current != NONE) & (sememe_of[current] == NONE)).any():
        current[climbing] = parents[current[climbing]]
    return sememe_of[current], parents[current]


def _ancestors(inventory: Inventory) -> list[csr_array]:
    """For each distance, nearest first, a matrix that gives each synset its sememe."""
    current, levels = np.arange(len(inventory.parents)), []
    for _ in ANCESTOR_WEIGHTS:
        sememes, current = nearest_sememes(inventory, current)
        levels.append(one_each(sememes, len(inventory.sememes)))
    return levels


def _gloss_synsets(
    wordnet: wn.WordNet, terms: Terms, owners: NDArray[np.int32], mentioned: NDArray[np.int32], structure: csr_array
) -> csr_array:
    """Synsets by the synsets that the first words of their definitions mean."""
    count = len(wordnet.synsets)
    contexts = unit_rows(sparse(owners, mentioned, 1, (count, len(terms))) + terms.priors.T)
    candidates = keep_heaviest(terms.priors, GLOSS_TERM_SENSES)[mentioned]
    chosen = keep_heaviest(weigh_senses(candidates, mentioned, owners, contexts, terms.priors, structure), 1)
    weights = chosen.data * topical_weights(wordnet)[chosen.indices]
    defined, pos = owners[row_numbers(chosen)], np.array([synset.pos for synset in wordnet.synsets])
    weights[(pos[defined] == wn.NOUN) & (pos[chosen.indices] == wn.VERB)] *= VERB_IN_NOUN_SHARE
    return sparse(defined, chosen.indices, weights, (count, count))


def _with_idf(definitions: csr_array, usage: NDArray[np.float64]) -> csr_array:
    share = usage @ _capped(definitions) / usage.sum()
    return unit_rows(with_values(definitions, definitions.data * -np.log(share[definitions.indices])))


def _links(wordnet: wn.WordNet, *pointers: str) -> csr_array:
    pairs = [(at, to) for at, synset in enumerate(wordnet.synsets) for link, to in synset.links if link in pointers]
    sources, targets = np.array(pairs).T
    return _capped(sparse(sources, targets, 1, (len(wordnet.synsets),) * 2))


def _relatives(wordnet: wn.WordNet, parents: NDArray[np.int32]) -> csr_array:
    """Derived words and second parents. An adverb takes its adjective's, and an adjective those of its head."""
    own = _links(wordnet, wn.DERIVED, wn.ATTRIBUTE, wn.HYPERNYM, wn.INSTANCE_OF)
    # A searcher searches, but to search says nothing of the kind of official that WordNet's searcher is.
    is_person = np.array([synset.lexicographer_file == "noun.person" for synset in wordnet.synsets])
    is_verb = np.array([synset.pos == wn.VERB for synset in wordnet.synsets])
    own = with_values(own, own.data * ~(is_verb[row_numbers(own)] & is_person[own.indices]))
    is_modifier = np.array([synset.pos in (wn.ADJECTIVE, wn.ADVERB) for synset in wordnet.synsets])
    return _inherited(own, np.where(is_modifier, parents, NONE), MODIFIER_LEVELS)


def _fields(wordnet: wn.WordNet, topic_links: csr_array, parents: NDArray[np.int32]) -> csr_array:
    """Synsets by the synsets of their broad fields."""
    members, fields = np.array(field_members(wordnet)).T
    own = _inherited(sparse(members, fields, 1, topic_links.shape), parents, FIELD_LEVELS)
    through_relatives = DERIVED_FIELD_SHARE * _capped(_links(wordnet, wn.DERIVED) @ own)
    return _capped(_strongest(own, topic_links @ own, through_relatives))


def _inherited(links: csr_array, parents: NDArray[np.int32], levels: int) -> csr_array:
    up = one_each(parents, len(parents))
    for _ in range(levels):
        links = _strongest(links, up @ links)
    return links


def _strongest(*matrices: csr_array) -> csr_array:
    return reduce(csr_array.maximum, matrices)


def _capped(matrix: csr_array) -> csr_array:
    return with_values(matrix, np.minimum(matrix.data, 1))
