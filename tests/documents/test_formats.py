"""What holds for every format."""

import gzip
import io
import random
import subprocess
import sys

import pytest

from benchmarks.reading_samples import COLLECTIONS, docx, pdf, warc, zipped
from semsieve.documents import inputs
from semsieve.documents.reading import Reader
from semsieve.errors import InputError

BINARY = {"a.xlsx", "a.xls", "a.parquet", "a.zip"}
TEXTUAL = [name for name in COLLECTIONS if name not in BINARY]


def contents(papers):
    return ["\n".join([paper["title"], paper["abstract"], *paper["keywords"]]) for paper in papers]


def as_bytes(name, papers):
    return COLLECTIONS[name](papers) if name in BINARY else COLLECTIONS[name](papers).encode()


@pytest.mark.parametrize("name", COLLECTIONS)
def test_every_format_gives_the_same_texts_however_it_arrives(read, monkeypatch, papers, name):
    data, expected = as_bytes(name, papers), (contents(papers), [])
    assert read(name, data) == expected
    assert read("download", data) == expected
    assert read(f"{name}.gz", gzip.compress(data)) == expected
    assert read("all.zip", zipped({f"folder/{name}": data, "__MACOSX/._a": b"\0"})) == expected
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
    assert [document.content for document in Reader("-")] == expected[0]


@pytest.mark.parametrize("name", TEXTUAL)
@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("gb18030", "\r"), ("big5", "\n"), ("cp1252", "\r\n")],
)
def test_encodings_and_line_ends_change_nothing(read, papers, name, encoding, line_end):
    if encoding == "cp1252":
        papers = [papers[1] | {"title": "The café’s prices – a résumé"}]
    # CNKI's tags are in simplified Chinese.
    text, encoding = (
        COLLECTIONS[name](papers),
        "gbk" if name == "cnki.txt" and encoding in ("big5", "cp1252") else encoding,
    )
    assert read(name, text.replace("\n", line_end).encode(encoding)) == (contents(papers), [])


@pytest.mark.parametrize("name", ["a.json", "a.csv", "a.xlsx", "a.xls", "a.parquet", "a.ris", "a.bib", "savedrecs.txt"])
def test_an_id_keeps_its_zeros_and_a_column_can_be_named(load, papers, name):
    loaded = load(name, as_bytes(name, papers), columns="Title")
    assert [(document.id, document.content) for document in loaded.documents] == [(p["id"], p["title"]) for p in papers]
    with pytest.raises(InputError, match=r"no column '?nothing.*title"):
        load(name, as_bytes(name, papers), columns="nothing")


@pytest.mark.parametrize("name", TEXTUAL)
def test_chunk_boundaries_change_nothing(read, monkeypatch, papers, name):
    monkeypatch.setattr("semsieve.documents.reading._HELD_BYTES", 1)
    monkeypatch.setattr("semsieve.documents.streams.content._HEAD_BYTES", 120)
    monkeypatch.setattr("semsieve.documents.readers.json_scanner._STEP", 50)
    for size in (7, 33, 150, 400):
        monkeypatch.setattr(inputs, "CHUNK_BYTES", size)
        assert read(name, as_bytes(name, papers).replace(b"\n", b"\r\n"), encoding="utf-8") == (contents(papers), [])


@pytest.mark.parametrize("name", TEXTUAL)
def test_a_cut_off_gzip_file_gives_its_whole_records_and_says_so(read, papers, name):
    many = [papers[1] | {"id": str(n), "title": f"Part {n}", "doi": f"10.1000/{n}"} for n in range(60)]
    packed = gzip.compress(as_bytes(name, many), 0)
    texts, problems = read(f"{name}.gz", packed[: len(packed) // 2])
    assert texts == contents(many)[: len(texts)]
    assert 27 <= len(texts) <= 30
    assert len(problems) == 1


@pytest.mark.parametrize("name", [*COLLECTIONS, "a.docx", "a.pdf", "a.warc"])
def test_damage_anywhere_is_reported_and_never_a_crash(load, papers, name):
    others = {"a.docx": docx(["Rates rose"]), "a.pdf": pdf(["Rates rose"]), "a.warc": warc(papers)}
    data, chance = others.get(name) or as_bytes(name, papers), random.Random(name)
    for _ in range(12):
        at = chance.randrange(100, len(data))
        damaged = data[:at] + chance.choice([b"", chance.randbytes(3) + data[at + 3 :], data[at + 40 :]])
        loaded = load(name, damaged, "b.txt", "intact", whole_pages=True)
        assert "intact" in [document.text for document in loaded.documents]
        assert len(loaded.documents) + len(loaded.problems) >= 2


def test_a_format_s_library_is_imported_only_for_its_files(tmp_path):
    (tmp_path / "a.csv").write_text("text\nRates rose\n")
    code = "import sys, semsieve; list(semsieve.read_documents('a.csv')); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True)
    libraries = {"bibtexparser", "fastwarc", "feedparser", "lxml", "pyarrow", "pypdfium2", "python_calamine"}
    assert libraries.isdisjoint(loaded.stdout.split())
