"""A trained classifier as plain arrays: it answers, explains, and saves itself with every table that it needs."""

import warnings
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import chain
from os import PathLike
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from semsieve.classify.acceptance import USUAL_PRECISION, Acceptance, Promise
from semsieve.classify.answers import Answer, Candidate, collector_paused, many, runs
from semsieve.classify.classes.hierarchy import Hierarchy
from semsieve.classify.evidence.centroids import Centroids
from semsieve.classify.evidence.examiner import TRAINING_SIGNALS, Examiner
from semsieve.classify.evidence.neighbours import Neighbours
from semsieve.classify.ranking import ranker_of
from semsieve.classify.reading.features import Described
from semsieve.classify.reading.identity import NO_WORDS, text_keys
from semsieve.classify.reading.reader import Reduction
from semsieve.classify.reading.space import RecordSpace
from semsieve.classify.reasons import find_reasons
from semsieve.classify.records import Record, Records
from semsieve.classify.reliability.ancestors import narrowest_sure, summed_by_group
from semsieve.classify.reliability.repeats import Repeats
from semsieve.classify.reliability.trust import Trust, Weighed
from semsieve.classify.sparse import Ints
from semsieve.features.encoder import Encoder, EncoderName, encoder_settings, saved_encoder
from semsieve.features.matrices import Floats, one_blas_thread
from semsieve.storage.consistency import checking
from semsieve.storage.container import load_container, nested, part, save_container
from semsieve.text.strings import StringTable
from semsieve.text.threads import map_in_threads

_KIND, _VERSION = "model", 3
# A further label adds to F1 when its chance is above about half the F1 itself.
_FURTHER_LABEL = 0.35
_SHOWN_CANDIDATES, _SHOWN_NEAREST = 3, 2


class Judgement(NamedTuple):
    """Records by candidates, best first: the numbers of their classes, and the chance that each is right."""

    classes: Ints
    chances: Floats


