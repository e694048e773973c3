"""`train`, `classify` and `evaluate`."""

import csv
import json
import random
from pathlib import Path

import pytest
from click.testing import CliRunner
from lxml import html

from semsieve.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
CODED, CODEBOOK, NEW = (EXAMPLES / "jobs" / f"{name}.csv" for name in ("coded", "codebook", "new"))


def run(*arguments, status=0, stdin=None):
    result = CliRunner().invoke(main, [*map(str, arguments)], input=stdin, catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result


def results(*arguments, **options):
    return [json.loads(line) for line in run(*arguments, **options).stdout.splitlines()]


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write(path, rows, encoding="utf-8"):
    with path.open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, [*rows[0]])
        writer.writeheader()
        writer.writerows(rows)
    return path


@pytest.fixture(scope="module")
def coder(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "coder"
    run("train", CODED, "--label", "code", "--classes", CODEBOOK, "-o", path)
    return path


def test_every_record_comes_back_with_its_own_columns_and_a_code_as_text(coder, tmp_path):
    run("classify", NEW, "--model", coder, "--precision", "0.95", "-o", tmp_path / "result.csv")
    rows = read(tmp_path / "result.csv")
    assert [{name: row[name] for name in ("id", "title", "duties")} for row in rows] == read(NEW)
    assert [rows[0][name] for name in ("labels", "name", "accepted", "candidates")] == ["0102", "Nurses", "true", ""]
    assert rows[3]["candidates"].startswith("1302 Lorry drivers (")
    assert (rows[-1]["labels"], rows[-1]["accepted"]) == ("", "false")


def test_plain_lines_go_into_the_main_field(coder):
    rows = results("classify", "--model", coder, stdin="night nurse\n卡车司机\n")
    assert [row["labels"] for row in rows] == [["0102"], ["1302"]]
    assert rows[0]["reasons"]["words"][0] == "nurse"


def test_a_column_that_the_model_needs_is_asked_for_and_can_be_renamed(coder, tmp_path):
    path = write(tmp_path / "new.csv", [{"job": "surgeon", "Duties": "operates"}, {"job": "cook", "Duties": ""}])
    assert "needs the column 'title'" in run("classify", path, "--model", coder, status=2).stderr
    rows = results("classify", path, "--model", coder, "--column", "title=job")
    assert [row["labels"] for row in rows] == [["0101"], ["1101"]]


def test_a_precision_out_of_reach_is_reported(coder):
    result = run("classify", NEW, "--model", coder, "--precision", "0.9999")
    assert "cannot be reached" in result.stderr
    assert '"accepted":true' not in result.stdout


def test_a_codebook_is_enough(tmp_path):
    run("train", "--classes", CODEBOOK, "-o", tmp_path / "coder")
    assert results("classify", NEW, "--model", tmp_path / "coder")[0]["labels"] == ["0102"]


def test_a_missing_label_column_lists_the_columns(tmp_path):
    for label in (["--label", "isco"], []):
        assert "id, title, duties, code" in run("train", CODED, *label, "-o", tmp_path / "coder", status=2).stderr


def test_one_class_is_refused(tmp_path):
    path = write(tmp_path / "coded.csv", [row | {"code": "0110"} for row in read(CODED)])
    message = run("train", path, "--label", "code", "-o", tmp_path / "coder", status=2).stderr
    assert "coded.csv: every record has the label '0110'" in message
    assert not (tmp_path / "coder").exists()


def test_a_file_from_excel_with_lost_zeros_and_the_names_of_its_codes_is_understood(tmp_path):
    names = {row["code"]: row["name"] for row in read(CODEBOOK)}
    rows = [row | {"code": row["code"].lstrip("0"), "职业名称": names[row["code"]]} for row in read(CODED)]
    path = write(tmp_path / "coded.csv", rows, "gb18030")
    trained = run("train", path, "--label", "Code", "--classes", CODEBOOK, "-o", tmp_path / "coder")
    assert "learning from title, duties; not from 职业名称" in trained.stderr
    assert results("classify", NEW, "--model", tmp_path / "coder")[0]["labels"] == ["0102"]


def test_json_lines_may_omit_empty_fields_and_have_several_labels(tmp_path):
    rows = [{name: cell for name, cell in row.items() if cell} for row in read(CODED)]
    rows = [row | {"code": [row["code"], *["medical"] * row["code"].startswith("01")]} for row in rows]
    (tmp_path / "coded.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    run("train", tmp_path / "coded.jsonl", "--label", "code", "--terms", "货车司机", "-o", tmp_path / "coder")
    answers = results("classify", NEW, "--model", tmp_path / "coder")
    assert {*answers[0]["labels"]} == {"0102", "medical"}
    assert answers[6]["reasons"]["words"][0] == "货车司机"


def test_training_drops_a_field_that_is_worth_nothing(tmp_path):
    draw = random.Random(0)
    rows = [row | {"town": draw.choice(["Leeds", "York", "Bath", "Hull"])} for row in read(CODED)]
    path = write(tmp_path / "coded.csv", rows)
    assert "dropped town\n" in run("train", path, "--label", "code", "--drop-useless", "-o", tmp_path / "coder").stderr


def test_a_model_never_replaces_its_input(tmp_path):
    path = write(tmp_path / "coded.csv", read(CODED))
    run("train", path, "--label", "code", "-o", path, status=2)
    assert read(path) == read(CODED)


def test_the_report_has_levels_plots_fields_and_no_markup_from_the_records(tmp_path):
    rows = [row | {"code": f"<b>{row['code'][:2]}/{row['code']}"} for row in read(CODED)]
    path = write(tmp_path / "coded.csv", rows)
    (figures,) = results("evaluate", path, "--label", "code", "-o", tmp_path / "report.html")
    worth = {own["field"]: own["loss"] for own in figures["fields"]}
    assert figures["seen_in_training"] == 0
    assert worth["title"] > 0.3 > worth["duties"]
    page = html.parse(tmp_path / "report.html")
    assert (len(page.findall(".//svg")), len(page.findall(".//details")), page.findall(".//b")) == (2, 2, [])
    assert "<b>01/0102" in page.getroot().text_content()


def test_testing_a_model_on_its_own_records_is_called_out(coder):
    assert "these very records" in run("evaluate", CODED, "--label", "code", "--model", coder).stderr


def test_a_filter_profile_is_evaluated(tmp_path, about):
    rows = [
        {"text": text, "keep": mark}
        for subject, mark in (("finance", "yes"), ("football", "no"))
        for text in about(subject, 30, 1)
    ]
    path, profile = write(tmp_path / "screened.csv", rows), tmp_path / "profile"
    run("filter", path, *(part for text in about("finance", 5, 2) for part in ("--like", text)), "--save", profile)
    (figures,) = results("evaluate", path, "--label", "keep", "--profile", profile, "-o", tmp_path / "report.html")
    assert figures["average_precision"] > 0.95
    (inverted,) = results("evaluate", path, "--label", "keep", "--profile", profile, "--wanted", "no")
    assert inverted["average_precision"] < 0.5
    assert "share wanted" in (tmp_path / "report.html").read_text("utf-8")


def test_a_precision_may_be_a_percentage_and_is_checked_before_any_work(coder):
    assert "at a precision of 90%" in run("classify", NEW, "--model", coder, "--precision", "90%").stderr
    assert "such as 0.95 or 95%" in run("evaluate", "absent.csv", "--precision", "95", status=2).stderr
