"""gensim's online LDA, with its two slow steps replaced. Importing this takes half a second."""

from typing import Any

import numpy as np
from gensim.models import LdaModel

from semsieve.expander.indexing.inference import exp_digamma, fit_documents
from semsieve.storage.arrays import Floats, Ints, offsets_of


class Lda(LdaModel):  # type: ignore[misc]
    """A document is an integer array with a row (word, count) for each of its words. The priors are fixed and even."""

    def inference(self, chunk: list[Ints], collect_sstats: bool = False) -> tuple[Floats, Floats]:
        """Each document's topic weights, and each topic's expected counts of words, as gensim's own method gives."""
        weights = self.random_state.gamma(100, 0.01, (len(chunk), self.num_topics)).astype(np.float32)
        words, counts = np.concatenate(chunk).T.astype(np.int32, order="C")
        chances, offsets = np.ascontiguousarray(self.expElogbeta.T), offsets_of(np.array(list(map(len, chunk))))
        expected, settings = np.zeros_like(chances), (float(self.alpha[0]), self.iterations, self.gamma_threshold)
        fit_documents(offsets, words, counts, chances, settings, weights, expected)
        return weights, expected.T * self.expElogbeta

    def do_mstep(self, rho: float, other: Any, extra_pass: bool = False) -> None:
        """gensim's own method spends nine tenths of its time on SciPy's digamma and on figures for its log."""
        self.state.blend(rho, other)
        counts = self.state.get_lambda()
        self.expElogbeta = exp_digamma(counts) / exp_digamma(counts.sum(axis=1, keepdims=True))
        self.num_updates += 0 if extra_pass else other.numdocs
