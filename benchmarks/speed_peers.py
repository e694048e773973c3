"""The peers and baselines of speed.py. Run as a script, this is a peer's command line.

A peer is a function that loads what it needs, and returns the job that is timed. Each imports only its own libraries.
"""

import pickle
import re
import sys
from collections import Counter
from pathlib import Path

import orjson
from speed_inputs import ANSWERS, TERMS, Case, column, read
from timing import Job


def orjson_lines(case: Case) -> Job:
    return lambda: column(case.input)


def stored_lines(case: Case) -> Job:
    """An upload is kept for later requests."""
    import sqlite3

    database, texts = sqlite3.connect(case.folder / "texts.sqlite"), column(case.input)
    database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS texts (text)")

    def job() -> list:
        with database:
            return [database.executemany("INSERT INTO texts VALUES (?)", zip(texts)).rowcount]

    return job


def words(case: Case) -> Job:
    split, texts = _splitter(case), column(case.input)
    return lambda: list(map(split, texts))


def tfidf_logistic(case: Case) -> Job:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression

    split, examples, texts = _splitter(case), column(case.examples), column(case.input)

    def job() -> list:
        vectors = TfidfVectorizer(tokenizer=split, token_pattern=None).fit_transform(examples + texts)
        model = LogisticRegression(class_weight="balanced").fit(vectors, [1] * len(examples) + [0] * len(texts))
        return model.decision_function(vectors).tolist()

    return job


def fasttext_train(case: Case, source: Path | None = None) -> Job:
    """Whole words only, which is its quickest setting."""
    import fasttext

    records, path = read(source or case.input), case.folder / "fasttext.txt"

    def job() -> list:
        lines = zip(records, _fasttext_lines(case, [record["text"] for record in records]), strict=True)
        path.write_text("".join(f"__label__{record['label']} {line}" for record, line in lines), encoding="utf-8")
        model = fasttext.train_supervised(str(path), epoch=25, thread=1, verbose=0)
        model.save_model(str(case.shared / "fasttext"))
        return model.labels

    return job


def fasttext_predict(case: Case) -> Job:
    """It calls what `load_model` and `predict` wrap, since the one prints a notice and the other fails on NumPy 2."""
    import fasttext

    model, texts = fasttext.FastText._FastText(str(case.shared / "fasttext")), column(case.input)
    return lambda: model.f.multilinePredict(_fasttext_lines(case, texts), 1, 0.0, "strict")[0]


def svm_train(case: Case, source: Path | None = None) -> Job:
    from classifier_peers import TfidfSvm

    rows = read(source or case.input)
    records, labels = [{"text": row["text"]} for row in rows], [[row["label"]] for row in rows]
    return lambda: _saved(TfidfSvm().fit(records, labels), case.shared / "svm").classes.tolist()


def svm_classify(case: Case) -> Job:
    model, records = _loaded(case.shared / "svm"), [{"text": text} for text in column(case.input)]
    return lambda: model.classify(records)


def expansion_fit(name: str, case: Case) -> Job:
    from expansion_peers import PEERS, Document

    documents = [Document(record["id"], text=record["text"]) for record in read(case.input)]
    return lambda: [type(_saved(PEERS[name]().fit(documents), case.folder / name)).__name__]


def expansion_query(name: str, case: Case) -> Job:
    peer = _loaded(case.folder / name)
    return lambda: peer.expand(list(case.corpus.seeds), ANSWERS)


def cooccurrence(case: Case) -> Job:
    """Single words, by the share of their texts that also have a seed."""
    split, texts = _splitter(case), column(case.input)

    def job() -> list:
        everywhere, beside = Counter(), Counter()
        for text in map(str.lower, texts):
            everywhere.update(found := set(split(text)))
            if any(seed in text for seed in case.corpus.field):
                beside.update(found)
        return sorted(beside, key=lambda word: -beside[word] / (everywhere[word] + 5))[:TERMS]

    return job


def word2vec_terms(case: Case) -> Job:
    from expansion_peers import Document, Word2Vec

    documents = [Document(record["id"], text=record["text"]) for record in read(case.input)]
    return lambda: Word2Vec().fit(documents).expand(list(case.corpus.field), TERMS)


def self_training(case: Case) -> Job:
    """Learns from the profiles that have a seed. It says who is in the field, and nothing else about them."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression

    split, texts = _splitter(case), column(case.input)

    def job() -> list:
        vectors = TfidfVectorizer(tokenizer=split, token_pattern=None).fit_transform(texts)
        labels = [any(seed in text for seed in case.corpus.field) for text in texts]
        return LogisticRegression(class_weight="balanced").fit(vectors, labels).predict(vectors).tolist()

    return job


def gensim_nearest(case: Case) -> Job:
    from gensim.models import KeyedVectors

    vectors, asked = KeyedVectors.load(str(case.shared / "vectors"), mmap="r"), column(case.input)
    return lambda: [vectors.most_similar(word, topn=20) for word in asked]


def _splitter(case: Case):
    if case.language == "en":
        return re.compile(r"\w+|\S").findall
    import rjieba

    return rjieba.cut


def _fasttext_lines(case: Case, texts: list[str]) -> list[str]:
    lines = (text.replace("\n", " ") for text in texts)
    if case.language == "zh":
        lines = map(" ".join, map(_splitter(case), lines))
    return [line + "\n" for line in lines]


def _saved(model, path: Path):
    path.write_bytes(pickle.dumps(model))
    return model


def _loaded(path: Path):
    return pickle.loads(path.read_bytes())


if __name__ == "__main__":
    peer, case = _loaded(Path(sys.argv[1]))
    sys.stdout.buffer.writelines(orjson.dumps(row) + b"\n" for row in peer(case)())
