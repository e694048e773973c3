"""Put the senses of both languages into one table, with a row for each word of the vocabulary."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from semsieve.knowledge.compile.chinese.mentions import Mentions
from semsieve.knowledge.compile.chinese.senses import translate_senses
from semsieve.knowledge.compile.corrections import corrections_for, vectors_of_added
from semsieve.knowledge.compile.english import priors as english_priors
from semsieve.knowledge.compile.english.senses import EnglishSenses
from semsieve.knowledge.compile.sense_vectors import SenseVectors
from semsieve.knowledge.compile.words.vocabulary import WordList
from semsieve.knowledge.matrices import (
    from_cells,
    heaviest_first,
    keep_heaviest,
    row_numbers,
    sparse,
    unit_rows,
    with_values,
)
from semsieve.knowledge.notes import Glosses, Notes
from semsieve.knowledge.packing import borrowed_from_parts, pack
from semsieve.knowledge.senses import SenseTable
from semsieve.knowledge.taxonomy import NONE
from semsieve.knowledge.vectors import WordVectors
from semsieve.text.strings import StringTable
from semsieve.text.vocabulary import Vocabulary

# Rarer senses are mostly noise in a text's features, and cost space.
MOST_SENSES = 6
LEAST_SENSE_SHARE = 0.1


@dataclass(frozen=True, eq=False)
class _Senses:
    """WordNet's synsets, then CC-CEDICT's descriptions, then our own senses."""

    definitions: csr_array
    heads: NDArray[np.intp]
    glosses: list[str]


def compile_senses(
    word_list: WordList, vocabulary: Vocabulary, english: EnglishSenses, mentions: Mentions, vectors: WordVectors
) -> tuple[SenseTable, Notes, WordVectors]:
    """The vectors come back with those of the words that only our own list defines."""
    sense_vectors = SenseVectors.build(english, {w: row for w, row in word_list.rows.items() if w.isascii()}, vectors)
    of_terms = english_priors.with_vectors(english_priors.with_names_evened(english), sense_vectors)
    chinese = translate_senses(mentions, word_list, english, of_terms, sense_vectors)
    of_terms = english_priors.with_translations(of_terms, chinese.translated)
    own = corrections_for(word_list, english, chinese.priors.shape[1])
    senses = _Senses(
        vstack([english.definitions, chinese.definitions, own.definitions], "csr"),
        np.concatenate([english.heads, np.full(chinese.definitions.shape[0], NONE), own.heads]),
        [
            *english.wordnet.glosses(),
            *mentions.description_texts,
            *own.glosses,
        ],
    )
    sources = ((list(english.terms.numbers), of_terms), (chinese.words, chinese.priors))
    of_lexicons = sum(_by_row(words, priors, word_list, senses) for words, priors in sources)
    defined = _with_sememes(own.applied_to(_with_sememes(of_lexicons, senses)), senses)
    defined = unit_rows(keep_heaviest(defined, MOST_SENSES, LEAST_SENSE_SHARE), norm=1)
    table, notes = _pack(defined, borrowed_from_parts(vocabulary, defined), senses, english)
    return table, notes, vectors_of_added(word_list, english, sense_vectors, vectors)


def _by_row(words: list[str], priors: csr_array, word_list: WordList, senses: _Senses) -> csr_array:
    """The priors of these words, as vocabulary rows by all senses."""
    cells = [(word_list.rows[word], number) for number, word in enumerate(words) if word in word_list.rows]
    by_row = from_cells(cells, (len(word_list.words), len(words))) @ priors
    by_row.resize(len(word_list.words), len(senses.heads))
    return by_row


def _with_sememes(priors: csr_array, senses: _Senses) -> csr_array:
    return unit_rows(
        with_values(priors, priors.data * (np.diff(senses.definitions.indptr) > 0)[priors.indices]), norm=1
    )


def _pack(
    defined: csr_array, predicted: csr_array, senses: _Senses, english: EnglishSenses
) -> tuple[SenseTable, Notes]:
    used = np.unique(defined.indices)
    kept, numbers = _without_repeats(senses.definitions, used)
    merge = sparse(used, numbers[used], 1, (len(numbers), len(kept)))
    definitions = unit_rows(merge.T.tocsr() @ senses.definitions)
    table = pack((defined + predicted) @ merge, np.diff(predicted.indptr) > 0, definitions, english.names)
    glossed = defined.indices[heaviest_first(defined)]
    glosses = Glosses.build(row_numbers(defined), numbers[glossed], glossed, senses.glosses)
    return table, Notes(english.taxonomy, glosses, StringTable.build([]), senses.heads[kept].astype(np.int16))


def _without_repeats(definitions: csr_array, used: NDArray[np.int32]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Of the used senses with the same sememes the first is kept. Also, for each, the place of that one among those."""
    definitions = definitions.sorted_indices()
    sememes, offsets = definitions.indices, definitions.indptr.tolist()
    first_with: dict[bytes, int] = {}
    firsts = [first_with.setdefault(sememes[offsets[s] : offsets[s + 1]].tobytes(), s) for s in used.tolist()]
    numbers = np.full(definitions.shape[0], NONE)
    kept, numbers[used] = np.unique(firsts, return_inverse=True)
    return kept, numbers
