import json

import networkx
import pytest
from click.testing import CliRunner

from semsieve.cli import main


def run(*arguments, input=None):
    return CliRunner().invoke(main, ["sememes", *map(str, arguments)], input=input, catch_exceptions=False)


def rows(*arguments, input=None):
    result = run(*arguments, input=input)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_sense_is_a_record_with_its_tree():
    found = rows("銀行", "-", input="Banks\n")
    assert [(row["word"], row["tree"]["label"]) for row in found] == [
        ("銀行", "银行"),
        ("Banks", "银行"),
        ("Banks", "斜坡"),
    ]


def test_a_file_gives_a_word_a_line_and_is_never_overwritten(tmp_path):
    (path := tmp_path / "words.csv").write_text("医院\nhospitals\n", encoding="utf-8")
    assert {row["word"] for row in rows(path)} == {"医院", "hospitals"}
    assert "one of the inputs" in run(path, "-o", path).stderr


def test_a_spreadsheet_gets_the_tree_as_people_read_it(tmp_path):
    rows("银行", "-o", tmp_path / "senses.csv")
    assert "bank|银行\n├─ kindOf: financial institution" in (tmp_path / "senses.csv").read_text(encoding="utf-8")


def test_an_unknown_word_is_named_and_the_others_are_answered():
    result = run("zzxqjv", "医院")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 1)
    assert "zzxqjv" in result.stderr


def test_nearest_having_and_similarity():
    assert [row["word"] for row in rows("--nearest", "通货膨胀", "--language", "en", "--limit", 1)] == ["inflation"]
    assert "央行" in [row["word"] for row in rows("--having", "central bank,金融")]
    doctor, river = rows("--similarity", "医生", "doctor", "river")
    assert all(doctor[method] > river[method] for method in ("combined", "sememes", "liu-li"))


def test_a_sentence_needs_no_quotes():
    assert rows("--sentence", "she", "sat", "on", "the", "river", "bank")[-1]["tree"]["name"] == "slope"


def test_the_taxonomy_comes_as_records_or_as_a_graph(tmp_path):
    below = rows("--taxonomy", "金融机构")
    assert {"name": "bank", "label": "银行", "parent": "financial institution|金融机构"} in below
    rows("--taxonomy", "金融机构", "-o", tmp_path / "t.graphml")
    assert len(networkx.read_graphml(tmp_path / "t.graphml")) == len(below)


def test_an_import_reports_its_counts_and_serves_as_a_store(tmp_path):
    glossary, store = tmp_path / "glossary.dat", tmp_path / "hownet.store"
    glossary.write_text("鳟鱼/N/fish|鱼\n坏行\n船夫/N/human|人,*drive|驾驭\n", encoding="utf-8")
    result = run("--import", glossary, "-o", store)
    assert result.exit_code == 1
    assert "glossary.dat:2: expected a word" in result.stderr
    assert "read 2 senses, skipped 1" in result.stderr
    assert rows("鳟鱼", "--store", store)[0]["sememes"] == ["fish|鱼"]
    assert "one of the inputs" in run("--import", glossary, "-o", glossary).stderr


@pytest.mark.parametrize(
    "arguments",
    [[], ["--nearest", "--having", "a"], ["bank", "--limit", 3], ["--similarity", "bank"], ["--import", "a"]],
)
def test_a_mistake_gets_one_line(arguments):
    result = run(*arguments)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
