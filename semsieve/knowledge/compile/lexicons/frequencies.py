"""Read wordfreq's lists of how often words are used."""

import gzip
from functools import cache

import msgpack

from semsieve.knowledge.compile.lexicons.package_files import package_file


@cache
def read_frequencies(language: str) -> dict[str, float]:
    """Each word's share of running text, commonest first. `language` is "en" or "zh"."""
    packed = gzip.decompress(package_file("wordfreq", "data", f"large_{language}.msgpack.gz").read_bytes())
    # After a header come lists of words, each a hundredth of a power of ten rarer than the one before.
    _header, *bands = msgpack.unpackb(packed)
    return {word: 10 ** (-step / 100) for step, words in enumerate(bands) for word in words}
