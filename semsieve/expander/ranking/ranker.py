"""One round of expansion: the paper's steps and the other signals, summed into one score for each candidate."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semsieve.expander.indexing.index import Index
from semsieve.expander.ranking.form import form_of
from semsieve.expander.ranking.kinds import belonging, kin_of, shared_kind, vector_likeness
from semsieve.expander.ranking.lists import Lists, list_signals, lists_around, nominees
from semsieve.expander.ranking.members import Members, Signals
from semsieve.expander.ranking.propagation import Labels, propagate
from semsieve.expander.ranking.random_walk import walk
from semsieve.expander.ranking.sharing import Profile
from semsieve.expander.ranking.topics import topic_likeness, topics_of_lists
from semsieve.expander.ranking.weights import score
from semsieve.expander.ranking.wrappers import Wrappers, learn_wrappers, share_enclosed
from semsieve.expander.sparse import Rows, Sums, positions_in
from semsieve.features.matrices import logistic
from semsieve.knowledge.store import SememeStore
from semsieve.storage.arrays import Floats, Ints, run_starts

# How many candidates each step may put forward. More find rarer members, more slowly.
NOMINEES = {
    "wrappers": 120,
    "lists": 400,
    "contexts": 300,
    "classes": 80,
    "documents": 60,
    "store": 250,
    "earlier": 250,
}
# For each table of shared features: how many are read, and the power of a name's length.
_CONTEXTS, _CLASSES, _DOCUMENTS, _COMMON_DOCUMENTS = (500, 0.6), (60, 0.6), (100, 1.0), (100, 0.6)
# A candidate this far below the best ten starts the next round with the label 0.5.
_EVEN_GAP = 2
# A name's head says this much of its kind, beside a definition of the name itself.
_HEAD_WEIGHT = 0.5


@dataclass(frozen=True, eq=False)
class Ranking:
    """`names` is the pool of candidates, which starts with the members. The rest is kept to explain the scores."""

    members: Members
    names: Ints
    scores: Floats
    signals: dict[str, Signals]
    wrappers: Wrappers
    lists: Lists
    holds: Rows
    labels: Labels

    @cached_property
    def order(self) -> Ints:
        """Positions in the pool, the best first and without the seeds."""
        seeds = self.members.seed_count
        return seeds + (-self.scores[seeds:]).argsort(kind="stable")

    def gaps(self, leaders: int) -> Floats:
        """Each score less the mean of the best few."""
        best = self.scores[self.order[:leaders]]
        return self.scores - float(best.sum()) / max(len(best), 1)


@dataclass(frozen=True)
class Ranker:
    """`without` names the steps that are left out. `scale` multiplies the number of candidates."""

    index: Index
    store: SememeStore
    without: Collection[str] = ()
    scale: float = 1

    def rank(self, members: Members, earlier: Ranking | None = None) -> Ranking:
        index, count = self.index, len(members.names)
        wrappers = learn_wrappers(index.wrappers, members)
        walked = walk(wrappers, members.seed_count)
        believed = _believed(members, earlier)
        lists = lists_around(index.lists, members, believed)
        contexts = Profile.of(index.contexts, members, *_CONTEXTS)
        classes = Profile.of(index.lists.classes, members, *_CLASSES)
        documents = Profile.of(index.documents, members, *_DOCUMENTS)
        beside_seeds = Profile.common_to(index.documents, members.seeds, *_COMMON_DOCUMENTS).nominees()
        pool = self._pool(
            members,
            wrappers=walked,
            lists=nominees(index.lists, lists),
            contexts=contexts.nominees(),
            classes=classes.nominees(),
            documents=beside_seeds,
            store=kin_of(index, members),
            earlier=believed,
        )

        holds = index.lists.members.by_feature.part(lists.numbers, pool)
        degrees = index.lists.members.by_name.sizes(pool)
        topics = np.ones((len(lists.numbers), 1)) if "topics" in self.without else topics_of_lists(index, lists.numbers)
        labels = propagate(holds, lists, degrees, topics, believed.at(pool), members.seed_count)
        by_topics, by_contexts = topic_likeness(index, pool, count), contexts.likeness(pool, count)
        by_vectors = vector_likeness(index, self.store, pool, count)
        form_signals, form_flaws = form_of(index, pool, members)
        signals = {
            "wrappers": {
                "walk": members.support(walked.at(pool)),
                "enclosed with members": np.sqrt(share_enclosed(index.wrappers, wrappers, members, pool)),
            },
            "lists": list_signals(lists, holds, degrees, members),
            "topics": {"topics": members.mean(by_topics), "topics of every seed": members.least(by_topics)},
            "propagation": {
                "label": members.support(labels.names),
                "label of its best list": members.support(labels.best),
            },
            "contexts": {
                "contexts": members.support(members.mean(by_contexts)),
                "contexts of every seed": members.shared(by_contexts),
            },
            "classes": {"classes": members.support(members.mean(classes.likeness(pool, count)))},
            "documents": {
                "documents": members.support(members.mean(documents.likeness(pool, count))),
                "documents of several seeds": members.support(beside_seeds.at(pool)),
            },
            "store": {"kind": self._kinship(pool, members)},
            "vectors": {"vector": members.mean(by_vectors), "vector of every seed": members.least(by_vectors)},
            "form": form_signals,
        }
        flaws = {"classes": {"names the class": np.log1p(_label_counts(index, lists, pool))}, "form": form_flaws}
        scores = score(signals, flaws, index.scarcity, self.without)
        return Ranking(members, pool, scores, signals, wrappers, lists, holds, labels)

    def _pool(self, members: Members, **nominated: Sums) -> Ints:
        chosen = [
            sums.best(int(self.scale * NOMINEES[step]) + members.seed_count)
            for step, sums in nominated.items()
            if step not in self.without
        ]
        others = np.sort(np.concatenate([members.names, *chosen]))
        others = others[run_starts(others) & ~self.index.forms.is_furniture[others]]
        # What stands only in menus is a candidate only where a seed stands in the same menu.
        is_out, lists = self.index.in_menus_only[others], self.index.lists.members.by_name
        if is_out.any():
            is_out[is_out] = lists.part(others[is_out], lists.columns_of(members.seeds)).sizes() == 0
        return members.followed_by(others[~is_out])

    def _kinship(self, pool: Ints, members: Members) -> Floats:
        """How well each candidate fits the members' kind, as far as they agree on one."""
        count, table = len(members.names), self.store.sense_table
        rows, is_defined = self.index.forms.rows[pool], self.index.forms.is_defined[pool]
        kind = shared_kind(table, rows[:count], members.weights * np.where(is_defined[:count], 1, _HEAD_WEIGHT))
        kinship: Floats = belonging(table, np.where(is_defined, rows, -1), kind) * np.sqrt(kind.coherence)
        return kinship


def _believed(members: Members, earlier: Ranking | None) -> Sums:
    """Labels from 0 to 1 with which a round starts: the scores before, unless a seed's other sense had swayed them."""
    if not earlier:
        return Sums(members.names, members.weights)
    seeds = members.seed_count
    doubt = (members.weights[:seeds] / earlier.members.weights[:seeds]).min()
    labels = doubt * logistic(earlier.gaps(10) + _EVEN_GAP)
    weights = Sums(members.names, members.weights).at(earlier.names)
    return Sums(earlier.names, np.where(weights > 0, weights, labels))


def _label_counts(index: Index, lists: Lists, pool: Ints) -> Ints:
    labels = index.lists.labels[lists.numbers]
    return np.bincount(positions_in(pool, labels[labels >= 0]) + 1, minlength=len(pool) + 1)[1:]
