import csv
import json
from pathlib import Path

import networkx
import pytest
from click.testing import CliRunner

from semsieve.cli import main
from tests.services.server import Reply
from tests.services.wikipedia import Wikipedia

PAGES = Path(__file__).parents[2] / "examples" / "pages"


def expand(*arguments, input=None):
    return CliRunner().invoke(main, ["expand", *map(str, arguments)], input=input, catch_exceptions=False)


def names(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line)["name"] for line in result.stdout.splitlines()]


def test_a_pipe_gets_each_entry_with_its_aliases_and_evidence():
    entries = map(json.loads, expand("工商银行", "招商银行", "--in", PAGES).stdout.splitlines())
    (entry,) = (entry for entry in entries if entry["name"] == "农业银行")
    assert (list(entry), entry["aliases"]) == (["name", "score", "aliases", "evidence"], ["农行"])
    assert entry["evidence"][0]["source"].endswith("banks.html")


def test_seeds_may_be_one_argument_and_files_may_follow_the_option():
    apart = expand("苹果", "三星", "--in", PAGES / "payments.html", "--in", PAGES / "news-zh.txt")
    assert names(expand("苹果、三星", "--in", PAGES / "payments.html", PAGES / "news-zh.txt")) == names(apart)
    assert "索尼" in names(apart)


def test_not_steers_and_several_sets_are_told():
    assert "several sets" in expand("Georgia", "--in", PAGES).stderr
    assert "Peru" in names(expand("Georgia", "--not", "Texas", "--in", PAGES))


def test_a_table_and_a_graph_are_written(tmp_path):
    expand("Canada", "France", "--in", PAGES, "--limit", 3, "-o", tmp_path / "a.csv", "--graph", tmp_path / "a.graphml")
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()))
    nodes = networkx.read_graphml(tmp_path / "a.graphml").nodes.values()
    assert [row["name"] for row in rows] == [node["label"] for node in nodes if node["kind"] == "candidate"]
    assert len(rows) == 3
    assert "(column in " in rows[0]["evidence"]


def test_standard_input_may_hold_a_page_or_text():
    assert names(expand("oslo", "lima", "--in", "-", "--format", "html", input="<li>Oslo<li>Lima<li>Rome")) == ["Rome"]
    assert names(expand("oslo", "lima", "--in", "-", input="We saw Oslo, Lima and Rome.\n")) == ["Rome"]


def test_an_unknown_seed_is_told_once_and_the_others_are_used():
    result = expand("Canda", "Peru", "--in", PAGES)
    assert "Japan" in names(result)
    assert result.stderr.count("near spellings: Canada") == 1


def test_without_a_corpus_the_store_answers():
    result = expand("Canada", "France")
    assert "Italy" in names(result)
    assert "sememe store" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["Canda", "--in", PAGES], "near spellings: Canada"),
        (["Peru", "--in", "nowhere/"], "no such file"),
        (["Peru", "--in", PAGES, "--graph", "nowhere/a.graphml"], "cannot write there"),
        (["Peru", "--in", PAGES, "--graph", PAGES / "banks.html"], "one of the inputs"),
        ([" "], "at least one seed"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(arguments, message):
    result = expand(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr.splitlines()[-1]


def test_seeds_may_be_in_a_file_which_is_never_overwritten(tmp_path):
    (tmp_path / "seeds.csv").write_bytes("工商银行\r\n招商银行\r\n".encode("gbk"))
    assert "农业银行" in names(expand(tmp_path / "seeds.csv", "--in", PAGES))
    assert "one of the inputs" in expand(tmp_path / "seeds.csv", "--in", PAGES, "-o", tmp_path / "seeds.csv").stderr


def test_a_file_of_seeds_may_stand_beside_a_typed_seed(tmp_path):
    (tmp_path / "seeds.txt").write_text("Chad\n")
    assert names(expand("Georgia", tmp_path / "seeds.txt", "--in", PAGES)) == names(
        expand("Georgia", "Chad", "--in", PAGES)
    )


ARTICLES = {
    "Capitals": "<ul><li>Oslo</li><li>Lima</li><li>Rome</li><li>Quito</li></ul>",
    "Fruit": "<ul><li>Apple</li><li>Pear</li></ul>",
    "首都": "<ul><li>北京</li><li>东京</li><li>巴黎</li></ul>",
}


def test_online_reads_the_wikipedia_of_the_seeds_language():
    with Wikipedia(ARTICLES) as wiki:
        result = expand("Oslo", "Lima", "--online")
        assert set(names(result)) == {"Rome", "Quito"}
        assert json.loads(result.stdout.splitlines()[0])["evidence"][0]["source"].endswith("/Capitals")
        wiki.requests.clear()
        assert names(expand("北京、东京", "--online")) == ["巴黎"]
        assert {request.path for request in wiki.requests} == {"/zh/api.php"}


def test_online_adds_to_a_corpus_and_nothing_is_sent_without_it():
    corpus = {"input": "We saw Oslo, Lima and Cairo.\n"}
    with Wikipedia(ARTICLES) as wiki:
        assert names(expand("Oslo", "Lima", "--in", "-", **corpus)) == ["Cairo"]
        assert expand("Oslo", "--online", "-o", "nowhere/a.csv").exit_code == 2
        assert not wiki.requests
        assert {"Cairo", "Rome"} <= set(names(expand("Oslo", "Lima", "--in", "-", "--online", "--limit", 3, **corpus)))


def test_online_without_pages_or_without_the_service_is_one_line_and_status_2():
    with Wikipedia(ARTICLES) as wiki:
        result = expand("Atlantis", "--online")
        assert (result.exit_code, "no Wikipedia page mentions Atlantis" in result.stderr) == (2, True)
        wiki.upcoming = [Reply("", 404)]
        result = expand("Oslo", "--online")
        assert (result.exit_code, result.stdout, "404" in result.stderr.splitlines()[-1]) == (2, "", True)
