"""Word, PDF, Markdown, and the archives that hold such files."""

import gzip
import io
import zipfile

import pytest

from benchmarks.reading_samples import docx, page, pdf, warc, warc_record, zipped
from semsieve.documents.streams import limits
from semsieve.errors import InputError


def test_word_gives_tables_and_accepted_changes(read):
    markup = (
        '<w:p><w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs></w:pPr><w:r><w:t>Ra</w:t></w:r><w:del><w:r><w:delText>old'
        "</w:delText></w:r></w:del><w:ins><w:r><w:t>tes</w:t><w:tab/><w:t>rose</w:t></w:r></w:ins></w:p>"
        "<w:tbl><w:tr><w:tc><w:p><w:r><w:t>cell</w:t></w:r></w:p></w:tc></w:tr></w:tbl>"
    )
    assert read("a.docx", docx(["央行降息", ""], markup)) == (["央行降息\nRates\trose\ncell"], [])


def test_a_pdf_gives_its_pages_and_rejoins_wrapped_chinese(read):
    lines = ["简报", "中央银行今天宣布，自下月起调整货", "币政策。"]
    assert read("a.pdf", pdf(lines, ["Rates rose"])) == (
        ["简报\n中央银行今天宣布，自下月起调整货币政策。\nRates rose"],
        [],
    )


