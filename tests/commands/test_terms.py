import csv
import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from semsieve.cli import main
from tests.services.openalex import SPENT, OpenAlex

EXAMPLES = Path(__file__).parents[2] / "examples"
PAPERS = EXAMPLES / "papers.jsonl"
RECORDS = list(map(json.loads, PAPERS.read_text("utf-8").splitlines()))
SEEDS = ("宏观经济学", "审计", "金融", "保险")


def run(*arguments, input=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)


def rows(result):
    assert result.exit_code == 0, result.stderr
    return list(map(json.loads, result.stdout.splitlines()))


@pytest.fixture(scope="module")
def dictionary(tmp_path_factory):
    path = tmp_path_factory.mktemp("terms") / "economics.txt"
    assert run("terms", *SEEDS, "--in", PAPERS, "-o", path).exit_code == 0
    return path


def test_a_pipe_gets_each_term_with_its_evidence():
    found = rows(run("terms", *SEEDS, "--in", "-", "--limit", 5, input=PAPERS.read_bytes()))
    assert [list(row) for row in found] == [["name", "score", "count", "evidence"]] * 5
    assert list(found[0]["evidence"][0]) == ["kind", "text", "source"]


def test_the_dictionary_has_a_term_and_a_count_on_each_line_and_the_seeds_first(dictionary):
    lines = dictionary.read_text("utf-8").splitlines()
    assert lines[:2] == ["宏观经济学 2 seed", "审计 4 seed"]
    assert {"*ST股 1", "corporate finance 1"} <= set(lines)


def test_jieba_loads_the_dictionary(dictionary):
    tokenizer = pytest.importorskip("jieba").Tokenizer()
    tokenizer.initialized, tokenizer.total = True, 1  # Its own dictionary takes seconds to load.
    tokenizer.load_userdict(str(dictionary))
    counts = dict(line.removesuffix(" seed").rsplit(" ", 1) for line in dictionary.read_text("utf-8").splitlines())
    assert {term: str(tokenizer.FREQ[term]) for term in counts} == counts
    assert "数字普惠金融" in tokenizer.lcut("发展数字普惠金融")


def test_segment_keeps_the_dictionarys_terms_whole(dictionary):
    (row,) = rows(run("segment", "*ST股与M2的数字普惠金融 cost of capital AM2 audited", "--terms", dictionary))
    assert row["words"] == ["*ST股", "与", "M2", "的", "数字普惠金融", "cost of capital", "AM2", "audited"]


def test_filter_gives_the_dictionarys_terms_as_reasons(dictionary):
    result = run("filter", PAPERS, "--like", "数字普惠金融与融资约束", "--terms", dictionary)
    assert "数字普惠金融" in [word for row in rows(result) for word in row["words"]]


def test_seeds_may_be_a_typed_list_or_a_file_and_a_spreadsheet_gets_the_evidence(tmp_path):
    (tmp_path / "seeds.txt").write_text("\r\n".join(SEEDS), "gb18030")
    expected = [row["name"] for row in rows(run("terms", "、".join(SEEDS), "--in", PAPERS))]
    assert run("terms", tmp_path / "seeds.txt", "--in", PAPERS, "-o", tmp_path / "terms.csv").exit_code == 0
    table = list(csv.DictReader((tmp_path / "terms.csv").read_text("utf-8-sig").splitlines(keepends=True)))
    assert [row["name"] for row in table] == expected
    assert all(" in p" in row["evidence"] for row in table)


def test_files_that_a_shell_put_after_the_option_are_papers(tmp_path):
    for name, part in (("a", RECORDS[:20]), ("b", RECORDS[20:])):
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, part)))
    result = run("terms", *SEEDS, "--in", tmp_path / "a.jsonl", tmp_path / "b.jsonl")
    assert rows(result) == rows(run("terms", *SEEDS, "--in", PAPERS))


def test_the_method_and_excluded_terms_are_passed_on():
    found = rows(run("terms", "肺癌", "--not", "化疗", "--method", "snowball", "--in", PAPERS))
    assert {row["name"] for row in found} == {"免疫治疗", "不良反应"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["金融"], "--in"),
        (["量子纠缠", "--in", "papers.txt", "-o", "kept.txt"], "no text mentions 量子纠缠"),
        (["金融", "--in", "papers.txt", "-o", "papers.txt"], "one of the inputs"),
        (["kept.txt", "--in", "papers.txt", "-o", "kept.txt"], "one of the inputs"),
        (["金融", "--in", "papers.txt", "-o", "missing/terms.txt"], "cannot write"),
        (["金融", "--in", "missing.jsonl"], "missing.jsonl"),
    ],
)
def test_a_mistake_gets_one_line_and_changes_no_file(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLES / "pages" / "news-zh.txt", "papers.txt")
    Path("kept.txt").write_text("audit 3")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = run("terms", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr.splitlines()[-1]
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_only_online_sends_anything():
    with OpenAlex(RECORDS) as service:
        run("terms", "cancer", "--in", PAPERS)
        assert not service.requests
        assert "chemotherapy" in [row["name"] for row in rows(run("terms", "cancer", "--online"))]


def test_a_service_that_fails_midway_still_gives_terms_and_the_status_says_so():
    with OpenAlex(RECORDS) as service:
        answer = service.answer
        service.answer = lambda request: answer(request) if "cancer" in request.query["search"] else SPENT
        result = run("terms", "cancer", "--online")
    assert (result.exit_code, "allowance is spent" in result.stderr, "chemotherapy" in result.stdout) == (1, True, True)
