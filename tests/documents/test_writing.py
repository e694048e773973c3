import csv
import io
import zipfile
from decimal import Decimal

import lxml.html
import pytest
import rispy
from python_calamine import CalamineWorkbook

from benchmarks.reading_samples import BIBLIOGRAPHIES, ris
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


@pytest.mark.parametrize("name", ["o.jsonl.gz", "o.CSV.bz2", "o.tsv.xz", "o.jsonl.zst", "o.json", "o.xlsx"])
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


NESTED = {
    "name": "农行",
    "score": 0.5,
    "evidence": [{"kind": "list", "text": "工行, 农行", "at": [1, {"page": 2}]}],
    "no": None,
}
HOSTILE = [
    "=1+1",
    "<r><t>x</t></r>",
    "<script>document.title=1</script>",
    "</p><img src=x>",
    "a\x00\x1bb",
    "00123",
    "{=1}",
]


def write(path, records, results):
    with open_results(path) as writer:
        writer.write(records, results)
    return path


def sheets_of(path):
    book = CalamineWorkbook.from_path(path)
    return [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]


def test_a_workbook_keeps_text_as_text_and_numbers_as_numbers(tmp_path):
    cells = [*HOSTILE, 1.5, True, 10**20, float("nan"), Decimal("1.10"), "\ud83d"]
    path = write(tmp_path / "o.xlsx", [{"=h": cell, "n": 1} for cell in cells], [{}] * len(cells))
    assert [row[0] for row in sheets_of(path)[0]] == ["=h", *HOSTILE, 1.5, True, str(10**20), "", "1.10", r"\ud83d"]
    assert b"<f>" not in zipfile.ZipFile(path).read("xl/worksheets/sheet1.xml")


def test_a_workbook_spells_out_nested_values(tmp_path):
    assert sheets_of(write(tmp_path / "o.xlsx", [{}], [NESTED])) == [
        [["name", "score", "evidence", "no"], ["农行", 0.5, "kind: list, text: 工行, 农行, at: 1; page: 2", ""]]
    ]


def test_what_is_too_much_for_a_cell_or_a_sheet_goes_on_in_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr("semsieve.documents.writers.workbook.SHEET_ROWS", 2)
    texts = ["a", "央" * 40_000, "😀" * 20_000]
    first, second = sheets_of(write(tmp_path / "o.xlsx", [{"text": text} for text in texts], [{"n": 1}] * 3))
    assert first[0] == second[0] == ["text", "text (2)", "n"]
    assert [row[0] + row[1] for row in first[1:] + second[1:]] == texts
    assert max(len(row[0].encode("utf-16-le")) // 2 for row in first + second) == 32_767


def test_a_report_marks_reasons_and_keeps_markup_as_text(tmp_path):
    records = [
        {"id": "1", "title": "Rates", "text": "Corporate rates: 央行降息"},
        *({"text": text, text: text} for text in HOSTILE),
    ]
    results = [
        {"score": 1.0, "words": ("rates", "降息", "rate"), "against": ["corporate"]},
        *({"words": [text]} for text in HOSTILE),
    ]
    extra = {"url": 'https://example.org/"onclick="x', "link": "javascript:x"}
    page = lxml.html.parse(write(tmp_path / "<o>.html", [*records, extra], [*results, NESTED])).getroot()
    first, *hostile, nested = page.iter("article")
    assert [(mark.text, mark.get("class")) for mark in first.find("p")] == [
        ("Corporate", "against"),
        ("rates", "for"),
        ("降息", "for"),
    ]
    assert [article.find("p").text_content() for article in hostile[:4]] == HOSTILE[:4]
    assert [mark.text for mark in nested.iter("mark")] == ["农行"]
    assert [dict(link.attrib) for link in page.iter("a")] == [{"href": extra["url"], "rel": "noreferrer"}]
    assert not page.xpath("//script | //img | //r | //link | //o | //*[@src]")


@pytest.mark.parametrize("suffix", ["jsonl", "json", "csv", "xlsx", "html", "ris"])
def test_every_format_takes_no_rows_and_the_deepest_ones(tmp_path, suffix):
    assert write(tmp_path / f"none.{suffix}", [], []).exists()
    deep = '{"text": "deep", "x": ' + "[" * 1020 + "]" * 1020 + "}"
    assert copy(tmp_path, deep, f"o.{suffix}").stat().st_size > 50
    assert not [path for path in tmp_path.iterdir() if path.name.startswith(".")]


def test_ris_returns_with_every_tag_and_what_its_repeats_knew(load, tmp_path, papers):
    original = ris([papers[0] | {"abstract": ""}]).replace("AB  - \n", "ZZ  - ours\nN1  - two\nlines\n")
    records = [document.fields for document in load("a.ris", original, "b.ris", ris(papers[:1])).documents]
    written = write(tmp_path / "o.ris", records, [{"score": 1.5}]).read_text(encoding="utf-8")
    assert written == original.replace("ER  - ", f"AB  - {papers[0]['abstract']}\nRN  - semsieve: score: 1.5\nER  - ")


@pytest.mark.parametrize("name", BIBLIOGRAPHIES)
@pytest.mark.parametrize("via", ["", "jsonl", "csv", "xlsx"])
def test_any_bibliography_becomes_ris_that_another_library_reads(load, tmp_path, papers, name, via):
    records = [document.fields for document in load(name, BIBLIOGRAPHIES[name](papers)).documents]
    if via:
        records = [document.fields for document in Reader(write(tmp_path / f"via.{via}", records, [{}] * 3))]
    entries = rispy.load(write(tmp_path / "o.ris", records, [{}] * 3), encoding="utf-8")
    for entry, paper in zip(entries, papers, strict=True):
        assert (entry["type_of_reference"], entry["volume"], entry["secondary_title"]) == ("JOUR", "7", "Letters")
        assert all(entry[field] == paper[field] for field in ("title", "abstract", "authors", "keywords", "doi"))
        assert entry["year"].startswith(paper["year"])


def test_a_text_cannot_start_another_ris_record(tmp_path):
    path = write(tmp_path / "o.ris", [{"story": "one two\nER  - \nTY  - JOUR\nTI  - forged", "n": 1}], [{}])
    (entry,) = rispy.load(path, encoding="utf-8")
    assert (entry["abstract"], entry["notes"]) == ("one two ER - TY - JOUR TI - forged", ["n: 1"])


def test_the_file_behind_standard_input_is_not_replaced(tmp_path, monkeypatch):
    (tmp_path / "in.jsonl").write_text("kept")
    with (tmp_path / "in.jsonl").open() as stdin, pytest.raises(InputError, match="inputs"):
        monkeypatch.setattr("sys.stdin", stdin)
        write(tmp_path / "in.jsonl", [], [])
    assert (tmp_path / "in.jsonl").read_text() == "kept"


def test_a_missing_number_is_an_empty_cell(tmp_path):
    path = write(tmp_path / "o.csv", [{"text": "a", "n": float("nan")}, {"text": "null", "n": 2.5}], [{}] * 2)
    assert rows_of(path) == [["text", "n"], ["a", ""], ["null", "2.5"]]
