"""From labelled records to a model: learn, answer held-out texts, and learn from those answers how far to trust."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from semsieve.classify.acceptance import Acceptance
from semsieve.classify.classes.hierarchy import Hierarchy
from semsieve.classify.classes.labels import Codebook, Entries, entries_of, in_one_spelling, labels_of
from semsieve.classify.evidence.examiner import Evidence, Examiner
from semsieve.classify.evidence.neighbours import Neighbours
from semsieve.classify.model import Model
from semsieve.classify.ranking import COMBINED, Lessons, ranker_of
from semsieve.classify.reading.identity import NO_WORDS, text_keys
from semsieve.classify.reading.reader import Reduction
from semsieve.classify.reading.space import RecordSpace
from semsieve.classify.records import Record, Records
from semsieve.classify.reliability.familiarity import strangers_to
from semsieve.classify.reliability.folds import held_out_folds
from semsieve.classify.reliability.repeats import Repeats, Tally
from semsieve.classify.reliability.trust import HeldOut, Trust
from semsieve.classify.sparse import Sparse
from semsieve.errors import InputError
from semsieve.features.encoder import EncoderName, encoder_for
from semsieve.features.matrices import blocks, one_blas_thread, scale_rows
from semsieve.knowledge.store import SememeStore
from semsieve.text.strings import StringTable
from semsieve.text.threads import map_in_threads

_SHOWN_CHARACTERS = 120


def train_model(
    records: Iterable[Record] | Records,
    labels: Any,
    *,
    method: str = COMBINED,
    classes: Codebook | None = None,
    levels: Sequence[int] = (),
    parents: Mapping[Any, Any] | None = None,
    store: SememeStore | None = None,
    terms: Sequence[str] = (),
    reduction: Reduction = Reduction(),  # noqa: B008
    encoder: EncoderName | None = None,
) -> Model:
    """Records without a label or without a word are not learnt from."""
    ranker, store = ranker_of(method), (store or SememeStore.default()).with_terms(terms)
    opened = encoder_for(method, encoder)
    given = Records.of(records).fullest_first()
    own_labels, codebook = in_one_spelling(labels_of(labels, len(given)), entries_of(classes))
    keys = text_keys(given, store.lexicon.segmenter)
    usable = np.flatnonzero((keys != NO_WORDS) & np.fromiter(map(bool, own_labels), bool, len(given)))
    if len(given) and not len(usable) and any(own_labels):
        raise InputError(f"no labelled record has a word in {', '.join(given.fields)}; name the fields that hold text")
    own_labels = [own_labels[at] for at in usable.tolist()]
    hierarchy = Hierarchy.of((label for own in own_labels for label in own), codebook, levels, parents)
    of_records = hierarchy.label_matrix(own_labels)
    tally = Tally.of(keys[usable], of_records)
    firsts = np.unique(tally.of_record, return_index=True)[1]

    with one_blas_thread():
        texts, shares, worded = _with_wordings(given.take(usable[firsts]), tally, hierarchy, codebook)
        space, features = RecordSpace.fit(texts, store, reduction, opened)
        lessons = Lessons(space, hierarchy, features, shares, worded)
        learn = ranker.learner(lessons)

        def examiner_of(is_used: NDArray[np.bool_]) -> Examiner:
            postings = lessons.postings(is_used)
            neighbours = Neighbours.of(postings, Sparse.of(shares))
            return Examiner(space, learn(is_used), lessons.centroids(is_used, postings), neighbours)

        folds = held_out_folds(lessons, len(firsts), ranker.most_folds)
        held = _hold_out(lessons, folds, strangers_to(features, texts.fields, store), examiner_of)
        trust, new = Trust.fit(held, ranker, hierarchy.paths, all(len(own) == 1 for own in own_labels))
        examiner = examiner_of(np.ones(len(texts), bool))
        repeats, repeated = Repeats.fit(tally, of_records, examiner.centroids.support(features, tally.commonest))

    acceptance = Acceptance.fit(new, repeated, len(own_labels))
    shown = StringTable.build(" ".join(text[:_SHOWN_CHARACTERS].split()) for text in texts.joined())
    return Model(method, given.take(usable).fill(), hierarchy, examiner, trust, repeats, acceptance, shown)


def _with_wordings(
    texts: Records, tally: Tally, hierarchy: Hierarchy, codebook: Entries
) -> tuple[Records, csr_array, NDArray[np.intp]]:
    """The texts and their shares of the classes, followed by the codebook's descriptions and each class's wording."""
    shares = scale_rows(tally.counts, 1 / tally.totals).sorted_indices()
    described = [(label, text) for label in hierarchy.labels for text in codebook.get(label, [])[1:] if text]
    worded = np.flatnonzero([bool(hierarchy.wording_of(label)) for label in hierarchy.labels])
    added = described + [(hierarchy.labels[at], hierarchy.wording_of(hierarchy.labels[at])) for at in worded.tolist()]
    if not len(texts) and len({label for label, _ in added}) < 2:
        raise InputError(
            "there are no coded records, and the classes have no names; give each code a name or description"
        )
    more = Records.of([text for _, text in added], texts.fields)
    shares = vstack([shares, hierarchy.label_matrix([[label] for label, _ in added])], "csr")
    return Records(texts.fields, texts.texts + more.texts), shares, worded


def _hold_out(
    lessons: Lessons,
    folds: list[NDArray[np.intp]],
    strangers: Records,
    examiner_of: Callable[[NDArray[np.bool_]], Examiner],
) -> HeldOut:
    def examine(examiner: Examiner, fold: NDArray[np.intp]) -> list[Evidence]:
        return map_in_threads(lambda rows: examiner.examine(lessons.features.take(fold[rows])), blocks(len(fold)))

    parts: list[Evidence] = []
    for fold in folds:
        is_used = np.ones(len(lessons.features), bool)
        is_used[fold] = False
        examiner = examiner_of(is_used)
        if not parts:
            strange = examiner.examine(lessons.space.describe(strangers)).context
        parts += examine(examiner, fold)
        del examiner
    return HeldOut(lessons.shares[np.concatenate(folds)], Evidence.joined(parts), strange)
