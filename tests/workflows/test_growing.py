import numpy as np

from semsieve import Document
from semsieve.documents.batch import DocumentBatch
from semsieve.documents.writing import ResultWriter
from semsieve.filter.learning import learn
from semsieve.workflows.growing import learn_as_it_grows, sample_file
from semsieve.workflows.selecting import write_best


def batches(documents, size):
    return [DocumentBatch(documents[start : start + size]) for start in range(0, len(documents), size)]


def test_a_growing_stream_is_learned_from_ever_more_seldom():
    documents = [Document(text=str(number)) for number in range(100)]
    sample_sizes = [size for _, size in learn_as_it_grows(batches(documents, 1), len)]
    assert sorted(set(sample_sizes)) == [1, 6, 11, 17, 26, 39, 59, 89]


def test_only_a_small_input_is_held_in_memory():
    small, large = (batches([Document(text="x" * length)] * 40, 4) for length in (10, 1 << 20))
    assert sample_file(small, 400, [])[1] == small
    # A compressed file is larger than its size says.
    assert sample_file(large, 400, [])[1] is None


def test_the_best_texts_are_ranked_by_the_last_profile(liked, inbox):
    first, last = learn(["football"]).fitted, learn(liked, background=inbox).fitted
    parts = batches(inbox, 3)
    written = []
    writer = ResultWriter(lambda records, results, shown: written.extend(records))
    write_best(zip(parts, [first] + [last] * (len(parts) - 1), strict=True), 4, writer)
    best = np.argsort(-last.decision_function(inbox))[:4]
    assert [record["id"] for record in written] == [inbox[row].id for row in best]
