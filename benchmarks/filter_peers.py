"""What a user would build instead of the filter. Needs rjieba, and sentence-transformers for the MiniLM peers."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import numpy as np
from filter_tasks import is_chinese
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

PEERS = ("tfidf-knn", "tfidf-logistic", "minilm-knn", "minilm-centroid", "minilm-logistic")

_embedded: dict[tuple[bool, str], np.ndarray] = {}


@cache
def terms_of(text: str) -> list[str]:
    """Words, and for Chinese also characters, which helps on short texts."""
    import rjieba

    latin = [word for word in re.findall(r"[a-z][a-z0-9]+", text.lower()) if word not in ENGLISH_STOP_WORDS]
    runs = re.findall("[\u4e00-\u9fff]+", text)
    return [*latin, *(word for run in runs for word in rjieba.cut(run)), *(f"_{han}" for han in "".join(runs))]


@cache
def minilm(chinese: bool) -> Any:
    from sentence_transformers import SentenceTransformer

    model = "paraphrase-multilingual-MiniLM-L12-v2" if chinese else "all-MiniLM-L6-v2"
    return SentenceTransformer(f"sentence-transformers/{model}")


def embed(texts: list[str], chinese: bool) -> np.ndarray:
    """Each text is encoded once only."""
    if new := [text for text in dict.fromkeys(texts) if (chinese, text) not in _embedded]:
        vectors = minilm(chinese).encode([text[:2000] for text in new], normalize_embeddings=True)
        _embedded.update(zip(((chinese, text) for text in new), vectors, strict=True))
    return np.array([_embedded[chinese, text] for text in texts])


@dataclass
class Peer:
    """Ranks, but makes no decision. Without a background, every rule is the mean of the three nearest examples."""

    name: str

    def fit(self, examples: list[str], *, background: list[str]) -> Self:
        self.examples, self.background, both = examples, background, examples + background
        if self.name.startswith("tfidf"):
            self.describe = TfidfVectorizer(analyzer=terms_of, sublinear_tf=True).fit(both).transform
        else:
            chinese = any(map(is_chinese, both[:50]))
            self.describe = lambda texts: embed(texts, chinese)
        return self

    def decision_function(self, texts: list[str]) -> np.ndarray:
        wanted, judged = self.describe(self.examples), self.describe(texts)
        if self.name.endswith("knn") or not self.background:
            return np.sort(cosine_similarity(judged, wanted), axis=1)[:, -3:].mean(axis=1)
        if self.name.endswith("centroid"):
            centre = self.describe(self.background).mean(axis=0)
            return normalize(judged - centre) @ normalize(wanted - centre).mean(axis=0)
        labels = [1] * len(self.examples) + [0] * len(self.background)
        model = LogisticRegression(class_weight="balanced").fit(self.describe(self.examples + self.background), labels)
        return model.decision_function(judged)
