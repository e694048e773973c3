"""A sentence-transformers model as a source of features: one unit vector for each text."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property, lru_cache
from os import PathLike
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from semsieve.errors import InputError
from semsieve.features.encoder_files import Source, find_model, load_model
from semsieve.features.encoder_sentences import SENTENCES, languages_linked
from semsieve.features.matrices import Floats
from semsieve.knowledge.vectors import unit
from semsieve.text.compiled import lengths_of
from semsieve.text.threads import map_in_threads

# Attention costs the square of a text's length, and the words' features read all of it anyway.
MOST_CHARACTERS = 2000
# Larger batches are hardly faster, and leave cores idle on few texts.
_BATCH_CHARACTERS, _BATCH_TEXTS = 4000, 64
# Fitting, scoring and explaining meet the same texts, so the latest vectors are kept, up to this size.
_REMEMBERED_BYTES = 256 << 20
# Their vectors show a change to the tokenizer, pooling, prompt or length limit, which the weights' digest cannot.
_PROBES = ("The Central Bank raised its rates by 0.25%.", "央行宣布降息。", "a " * 500 + "river and a mountain " * 50)
# Processors and library versions round differently, by far less than this.
_PROBE_TOLERANCE = 2e-3


class Encoder:
    """Runs on the CPU. Its methods may be called from several threads."""

    def __init__(self, source: Source, model: Any) -> None:
        self.source, self._model = source, model
        # This first call also settles the tokenizer's options, which threads could not set at once.
        self._probes = self._run([*_PROBES])
        self.dimensions = self._probes.shape[1]
        self._remembered: OrderedDict[bytes, bytes] = OrderedDict()
        self._lock = threading.Lock()

    @classmethod
    def open(cls, name: "EncoderName") -> "Encoder":
        """A folder, or a name on the Hugging Face Hub, which is downloaded unless it is in the cache."""
        return name if isinstance(name, Encoder) else _loaded(find_model(name))

    @classmethod
    def from_settings(cls, settings: dict[str, Any], name: "EncoderName | None" = None) -> "Encoder":
        """The very encoder that was saved. `name` says where it is now; without one, nothing is downloaded."""
        saved = Source(**settings["source"])
        if isinstance(name, Encoder):
            encoder = name
        else:
            encoder = _loaded(find_model(name or saved.name, saved, may_download=bool(name)))
        probes = np.array(settings["probes"], np.float32)
        is_alike = probes.shape == encoder._probes.shape and np.allclose(probes, encoder._probes, 0, _PROBE_TOLERANCE)
        if encoder.source.digest != saved.digest or not is_alike:
            raise InputError(
                f"{encoder.source.name}: not the encoder that this was fitted with ({saved.name}, as it was then); "
                "give that one with --encoder, or fit again"
            )
        return encoder

    def to_settings(self) -> dict[str, Any]:
        return {"source": asdict(self.source), "probes": self._probes.astype(np.float64).round(5).tolist()}

    def encode(self, texts: Sequence[str]) -> Floats:
        """Texts by dimensions. Only the opening of a long text is read, and a blank one gets zeros."""
        openings = [_opening(text) for text in texts]
        keys = [hashlib.blake2b(opening, digest_size=16).digest() for opening in openings]
        with self._lock:
            found = {key: self._remembered[key] for key in keys if key in self._remembered}
        new = {key: opening.decode() for key, opening in zip(keys, openings, strict=True) if key not in found}
        found |= zip(new, map(np.ndarray.tobytes, self._encode_new([*new.values()])), strict=True)
        with self._lock:
            self._remembered.update(found)
            for _ in range(len(self._remembered) - _REMEMBERED_BYTES // self._probes[0].nbytes):
                self._remembered.popitem(last=False)
        joined = bytearray().join(map(found.__getitem__, keys))
        return np.frombuffer(joined, np.float32).reshape(len(keys), self.dimensions)

    @cached_property
    def general(self) -> Floats:
        """Languages by sentences by dimensions: everyday sentences, which stand for the language at large."""
        return np.array([self.encode(sentences) for sentences in SENTENCES])

    @cached_property
    def links(self) -> NDArray[np.bool_]:
        """Languages by languages: whether it puts texts in the one near those on the same subject in the other."""
        return languages_linked(self.general)

    def _encode_new(self, texts: list[str]) -> Floats:
        vectors, batches = np.zeros((len(texts), self.dimensions), np.float32), _batches(lengths_of(texts))
        encoded = map_in_threads(lambda rows: self._run([texts[row] for row in rows]), batches)
        for rows, found in zip(batches, encoded, strict=True):
            vectors[rows] = found
        return vectors

    def _run(self, texts: list[str]) -> Floats:
        import torch

        # A thread for each batch is faster than all threads on one, and no sum depends on their number.
        threads = torch.get_num_threads()
        torch.set_num_threads(1)
        try:
            return unit(np.nan_to_num(self._model.encode(texts, batch_size=len(texts), show_progress_bar=False)))
        finally:
            torch.set_num_threads(threads)

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder.from_settings, (self.to_settings(),)

    def __deepcopy__(self, memo: object) -> Self:
        return self


EncoderName = Encoder | str | PathLike[str]


def encoder_for(method: str, name: EncoderName | None) -> Encoder | None:
    """The papers' methods stay as their authors wrote them."""
    if name is not None and method != "combined":
        raise InputError(f"the method {method} takes no encoder; leave out one of the two")
    return None if name is None else Encoder.open(name)


def encoder_settings(encoder: Encoder | None) -> dict[str, Any]:
    """What a profile or model adds to its settings."""
    return {"encoder": encoder.to_settings()} if encoder else {}


def saved_encoder(settings: dict[str, Any] | None, name: EncoderName | None, path: object) -> Encoder | None:
    """The encoder of the profile or model at `path`, if it has one."""
    if settings is None and name is not None:
        raise InputError(f"{path}: this was fitted without an encoder; leave out --encoder, or fit again with it")
    try:
        return Encoder.from_settings(settings, name) if settings else None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


@lru_cache(maxsize=2)
def _loaded(source: Source) -> Encoder:
    return Encoder(source, load_model(source))


def _opening(text: str) -> bytes:
    """Half of a surrogate pair would stop the tokenizer."""
    return text.strip()[:MOST_CHARACTERS].encode(errors="ignore")


def _batches(lengths: NDArray[np.int64]) -> list[list[int]]:
    """The texts that are not empty, with those of like length together, so that little is padded."""
    order = np.argsort(lengths, kind="stable")[int((lengths == 0).sum()) :]
    weights = np.maximum(lengths[order], _BATCH_CHARACTERS // _BATCH_TEXTS)
    cuts = np.flatnonzero(np.diff((weights.cumsum() - weights) // _BATCH_CHARACTERS)) + 1
    return [rows.tolist() for rows in np.split(order, cuts) if len(rows)]
