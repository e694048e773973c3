"""Profiles and models as uploads."""

import json

import numpy as np
import pytest
from safetensors import safe_open

from semsieve import Classifier, InterestFilter
from semsieve.features.encoder import Encoder
from semsieve.storage.container import save_container
from tests.conftest import SUBJECTS
from tests.features.test_encoder_models import save_static

SCORING = {"filters": ("scores", "texts", "score"), "codings": ("answers", "records", "reliability")}


def fitted(kind, about, **options):
    texts = [*about("finance", 10), *about("music", 10)]
    if kind == "filters":
        return InterestFilter(**options).fit(texts[:3], background=texts)
    return Classifier(**options).fit(texts, ["finance"] * 10 + ["music"] * 10)


def upload(api, kind, content):
    return api.post(f"/{kind}/files", files={"file": ("mine", content)})


def score(api, kind, id, text):
    route, key, name = SCORING[kind]
    return api.ok("POST", f"/{kind}/{id}/{route}", {key: [text]})[0][name]


@pytest.mark.parametrize("kind", SCORING)
def test_a_damaged_upload_is_refused_by_its_name_and_the_server_goes_on(api, about, tmp_path, kind):
    fitted(kind, about).save(path := tmp_path / "saved")
    whole = path.read_bytes()
    middle = len(whole) // 2
    damaged = [b"", whole[:middle], whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]]
    # These have a right checksum, as if another program had written them.
    with safe_open(path, "numpy") as file:
        arrays, saved = {name: file.get_tensor(name) for name in file.keys()}, json.loads(file.metadata()["semsieve"])  # noqa: SIM118
    for change in (lambda own: own[:1], lambda own: np.full_like(own, 10**9) if own.dtype == np.int32 else own):
        changed = {name: change(own) for name, own in arrays.items()}
        save_container(path, saved["kind"], changed, saved["settings"], version=saved["version"])
        damaged.append(path.read_bytes())
    for content in damaged:
        refusal = upload(api, kind, content)
        assert (refusal.status_code, refusal.json()["detail"].partition(":")[0]) == (400, "mine")
    assert np.isfinite(score(api, kind, upload(api, kind, whole).json()["id"], "bank loans"))
    assert len(api.ok("GET", "/workspace")["tasks"]) == 1


def test_the_servers_encoder_serves_uploads_and_new_tasks(serving, about, tmp_path):
    pytest.importorskip("sentence_transformers")
    (tmp_path / "encoder").mkdir()
    encoder = Encoder.open(save_static(tmp_path / "encoder", [words.split() for words in SUBJECTS.values()]))
    sieve, model = (fitted(kind, about, encoder=encoder) for kind in SCORING)
    [text] = about("finance", 1, 7)
    with serving(encoder) as api:
        for kind, own, expected in (
            ("filters", sieve, sieve.decision_function([text])[0]),
            ("codings", model, model.classify([text])[0].reliability),
        ):
            own.save(tmp_path / "saved")
            id = upload(api, kind, (tmp_path / "saved").read_bytes()).json()["id"]
            assert score(api, kind, id, text) == pytest.approx(expected)
        texts = [*about("finance", 10), *about("music", 10)]
        collection = api.ok("POST", "/collections", {"name": "texts", "texts": texts})["id"]
        id = api.ok("POST", "/filters", {"collection": collection, "wanted": texts[:3]})["id"]
        assert score(api, "filters", id, text) == pytest.approx(sieve.decision_function([text])[0])
    with serving() as api:
        assert "start the server with --encoder" in api.get(f"/filters/{id}").text
