"""Answer a query without a corpus: the store's words that have the seeds' shared sense and a vector near theirs."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from semsieve.expander.answer.aliases import synonyms
from semsieve.expander.answer.graph import add_node, new_graph
from semsieve.expander.answer.threshold import set_size
from semsieve.expander.ranking.kinds import Kind, belonging, leading_sememes, proper_names, shared_kind
from semsieve.expander.reading.words import HAN
from semsieve.expander.results import Entry, Evidence, Expansion, UnknownName
from semsieve.expander.seeds import LEAST_SIMILARITY, NEAR_SPELLINGS
from semsieve.expander.sparse import Sums
from semsieve.features.matrices import logistic
from semsieve.knowledge.senses import LABEL_SEPARATOR
from semsieve.knowledge.store import SememeStore
from semsieve.knowledge.vectors import unit
from semsieve.storage.arrays import Floats, Ints, best_first
from semsieve.text.keys import spelling_of
from semsieve.text.vocabulary import Tag

if TYPE_CHECKING:
    import networkx

NOTE = "no corpus was given, so this answer comes from the sememe store and its word vectors"
_CANDIDATES, _ROUNDS, _NEW_MEMBERS, _NEW_WEIGHT = 1500, 2, 8, 0.4
# A score is the sum of these times: the fit of the best sense, the vectors' cosine, the logarithm of the frequency,
# having another part of speech than the seeds, being an abbreviation, and being nearer an excluded word.
_KIND, _VECTOR, _FREQUENCY, _OTHER_TAG, _ABBREVIATION, _AWAY = 10, 5, 0.45, -3, -5, -8
# The chance is a half at this far below the best scores.
_EVEN_GAP = 2.5
_SEMEMES_SHOWN = 3


def expand_from_store(
    store: SememeStore, seeds: Sequence[str], excluded: Sequence[str], limit: int | None
) -> Expansion:
    vocabulary, table = store.lexicon.vocabulary, store.sense_table
    typed = [*seeds, *excluded]
    folded = [spelling_of(store.lexicon.segmenter.fold(name.replace("_", " "))) for name in typed]
    rows = vocabulary.rows_of(folded)
    is_known = (rows >= 0) & (table.is_defined[rows] | (store.vectors.of_row[rows] > 0))
    unknown = [UnknownName(typed[at], _near_spellings(store, folded[at])) for at in np.flatnonzero(~is_known)]
    notes = [NOTE, *(name.describe("the store") for name in unknown)]
    found = np.flatnonzero(is_known[: len(seeds)])
    if not len(found):
        return Expansion([], unknown=unknown, notes=notes)
    wanted, unwanted = np.unique(rows[found]), np.setdiff1d(rows[len(seeds) :][is_known[len(seeds) :]], rows[found])

    is_eligible = table.is_defined & ~vocabulary.is_stop & (_is_han(store) == bool(HAN.search(folded[found[0]])))
    is_eligible[rows[rows >= 0]] = False
    pool, chances, kind = _ranked(
        store, np.flatnonzero(is_eligible), wanted, unwanted, max(_CANDIDATES, 2 * (limit or 0))
    )

    names = _written(store, pool, [typed[at] for at in found])
    sememes = set(leading_sememes(table, kind, 2 * _SEMEMES_SHOWN))
    entries = []
    for first, *others in _by_meaning(store, pool, rows[is_known])[: set_size(chances) if limit is None else limit]:
        own = shared_kind(table, np.append(pool[first], wanted), np.append(1, np.full(len(wanted), 1e-3)))
        shared = [name for name in leading_sememes(table, own, 8) if name in sememes][:_SEMEMES_SHOWN]
        evidence = Evidence("sememes", ", ".join(shared or leading_sememes(table, own, _SEMEMES_SHOWN)), "")
        entries.append(
            Entry(names[first], round(float(chances[first]), 4), tuple(names[at] for at in others), (evidence,))
        )
    return Expansion(
        entries,
        unknown=unknown,
        notes=notes,
        graph=partial(_graph, [typed[at] for at in found], sememes, tuple(entries)),
    )


def _ranked(store: SememeStore, eligible: Ints, wanted: Ints, unwanted: Ints, most: int) -> tuple[Ints, Floats, Kind]:
    """The best of the eligible words, their chances, and the kind that they were chosen by."""
    table, tie_breaks = store.sense_table, 1e-3 * store.lexicon.vocabulary.frequency[eligible] ** 0.1
    members, weights = wanted, np.ones(len(wanted))
    # Canada is a sememe itself, and what has it is of Canada, not like it: Canadian, Ontario.
    own = shared_kind(table, wanted, weights).sememes.columns
    own = own[np.isin(_words_for(store, own), wanted).any(axis=1)]
    under_seeds = belonging(table, eligible, Kind(Sums(own, np.ones(len(own))), 1))
    for _ in range(_ROUNDS):
        (sememes, strengths), coherence = shared_kind(table, members, weights)
        strengths = strengths * ~np.isin(sememes, own)
        kind = Kind(Sums(sememes, strengths / (np.linalg.norm(strengths) + 1e-9)), coherence)
        fits = belonging(table, eligible, kind) - under_seeds
        nearest = best_first(fits + tie_breaks, most)
        # The word for the class is no member of it.
        nearest = nearest[~np.isin(eligible[nearest], _words_for(store, kind.sememes.best(_SEMEMES_SHOWN)))]
        scores = _KIND * fits[nearest] + _other_signals(store, eligible[nearest], wanted, unwanted)
        order = np.argsort(-scores, kind="stable")
        pool, scores = eligible[nearest[order]], scores[order]
        members = np.append(wanted, pool[:_NEW_MEMBERS])
        weights = np.append(np.ones(len(wanted)), np.full(len(members) - len(wanted), _NEW_WEIGHT))
    leading = scores[:_NEW_MEMBERS]
    return pool, logistic(2 * (scores - leading.sum() / max(len(leading), 1) + _EVEN_GAP)), kind


def _words_for(store: SememeStore, sememes: Ints) -> Ints:
    """For each sememe, the rows of its English and its Chinese name, or -1."""
    sides = (name.split(LABEL_SEPARATOR) for name in store.sense_table.sememe_names.take(sememes))
    names = [name.partition(" (")[0].lower() for side in sides for name in (side[0], side[-1])]
    return store.lexicon.vocabulary.rows_of(names).reshape(-1, 2)


def _is_han(store: SememeStore) -> np.ndarray:
    """By the last character, since a word such as T恤 is Chinese."""
    words = store.lexicon.vocabulary.words
    return (words.content[words.offsets[1:] - 1] >= 0x80) & (
        words.content[words.offsets[1:].astype(np.int64) - 3] >= 0xE3
    )


def _other_signals(store: SememeStore, pool: Ints, wanted: Ints, unwanted: Ints) -> Floats:
    def units(rows: Ints) -> Floats:
        return unit(store.vectors.of_words(rows.astype(np.int32)))

    vocabulary, vectors = store.lexicon.vocabulary, units(pool)
    towards = (vectors @ units(wanted).T).mean(axis=1)
    away = (vectors @ units(unwanted).T).max(axis=1, initial=-1)
    scores: Floats = _VECTOR * towards + _AWAY * np.maximum(away - towards, 0)
    scores += _FREQUENCY * np.log(np.minimum(vocabulary.frequency[pool], vocabulary.frequency[wanted].max()) + 1e-8)
    sizes = np.diff(vocabulary.words.offsets)
    scores += _ABBREVIATION * ((sizes[pool] <= 2) & (sizes[wanted].min() > 2))
    # Beside a proper name, a common noun is one too: 苹果 with 三星.
    is_name = proper_names(store)
    is_alike = is_name[pool] if is_name[wanted].any() else np.isin(vocabulary.tags[pool], vocabulary.tags[wanted])
    # A Chinese noun may be a name that nothing marks: 工商银行.
    if HAN.search(vocabulary.words[wanted[0]]) and Tag.NOUN in vocabulary.tags[wanted]:
        is_alike |= is_name[pool]
    return scores + _OTHER_TAG * ~is_alike


def _by_meaning(store: SememeStore, rows: Ints, given: Ints) -> list[list[int]]:
    """Positions, with synonyms grouped, and without the given words' synonyms."""
    rows = np.append(given, rows)
    letters = [store.lexicon.vocabulary.words[row] for row in rows]
    firsts = list(range(len(rows)))
    for first, second in sorted(synonyms(store, np.where(store.sense_table.is_defined[rows], rows, -1), letters)):
        firsts[second] = min(firsts[second], firsts[first])
    groups: dict[int, list[int]] = {}
    for at, first in enumerate(firsts):
        if first >= len(given):
            groups.setdefault(first, []).append(at - len(given))
    return list(groups.values())


