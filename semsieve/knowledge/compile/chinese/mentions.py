"""Read the English terms out of every Chinese word's CC-CEDICT glosses."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.knowledge.compile.chinese.glosses import Gloss, Usage, parse_gloss, readable, referenced_word
from semsieve.knowledge.compile.english.terms import Terms
from semsieve.knowledge.compile.lexicons.cedict import Entry
from semsieve.knowledge.compile.words.headwords import entries_by_word
from semsieve.knowledge.compile.words.vocabulary import list_chinese
from semsieve.knowledge.matrices import from_cells, keep_heaviest, sparse, unit_rows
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
# What the context of a gloss is made of, beside the word's other glosses, which weigh 1.
HINT_WEIGHT = 2.0
COMPOUND_WEIGHT = 1.0
PART_WEIGHT = 0.4
PART_TERMS = 8
LONGEST_PART = 4


@dataclass(frozen=True, eq=False)
class Mentions:
    """The English terms in all glosses. The first three are the lists of `_Found`, with a row for each item."""

    exact: NDArray[np.float64]
    described: NDArray[np.float64]
    descriptions: NDArray[np.float64]
    description_texts: list[str]
    contexts: csr_array
    """Words by the terms that tell what they are about."""


@dataclass
class _Found:
    """Words are numbered in the order of `entries_by_word`."""

    exact: list[tuple[int, int, int, float]] = field(default_factory=list)
    """Word, term, usage and weight."""
    described: list[tuple[int, int, int, int, float]] = field(default_factory=list)
    """Word, term, usage, description and weight within it."""
    descriptions: list[tuple[int, float]] = field(default_factory=list)
    """Word and weight."""
    description_texts: list[str] = field(default_factory=list)
    context: list[tuple[int, int, float]] = field(default_factory=list)
    """Word, term and weight."""

    def add(self, word: int, gloss: Gloss, text: str, weight: float) -> None:
        weight *= UNUSUAL_DISCOUNT if gloss.is_unusual else 1
        self.context += [(word, term, weight * HINT_WEIGHT / len(gloss.hints)) for term in gloss.hints]
        exact = [meaning.mentions[0] for meaning in gloss.meanings if meaning.is_exact]
        described = [mention for meaning in gloss.meanings if not meaning.is_exact for mention in meaning.mentions]
        self.context += [(word, term, weight) for term, _ in exact]
        self.context += [(word, term, weight / len(described) ** 0.5) for term, _ in described]
        if exact and gloss.fields:
            # WordNet often lacks the sense that a word has in a field, so the field joins the definition.
            labels = [(term, Usage.NOT_VERB, FIELD_WEIGHT / len(gloss.fields)) for term in gloss.fields]
            self._describe(word, [(term, usage, 1 / len(exact)) for term, usage in exact] + labels, text, weight)
        elif exact:
            self.exact += [(word, term, usage, weight / len(exact) ** 0.5) for term, usage in exact]
        elif described:
            ranked = [(term, usage, TERM_DECAY**place) for place, (term, usage) in enumerate(described)]
            labels = [(term, Usage.NOT_VERB, FIELD_WEIGHT) for term in gloss.fields]
            self._describe(word, ranked + labels, text, weight * DESCRIPTION_DISCOUNT)

    def _describe(self, word: int, terms: list[tuple[int, Usage, float]], text: str, weight: float) -> None:
        self.described += [(word, term, usage, len(self.descriptions), share) for term, usage, share in terms]
        self.descriptions.append((word, weight))
        self.description_texts.append(text)


def read_mentions(terms: Terms) -> Mentions:
    entries, word_list, found = entries_by_word(), list_chinese(), _Found()
    for number, (word, own) in enumerate(entries.items()):
        _read_entries(number, own, word_list.tags[word_list.rows[word]], entries, terms, found)
    exact, described, descriptions = map(np.array, (found.exact, found.described, found.descriptions))
    texts = list(map(readable, found.description_texts))
    return Mentions(exact, described, descriptions, texts, _contexts(list(entries), found, len(terms)))


def _read_entries(
    word: int,
    own: list[Entry],
    tag: Tag,
    entries: Mapping[str, list[Entry]],
    terms: Terms,
    mentions: _Found,
) -> None:
    readings = [(entry, [gloss for gloss in entry.glosses if referenced_word(gloss) is None]) for entry in own]
    if not any(glosses for _, glosses in readings):
        targets = [referenced_word(gloss) for entry in own for gloss in entry.glosses]
        referenced = (entry for target in targets if target for entry in entries.get(target, ()))
        readings = [(entry, [g for g in entry.glosses if referenced_word(g) is None]) for entry in referenced]
    most_glosses = max((len(glosses) for _, glosses in readings), default=0)
    for entry, glosses in readings:
        is_name = entry.is_name
        # The dictionary does not say which reading is the usual one, but that one tends to have the most glosses.
        weight = len(glosses) / max(most_glosses, 1) * (NAME_DISCOUNT if is_name and tag != Tag.PROPER_NOUN else 1)
        for text in glosses:
            gloss = parse_gloss(text, terms, is_name=is_name)
            mentions.add(word, gloss, text, weight)
            weight *= GLOSS_DECAY if gloss.meanings else 1


def _contexts(words: list[str], mentions: _Found, term_count: int) -> csr_array:
    """银行 is just "bank", but 银行家 and 银行卡 show which."""
    own = unit_rows(from_cells(mentions.context, (len(words), term_count)))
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
