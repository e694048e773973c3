"""Workbooks, Parquet and JSON documents."""

import datetime
import io
import json
import sys
import zipfile

import pandas
import pyarrow.parquet
import pytest
import xlsxwriter

from benchmarks.reading_samples import delimited, parquet, ris, xls, xlsx, zipped
from semsieve.errors import InputError

FRAME = pandas.DataFrame({"id": ["007", "8"], "text": ["央行降息", "Rates rose"]})
TEXTS = list(FRAME["text"])


def test_a_sheet_may_have_a_title_gaps_and_chinese_headers(load):
    day = datetime.date(2024, 5, 6)
    rows = [
        [],
        ["", "二〇二四年简报"],
        [],
        ["", "编号", "标题", "正文", "金额"],
        ["", 7, 1984, "一\n二", 2.5],
        [],
        ["", "", "三", "", day],
    ]
    first, second = load("a.xlsx", xlsx(rows)).documents
    assert first.fields == {"编号": "7", "标题": "1984", "正文": "一\n二", "金额": 2.5}
    assert (first.content, second.id) == ("1984\n一\n二", "a.xlsx:7")


def test_every_visible_sheet_with_text_is_read(load):
    book = xlsx(
        [["About"], ["Exported today"]], [["text"], ["one"]], [["a", "b"], *[[1, 2]] * 20], [], [["正文"], ["two"]]
    )
    loaded = load("a.xlsx", book)
    assert {document.id: document.text for document in loaded.documents} == {
        "a.xlsx:2": "one",
        "a.xlsx#Sheet5:2": "two",
    }
    assert [note.split()[3] for note in loaded.notes if "not read" in note] == ["Sheet1", "Sheet3"]
    assert load("a.xlsx", book, columns="about").texts == ["Exported today"]


