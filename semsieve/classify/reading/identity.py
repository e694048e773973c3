"""Which records are one text: those that differ only in case, spacing, script or a closing stop."""

import numpy as np
from numpy.typing import NDArray

from semsieve.classify.records import Records
from semsieve.storage.arrays import mixed, offsets_of
from semsieve.text.segmenter import Segmenter
from semsieve.text.threads import map_in_threads
from semsieve.text.tokens import SYMBOL_WORD, Tokens

NO_WORDS = np.uint64(1)
_STOPS = " \t\r\n.,;!?。，；！？"


def text_keys(records: Records, segmenter: Segmenter) -> NDArray[np.uint64]:
    return np.concatenate(map_in_threads(lambda chunk: tokenize(chunk, segmenter)[1], records.chunks()))


def tokenize(chunk: Records, segmenter: Segmenter) -> tuple[Tokens, NDArray[np.uint64]]:
    """The words, and each record's key. Punctuation counts for that: an index may give two codes to two spellings."""
    marked, fields = segmenter.tokenize([text.rstrip(_STOPS) for text in chunk.texts], symbols=True), len(chunk.fields)
    texts = marked.text_numbers()
    places = (np.arange(len(texts)) - marked.offsets[texts]) * fields + texts % fields
    sums = np.concatenate([np.zeros(1, np.uint64), mixed(marked.keys, places).cumsum()])
    is_word = marked.kinds != SYMBOL_WORD
    words, offsets = np.flatnonzero(is_word), offsets_of(is_word)[marked.offsets]
    keys = np.where(np.diff(offsets[::fields]), np.diff(sums[marked.offsets[::fields]]) | np.uint64(1), NO_WORDS)
    return Tokens(marked.keys[words], marked.starts[words], marked.ends[words], marked.kinds[words], offsets), keys
