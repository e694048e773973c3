"""How long each reader takes beside its bare library, on a small and a large file of made-up papers.

    python benchmarks/reading.py [--only NAME...] [--memory]

Both sides start from a path and end with every record's text as a string. Times are CPU time, the least of several
rounds, without imports. --memory gives the peak memory of reading the large file, and one 4 times as large.
"""

import argparse
import csv
import gzip
import io
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import bibtexparser
import feedparser
import orjson
import pyarrow.parquet
import pypdfium2
import reading_samples as samples
import rispy
import trafilatura
from fastwarc.warc import ArchiveIterator, WarcRecordType
from lxml import etree
from lxml.html import fromstring
from markdown_it import MarkdownIt
from python_calamine import CalamineWorkbook
from timing import least_seconds

from semsieve.documents.reading import Reader

SMALL = 100
ENGLISH = "the bank of rates and prices in a market model with evidence from firms that growth policy risk is".split()  # noqa: SIM905
CHINESE = "银行 利率 的 市场 价格 模型 企业 增长 政策 风险 研究 影响 分析 本文 和 在".split()  # noqa: SIM905


def made_up(count):
    """One in four is Chinese. An abstract has 150 words."""
    chance = random.Random(0)
    for number in range(count):
        words, space = (ENGLISH, " ") if number % 4 else (CHINESE, "")

        def phrase(length, words=words, space=space):
            return space.join(chance.choices(words, k=length))

        yield {
            "id": f"p{number}",
            "title": f"{phrase(10)} {number}",
            "abstract": phrase(150),
            "keywords": [phrase(2) for _ in range(5)],
            "authors": [f"{phrase(1).title()}, {phrase(2).title()}" for _ in range(4)],
            "institution": phrase(8),
            "year": str(2000 + number % 25),
            "doi": f"10.1000/{number}",
        }


def joined(records, keywords="keywords"):
    def words(value):
        return value if isinstance(value, list) else [word.strip() for word in value.split(";")]

    return ["\n".join([record["title"], record["abstract"], *words(record[keywords])]) for record in records]


def bare_jsonl(path):
    with path.open("rb") as file:
        return joined(map(orjson.loads, file))


def bare_csv(path):
    with path.open(encoding="utf-8", newline="") as file:
        return joined(csv.DictReader(file))


def bare_scopus(path):
    with path.open(encoding="utf-8", newline="") as file:
        file.readline()
        names = ["authors", "title", "year", "journal", "volume", "doi", "institutions", "abstract", "keywords"]
        return joined(csv.DictReader(file, names))


def bare_zip(path):
    with zipfile.ZipFile(path) as archive, archive.open("papers.csv") as file:
        return joined(csv.DictReader(io.TextIOWrapper(file, encoding="utf-8", newline="")))


def bare_xlsx(path):
    names, *rows = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    return joined(dict(zip(names, row, strict=True)) for row in rows)


def bare_parquet(path):
    return joined(pyarrow.parquet.read_table(path, use_threads=False).to_pylist())


def bare_wos(path):
    records = rispy.load(path, encoding="utf-8", implementation=rispy.WokParser)
    return joined((record | {"title": record["document_title"]} for record in records), "author_keywords")


def bare_bibtex(path):
    return joined(bibtexparser.parse_file(str(path)).entries)


def bare_feed(path):
    return [entry.title + entry.summary for entry in feedparser.parse(str(path)).entries]


def bare_warc(path):
    with path.open("rb") as file:
        pages = [record.reader.read().decode() for record in ArchiveIterator(file, WarcRecordType.response)]
    return [trafilatura.extract(page, fast=True, include_comments=False) for page in pages]


def bare_docx(path):
    with zipfile.ZipFile(path) as archive:
        root = etree.fromstring(archive.read("word/document.xml"))
    return ["\n".join("".join(node.text for node in paragraph.iter("{*}t")) for paragraph in root.iter("{*}p"))]


