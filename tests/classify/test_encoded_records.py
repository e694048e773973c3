import json
import random

import pytest
from click.testing import CliRunner

from semsieve import Classifier, InputError
from semsieve.commands import evaluate, train
from tests.features.test_encoder_models import SECRET_WORDS, save_static

# No word of a new record is in the training, and spelling says nothing of the class. The digit rules out a slip.
SHUFFLED = random.Random(0).sample([f"{word}7" for word in SECRET_WORDS], len(SECRET_WORDS))
GROUPS = {label: SHUFFLED[at::3] for at, label in enumerate("123")}
CODED = [(f"{a} {b}", label) for label, words in GROUPS.items() for a in words[:6] for b in words[:6] if a < b]
NEW = [(word, label) for label, words in GROUPS.items() for word in words[6:]]
TEXTS, LABELS = map(list, zip(*NEW, strict=True))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return save_static(tmp_path_factory.mktemp("encoder"), GROUPS.values())


@pytest.fixture(scope="module")
def classifier(folder):
    return Classifier(encoder=folder).fit(*zip(*CODED, strict=True))


def test_it_classifies_by_what_only_the_encoder_knows(classifier):
    assert Classifier().fit(*zip(*CODED, strict=True)).score(TEXTS, LABELS) < 0.7
    assert classifier.score(TEXTS, LABELS) == 1
    assert not classifier.classify([""])[0].accepted
    assert classifier.classify([]) == []


def test_a_saved_model_answers_the_same_and_only_with_its_encoder(classifier, tmp_path):
    classifier.save(path := tmp_path / "coder")
    assert Classifier.load(path).classify(TEXTS) == classifier.classify(TEXTS)
    with pytest.raises(InputError, match=r"coder: .*not the encoder that this was fitted with"):
        Classifier.load(path, encoder=save_static(tmp_path / "other", GROUPS.values(), seed=1))


def test_a_papers_method_takes_no_encoder():
    with pytest.raises(InputError, match="bayes takes no encoder"):
        Classifier("bayes", encoder="any").fit(TEXTS, LABELS)


def test_the_commands_train_with_an_encoder_and_find_it_after_a_move(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = save_static(tmp_path / "tiny", GROUPS.values())
    for name, rows in (("coded.csv", CODED), ("new.csv", NEW)):
        (tmp_path / name).write_text("\n".join(map(",".join, [("text", "code"), *rows])))
    trained = CliRunner().invoke(train.command, ["coded.csv", "--label", "code", "--encoder", "tiny", "-o", "coder"])
    assert trained.exit_code == 0, trained.output
    folder.rename("moved")
    arguments = ["new.csv", "--label", "code", "--model", "coder"]
    assert "no such encoder folder" in str(CliRunner().invoke(evaluate.command, arguments).exception)
    found = CliRunner().invoke(evaluate.command, [*arguments, "--encoder", "moved"])
    assert json.loads(found.stdout)["accuracy"] == 1
