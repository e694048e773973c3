import bz2
import csv
import gzip
import io
import json
import lzma
import os
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import zstandard

from semsieve.documents import inputs
from semsieve.documents.problems import SkippedRecordWarning
from semsieve.documents.readers.json_lines import Parcel
from semsieve.documents.reading import Reader, read_documents
from semsieve.documents.streams.decoding import decode_page
from semsieve.documents.streams.limits import RECORD_LIMIT
from semsieve.errors import InputError

TABLE = 'id,title,text\n00123,央行降息,"中央银行今天宣布, 下调贷款利率"\n7,Rates,"They ""rose""\nagain"\n'
CONTENTS = ["央行降息\n中央银行今天宣布, 下调贷款利率", 'Rates\nThey "rose"\nagain']
COMPRESSORS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstandard.compress}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gb18030"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends_give_the_same_texts(read, encoding, line_end):
    assert read("a.csv", TABLE.replace("\n", line_end).encode(encoding)) == (CONTENTS, [])


@pytest.mark.parametrize(
    ("text", "encoding"), [("中央銀行今天宣布調降貸款利率", "big5"), ("The café’s prices rose", "cp1252")]
)
def test_a_long_ascii_start_does_not_hide_the_encoding(read, text, encoding):
    texts, problems = read("a.txt", ("plain words\n" * 100_000 + text + "\n").encode(encoding))
    assert (texts[-1], len(texts), problems) == (text, 100_001, [])


def test_bytes_that_look_like_a_byte_order_mark_mean_nothing_later_on(read):
    texts, problems = read("a.jsonl", b'{"text": "a"}\n' * 10_000 + b'\xff\xfe\n{"text": "last"}\n')
    assert (texts[-1], problems) == ("last", [10_001])


@pytest.mark.parametrize(
    "table",
    [
        "ID;Title;TEXT\n1;a;b, c\n",
        "编号\t标题\t正文\n1\ta\tb, c\n",
        'Weekly export,,\nMade on:,Monday,\n\nid,title,text\n,,\n\n1,a,"b, c"\n\n',
        'Our,own,groups\nid,title,text\n1,a,"b, c"\n',
        "sep=;\nid;title;text\n1;a;b, c\nid;title;text\n",
        'id, title, text\n1, a, "b, c"',
        'title,abstract,references\na,"b, c",a very long list of the works that are cited\n',
        "PT\tTI\tAB\tCR\tUT\nJ\ta\tb, c\ta very long list of the works that are cited\tWOS:1\n",
        'title,body,year\na,"b, c"\n',
    ],
)
def test_tables_as_people_save_them(read, table):
    assert read("a.csv", table) == (["a\nb, c"], [])


def test_a_table_with_a_title_needs_no_suffix(read):
    assert read("a.txt", "二〇二四年简报\r\n\r\n标题\t正文\r\na\tb\r\n".encode("utf-16")) == (["a\nb"], [])


def test_without_known_headers_the_longest_prose_is_chosen(read):
    table = "nr,story,page\n1,rates rose today,https://example.org/a/very/long/address\n"
    assert read("a.csv", table) == (["rates rose today"], [])
    assert read("a.csv", "1,rates rose\n2,prices fell\n") == (["rates rose", "prices fell"], [])


def test_ids_stay_text_and_fall_back_to_the_place(tmp_path):
    (tmp_path / "a.csv").write_text(TABLE + ",third,row\n", encoding="utf-8")
    documents = list(read_documents(tmp_path / "a.csv"))
    assert [document.id for document in documents] == ["00123", "7", f"{tmp_path.as_posix()}/a.csv:5"]
    assert documents[2].fields == {"id": "", "title": "third", "text": "row"}


@pytest.mark.parametrize(("name", "content"), [("a.csv", "a,b\nx,y\n"), ("a.jsonl", '{"a": "x", "b": "y"}')])
def test_columns_can_be_named_and_a_wrong_name_lists_them(read, name, content):
    assert read(name, content, columns=["B,a"]) == (["y\nx"], [])
    with pytest.raises(InputError, match=r"no column 'c'.*a, b"):
        read(name, content, columns="c")


