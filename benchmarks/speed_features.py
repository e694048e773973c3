"""What speed.py asks of each feature through each door. `python` and `http` prepare a job and return it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar
from urllib.parse import quote

import speed_inputs as inputs
import speed_peers as peers
from speed_inputs import ANSWERS, EXAMPLES, TERMS, Case, column, read, write

import semsieve

if TYPE_CHECKING:
    from serving import Client

TRAINING, MOST_A_REQUEST = 2000, 10_000
BOUNDARY = "0f6d1c9e7a3b48d2"


class Feature:
    """`sizes` are the tiny and the usual number of records. A door that the feature lacks is None."""

    corpora, sizes = inputs.TEXTS, (10, 1000)
    peers: ClassVar[dict]
    command = http = None
    takes_input = True

    def peers_through(self, door: str) -> list:
        return list(self.peers.values())

    def prepare(self, cases: list[Case], data: Path, seed: int) -> None:
        """Write the inputs, and whatever the jobs start from."""
        largest = cases[-1]
        records = inputs.draw(data, largest.corpus, largest.size, seed)
        for case in cases:
            write(case.input, records[: case.size])
        write(largest.training, others := inputs.draw(data, largest.corpus, TRAINING, seed + 1))
        wanted = [record for record in others if any(word in record["text"] for word in largest.corpus.field[:1])]
        write(largest.examples, wanted[-EXAMPLES:])


class Read(Feature):
    sizes, peers = (10, 2000), {"orjson": peers.orjson_lines}

    def peers_through(self, door):
        return [peers.stored_lines] if door == "http" else super().peers_through(door)

    def python(self, case):
        return lambda: [document.text for document in semsieve.read_documents(case.input)]

    def http(self, case, client):
        return lambda: [collection_of(client, case.input)]


class Segment(Feature):
    sizes, peers = (10, 500), {"re or rjieba": peers.words}

    def python(self, case):
        return partial(semsieve.segment, column(case.input))

    def command(self, case):
        return ["segment", case.input]


class Filter(Feature):
    """Learn from the examples and the input, and judge the input."""

    peers: ClassVar = {"TF-IDF": peers.tfidf_logistic}

    def python(self, case):
        examples, texts = column(case.examples), column(case.input)
        return lambda: semsieve.InterestFilter().fit(examples, background=texts).decision_function(texts)

    def command(self, case):
        return ["filter", case.input, "--like", case.examples]

    def http(self, case, client):
        def job():
            new = {"collection": collection_of(client, case.input), "wanted": column(case.examples)}
            return client.ask("GET", f"/filters/{client.ask('POST', '/filters', new)['id']}")["texts"]

        return job


class Score(Feature):
    """Judge the input with a saved profile."""

    sizes, peers = (10, 2000), {"fastText": peers.fasttext_predict}

    def prepare(self, cases, data, seed):
        super().prepare(cases, data, seed)
        case = cases[0]
        sieve = semsieve.InterestFilter().fit(column(case.examples), background=column(case.training))
        sieve.save(case.shared / "profile")
        texts = column(case.training)
        labelled = zip(texts, sieve.predict(texts).tolist(), strict=True)
        write(case.training, [{"text": text, "label": label} for text, label in labelled])
        peers.fasttext_train(case, case.training)()

    def python(self, case):
        return partial(semsieve.Profile.load(case.shared / "profile").decision_function, column(case.input))

    def command(self, case):
        return ["filter", case.input, "--profile", case.shared / "profile"]

    def http(self, case, client):
        task = upload(client, "/filters/files", case.shared / "profile")
        return partial(in_batches, client, f"/filters/{task}/scores", "texts", column(case.input))


class Index(Feature):
    sizes = (10, 200)
    peers: ClassVar = {name: partial(peers.expansion_fit, name) for name in ("word2vec", "lists")}

    def python(self, case):
        texts = column(case.input)

        def job():
            semsieve.Expander().fit(texts).save(case.folder / "index")
            return texts

        return job

    def command(self, case):
        return ["index", case.input, "-o", case.folder / "index"]

    def http(self, case, client):
        """The API indexes a collection when it is first asked about it."""
        return lambda: members_of(client, collection_of(client, case.input), case)


class Expand(Feature):
    sizes, takes_input = (10, 600), False
    peers: ClassVar = {name: partial(peers.expansion_query, name) for name in ("seal", "lists")}

    def prepare(self, cases, data, seed):
        super().prepare(cases, data, seed)
        for case in cases:
            Index().python(case)()
            for name in self.peers:
                peers.expansion_fit(name, case)()

    def python(self, case):
        return partial(semsieve.Expander.load(case.folder / "index").expand, case.corpus.seeds, ANSWERS)

    def command(self, case):
        return ["expand", *case.corpus.seeds, "--in", case.folder / "index", "--limit", ANSWERS]

    def http(self, case, client):
        job = partial(members_of, client, collection_of(client, case.input), case)
        job()
        return job


class Terms(Feature):
    corpora, sizes = inputs.FIELDS, (10, 200)
    peers: ClassVar = {"word2vec": peers.word2vec_terms, "counting": peers.cooccurrence}

    def python(self, case):
        texts = column(case.input)
        return lambda: semsieve.FieldTerms().fit(texts).grow(case.corpus.field, TERMS)

    def command(self, case):
        return ["terms", *case.corpus.field, "--in", case.input, "--limit", TERMS]

    def http(self, case, client):
        def job():
            asked = {"collection": collection_of(client, case.input), "seeds": case.corpus.field, "limit": TERMS}
            return client.ask("POST", "/expansions", asked | {"goal": "terms"})["candidates"]

        return job


class Train(Feature):
    corpora, sizes = inputs.TITLES, (20, 500)
    peers: ClassVar = {"fastText": peers.fasttext_train, "SVM": peers.svm_train}

    def python(self, case, source=None):
        texts, labels = (column(source or case.input, name) for name in ("text", "label"))

        def job():
            semsieve.Classifier().fit([{"text": text} for text in texts], labels).save(case.shared / "model")
            return labels

        return job

    def command(self, case):
        return ["train", case.input, "--label", "label", "--column", "text", "-o", case.shared / "model"]

    def http(self, case, client):
        new = {"label": "label", "columns": ["text"]}
        return lambda: client.ask("POST", "/codings", new | {"training": collection_of(client, case.input)})


class Classify(Feature):
    corpora, sizes = inputs.TITLES, (10, 1000)
    peers: ClassVar = {"fastText": peers.fasttext_predict, "SVM": peers.svm_classify}

    def prepare(self, cases, data, seed):
        super().prepare(cases, data, seed)
        for train in (Train().python, *Train.peers.values()):
            train(cases[0], cases[0].training)()

    def python(self, case):
        return partial(semsieve.Classifier.load(case.shared / "model").classify, column(case.input))

    def command(self, case):
        return ["classify", case.input, "--model", case.shared / "model"]

    def http(self, case, client):
        task = upload(client, "/codings/files", case.shared / "model")
        return partial(in_batches, client, f"/codings/{task}/answers", "records", column(case.input))


class People(Feature):
    corpora, sizes = inputs.PROFILES, (10, 100)
    peers: ClassVar = {"self-training": peers.self_training}

    def python(self, case):
        profiles = [semsieve.Document(row["id"], row["name"], row["text"]) for row in read(case.input)]
        return lambda: semsieve.PeopleFinder().fit(profiles, terms=case.corpus.field).find(profiles)

    def command(self, case):
        return ["people", case.input, "--terms", ",".join(case.corpus.field)]

    def http(self, case, client):
        def job():
            new = {"collection": collection_of(client, case.input), "terms": case.corpus.field}
            return client.ask("GET", f"/people/{client.ask('POST', '/people', new)['id']}")

        return job


class Sememes(Feature):
    """The nearest words to each of some words."""

    sizes, peers = (1, 10), {"gensim": peers.gensim_nearest}

    def prepare(self, cases, data, seed):
        import numpy as np
        from gensim.models import KeyedVectors

        store = semsieve.SememeStore.default()
        rows = np.flatnonzero((store.vectors.of_row > 0) & store.sense_table.is_defined)
        known = [store.lexicon.vocabulary.words[row] for row in rows]
        vectors = KeyedVectors(store.vectors.levels.shape[1])
        vectors.add_vectors(known, store.vectors.of_words(rows))
        vectors.fill_norms()
        texts = [record["text"].lower() for record in inputs.draw(data, cases[0].corpus, 100, seed)]
        words = dict.fromkeys(word for text in semsieve.segment(texts) for word in text if word in vectors)
        for case in cases:
            write(case.input, [{"text": word} for word in [word for word in words if word[1:]][: case.size]])
        vectors.save(str(cases[0].shared / "vectors"))

    def python(self, case):
        store, words = semsieve.SememeStore.default(), column(case.input)
        return lambda: [store.nearest(word, 20) for word in words]

    def command(self, case):
        return ["sememes", "--nearest", *column(case.input)]

    def http(self, case, client):
        return lambda: [client.ask("GET", f"/words?word={quote(word)}") for word in column(case.input)]


def upload(client: "Client", route: str, path: Path) -> int:
    head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="{path.name}"\r\n\r\n'
    form = b"".join([head.encode(), path.read_bytes(), f"\r\n--{BOUNDARY}--".encode()])
    return client.ask("POST", route, form, f"multipart/form-data; boundary={BOUNDARY}")["id"]


def collection_of(client: "Client", path: Path) -> int:
    return upload(client, "/collections/files", path)


def members_of(client: "Client", collection: int, case: Case) -> list:
    asked = {"collection": collection, "seeds": case.corpus.seeds, "limit": ANSWERS}
    return client.ask("POST", "/expansions", asked)["candidates"]


def in_batches(client: "Client", path: str, key: str, texts: list[str]) -> list:
    starts = range(0, len(texts), MOST_A_REQUEST)
    return [row for at in starts for row in client.ask("POST", path, {key: texts[at : at + MOST_A_REQUEST]})]


FEATURES = {kind.__name__.lower(): kind() for kind in Feature.__subclasses__()}
