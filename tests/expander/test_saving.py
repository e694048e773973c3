import random
from dataclasses import replace

import numpy as np
import pytest

from semsieve import Document, Expander, InputError, SememeStore
from semsieve.expander.expander import RefitWarning
from semsieve.expander.reading import chunks

SEEDS = ["工商银行", "招商银行"]


def test_a_loaded_index_gives_the_same_answer(expander, tmp_path):
    expander.save(tmp_path / "a.index")
    assert Expander.load(tmp_path / "a.index").expand(SEEDS) == expander.expand(SEEDS) != []


def test_documents_added_to_a_saved_index_count_as_if_read_at_once(pages, expander, tmp_path):
    Expander().partial_fit(pages[:2]).save(tmp_path / "a.index")
    grown = Expander.load(tmp_path / "a.index", mapped=False).partial_fit(pages[2:4]).partial_fit(pages)
    assert grown.document_count == len(pages)
    assert grown.expand(SEEDS) == expander.expand(SEEDS)


def test_a_small_addition_brings_its_names(pages):
    expander = Expander().fit(pages).partial_fit(["工商银行、徽商银行、招商银行都来了。"])
    assert "徽商银行" in {entry.name for entry in expander.expand(SEEDS)}


def test_a_failed_addition_leaves_the_expander_as_it_was(pages, expander):
    other = Expander().fit(pages)
    with pytest.raises(InputError):
        other.partial_fit(["工商银行、徽商银行、招商银行", 7])
    assert other.expand(SEEDS) == expander.expand(SEEDS)


def test_an_index_of_another_store_is_counted_again_and_says_so(expander, tmp_path):
    expander.save(tmp_path / "a.index")
    store = SememeStore.default()
    other = replace(store, sense_table=replace(store.sense_table, weights=store.sense_table.weights / np.float32(2)))
    with pytest.warns(RefitWarning, match="counted again"):
        loaded = Expander.load(tmp_path / "a.index", store=other)
    assert "建设银行" in {entry.name for entry in loaded.expand(SEEDS)}


def test_the_index_is_the_same_on_any_number_of_threads(tmp_path, monkeypatch):
    monkeypatch.setattr(chunks, "_CHUNK_CHARACTERS", 300)
    draw, towns = random.Random(0), [f"Town{number}" for number in range(40)]
    documents = [Document(html="<li>".join(draw.sample(towns, 6)) + "<p>北京、上海和广州") for _ in range(60)]
    for threads in "14":
        monkeypatch.setenv("SEMSIEVE_THREADS", threads)
        Expander().fit(documents).save(tmp_path / threads)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "4").read_bytes()


def test_there_is_nothing_to_save_before_fitting(tmp_path):
    with pytest.raises(InputError, match="nothing to save"):
        Expander().save(tmp_path / "a.index")
