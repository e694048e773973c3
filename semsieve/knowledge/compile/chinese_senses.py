"""Give Chinese words the senses of their CC-CEDICT glosses."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack, vstack

from semsieve.knowledge.compile import wordnet as wn
from semsieve.knowledge.compile.cedict import Entry
from semsieve.knowledge.compile.definitions import topical_weights, trimmed
from semsieve.knowledge.compile.disambiguation import weigh_senses
from semsieve.knowledge.compile.glosses import Gloss, Usage, parse_gloss, referenced_word
from semsieve.knowledge.compile.matrices import keep_heaviest, row_numbers, sparse, unit_rows, with_values
from semsieve.knowledge.compile.terms import Terms
from semsieve.text.vocabulary import Tag

# Each gloss of an entry weighs this share of the one before.
GLOSS_DECAY = 0.75
UNUSUAL_DISCOUNT = 0.3
# For the reading as a name of a word that is also a common one, unless it is tagged as a name.
NAME_DISCOUNT = 0.25
# A translation by one term is surer than one put together from a description.
DESCRIPTION_DISCOUNT = 0.6
# Each term of a description weighs this share of the one before, and a field such as "(finance)" weighs so much.
TERM_DECAY = 0.88
FIELD_WEIGHT = 0.6
# For a sense whose part of speech or capitals disagree with the gloss, and with the Chinese word's tag.
USAGE_MISMATCH = 0.02
TAG_MISMATCH = 0.5
# What the context of a gloss is made of, beside the word's other glosses, which weigh 1.
HINT_WEIGHT = 2.0
COMPOUND_WEIGHT = 1.0
PART_WEIGHT = 0.4
# Above 1, a gloss's likeliest sense takes more: a translation means one thing, even when we are unsure which.
CERTAINTY = 1.5
CANDIDATE_SENSES = 10
PART_TERMS = 8
LONGEST_PART = 4

_POS_OF_TAG = {Tag.NOUN: wn.NOUN, Tag.VERB: wn.VERB, Tag.ADJECTIVE: wn.ADJECTIVE, Tag.ADVERB: wn.ADVERB}


@dataclass(frozen=True, eq=False)
class ChineseSenses:
    words: list[str]
    priors: csr_array
    """Words by senses. The senses are WordNet's synsets, followed by those put together from descriptions."""
    definitions: csr_array
    """Senses by sememes."""
    translations: csr_array
    """Terms by words: the weight of the gloss that is just this term."""


@dataclass
class _Mentions:
    """The English terms in all glosses, in the order of the words."""

    exact: list[tuple[int, int, int, float]] = field(default_factory=list)
    """Word, term, usage and weight."""
    described: list[tuple[int, int, int, int, float]] = field(default_factory=list)
    """Word, term, usage, description and weight within it."""
    descriptions: list[tuple[int, float]] = field(default_factory=list)
    """Word and weight."""
    context: list[tuple[int, int, float]] = field(default_factory=list)
    """Word, term and weight."""

    def add(self, word: int, gloss: Gloss, weight: float) -> None:
        weight *= UNUSUAL_DISCOUNT if gloss.is_unusual else 1
        self.context += [(word, term, weight * HINT_WEIGHT / len(gloss.hints)) for term in gloss.hints]
        exact = [meaning.mentions[0] for meaning in gloss.meanings if meaning.is_exact]
        described = [mention for meaning in gloss.meanings if not meaning.is_exact for mention in meaning.mentions]
        self.context += [(word, term, weight) for term, _ in exact]
        self.context += [(word, term, weight / len(described) ** 0.5) for term, _ in described]
        if exact and gloss.fields:
            # WordNet often lacks the sense that a word has in a field, so the field joins the definition.
            labels = [(term, Usage.NOT_VERB, FIELD_WEIGHT / len(gloss.fields)) for term in gloss.fields]
            self._describe(word, [(term, usage, 1 / len(exact)) for term, usage in exact] + labels, weight)
        elif exact:
            self.exact += [(word, term, usage, weight / len(exact) ** 0.5) for term, usage in exact]
        elif described:
            ranked = [(term, usage, TERM_DECAY**place) for place, (term, usage) in enumerate(described)]
            labels = [(term, Usage.NOT_VERB, FIELD_WEIGHT) for term in gloss.fields]
            self._describe(word, ranked + labels, weight * DESCRIPTION_DISCOUNT)

    def _describe(self, word: int, terms: list[tuple[int, Usage, float]], weight: float) -> None:
        self.described += [(word, term, usage, len(self.descriptions), share) for term, usage, share in terms]
        self.descriptions.append((word, weight))