def test_a_scan_and_a_stray_binary_file_are_named(load):
    loaded = load("a.pdf", pdf(["text"]), "scan.pdf", pdf([]), "photo.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    assert loaded.texts == ["text"]
    assert [problem.source for problem in loaded.problems] == ["scan.pdf", "photo.png"]
    assert "OCR" in loaded.problems[0].message


def test_every_pdf_with_scanned_pages_is_named_however_many_there_are(load):
    loaded = load(*(part for number in range(15) for part in (f"{number}.pdf", pdf(["text"], []))))
    assert sum("1 of its 2 pages have no text" in note for note in loaded.notes) == 15


def test_markdown_loses_its_markup_but_keeps_its_lists(load):
    text = "# Rates\n\nThe **bank** [moved](https://example.org).\n\n- Oslo\n- Lima\n"
    first, second = load("a.md", text, "b.md", '---\ntitle: "央行"\ntags: [利率, 货币]\n---\n降息').documents
    assert (first.title, first.text) == ("Rates", "The bank moved.\nOslo\nLima")
    assert "<li>Oslo</li>" in first.html
    assert second.content == "央行\n降息\n利率\n货币"


def test_pages_can_be_left_whole_wherever_they_come_from(load, papers, monkeypatch):
    monkeypatch.setattr("trafilatura.extract", lambda *_, **__: pytest.fail("a main text was sought"))
    html = page(papers[0])
    files = "a.html", html, "a.warc", warc(papers[:1]), "a.jsonl", f'{{"html": "{html}"}}', "a.csv", f'html\n"{html}"\n'
    assert [document.html for document in load(*files, whole_pages=True).documents] == [html] * 4


def test_a_crawl_gives_its_pages_in_their_own_encodings(load):
    packed = gzip.compress(b"<p>packed</p>")
    chunked = b"%x\r\n%b\r\n0\r\n\r\n" % (len(packed), packed)
    records = [
        warc_record("https://example.org/a", b"", kind="request"),
        warc_record(
            "https://example.org/a", "<p>央行</p>".encode("gbk"), "200 OK\r\nContent-Type: text/html; charset=GB2312"
        ),
        warc_record("https://example.org/b", chunked, "200 OK\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked"),
        warc_record("https://example.org/c", b"\x89PNG", "200 OK\r\nContent-Type: image/png"),
        warc_record("https://example.org/d", b"<p>gone</p>", "404 Not Found"),
        warc_record("https://example.org/e", pdf(["report"]), "200 OK\r\nContent-Type: application/pdf"),
    ]
    loaded = load("a.warc.gz", b"".join(map(gzip.compress, records)))
    assert [(document.id[-1], document.text) for document in loaded.documents] == [
        ("a", "央行"),
        ("b", "packed"),
        ("e", "report"),
    ]
    assert not loaded.problems
    assert "2 of its responses are not pages" in loaded.notes[0]


@pytest.mark.parametrize("pack", [bytes, lambda data: gzip.compress(data, 0)])
@pytest.mark.parametrize("lost", [30, 180, 300])
def test_a_crawl_that_is_cut_off_says_so(load, papers, pack, lost):
    loaded = load("a.warc", pack(warc(papers))[:-lost], whole_pages=True)
    assert (len(loaded.documents), len(loaded.problems)) == (2, 1)


@pytest.mark.parametrize(
    ("old", "new"),
    [(b"WARC/1.1", b"WXRC"), (b"Length: ", b"Length: x"), (b"Length: ", b"Length: 1"), (b"</html>", b"")],
)
def test_a_broken_record_of_a_crawl_costs_only_itself(load, papers, old, new):
    data = warc(papers[:1]) + warc(papers[1:2]).replace(old, new) + warc(papers[2:])
    loaded = load("a.warc", data, whole_pages=True)
    assert ([document.id[-1] for document in loaded.documents], [problem.line for problem in loaded.problems]) == (
        ["3", "3"],
        [2],
    )


def test_a_file_that_is_only_called_warc_is_reported(load):
    assert len(load("a.warc", "Access denied\n").problems) == 1


def test_a_bomb_of_good_records_is_refused_before_the_first(load):
    with pytest.raises(InputError, match="times its size"):
        load("a.jsonl.gz", gzip.compress(b'{"text": "a"}\n' * (1 << 19)) * 30)


def test_a_video_in_a_crawl_is_passed_over_and_a_page_of_its_size_reported(load, papers):
    body = bytes(limits.RECORD_LIMIT + (3 << 20))
    records = [warc_record("https://example.org/v", body, "200 OK\r\nContent-Type: video/mp4"), warc_record("p", body)]
    loaded = load("a.warc", b"".join(records) + warc(papers), whole_pages=True)
    assert (len(loaded.documents), [problem.line for problem in loaded.problems]) == (3, [2])
    assert "limit" in loaded.problems[0].message


def test_a_zip_is_read_as_a_folder_with_names_from_chinese_windows(load):
    name = "货币政策报告/第一季度.txt".encode("gbk")
    data = zipped({"x" * len(name): "one\ntwo", "b.zip": zipped({"c.docx": docx(["three"])}), "d.bin": bytes(99)})
    loaded = load("a.zip", data.replace(b"x" * len(name), name))
    assert [(document.id, document.text) for document in loaded.documents] == [
        ("a.zip/b.zip/c.docx", "three"),
        ("a.zip/货币政策报告/第一季度.txt", "one\ntwo"),
    ]
    assert [problem.source for problem in loaded.problems] == ["a.zip/d.bin"]


@pytest.mark.parametrize("name", ["a.txt.gz", "a.zip", "a.docx", "nested.zip"])
def test_a_bomb_is_refused(load, monkeypatch, name):
    monkeypatch.setattr(limits, "_FLOOR", 1 << 16)
    monkeypatch.setattr(limits, "RATIO", 50)
    text = b"a" * (1 << 20)
    bombs = [gzip.compress(text), zipped({"a.txt": text}), docx([text.decode()]), zipped({"a.gz": gzip.compress(text)})]
    loaded = load(name, bombs[["a.txt.gz", "a.zip", "a.docx", "nested.zip"].index(name)], "b.txt", "intact")
    assert loaded.texts == ["intact"]
    assert "times its size" in loaded.problems[0].message


def test_archives_may_be_nested_only_so_deep(load):
    data = zipped({"a.txt": "deep"})
    for _ in range(limits.ARCHIVE_DEPTH - 1):
        data = zipped({"a.zip": data})
    assert load("a.zip", data).texts == ["deep"]
    assert "nested over" in load("a.zip", zipped({"a.zip": data})).problems[0].message


def test_a_member_that_cannot_be_bounded_is_reported(load):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("a.txt", "one")
        archive.writestr("b.txt", "two", zipfile.ZIP_BZIP2)
    loaded = load("a.zip", file.getvalue())
    assert (loaded.texts, [problem.source for problem in loaded.problems]) == (["one"], ["a.zip/b.txt"])


def test_slides_are_not_taken_for_an_archive(load):
    with pytest.raises(InputError, match="save it as"):
        load("a.pptx", zipped({"[Content_Types].xml": "<Types/>", "ppt/slides/slide1.xml": "<p/>"}))
