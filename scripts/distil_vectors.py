"""Remake semsieve/knowledge/compile/distilled.npz from multilingual MiniLM. It takes about five minutes on two cores.

Needs the build requirements, a compiled default store and sentence-transformers.
"""

import numpy as np
from sentence_transformers import SentenceTransformer

from semsieve.knowledge.compile.lexicons import wordllama
from semsieve.knowledge.compile.vectors import DISTILLED_PATH, commonest_rows
from semsieve.knowledge.store import SememeStore
from semsieve.knowledge.vectors import Floats, quantise, unit

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The model spells rarer English words out of so many pieces that their vectors are noise.
ENGLISH_WORDS = 22_000


def encode(words: list[str]) -> Floats:
    return SentenceTransformer(MODEL).encode(words, batch_size=512)


def rotation(source: Floats, target: Floats) -> Floats:
    """The orthogonal map that brings the rows of `source` closest to those of `target` (Procrustes)."""
    left, _, right = np.linalg.svd(source.T @ (target - target.mean(axis=0)), full_matrices=False)
    return left @ right


def main() -> None:
    lexicon = SememeStore.default().lexicon
    vocabulary = lexicon.vocabulary
    english, chinese = (
        [vocabulary.words[row] for row in rows]
        for rows in commonest_rows(vocabulary.words.tolist(), vocabulary.frequency)
    )
    english = english[:ENGLISH_WORDS]
    of_english, of_chinese = (unit(vectors - vectors.mean(axis=0)) for vectors in (encode(english), encode(chinese)))
    to_wordllama = rotation(of_english, unit(wordllama.word_vectors(english)))
    levels, _ = quantise(np.concatenate([of_english, of_chinese]) @ to_wordllama)
    words = np.frombuffer("\n".join(lexicon.spellings(english + chinese)).encode(), np.uint8)
    np.savez_compressed(DISTILLED_PATH, words=words, levels=levels)


if __name__ == "__main__":
    main()