def test_cells_are_read_as_they_show(load, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "made.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(1, 2, ["id", "text", "day"])
        sheet.write(2, 2, 123, book.add_format({"num_format": "00000"}))
        sheet.write_formula(2, 3, '="ra"&"tes"', None, "rates")
        sheet.write(2, 4, datetime.date(2024, 5, 6), book.add_format({"num_format": "yyyy-mm-dd"}))
        book.add_worksheet("old").hide()
    loaded = load("a.xlsx", (tmp_path / "made.xlsx").read_bytes())
    assert [document.fields for document in loaded.documents] == [{"id": "00123", "text": "rates", "day": "2024-05-06"}]
    assert "hidden sheets are not read: old" in loaded.notes[0]


@pytest.mark.parametrize(
    "content",
    [
        xls([["Title-题名", "Summary-摘要"], ["央行降息", "中央银行宣布下调利率"]]),
        "Title-题名\tSummary-摘要\r\n央行降息\t中央银行宣布下调利率\r\n".encode("gbk"),
        "<html><table><tr><td>Title-题名<td>Summary-摘要<tr><td>央行<b>降息</b><td>中央银行宣布下调利率</table>",
    ],
)
def test_whatever_a_database_calls_xls(read, content):
    assert read("a.xls", content) == (["央行降息\n中央银行宣布下调利率"], [])


def test_parquet_keeps_its_types_and_names_its_extra(load, tmp_path, monkeypatch):
    FRAME.assign(title=[None, "a"], n=[1, 2]).to_parquet(tmp_path / "made")
    data = (tmp_path / "made").read_bytes()
    assert load("a.parquet", data).documents[0].fields == {"id": "007", "text": "央行降息", "title": None, "n": 1}
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(InputError, match=r"semsieve\[parquet\]"):
        load("a.parquet", data)


@pytest.mark.parametrize(
    "document",
    [
        *(FRAME.to_json(orient=orient) for orient in ("records", "columns", "index", "table", "split")),
        FRAME.to_json(orient="records", lines=True),
        json.dumps(FRAME.to_dict("list")),
        json.dumps(TEXTS, indent=1),
        json.dumps({"title": "Export", "description": "Two texts", "result": {"hits": FRAME.to_dict("records")}}),
        json.dumps({"train": [{"text": TEXTS[0]}], "test": [{"text": TEXTS[1]}]}, indent=2),
        "".join(json.dumps({"text": text}, indent=2) for text in TEXTS),
        '{"data": [\n{"text": "央行降息"},\n{"text": "Rates rose"}\n]}',
        '[{"text": "央行降息", "x": NaN}, {"text": "Rates rose"},]',
    ],
)
def test_json_in_the_shapes_that_programs_write(read, document):
    assert read("a.json", document) == (TEXTS, [])


def test_a_json_object_with_a_text_is_one_record(load):
    (document,) = load("a.json", json.dumps({"id": 10**30, "text": "a", "comments": [{"text": "b"}]})).documents
    assert (document.id, document.text) == (str(10**30), "a")
    assert load("a.json", json.dumps([{"id": 10**30, "text": "a"}])).documents[0].id == str(10**30)


@pytest.mark.parametrize(
    "broken",
    [
        b'{"text": "cut',
        b'{"text": "a" "b"}',
        b"7",
        b'{"n": 1}',
        b'{"text": "\x81\xff"}',
        b'{"text":' * 5000 + b"1" + b"}" * 5000,
    ],
    ids=range(6),
)
def test_a_broken_record_in_a_json_list_costs_only_itself(read, broken):
    good = '{"text": "央行降息"}'.encode()
    assert read("a.json", b"[%b,\n%b,\n%b]" % (good, broken, good)) == (["央行降息"] * 2, [2])


@pytest.mark.parametrize("start", ["[", '{"data": [', '{"total": 2, "page": {"hits": ['])
@pytest.mark.parametrize("end", ["", ",", ', {"text": "b'])
def test_a_json_list_that_is_cut_off_says_so(read, start, end):
    assert read("a.json", start + '{"text": "a"}' + end) == (["a"], [2])


@pytest.mark.parametrize("answers", [["", ""], ["good", ""]])
@pytest.mark.parametrize("name", ["a.csv", "a.xlsx", "a.jsonl", "a.json", "a.parquet"])
def test_as_records_nothing_is_skipped_for_lack_of_text(load, name, answers):
    records = [{"q1": answer, "grade": str(number)} for number, answer in enumerate(answers)]
    rows = [["Survey"], ["q1", "grade"], *(list(record.values()) for record in records)]
    contents = [delimited(rows), xlsx(rows), "\n".join(map(json.dumps, records)), json.dumps(records), parquet(records)]
    content = contents[["a.csv", "a.xlsx", "a.jsonl", "a.json", "a.parquet"].index(name)]
    loaded = load(name, content, as_records=True, columns=["grade", "absent"])
    assert ([document.fields for document in loaded.documents], loaded.problems, loaded.notes) == (records, [], [])


def test_as_records_nothing_is_merged(load, papers):
    table = delimited([["title", "abstract", "doi", "label"], ["a", "b", "10.1/x", "1"], ["a", "b", "10.1/x", "2"]])
    assert len(load("a.csv", table, "a.ris", ris(papers * 2), as_records=True).documents) == 8


@pytest.mark.parametrize("width", [1, 2])
@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_as_records_empty_rows_keep_their_places_so_that_results_line_up(load, monkeypatch, name, width):
    monkeypatch.setattr("semsieve.documents.inputs.CHUNK_BYTES", 9)
    answers = ["", "nurse", "", "", "answer", "cook"]
    rows = [[answer] * width for answer in ["answer", *answers, "", ""]]
    rows[0] = ["answer", "more"][:width]
    content = xlsx(rows) if name == "a.xlsx" else "".join(",".join(row) + "\n" for row in rows)
    assert [own.fields["answer"] for own in load(name, content, as_records=True).documents] == answers
    assert load(name, content, columns="answer").texts == ["nurse", "answer", "cook"]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize(
    ("first", "question", "named"),
    [
        (["Timestamp", "2024/05/06 10:01"], "Tell us in your own words what you liked most about the course", False),
        (["姓名", "周明远"], "请用您自己的话谈一谈，您对本学期的课程安排有什么意见或者建议？", False),
        (["Name", "Ann"], "Tell us in your own words what you liked most about the course", True),
    ],
)
def test_a_long_question_of_a_survey_is_a_header(load, name, first, question, named):
    rows = [[first[0], question], [first[1], "more time for exercises"]]
    loaded = load(name, (xlsx if name == "a.xlsx" else delimited)(rows), columns=[question] * named)
    assert [own.fields for own in loaded.documents] == [dict(zip(*rows, strict=True))]


def test_the_first_row_of_a_table_without_a_header_is_not_lost(load):
    loaded = load("a.csv", "A-17,rates rose\nA-18,prices fell\n")
    assert loaded.texts == ["rates rose", "prices fell"]
    assert "no line is taken for a header" in loaded.notes[0]
    assert "header on line 1" in load("a.csv", "rates rose\nprices fell\n").notes[0]


def test_one_huge_string_in_every_row_is_refused_before_it_fills_the_memory(load):
    book = zipfile.ZipFile(io.BytesIO(xlsx([["text"], *[["seed"]] * 4000])))
    swollen = {name: book.read(name).replace(b"seed", b"a" * (1 << 20)) for name in book.namelist()}
    with pytest.raises(InputError, match="200 times its size"):
        load("a.xlsx", zipped(swollen))
    file, column = io.BytesIO(), pyarrow.DictionaryArray.from_arrays([0] * 100_000, ["a" * (1 << 20)])
    pyarrow.parquet.write_table(pyarrow.table({"text": column}), file, store_schema=False)
    with pytest.raises(InputError, match="200 times its size"):
        load("a.parquet", file.getvalue())
    assert len(load("b.xlsx", xlsx([["text", "kind"], ["a" * 32_000, "x"], *[["b", "x"]] * 2500])).documents) == 2501
