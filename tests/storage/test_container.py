import numpy as np
import pytest
from safetensors.numpy import load_file

from semsieve.errors import InputError
from semsieve.storage import container
from semsieve.storage.atomic import atomic_write, check_writable
from semsieve.storage.container import load_container, save_container

ARRAYS = {
    "strided": np.arange(12, dtype=np.float32).reshape(3, 4).T,
    "keys": np.array([2**63 + 1], np.uint64),
    "flags": np.array([True, False, True]),
    "empty": np.zeros((0, 3), np.int16),
}


@pytest.fixture
def saved(tmp_path):
    save_container(tmp_path / "saved", "profile", ARRAYS, {"name": "银行"})
    return tmp_path / "saved"


@pytest.mark.parametrize("mapped", [True, False])
def test_arrays_and_settings_come_back(saved, mapped):
    arrays, settings = load_container(saved, "profile", mapped=mapped)
    assert settings == {"name": "银行"}
    for name, array in ARRAYS.items():
        np.testing.assert_array_equal(arrays[name], array, strict=True)


def test_the_file_is_plain_safetensors(saved):
    np.testing.assert_array_equal(load_file(saved)["strided"], ARRAYS["strided"])


@pytest.mark.parametrize("kept_bytes", [0, 5, 40, -1])
def test_a_file_cut_short_is_named(saved, kept_bytes):
    saved.write_bytes(saved.read_bytes()[:kept_bytes])
    with pytest.raises(InputError, match=r"saved: not a semsieve profile, or damaged or cut short"):
        load_container(saved, "profile")


def test_another_kind_or_a_newer_format_is_refused(saved, monkeypatch):
    with pytest.raises(InputError, match="this is a profile; give a store"):
        load_container(saved, "store")
    monkeypatch.setattr(container, "FORMAT_VERSION", 0)
    with pytest.raises(InputError, match="upgrade semsieve"):
        load_container(saved, "profile")


def test_an_interrupted_write_leaves_the_old_file(saved):
    before = saved.read_bytes()
    with pytest.raises(KeyboardInterrupt), atomic_write(saved) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_an_unwritable_place_is_reported_in_advance(tmp_path):
    with pytest.raises(InputError, match="cannot write there"):
        check_writable(tmp_path / "missing" / "out")
    with pytest.raises(InputError, match="folder"):
        check_writable(tmp_path)