def bare_pdf(path):
    return ["\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))]


def bare_markdown(path):
    return [fromstring(MarkdownIt().enable("table").render(path.read_text(encoding="utf-8"))).text_content()]


def wrapped(text, width=80):
    return [text[start : start + width] for start in range(0, len(text), width)]


def article(paper):
    menu = "".join(f'<li><a href="/{number}">Section {number}</a></li>' for number in range(40))
    text = "".join(f"<p>{number}. {paper['abstract']}</p>" for number in range(8))
    return f"<html><title>{paper['title']}</title><nav><ul>{menu}</ul></nav><article>{text}</article></html>".encode()


# For each file: how many papers the large one has, the bare library, and how to read with it.
CASES = {
    "a.jsonl": (20_000, "orjson", bare_jsonl),
    "a.json": (20_000, "orjson", lambda path: joined(orjson.loads(path.read_bytes()))),
    "a.csv": (20_000, "csv", bare_csv),
    "a.zip": (20_000, "zipfile, csv", bare_zip),
    "a.xlsx": (10_000, "calamine", bare_xlsx),
    "a.parquet": (20_000, "pyarrow", bare_parquet),
    "a.ris": (10_000, "rispy", lambda path: joined(rispy.load(path, encoding="utf-8"))),
    "savedrecs.txt": (10_000, "rispy", bare_wos),
    "a.bib": (5_000, "bibtexparser", bare_bibtex),
    "scopus.csv": (10_000, "csv", bare_scopus),
    "a.rss": (2_000, "feedparser", bare_feed),
    "a.warc.gz": (300, "fastwarc, trafilatura", bare_warc),
    "a.docx": (10_000, "zipfile, lxml", bare_docx),
    "a.pdf": (1_000, "pypdfium2", bare_pdf),
    "a.md": (2_000, "markdown-it-py, lxml", bare_markdown),
}
MEMORY_CASES = ["a.jsonl", "a.csv", "a.parquet", "a.xlsx", "a.ris"]
WRITERS = samples.COLLECTIONS | {
    "a.warc.gz": lambda papers: b"".join(gzip.compress(samples.warc_record(p["id"], article(p))) for p in papers),
    "a.docx": lambda papers: samples.docx(paper[part] for paper in papers for part in ("title", "abstract")),
    "a.pdf": lambda papers: samples.pdf(*([paper["title"], *wrapped(paper["abstract"])] for paper in papers)),
    "a.md": lambda papers: "".join(f"## {paper['title']}\n\n{paper['abstract']}\n\n" for paper in papers),
}
PEAK = """import sys
from semsieve.documents.reading import Reader
sum(len(batch.texts) for batch in Reader(sys.argv[1]).batches())
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))"""


def ours(path):
    return [text for batch in Reader(path).batches() for text in batch.texts]


def written(path, papers):
    content = WRITERS[path.name](papers)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def timed(path, bare, rounds):
    assert len(ours(path)) == len(bare(path))
    own, theirs = least_seconds(lambda: ours(path), lambda: bare(path), rounds=rounds, clock=time.process_time)
    return f"{1000 * own:.1f} ms | {own / theirs:.2f}x"


def peak(path):
    kilobytes = subprocess.run([sys.executable, "-c", PEAK, path], capture_output=True, check=True).stdout
    return f"{path.stat().st_size / 1e6:.0f} MB | {int(kilobytes) / 1e3:.0f} MB"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", nargs="+", choices=CASES)
    parser.add_argument("--memory", action="store_true", help="Linux only")
    options = parser.parse_args()
    options.only = options.only or (MEMORY_CASES if options.memory else CASES)
    papers = list(made_up((4 if options.memory else 1) * max(CASES[name][0] for name in options.only)))
    print(
        "| file | size | peak | size | peak |" if options.memory else "| file | library | small | | papers | large | |"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name in options.only:
            (count, library, bare), path = CASES[name], Path(folder, name)
            if options.memory:
                cells = [peak(written(path, papers[:size])) for size in (count, 4 * count)]
            else:
                cells = [library, timed(written(path, papers[:SMALL]), bare, 7), f"{count:,}"]
                cells.append(timed(written(path, papers[:count]), bare, 3))
            print("|", " | ".join([name, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