def test_json_records_of_other_shapes_are_read_or_reported(read):
    records = [
        {"id": 1, "title": "a", "url": "u"},
        {"id": 2, "title": "a", "text": "b"},
        {"title": None, "text": "c"},
        {"story": "an unknown key"},
        {"正文": ["one", "two"], "关键词": "甲；乙"},
        {"id": 6},
    ]
    lines = "\n".join(map(json.dumps, records))
    assert read("a.jsonl", lines) == (["a", "a\nb", "c", "an unknown key", "one\ntwo\n甲\n乙"], [6])


def test_json_as_python_writes_it_is_read_exactly(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"id": 123456789012345678901234567890, "text": "a"}\n{"text": "b", "x": NaN}')
    first, second = read_documents(tmp_path / "a.jsonl")
    assert (first.id, second.text) == ("123456789012345678901234567890", "b")


@pytest.mark.parametrize("line", [b'{"text": "cut', b"[1]", b'{"text": "x"},{"text": "y"}', b"[" * 5000, b'"\x81\xff"'])
def test_a_broken_json_line_costs_only_itself(read, line):
    good = '{"text": "央行降息"}\n'.encode()
    assert read("a.jsonl", good + line + b"\n\n" + good) == (["央行降息"] * 2, [2])


@pytest.mark.parametrize("row", [b'2,"never closed', b"2,one,too many", b"2,\x81\xff", b"2"])
@pytest.mark.parametrize("last", [b"3,c", b'3,"c"'])
def test_a_broken_row_costs_only_itself(read, row, last):
    assert read("a.csv", "id,text\n1,央行降息\n".encode() + row + b"\n" + last) == (["央行降息", "c"], [3])


def test_an_undecodable_line_costs_only_itself_in_a_named_encoding(read):
    content = "央行\n".encode("gbk") + b"\x81\n" + "降息".encode("gbk")
    assert read("a.txt", content, encoding="gb18030") == (["央行", "降息"], [2])


def test_quotes_in_unquoted_tsv_are_text(read):
    table = 'id\ttext\n1\t"Yes," she said\n2\t"open\n3\tnail of 5"\n'
    assert read("a.tsv", table) == (['"Yes," she said', '"open', 'nail of 5"'], [])


@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_archives_of_several_members_and_cut_off_ones(read, suffix):
    member = COMPRESSORS[suffix](b'{"text": "a"}\n' * 3)
    assert read(f"a.jsonl.{suffix}", member * 2) == (["a"] * 6, [])
    assert read(f"a.jsonl.{suffix}", member + member[:11]) == (["a"] * 3, [4])
    assert read(f"a.jsonl.{suffix}", member + b"not an archive at all") == (["a"] * 3, [4])


def test_a_record_past_the_limit_is_skipped(read):
    content = gzip.compress(b"first\n" + b"x" * (RECORD_LIMIT + 1) + b"\nlast\n", 1)
    assert read("a.txt.gz", content, format="lines") == (["first", "last"], [2])


def test_a_lone_text_file_is_an_article_or_a_list(read):
    article = "Rates rise\n\nThe bank moved today.\n\nMarkets fell."
    assert read("a.txt", article) == ([article], [])
    assert read("a.txt", article, format="lines")[0] == article.split("\n\n")
    assert read("a.txt", "Rates rise\nMarkets fall\n\n") == (["Rates rise", "Markets fall"], [])
    assert read("a.txt", "") == ([], [])


@pytest.mark.parametrize(
    ("name", "content"), [("a.rtf", r"{\rtf1 a}"), ("a.xml", "<a>b</a>"), ("a.pdf", "%PDF"), ("a.xlsx", "")]
)
def test_a_lone_file_of_another_format_is_refused(read, name, content):
    with pytest.raises(InputError, match=name):
        read(name, content)


