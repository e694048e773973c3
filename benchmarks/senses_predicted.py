"""How close predicted sememes come to the real ones, for defined words whose own senses are hidden.

python benchmarks/senses_predicted.py
"""

import math
from statistics import fmean

import numpy as np

from semsieve.knowledge.prediction import predict_sememes
from semsieve.knowledge.results import LANGUAGES
from semsieve.knowledge.store import SememeStore

WORDS = 300
# Words that the lexicons lack are mostly rare, so the test words are too.
COMMONEST = 2e-6


def main() -> None:
    store = SememeStore.default()
    vocabulary, table = store.lexicon.vocabulary, store.sense_table
    for is_chinese, language in enumerate(LANGUAGES):
        rows = np.flatnonzero(
            table.is_defined & (vocabulary.is_chinese == is_chinese) & (vocabulary.frequency < COMMONEST)
        )
        cosines, hits = [], []
        for row in np.random.default_rng(0).choice(rows, WORDS, replace=False).tolist():
            real, predicted = table.meaning_of(row), predict_sememes(store, vocabulary.words[row])
            if predicted:
                cosines.append(sum(w * real.get(at, 0) for at, w in predicted.items()) / math.hypot(*real.values()))
                hits.append(next(iter(predicted)) in real)
        print(f"{language}: {len(hits) / WORDS:.0%} get a prediction; its cosine with the real sememes is", end=" ")
        print(f"{fmean(cosines):.2f}, and its first sememe is a real one for {fmean(hits):.0%}")


if __name__ == "__main__":
    main()