@dataclass(frozen=True, eq=False)
class Model:
    """`fill` has the fields, fullest first, each with the share of training records that had it.

    `texts` are the training texts, shortened, and `label_type` is the numpy type that the labels were given in.
    """

    method: str
    fill: dict[str, float]
    hierarchy: Hierarchy
    examiner: Examiner
    trust: Trust
    repeats: Repeats
    acceptance: Acceptance
    texts: StringTable
    label_type: str = "U"

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(self.fill)

    @property
    def encoder(self) -> Encoder | None:
        return self.examiner.space.reader.encoder

    def classify(self, records: Iterable[Record] | Records, precision: float | None = None) -> list[Answer]:
        """Accepts answers so that `precision` of them are right: 0.95 unless told. Warns if that cannot be reached."""
        promise = self.promise(precision)
        if precision is not None and not promise.is_reachable:
            warnings.warn(str(promise), stacklevel=2)
        return self.answer(records, promise)

    def answer(self, records: Iterable[Record] | Records, promise: Promise) -> list[Answer]:
        with one_blas_thread(), collector_paused():
            parts = map_in_threads(lambda chunk: self._answer(chunk, promise), self._chunks(records))
        return list(chain.from_iterable(parts))

    def has_seen(self, records: Iterable[Record] | Records) -> NDArray[np.bool_]:
        segmenter = self.examiner.space.reader.store.lexicon.segmenter
        return self.repeats.texts.find(text_keys(Records.of(records, self.fields), segmenter)) >= 0

    def judge(self, records: Iterable[Record] | Records) -> Judgement:
        """The candidates alone, as arrays. Their numbers are places in `hierarchy.labels`."""
        with one_blas_thread():
            parts = map_in_threads(
                lambda chunk: self._judge(self.examiner.space.describe(chunk))[0][1:3], self._chunks(records)
            )
        return Judgement(*map(np.concatenate, zip(*parts, strict=True)))

    def promise(self, precision: float | None = None) -> Promise:
        return self.acceptance.promise(USUAL_PRECISION if precision is None else precision)

    def save(self, path: str | PathLike[str]) -> None:
        parts = vars(self.examiner) | {
            name: getattr(self, name) for name in ("trust", "repeats", "acceptance", "texts")
        }
        arrays = {key: array for name, own in parts.items() for key, array in nested(name, own.to_arrays()).items()}
        settings = {"method": self.method, "fill": self.fill, "label_type": self.label_type}
        tables = {"hierarchy": asdict(self.hierarchy), "reduction": asdict(self.examiner.space.reader.reduction)}
        save_container(path, _KIND, arrays, settings | tables | encoder_settings(self.encoder), version=_VERSION)

    @classmethod
    def load(cls, path: str | PathLike[str], *, mapped: bool = True, encoder: EncoderName | None = None) -> Self:
        """Windows cannot replace a mapped file: pass `mapped=False` if it may be.

        `encoder` is needed only if the one that it was trained with has moved, or is still to be downloaded.
        """
        arrays, settings = load_container(path, _KIND, mapped=mapped, version=_VERSION)
        with checking(path, _KIND):
            found = saved_encoder(settings.get("encoder"), encoder, path)
            examiner = Examiner(
                RecordSpace.from_arrays(part("space", arrays), Reduction(**settings["reduction"]), found),
                ranker_of(settings["method"]).from_arrays(part("ranker", arrays)),
                Centroids.from_arrays(part("centroids", arrays)),
                Neighbours.from_arrays(part("neighbours", arrays)),
            )
            model = cls(
                settings["method"],
                {name: float(share) for name, share in settings["fill"].items()},
                Hierarchy(**settings["hierarchy"] | {"levels": tuple(settings["hierarchy"]["levels"])}),
                examiner,
                Trust.from_arrays(part("trust", arrays)),
                Repeats.from_arrays(part("repeats", arrays)),
                Acceptance.from_arrays(part("acceptance", arrays)),
                StringTable.from_arrays(part("texts", arrays)),
                np.dtype(settings["label_type"]).str,
            )
            model._check()
        return model

    def _check(self) -> None:
        """Kernels trust every index, and a file may come from anyone."""
        self.hierarchy.check()
        self.texts.check()
        if not self.fill:
            raise ValueError("there are no fields")
        self.examiner.check(len(self.texts), len(self.hierarchy.labels))
        self.trust.check(self.hierarchy.paths, len(self.examiner.ranker.prior_votes) + TRAINING_SIGNALS)
        self.repeats.check(len(self.texts), len(self.hierarchy.labels))
        self.acceptance.check()

    def _chunks(self, records: Iterable[Record] | Records) -> list[Records]:
        return Records.of(records, self.fields).chunks()

    def _judge(self, described: Described) -> tuple[Weighed, Ints, NDArray[np.bool_]]:
        """Also the nearest training texts of each record's best class, and whether its own text is one."""
        evidence, paths = self.examiner.examine(described), self.hierarchy.paths
        order, classes, chances, of_groups = weighed = self.trust.weigh(evidence, paths)
        keys = described.source.keys
        same = self.repeats.texts.find(keys)
        if (seen := same >= 0).any():
            self.repeats.overrule(same, classes, chances)
            of_groups[seen] = summed_by_group(paths, classes[seen], chances[seen])
        chances[keys == NO_WORDS] = of_groups[keys == NO_WORDS] = 0
        nearest = evidence.nearest[np.arange(len(order)), order[:, 0], :_SHOWN_NEAREST]
        nearest[seen] = -1
        nearest[seen, 0] = same[seen]
        return weighed, nearest, seen

    def _answer(self, chunk: Records, promise: Promise) -> list[Answer]:
        described = self.examiner.space.describe(chunk)
        (_, classes, chances, of_groups), nearest, seen = self._judge(described)
        reasons = find_reasons(described, self.examiner.ranker.effects(described, classes[:, 0]), nearest, self.texts)
        labels, names, groups = self._spellings
        has_words, places = np.diff(described.word_offsets)[:, None] > 0, np.arange(classes.shape[1])
        is_further = (chances > _FURTHER_LABEL) & (not self.trust.is_exclusive)
        is_given, is_shown = has_words & ((places == 0) | is_further), has_words & (places < _SHOWN_CANDIDATES)
        rounded = chances.astype(np.float64).round(4)
        accepted = rounded[:, 0] >= np.where(seen, promise.cut_of_repeats, promise.cut)
        sure = narrowest_sure(self.hierarchy.paths, classes[:, 0], of_groups, promise.precision)
        # Without held-out answers, nothing is known to be sure.
        sure[accepted | (not promise.best)] = -1
        shown = classes[is_shown]
        candidates = many(Candidate, labels[shown].tolist(), names[shown].tolist(), rounded[is_shown].tolist())
        return many(
            Answer,
            runs(labels[classes[is_given]].tolist(), is_given.sum(axis=1)),
            rounded[:, 0].tolist(),
            accepted.tolist(),
            groups[sure].tolist(),
            runs(candidates, is_shown.sum(axis=1)),
            reasons,
        )

    @cached_property
    def _spellings(self) -> list[NDArray[np.object_]]:
        """The labels and names of the classes, and the labels of the groups followed by None."""
        labels, names = self.hierarchy.labels, self.hierarchy.names
        columns = labels, [names.get(label, "") for label in labels], [*self.hierarchy.groups, None]
        return [np.array(column, object) for column in columns]