def test_folders_and_globs_give_a_document_a_file_in_order(tmp_path):
    for name, content in {"b/c.txt": b"c\nd", "a.txt": b"a", ".x": b"x", "e.html": b"<p>e", "f": bytes(99)}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    with pytest.warns(SkippedRecordWarning, match="not a text file"):
        assert [document.content for document in read_documents(tmp_path)] == ["a", "c\nd", "e"]
    (batch,) = Reader(f"{tmp_path}/**/*.txt").batches()
    assert batch.records([1])[0] == {"id": f"{tmp_path.as_posix()}/b/c.txt", "title": "", "text": "c\nd"}
    with pytest.raises(InputError, match="no such file"):
        read_documents(tmp_path / "*.csv")


def test_a_second_reading_reports_nothing_twice(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "a"}\n{\n{"text": "b"}\n')
    heard = []
    reader = Reader(tmp_path / "a.jsonl", on_problem=heard.append, on_note=heard.append)
    assert list(reader) == list(reader)
    assert (len(heard), reader.skipped, reader.bytes_read) == (2, 1, reader.total_bytes)


@pytest.mark.parametrize("seed", range(20))
def test_whatever_python_writes_is_read_back_across_any_chunk_boundary(read, monkeypatch, seed):
    chance = random.Random(seed)
    monkeypatch.setattr(inputs, "CHUNK_BYTES", chance.randint(4, 90))
    texts = ["a" + "".join(chance.choices('ab ,;"\n\\中😀', k=chance.randint(0, 12))) for _ in range(40)]
    table = io.StringIO()
    csv.writer(table, delimiter=chance.choice(",;\t")).writerows([("id", "text"), *enumerate(texts)])
    lines = "".join(json.dumps({"text": text}, ensure_ascii=False) + "\r\n" for text in texts)
    encoding = chance.choice(["utf-8", "utf-16", "gb18030"])
    assert read("a.csv", table.getvalue().encode(encoding), encoding=encoding) == (texts, [])
    assert read("a.jsonl", lines.encode(encoding), encoding=encoding) == (texts, [])


@pytest.mark.parametrize(
    "pieces",
    [('{"text": "央行"}\n{"te', 'xt": "b"}\n'), ("央行\n", "b\n"), ('id,text\r\n1,央行\r\n2,"', 'b"\r\n')],
)
def test_a_slow_pipe_gives_each_record_as_it_arrives(monkeypatch, pieces):
    source, sink = os.pipe()
    with os.fdopen(source) as stdin, ThreadPoolExecutor(1) as pool, os.fdopen(sink, "wb", buffering=0) as writer:
        monkeypatch.setattr(sys, "stdin", stdin)
        reader = Reader("-")
        batches = reader.batches()
        for piece, text in zip(pieces, ["央行", "b"], strict=True):
            writer.write(piece.encode())
            assert pool.submit(next, batches).result(timeout=60).texts == [text]
    with pytest.raises(InputError, match="only once"):
        list(reader)


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["Please send the name, title, and a short summary"],
        ["Send us the name, title, and a summary.", "We reply within a week."],
        ["one, text, two, " * 2000 + "three", "four"],
    ],
)
def test_a_paragraph_with_a_column_name_between_commas_is_not_a_header(read, paragraphs):
    texts, skipped = read("a.txt", "\n".join(paragraphs))
    assert ("\n".join(texts), skipped) == ("\n".join(paragraphs), [])


