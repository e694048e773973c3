"""What a user would build instead of the classifier. They need rjieba and fasttext-wheel.

With `part=5`, a peer does a fifth of its training. Its answers are then of no use, but take as long.
"""

import re
from tempfile import NamedTemporaryFile

import numpy as np
import rjieba
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_union
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

HAN = "\u4e00-\u9fff"


def texts_of(records):
    return [" ".join(record.values()).lower() for record in records]


def is_chinese(text):
    return 5 * len(re.findall(f"[{HAN}]", text)) > len(text)


def words(text):
    runs = re.findall(f"[{HAN}]+|[^\\W{HAN}]+", text)
    return [word for run in runs for word in ([run] if run.isascii() else rjieba.cut(run))]


class TfidfSvm:
    """Words, word pairs and letter sequences, and a linear SVM for each class. It answers with the best three."""

    def fit(self, records, labels, part=1):
        texts = texts_of(records)
        lengths = (1, 3) if is_chinese("".join(texts[:50])) else (3, 5)
        self.space = make_union(
            TfidfVectorizer(tokenizer=words, token_pattern=None, ngram_range=(1, 2), sublinear_tf=True),
            TfidfVectorizer(analyzer="char_wb", ngram_range=lengths, min_df=2, sublinear_tf=True),
        )
        vectors, binarizer = self.space.fit_transform(texts), MultiLabelBinarizer()
        targets = binarizer.fit_transform(labels).T
        svms = (LinearSVC(C=0.5, tol=0.01, dual=True).fit(vectors, own) for own in targets[::part])
        weights = np.array([np.append(svm.coef_[0], svm.intercept_).astype(np.float32) for svm in svms])
        weights = np.resize(weights, (len(targets), weights.shape[1]))
        self.weights, self.biases = np.ascontiguousarray(weights[:, :-1].T), weights[:, -1]
        self.classes = binarizer.classes_
        return self

    def classify(self, records):
        margins = self.space.transform(texts_of(records)).astype(np.float32) @ self.weights + self.biases
        return self.classes[np.argsort(-margins, axis=1)[:, :3]].tolist()


class FastText:
    """Supervised fastText with word pairs and subwords, trained long enough for small data."""

    def fit(self, records, labels, part=1):
        import fasttext

        texts = texts_of(records)
        shortest, longest = (1, 2) if is_chinese("".join(texts[:50])) else (3, 5)
        with NamedTemporaryFile("w", encoding="utf-8") as file:
            for text, own in zip(texts, labels, strict=True):
                print(*(f"__label__{label.replace(' ', '_')}" for label in own), *words(text), file=file)
            file.flush()
            options = {"lr": 1.0, "wordNgrams": 2, "minn": shortest, "maxn": longest, "bucket": 500_000}
            epochs = (25 if len(texts) > 10_000 else 100) // part
            self.model = fasttext.train_supervised(file.name, epoch=epochs, thread=1, verbose=0, **options)
        return self

    def classify(self, records):
        return self.model.predict([" ".join(words(text)) for text in texts_of(records)], k=3)[0]


PEERS = {"fasttext": FastText, "tfidf-svm": TfidfSvm}
