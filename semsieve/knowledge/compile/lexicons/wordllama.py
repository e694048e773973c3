"""WordLlama's token vectors, read from its files: its own loader would go to the network."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from scipy.sparse import csr_array

from semsieve.knowledge.compile.lexicons.package_files import package_file

# Folding loses letter case, so a word's vector also takes in its capitalised form: Apple with apple.
CAPITALISED_WEIGHT = 0.5


@cache
def token_vectors() -> NDArray[np.float32]:
    weights = load_file(package_file("wordllama", "weights", "l2_supercat_256.safetensors"))
    return weights["embedding.weight"].astype(np.float32)


def token_ids() -> dict[str, int]:
    return dict(_tokenizer().get_vocab())


def phrase_vectors(phrases: Sequence[str]) -> NDArray[np.float32]:
    """The sum of each English phrase's token vectors."""
    # No token spans a space, so each distinct word is tokenised once.
    numbers: dict[str, int] = {}
    words = [[numbers.setdefault(word, len(numbers)) for word in phrase.split()] for phrase in phrases]
    ids = [encoding.ids for encoding in _tokenizer().encode_batch_fast(list(numbers), add_special_tokens=False)]
    return np.asarray(_counts(words, len(ids)) @ _counts(ids, len(token_vectors())) @ token_vectors())


def word_vectors(words: Sequence[str]) -> NDArray[np.float32]:
    return phrase_vectors(words) + np.float32(CAPITALISED_WEIGHT) * phrase_vectors([word.title() for word in words])


def _counts(lists: list[list[int]], width: int) -> csr_array:
    columns = [item for items in lists for item in items]
    return csr_array(
        (np.ones(len(columns), np.float32), columns, np.cumsum([0, *map(len, lists)])), (len(lists), width)
    )


@cache
def _tokenizer() -> Any:
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(package_file("wordllama", "tokenizers", "l2_supercat_tokenizer_config.json")))
