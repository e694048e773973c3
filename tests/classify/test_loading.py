"""A model may come from anyone, and kernels trust its arrays."""

import numpy as np
import pytest

from semsieve import Classifier, InputError, SememeStore
from semsieve.classify import model as models
from semsieve.storage.container import load_container


@pytest.fixture(scope="module", params=["combined", "bayes"])
def parts(request, jobs, codebook, tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "coder"
    Classifier(request.param, classes=codebook).fit(*jobs).save(path)
    return load_container(path, "model", version=3)


def is_refused(arrays, settings, monkeypatch):
    """The file is passed over, as writing the store's tables again each time would take a minute."""
    monkeypatch.setattr(models, "load_container", lambda *_, **__: (arrays, settings))
    try:
        models.Model.load("forged")
    except InputError as error:
        return "forged: the tables of this model do not fit together" in str(error)
    return False


def test_an_array_of_another_size_or_type_or_an_index_out_of_range_is_refused(parts, monkeypatch):
    arrays, settings = parts
    assert not is_refused(arrays, settings, monkeypatch)
    assert is_refused(
        arrays | {"space.store.vectors.of_row": arrays["space.store.vectors.of_row"] - 1}, settings, monkeypatch
    )
    # The store has tests of its own, and opening it is most of the time.
    store = SememeStore.default()
    monkeypatch.setattr(SememeStore, "from_arrays", lambda arrays: store)
    monkeypatch.setattr(SememeStore, "check", lambda self: None)
    for name, array in arrays.items():
        if name.startswith("space.store"):
            continue
        forged = [array[: 0 if name.endswith("slots") else -1], array.astype(np.int8)]
        if array.dtype == np.int32:
            forged += [array + 10**6, array - 10**6]
        assert all(is_refused(arrays | {name: own}, settings, monkeypatch) for own in forged), name


@pytest.mark.parametrize(
    "change", [{"labels": ["a", "b"]}, {"labels": [*range(12)]}, {"levels": [1, 2, 3]}, {"names": []}]
)
def test_classes_that_do_not_fit_the_arrays_are_refused(parts, change, monkeypatch):
    arrays, settings = parts
    assert is_refused(arrays, settings | {"hierarchy": settings["hierarchy"] | change}, monkeypatch)
