import csv
import io

import pytest

from semsieve.documents.reading import Reader, read_documents
from semsieve.documents.terminal_table import TableColumn, TerminalTable
from semsieve.documents.writing import open_results
from semsieve.errors import InputError

LINE = r'{"text": "央行 \ud83d", "score": 1.10, "big": 123456789012345678901234567890, "x": [NaN, 1e3]}'


def copy(tmp_path, lines, name):
    (tmp_path / "in.jsonl").write_text(lines, encoding="utf-8")
    with open_results(tmp_path / name) as writer:
        for document in Reader(tmp_path / "in.jsonl"):
            writer.write([document.fields], [{"score": -0.5, "words": ["a", "b"]}])
    return tmp_path / name


def rows_of(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def test_json_passes_through_as_it_was_spelled(tmp_path):
    written = copy(tmp_path, LINE, "out.jsonl").read_text(encoding="utf-8")
    assert written == LINE[:-1] + ',"semsieve_score":-0.5,"words":["a","b"]}\n'


def test_a_spreadsheet_has_every_column_of_every_record(tmp_path):
    assert rows_of(copy(tmp_path, '{"text": "first", "n": null}\n' + LINE, "out.csv")) == [
        ["text", "n", "score", "big", "x", "semsieve_score", "words"],
        ["first", "", "", "", "", "-0.5", "a; b"],
        [r"央行 \ud83d", "", "1.10", "123456789012345678901234567890", "[NaN,1e3]", "-0.5", "a; b"],
    ]


def test_half_an_emoji_in_a_list_does_not_stop_a_spreadsheet(tmp_path):
    assert rows_of(copy(tmp_path, r'{"text": "a", "x": ["\ud83d", NaN]}', "out.csv"))[1][1] == r'["\ud83d",NaN]'


def test_formulas_stay_text_and_numbers_stay_numbers(tmp_path):
    with open_results(tmp_path / "out.csv") as writer:
        writer.write([{"=h": text} for text in ["=1+1", "+x", "-x", "@x", "-1.5"]], [{}] * 5)
    assert rows_of(tmp_path / "out.csv") == [["'=h"], ["'=1+1"], ["'+x"], ["'-x"], ["'@x"], ["-1.5"]]


@pytest.mark.parametrize("name", ["o.jsonl.gz", "o.CSV.bz2", "o.tsv.xz", "o.jsonl.zst"])
def test_what_is_written_can_be_read(tmp_path, name):
    path = copy(tmp_path, '{"id": "007", "text": "中央银行, \\"rates\\"\\nrise"}', name)
    assert [(document.id, document.text) for document in read_documents(path)] == [("007", '中央银行, "rates"\nrise')]


def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "out.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), open_results(tmp_path / "out.csv") as writer:
        writer.write([{"text": "new"}], [{}])
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.csv", "old")]


@pytest.mark.parametrize(("name", "reason"), [("in.csv", "inputs"), ("no/o.csv", "cannot write"), ("o.doc", "suffix")])
def test_a_bad_output_is_refused_before_the_work(tmp_path, name, reason):
    (tmp_path / "in.csv").touch()
    with pytest.raises(InputError, match=reason), open_results(tmp_path / name, inputs=[tmp_path / "in.csv"]):
        pytest.fail("the work began")


def test_a_table_lines_up_chinese_and_shows_no_markup_or_controls():
    screen = io.StringIO()
    table = TerminalTable([TableColumn("text", width=10), TableColumn("score", width=5)], screen)
    table.add([["央行", 0.5]])
    table.add([["[b]\x1b[2J", 1.0], ["中央银行宣布降息", True]])
    assert screen.getvalue().splitlines()[1:] == ["央行        0.50", "[b] [2J     1.00", "中央银行 …  yes"]
