"""Our own senses: corrections, the words that the lexicons lack, and the classes of function words."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from semsieve.knowledge.compile.english.definitions import trimmed
from semsieve.knowledge.compile.english.senses import EnglishSenses
from semsieve.knowledge.compile.function_words import function_words
from semsieve.knowledge.compile.listed import ADDED_WORDS, CORRECTIONS, ListedSense, read_listed
from semsieve.knowledge.compile.sense_vectors import SenseVectors
from semsieve.knowledge.compile.words.vocabulary import WordList
from semsieve.knowledge.matrices import from_cells, row_numbers, unit_rows, with_values
from semsieve.knowledge.vectors import WordVectors, unit

# Each listed sense weighs this share of the one before, and the lexicons' senses together come last.
SENSE_DECAY = 0.5
# Each part of a sense weighs this share of the one before.
PART_DECAY = 0.8
# What an added word's vector keeps of the one that it had from its spelling or its glosses.
OWN_VECTOR_WEIGHT = 0.8


@dataclass(frozen=True, eq=False)
class Corrections:
    priors: csr_array
    """Vocabulary rows by all senses, of which these are the last."""
    shares_left: NDArray[np.float64]
    """For each row, the weight of the senses that the lexicons give it."""
    definitions: csr_array
    heads: NDArray[np.intp]
    glosses: list[str]

    def applied_to(self, priors: csr_array) -> csr_array:
        return unit_rows(self.priors + with_values(priors, priors.data * self.shares_left[row_numbers(priors)]), norm=1)


def corrections_for(word_list: WordList, english: EnglishSenses, first_sense: int) -> Corrections:
    """New senses are numbered from `first_sense`."""
    listed = function_words(word_list)
    listed |= read_listed(ADDED_WORDS) | read_listed(CORRECTIONS)
    shares_left = np.ones(len(word_list.words))
    cells = []
    new_senses: list[ListedSense] = []
    for word, (senses, keeps_others, _) in listed.items():
        row = word_list.rows[word_list.inflections.get(word, word)]
        shares_left[row] = keeps_others * SENSE_DECAY ** len(senses)
        for place, sense in enumerate(senses):
            number = english.wordnet.find(sense.parts[0])
            if len(sense.parts) > 1 or sense.gloss:
                number = first_sense + len(new_senses)
                new_senses.append(sense)
            cells.append((row, number, SENSE_DECAY**place))
    return Corrections(
        from_cells(cells, (len(shares_left), first_sense + len(new_senses))),
        shares_left,
        trimmed(_synsets_of(new_senses, english) @ english.definitions),
        english.heads[[english.wordnet.find(sense.parts[0]) for sense in new_senses]],
        [sense.gloss or ", ".join(part.partition("#")[0] for part in sense.parts) for sense in new_senses],
    )


def vectors_of_added(
    word_list: WordList, english: EnglishSenses, sense_vectors: SenseVectors, vectors: WordVectors
) -> WordVectors:
    """Move each added word's vector towards its definition. By its spelling, bitcoin is a bit like a coat."""
    added = read_listed(ADDED_WORDS)
    rows = np.array([word_list.rows[word] for word in added], np.int32)
    defined = unit(_synsets_of([word.senses[0] for word in added.values()], english) @ sense_vectors.of_synsets)
    moved = unit(defined + np.float32(OWN_VECTOR_WEIGHT) * unit(vectors.of_words(rows)))
    return vectors.with_vectors(rows, moved, len(word_list.words))


def _synsets_of(senses: list[ListedSense], english: EnglishSenses) -> csr_array:
    cells = [
        (number, english.wordnet.find(part), PART_DECAY**place)
        for number, sense in enumerate(senses)
        for place, part in enumerate(sense.parts)
    ]
    return from_cells(cells, (len(senses), len(english.wordnet.synsets)))
