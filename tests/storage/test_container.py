import numpy as np
import pytest
from safetensors.numpy import load_file

from semsieve.errors import InputError
from semsieve.storage import container
from semsieve.storage.atomic import atomic_write, check_writable
from semsieve.storage.consistency import checking, expect, expect_offsets
from semsieve.storage.container import load_container, save_container, saved_kind, saved_settings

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


def test_another_kind_or_format_is_refused(saved):
    with pytest.raises(InputError, match="this is a profile; give a store"):
        load_container(saved, "store")
    with pytest.raises(InputError, match="upgrade semsieve"):
        load_container(saved, "profile", version=0)
    with pytest.raises(InputError, match=r"older semsieve .* make this profile again"):
        load_container(saved, "profile", version=2)


def test_a_changed_bit_is_refused_wherever_it_bears_on_what_is_loaded(tmp_path):
    path, arrays = tmp_path / "saved", {"weights": np.arange(2500, dtype=np.float32), "flags": ARRAYS["flags"]}
    save_container(path, "profile", arrays, {"threshold": 0.5})
    content = path.read_bytes()
    for at in [content.index(b"0.5"), content.index(b"weights"), *range(content.index(b"]}}") + 10, len(content), 97)]:
        path.write_bytes(content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :])
        with pytest.raises(InputError, match="damaged"):
            load_container(path, "profile", mapped=False)


def test_a_large_mapped_file_is_checked_by_a_sample_that_finds_a_lost_stretch(tmp_path, monkeypatch):
    monkeypatch.setattr(container, "_WHOLLY_CHECKED_BYTES", 1000)
    path = tmp_path / "saved"
    save_container(path, "index", {"counts": np.arange(1 << 19)}, {})
    assert load_container(path, "index")[0]["counts"][-1] == (1 << 19) - 1
    content = bytearray(path.read_bytes())
    content[3_000_000:3_050_000] = bytes(50_000)
    path.write_bytes(content)
    with pytest.raises(InputError, match="damaged"):
        load_container(path, "index")


def test_a_saved_file_says_its_kind_and_nothing_else_does(saved):
    saved.with_name("text").write_text("text")
    others = [saved.with_name("text"), saved.parent, saved.with_name("missing"), "x" * 5000]
    assert [saved_kind(path) for path in (saved, *others)] == ["profile", None, None, None, None]
    assert [saved_settings(path) for path in (saved, *others)] == [{"name": "银行"}, {}, {}, {}, {}]


def test_a_file_whose_settings_cannot_be_looked_at_beforehand_does_not_load(saved):
    content = saved.read_bytes()
    size = int.from_bytes(content[:8], "little")
    saved.write_bytes((size + 8).to_bytes(8, "little") + b" " * 8 + content[8:])
    assert saved_settings(saved) == {}
    with pytest.raises(InputError, match="damaged"):
        load_container(saved, "profile")


@pytest.mark.parametrize(
    "check",
    [
        lambda: expect(np.zeros(3, np.int64), np.int32, 3),
        lambda: expect(np.zeros((3, 2)), np.float64, 3, 4),
        lambda: expect(np.zeros((3, 2)), np.float64, None),
        lambda: expect(np.array([0, 3]), np.integer, None, within=range(3)),
        lambda: expect(np.array([-1, 2]), np.integer, None, within=range(3)),
        lambda: expect_offsets(np.array([0, 3, 2, 4]), 3, 4),
        lambda: expect_offsets(np.array([0, 5]), 1, 4),
        lambda: expect_offsets(np.array([0, 4]), 2, 4),
        lambda: {}["missing"],
    ],
)
def test_tables_that_do_not_fit_together_are_refused(check):
    with checking("saved", "model"):
        expect(np.array([[-1, 2]]), np.integer, 1, None, within=range(-1, 3))
        expect_offsets(np.array([0, 0, 4], np.uint32), 2, 4)
    with pytest.raises(InputError, match="saved: the tables of this model do not fit"), checking("saved", "model"):
        check()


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


def test_a_file_that_is_read_only_or_open_in_excel_is_reported_in_advance(saved, monkeypatch):
    opened = type(saved).open

    def open_unless_locked(path, mode):
        if path == saved:
            raise PermissionError(13, "Permission denied")
        return opened(path, mode)

    monkeypatch.setattr(type(saved), "open", open_unless_locked)
    with pytest.raises(InputError, match=r"cannot be replaced .* close it"):
        check_writable(saved)
