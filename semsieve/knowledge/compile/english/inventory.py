"""Choose the synsets that serve as sememes."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from semsieve.knowledge.compile.english.fields import EXTRA_SEMEMES, field_names
from semsieve.knowledge.compile.english.terms import Terms
from semsieve.knowledge.compile.lexicons import wordnet as wn
from semsieve.knowledge.taxonomy import NONE

# With the roots, topics and listed ones, this comes to about 2,300. HowNet has 1,600 to 2,500, by edition.
SEMEMES_BY_USAGE = 1900
# Below 1, the vocabularies of fields such as medicine get sememes too, not only the commonest verbs.
USAGE_POWER = 0.6
# Given to a lemma that no frequency list has, which is so for every phrase.
UNLISTED_FREQUENCY = 2e-8
# Nouns tell topics apart best, so they get the finer distinctions.
USAGE_BY_POS = {wn.NOUN: 1.0, wn.VERB: 0.5, wn.ADJECTIVE: 0.7, wn.ADVERB: 0.2}
# A root has nothing above it to stand for it, so it becomes a sememe with this share of the usage that others need.
ROOT_SHARE = 0.55
LEAST_TOPIC_MEMBERS = 8
_BISECTIONS = 12

# The links that lead to a more general meaning, best first. Only nouns and verbs have hypernyms.
_PARENT_LINKS = (wn.HYPERNYM, wn.INSTANCE_OF, wn.PERTAINS_TO, wn.PARTICIPLE_OF, wn.SIMILAR_TO)
# A lexicographer file stands for the noun of its own name, but for these.
_CLASS_NOUNS = {"competition": "contest", "contact": "touching", "emotion": "feeling", "social": "group action"}
_CLASS_NOUNS |= {"stative": "state", "motion": "movement"}
# Common enough, but sememes are shown as the reasons for results.
_UNFIT_TO_SHOW = ("fuck", "crap", "crap#2")


@dataclass(frozen=True, eq=False)
class Inventory:
    """Every array has one item for each synset, except `sememes`."""

    sememes: NDArray[np.int32]
    """The synset of each sememe."""
    parents: NDArray[np.int32]
    """One more general synset, or NONE."""
    classes: NDArray[np.int32]
    """The synset that stands for the lexicographer file, or NONE."""
    usage: NDArray[np.float64]


def choose_sememes(wordnet: wn.WordNet, terms: Terms, frequency: Mapping[str, float]) -> Inventory:
    """`frequency` is of content words: "in" and "me" are common, but not as an inch and the state of Maine."""
    parents = np.array([_parent(synset) for synset in wordnet.synsets], np.int32)
    levels = _levels(parents)
    term_usage = np.array([frequency.get(lemma, UNLISTED_FREQUENCY) for lemma in terms.numbers]) ** USAGE_POWER
    usage = term_usage @ terms.priors * np.array([USAGE_BY_POS[synset.pos] for synset in wordnet.synsets])
    classes = _classes(wordnet)
    topics = [topic for topic, count in wordnet.topics().items() if count >= LEAST_TOPIC_MEMBERS]
    listed = [*field_names(wordnet), *(wordnet.find(name.strip()) for name in EXTRA_SEMEMES.split(","))]
    sememes = np.unique(np.concatenate([_by_usage(usage, parents, levels), topics, listed, classes[classes != NONE]]))
    sememes = np.setdiff1d(sememes, [wordnet.find(name) for name in _UNFIT_TO_SHOW])
    return Inventory(sememes.astype(np.int32), parents, classes, usage)


def _parent(synset: wn.Synset) -> int:
    first_links = dict(reversed(synset.links))
    return next((first_links[link] for link in _PARENT_LINKS if link in first_links), NONE)


def _levels(parents: NDArray[np.int32]) -> list[NDArray[np.intp]]:
    """Synsets by depth, roots first. The few whose links run in a circle are made roots."""
    levels = [np.flatnonzero(parents == NONE)]
    while len(children := np.flatnonzero(np.isin(parents, levels[-1]))):
        levels.append(children)
    circular = np.setdiff1d(np.arange(len(parents)), np.concatenate(levels))
    parents[circular] = NONE
    return [np.concatenate([levels[0], circular]), *levels[1:]]


def _by_usage(
    usage: NDArray[np.float64], parents: NDArray[np.int32], levels: list[NDArray[np.intp]]
) -> NDArray[np.intp]:
    """From the leaves up, a synset becomes a sememe once enough unclaimed usage lies below it."""

    def unclaimed_at(enough: float) -> NDArray[np.float64]:
        unclaimed = usage.copy()
        for level in reversed(levels[1:]):
            passing = level[unclaimed[level] < enough]
            unclaimed += np.bincount(parents[passing], unclaimed[passing], len(usage))
        return unclaimed

    low, high = 0.0, float(usage.sum()) / SEMEMES_BY_USAGE
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        low, high = (middle, high) if (unclaimed_at(middle) >= middle).sum() > SEMEMES_BY_USAGE else (low, middle)
    unclaimed = unclaimed_at(high)
    return np.flatnonzero(unclaimed >= np.where(parents == NONE, ROOT_SHARE * high, high))


def _classes(wordnet: wn.WordNet) -> NDArray[np.int32]:
    def noun_for(file: str) -> int:
        pos, _, name = file.partition(".")
        if pos not in ("noun", "verb") or name == "Tops":
            return NONE
        nouns = [sense for sense in wordnet.senses[_CLASS_NOUNS.get(name, name)] if sense.pos == wn.NOUN]
        own_files = ("noun.Tops", f"noun.{name}")
        return min(nouns, key=lambda s: (wordnet.synsets[s.synset].lexicographer_file not in own_files, s.rank)).synset

    nouns = {file: noun_for(file) for file in {synset.lexicographer_file for synset in wordnet.synsets}}
    return np.array([nouns[synset.lexicographer_file] for synset in wordnet.synsets], np.int32)
