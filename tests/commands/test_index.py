import json
import shutil
from pathlib import Path

from click.testing import CliRunner

from semsieve.cli import main

PAGES = Path(__file__).parents[2] / "examples" / "pages"


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def banks(*corpus):
    result = run("expand", "工商银行", "招商银行", *(part for source in corpus for part in ("--in", source)))
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_an_index_answers_as_its_files_do(tmp_path):
    assert "5 documents" in run("index", PAGES, "-o", tmp_path / "a.index").stderr
    assert banks(tmp_path / "a.index") == banks(PAGES) != []


def test_added_documents_join_the_others_and_none_counts_twice(tmp_path):
    index = tmp_path / "a.index"
    run("index", PAGES / "banks.html", "-o", index)
    assert "民生银行" not in {entry["name"] for entry in banks(index)}
    assert "民生银行" in {entry["name"] for entry in banks(index, PAGES / "payments.html")}
    assert "5 documents" in run("index", PAGES, "-o", index, "--add").stderr
    assert "民生银行" in {entry["name"] for entry in banks(index)}


def test_adding_may_repeat_the_terms_of_the_index_but_not_change_them(tmp_path):
    arguments = ("index", PAGES / "banks.html", "-o", tmp_path / "a.index", "--add", "--terms")
    assert [run(*arguments, terms).exit_code for terms in ("存款利率", "存款利率", "贷款利率")] == [0, 0, 2]


def test_an_index_inside_the_corpus_is_not_read_as_a_document(tmp_path):
    shutil.copy(PAGES / "banks.html", tmp_path)
    for _ in range(2):
        result = run("index", tmp_path, "-o", tmp_path / "a.index")
        assert (result.exit_code, "1 document" in result.stderr) == (0, True)


def test_pages_in_a_legacy_encoding_and_in_json_lines_are_read(tmp_path):
    html = (PAGES / "banks.html").read_text("utf-8")
    (tmp_path / "a.htm").write_bytes(html.encode("gb18030"))
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": "rates", "html": html}) + "\n")
    assert [entry["name"] for entry in banks(tmp_path / "a.htm")] == [
        entry["name"] for entry in banks(tmp_path / "a.jsonl")
    ]
    assert banks(tmp_path / "a.jsonl")[0]["evidence"][0]["source"] == "rates"


def test_a_broken_record_is_skipped_and_the_status_says_so(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "Oslo, Lima and Rome"}\n{"text": \n')
    result = run("index", tmp_path / "a.jsonl", "-o", tmp_path / "a.index")
    assert (result.exit_code, "a.jsonl:2" in result.stderr, (tmp_path / "a.index").exists()) == (1, True, True)


def test_a_users_file_is_neither_overwritten_nor_added_to(tmp_path):
    page = Path(shutil.copy(PAGES / "banks.html", tmp_path))
    assert "one of the inputs" in run("index", tmp_path, "-o", page).stderr
    assert "not an index" in run("index", PAGES, "-o", page, "--add").stderr
    assert page.read_bytes() == (PAGES / "banks.html").read_bytes()


def test_an_index_that_was_cut_short_is_reported(tmp_path):
    run("index", PAGES, "-o", index := tmp_path / "a.index")
    index.write_bytes(index.read_bytes()[:-100])
    result = run("expand", "Peru", "--in", index)
    assert (result.exit_code, "cut short" in result.stderr) == (2, True)
