"""The numerical steps against hand calculations and slow references."""

import random
from collections import Counter

import networkx
import numpy as np
import pytest
from scipy.sparse import csr_array

from semsieve import Document, SememeStore
from semsieve.expander.answer.threshold import set_size
from semsieve.expander.indexing.incidence import Counts, Incidence
from semsieve.expander.indexing.index import Index
from semsieve.expander.ranking.lists import Lists
from semsieve.expander.ranking.members import Members
from semsieve.expander.ranking.propagation import propagate
from semsieve.expander.ranking.random_walk import RESTART, walk
from semsieve.expander.ranking.topics import topic_likeness
from semsieve.expander.ranking.wrappers import learn_wrappers
from semsieve.expander.reading.chunks import read_corpus
from semsieve.expander.reading.words import name_keys
from semsieve.expander.sparse import Rows, positions_in
from semsieve.storage.arrays import mixed


def table_of(features):
    members = np.concatenate(features)
    counts = Counts(np.array(list(map(len, features))), members, np.ones(len(members)), members)
    return Incidence.build(counts, None, members.max() + 1)


@pytest.mark.parametrize("seed", range(5))
def test_sparse_rows_agree_with_a_dense_matrix(seed):
    draw = np.random.default_rng(seed)
    dense = draw.integers(1, 256, (30, 40)) * (draw.random((30, 40)) < 0.2) / 100
    dense[0, 0] = 2.55
    matrix = csr_array(dense)
    rows = Rows.build(np.diff(matrix.indptr), matrix.indices, matrix.data, 40)
    some, columns, weights = draw.permutation(30)[:8], draw.permutation(40)[:15], draw.random(8)
    assert rows.sum(some, weights).at(columns) == pytest.approx((weights @ dense[some])[columns], abs=1e-5)
    assert rows.part(some, columns).dense() == pytest.approx(dense[np.ix_(some, columns)], abs=1e-6)
    assert rows.transposed().part(columns, some).dense() == pytest.approx(dense[np.ix_(some, columns)].T, abs=1e-6)
    right = draw.random((40, 3))
    assert rows.times(right) == pytest.approx(dense @ right, abs=1e-4)
    assert rows.times(right[:30, 0], transposed=True) == pytest.approx(right[:30, 0] @ dense, abs=1e-4)


def test_a_call_that_is_cut_short_does_not_spoil_the_next():
    class Interrupting(np.ndarray):
        def max(self, **options):
            return 9

    with pytest.raises(IndexError):
        positions_in(np.array([4, 7]), np.array([1 << 40]).view(Interrupting))
    assert positions_in(np.array([2]), np.array([2, 4, 7])).tolist() == [0, -1, -1]


def test_counts_agree_with_a_counter_and_leave_out_features_of_one_name_or_too_many():
    draw = np.random.default_rng(0)
    features, names = draw.geometric(0.05, 400), np.sort(draw.integers(30, size=400))
    counts = Counts.of(mixed(features), names, np.arange(400), 8)
    pairs = Counter(zip(features.tolist(), names.tolist(), strict=True))
    sizes = Counter(feature for feature, _ in pairs)
    found = zip(features[counts.places].tolist(), counts.names.tolist(), strict=True)
    assert dict(zip(found, counts.counts, strict=True)) == {p: n for p, n in pairs.items() if 1 < sizes[p[0]] <= 8}
    assert sorted(counts.sizes) == sorted(size for size in sizes.values() if 1 < size <= 8)


def test_a_wrapper_must_enclose_two_seeds_and_the_selective_one_comes_first():
    table = table_of([[0, 1, 2, 3, 4], [0, 5], [0, 1, 2]])
    wrappers = learn_wrappers(table, Members.of_seeds(np.array([0, 1])))
    assert (wrappers.numbers.tolist(), wrappers.names.tolist()) == ([2, 0], [0, 1, 2, 3, 4])


def test_the_walk_is_personalised_pagerank_over_names():
    features = [[0, 1, 2, 3, 4], [0, 1, 2], [0, 1, 4, 5]]
    graph = networkx.MultiDiGraph()
    graph.add_weighted_edges_from((a, b, 1 / len(names)) for names in features for a in names for b in names)
    expected = networkx.pagerank(graph, 1 - RESTART, {0: 1, 1: 1})
    found = walk(learn_wrappers(table_of(features), Members.of_seeds(np.array([0, 1]))), 2)
    assert found.at(np.arange(6)) == pytest.approx([expected[name] for name in range(6)], abs=1e-3)


def labels_of(features, topics, degrees):
    rows = table_of(features).by_feature
    numbers, ones = np.arange(len(features)), np.ones(len(features), np.float32)
    holds, lists = rows.part(numbers, np.arange(len(degrees))), Lists(numbers, rows.sizes(numbers), ones, ones)
    start = (np.arange(len(degrees)) < 2).astype(np.float32)
    return propagate(holds, lists, np.array(degrees), np.array(topics, np.float32), start, 2).names


def test_a_label_spreads_by_whole_lists_and_is_diluted_by_a_names_other_lists():
    labels = labels_of([[0, 1, 2, 3], [0, 4, 5, 6], [2, 7, 8]], [[1]] * 3, [2, 1, 2, 50, 1, 1, 1, 1, 1])
    assert labels[2] > labels[4] > labels[7] > 0
    assert labels[4] > labels[3]


def test_a_list_on_the_seeds_topic_passes_on_more():
    lists, degrees = [[0, 1, 2], [0, 3, 4], [0, 5, 6]], [3, 1, 1, 1, 1, 1, 1]
    labels = labels_of(lists, [[1, 0], [1, 0], [0, 1]], degrees)
    assert labels[3] > 1.2 * labels[5]


def test_lda_tells_names_apart_by_their_passages():
    draw, store = random.Random(0), SememeStore.default()
    words = [word for word in store.lexicon.vocabulary.words.tolist() if word.isascii() and len(word) == 8][:400]
    subjects = [draw.sample(words, 12) for _ in range(10)]
    documents = [
        Document(text=f"{' '.join(draw.choices(subjects[number % 10], k=40))}, said Kx{number % 20}z.")
        for number in range(200)
    ]
    index = Index.build(read_corpus(documents, store.lexicon), store)
    _, same, *others = topic_likeness(index, index.names.find(name_keys([f"kx{n}z" for n in (0, 10, 1, 2, 3)])), 1)[
        :, 0
    ]
    assert same > 0.9 > 0.6 > np.median(others)


@pytest.mark.parametrize(
    ("chances", "size"), [([0.9, 0.9, 0.8, 0.2, 0.1], 3), ([0.5] * 4, 4), ([0.1, 0.1], 0), ([], 0)]
)
def test_the_set_ends_at_the_best_expected_f1(chances, size):
    assert set_size(np.array(chances)) == size