def _written(store: SememeStore, rows: Ints, seeds: list[str]) -> list[str]:
    """The store's words have no case, so names get a capital, and other words too if all seeds have one."""
    vocabulary = store.lexicon.vocabulary
    capitals = (vocabulary.tags[rows] == Tag.PROPER_NOUN) | all(seed.istitle() for seed in seeds)
    return [
        vocabulary.words[row].title() if capital else vocabulary.words[row]
        for row, capital in zip(rows, capitals, strict=True)
    ]


def _near_spellings(store: SememeStore, folded: str) -> tuple[str, ...]:
    words, encoded = store.lexicon.vocabulary.words, folded.encode(errors="replace") or b" "
    ends_alike = (words.content[words.offsets[:-1]] == encoded[0]) & (
        np.abs(np.diff(words.offsets.astype(np.int64)) - len(encoded)) <= 3
    )
    rows = best_first(store.lexicon.vocabulary.frequency * ends_alike * store.sense_table.is_defined, 8000)
    return tuple(get_close_matches(folded, [words[row] for row in rows], NEAR_SPELLINGS, LEAST_SIMILARITY + 0.1))


def _graph(seeds: list[str], sememes: set[str], entries: Sequence[Entry]) -> "networkx.Graph":
    graph = new_graph(seeds, entries)
    links = [sorted(sememes)] * len(seeds) + [entry.evidence[0].text.split(", ") for entry in entries]
    for at, names in enumerate(links):
        for name in names:
            add_node(graph, f"sememe-{name}", "sememe", name)
            graph.add_edge(f"sememe-{name}", f"name-{at}", weight=1.0)
    return graph
