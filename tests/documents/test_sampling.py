import json

import pytest

from semsieve.documents.batch import DocumentBatch
from semsieve.documents.document import Document
from semsieve.documents.reading import Reader
from semsieve.documents.sampling import Reservoir, sample_documents
from semsieve.errors import InputError

DOCUMENTS = [Document(str(number), text=f"text {number}") for number in range(5000)]


def sampled(size, step):
    reservoir = Reservoir(size)
    for start in range(0, len(DOCUMENTS), step):
        reservoir.add(DocumentBatch(DOCUMENTS[start : start + step]))
    return [int(document.id) for document in reservoir.documents]


def test_the_sample_is_even_ordered_and_independent_of_batches():
    numbers = sampled(500, 5000)
    assert numbers == sampled(500, 7) == sorted(set(numbers))
    assert len(numbers) == 500
    # Each fifth should hold 100, give or take 9.
    assert all(70 < sum(number // 1000 == fifth for number in numbers) < 130 for fifth in range(5))


def test_everything_is_kept_if_it_fits():
    assert sampled(5000, 300) == list(range(5000))
    assert sampled(0, 300) == []


def test_one_pass_counts_clips_and_picks_by_id(tmp_path):
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"id": d.id, "text": d.text}) for d in DOCUMENTS))
    sample = sample_documents(Reader(tmp_path / "a.jsonl").batches(), 3, 4, ids=["4999", "absent"])
    assert (sample.total, [document.content for document in sample.documents]) == (5000, ["text"] * 3)
    assert {id: document.text for id, document in sample.picked.items()} == {"4999": "text 4999"}


def test_an_id_that_names_two_texts_is_refused_and_one_that_names_copies_is_not():
    one, other = (DocumentBatch([Document("3", text=text)]) for text in ("a", "b"))
    assert sample_documents([one, one], 1, ids=["3"]).picked["3"].text == "a"
    with pytest.raises(InputError, match="several texts with the id '3'"):
        sample_documents([one, other], 1, ids=["3"])