def test_parcels_that_are_opened_elsewhere_give_the_same_records_and_remarks(tmp_path, monkeypatch):
    monkeypatch.setattr(inputs, "CHUNK_BYTES", 50)
    monkeypatch.setattr("semsieve.documents.streams.content._HEAD_BYTES", 50)
    lines = ['{"text": "a"}', "{", '{"story": "b c"}', "", '{"id": 7, "title": "d", "text": "e"}'] * 9
    (tmp_path / "a.jsonl").write_text("\n".join(lines))
    here, there, documents, opened = [], [], [], 0
    expected = list(Reader(tmp_path / "a.jsonl", on_problem=here.append, on_note=here.append))
    reader = Reader(tmp_path / "a.jsonl", on_problem=there.append, on_note=there.append)
    for part in reader.parcels():
        if isinstance(part, Parcel):
            (part, remarks), opened = pickle.loads(pickle.dumps(part)).open(), opened + 1
            for remark in remarks:
                reader.report(remark)
        documents += part.documents
    assert (documents, there, reader.skipped) == (expected, here, 9)
    assert len(documents) == 27
    assert opened > 9


@pytest.mark.parametrize(("encoding", "label"), [("gbk", "gb2312"), ("utf-8", "utf-8")])
def test_a_headline_cut_within_a_character_does_not_garble_its_page(encoding, label):
    text = "中央银行今天宣布下调贷款利率，市场反应平稳"
    page = f'<meta charset="{label}"><a>{text}'.encode(encoding)[:-1] + f" </a><p>{text}</p>".encode(encoding)
    assert decode_page(page)[0].endswith(f"<p>{text}</p>")


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_one_damaged_character_costs_its_row_and_does_not_garble_the_file(read, encoding):
    text = "中央银行今天宣布下调贷款利率"
    rows = [f"{number},{text}".encode(encoding) for number in range(30)]
    rows[20] = rows[20][:-1]
    assert read("a.csv", b"\n".join([b"id,text", *rows])) == ([text] * 29, [22])


@pytest.mark.parametrize(
    ("header", "text"),
    [("summary,reviewText", "a\nb"), ("描述,评论内容", "a\nb"), ("text,label_text", "a"), ("abstract,antibody", "a")],
)
def test_a_summary_does_not_hide_the_text_itself(read, header, text):
    assert read("a.csv", f"{header}\na,b\n") == ([text], [])


@pytest.mark.parametrize(("name", "content"), [("a.csv", "id,text\n"), ("a.jsonl", ""), ("a.ris", "")])
def test_a_failed_export_is_named(load, name, content):
    assert load(name, content).notes == [f"{name}: there are no records in it"]


@pytest.mark.parametrize("label", ["hex", "utf-7", "Shift_JIS", "euc-jp", "euc-kr", "windows-1251", ""])
def test_no_label_keeps_a_page_in_utf_8_from_being_read(label):
    assert decode_page("<p>中央银行</p>".encode(), label) == ("<p>中央银行</p>", "utf-8")


@pytest.mark.parametrize("title", ["head waiter", "head\xa0waiter", "cafe\u0301 waiter"])
def test_spaces_and_accents_of_any_kind_do_not_change_the_choice_of_columns(read, title):
    assert read("a.csv", f"title,place\n{title},an inn\n") == ([title], [])


@pytest.mark.parametrize(
    ("words", "encoding"),
    [("北京 银行", "gbk"), ("臺灣大學 經濟", "big5"), ("café", "utf-8"), ("it’s", "utf-8"), ("it’s Größe", "cp1252")],
)
@pytest.mark.parametrize("rows", [3, 5000])
def test_a_few_other_words_in_an_english_file_are_read_rightly(read, words, encoding, rows):
    texts = ["The central bank kept its rates as they were"] * rows
    for at, word in enumerate(words.split()):
        texts[-at] += f" in {word} this year"
    assert read("a.csv", "\n".join(["text", *texts]).encode(encoding)) == (texts, [])


@pytest.mark.parametrize(("text", "label"), [("東京", "shift_jis"), ("서울", "euc-kr"), ("Банк", "windows-1251")])
def test_a_page_with_one_word_in_its_labelled_encoding_is_read_rightly(text, label):
    page = f'<meta charset="{label}"><p>Our office in {text} is open.</p>'
    assert decode_page(page.encode(label))[0] == page