def translate_senses(
    entries: Mapping[str, list[Entry]],
    tags: Mapping[str, Tag],
    wordnet: wn.WordNet,
    terms: Terms,
    definitions: csr_array,
) -> ChineseSenses:
    """`entries` are by folded word, and `definitions` is synsets by sememes."""
    words = list(entries)
    mentions = _Mentions()
    for number, word in enumerate(words):
        _read_entries(number, entries[word], tags.get(word), entries, terms, mentions)
    contexts = _contexts(words, mentions, len(terms))

    exact, described = np.array(mentions.exact), np.array(mentions.described)
    both = np.concatenate([exact[:, :3], described[:, :3]]).astype(np.int32)
    order = np.argsort(both[:, 0], kind="stable")
    owners, mentioned, usages = both[order].T
    word_pos = np.array([_POS_OF_TAG.get(tags.get(word, Tag.OTHER), "") for word in words])
    candidates = _candidates(terms.priors[mentioned], usages, word_pos[owners], wordnet)
    chances = weigh_senses(candidates, mentioned, owners, contexts, terms.priors, definitions)[np.argsort(order)]
    chances = unit_rows(chances.power(CERTAINTY), norm=1)

    translated = (
        sparse(exact[:, 0], np.arange(len(exact)), exact[:, 3], (len(words), len(exact))) @ chances[: len(exact)]
    )
    composed = _compose(described[:, 3], described[:, 4], chances[len(exact) :], wordnet, definitions)
    describers, weights = np.array(mentions.descriptions).T
    paraphrased = sparse(describers, np.arange(len(weights)), weights, (len(words), len(weights)))
    priors = unit_rows(hstack([translated, paraphrased], "csr"), norm=1)
    # A footballer's name is glossed "footballer", but it does not translate the word.
    is_name = np.array([all(entry.pinyin[:1].isupper() for entry in entries[word]) for word in words])
    translates = ~is_name[exact[:, 0].astype(int)] | (exact[:, 2] == Usage.NAME)
    translations = sparse(exact[:, 1], exact[:, 0], exact[:, 3] * translates, (len(terms), len(words)))
    return ChineseSenses(words, priors, vstack([definitions, composed], "csr"), translations)


def _read_entries(
    word: int,
    own: list[Entry],
    tag: Tag | None,
    entries: Mapping[str, list[Entry]],
    terms: Terms,
    mentions: _Mentions,
) -> None:
    readings = [(entry, [gloss for gloss in entry.glosses if referenced_word(gloss) is None]) for entry in own]
    if not any(glosses for _, glosses in readings):
        targets = [referenced_word(gloss) for entry in own for gloss in entry.glosses]
        referenced = (entry for target in targets if target for entry in entries.get(target, ()))
        readings = [(entry, [g for g in entry.glosses if referenced_word(g) is None]) for entry in referenced]
    most_glosses = max((len(glosses) for _, glosses in readings), default=0)
    for entry, glosses in readings:
        is_name = entry.pinyin[:1].isupper()
        # The dictionary does not say which reading is the usual one, but that one tends to have the most glosses.
        weight = len(glosses) / max(most_glosses, 1) * (NAME_DISCOUNT if is_name and tag != Tag.PROPER_NOUN else 1)
        for text in glosses:
            gloss = parse_gloss(text, terms, is_name=is_name)
            mentions.add(word, gloss, weight)
            weight *= GLOSS_DECAY if gloss.meanings else 1


def _contexts(words: list[str], mentions: _Mentions, term_count: int) -> csr_array:
    """Words by the terms that tell what they are about. 银行 is just "bank", but 银行家 and 银行卡 show which."""
    owners, terms, weights = np.array(mentions.context).T
    own = unit_rows(sparse(owners, terms, weights, (len(words), term_count)))
    numbers = {word: number for number, word in enumerate(words)}
    wholes, pieces = np.array(
        [
            (number, numbers[piece])
            for number, word in enumerate(words)
            for length in range(1, min(len(word), LONGEST_PART + 1))
            for start in range(len(word) - length + 1)
            if (piece := word[start : start + length]) in numbers
        ]
    ).T
    parts = sparse(wholes, pieces, 1, (len(words), len(words)))
    # Without the root, the terms that all compounds repeat would drown the ones that tell them apart.
    from_compounds = unit_rows((parts.T.tocsr() @ own).sqrt())
    from_parts = unit_rows(parts @ keep_heaviest(own, PART_TERMS))
    return own + COMPOUND_WEIGHT * from_compounds + PART_WEIGHT * from_parts


def _candidates(
    priors: csr_array, usages: NDArray[np.int32], word_pos: NDArray[np.str_], wordnet: wn.WordNet
) -> csr_array:
    """Mentions by synsets: the priors, less for senses that the gloss's wording or the word's tag speaks against."""
    pos = np.array([synset.pos for synset in wordnet.synsets])
    is_name = np.array([synset.is_name for synset in wordnet.synsets])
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
