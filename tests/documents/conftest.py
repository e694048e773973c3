from dataclasses import dataclass

import pytest

from semsieve.documents.reading import Reader


@pytest.fixture
def papers():
    return [
        {
            "id": "00123",
            "title": "中央銀行與利率",
            "abstract": "中央銀行今天宣布, 調降貸款利率。市場反應平穩，債券價格上漲。",
            "keywords": ["貨幣政策", "利率"],
            "authors": ["周明遠", "林曉"],
            "institution": "東湖大學經濟學院",
            "year": "2019",
            "doi": "10.1000/a.1",
        },
        *(
            {
                "id": str(number),
                "title": f"Rates & prices, part {number}",
                "abstract": f'Prices "rose" by {number}% when x < y; wages did not.',
                "keywords": ["interest rate", "inflation"],
                "authors": ["Marsh, Helen", "Okafor, Ben"],
                "institution": "Dept of Economics, Northfield University",
                "year": "2021",
                "doi": f"10.1000/b.{number}",
            }
            for number in (2, 3)
        ),
    ]


@dataclass
class Loaded:
    documents: list
    problems: list
    notes: list
    merged: int

    @property
    def texts(self):
        return [document.content for document in self.documents]

    @property
    def titles(self):
        return [document.title for document in self.documents]


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Writes files, given as names and contents in turn, and reads them."""
    monkeypatch.chdir(tmp_path)

    def load(*files, **options):
        for name, content in zip(files[::2], files[1::2], strict=True):
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        documents, problems, notes = [], [], []
        reader = Reader(*files[::2], on_problem=problems.append, on_note=notes.append, **options)
        for batch in reader.batches():
            read = batch.documents
            assert options.get("whole_pages") or batch.texts == [document.content for document in read]
            assert batch.ids == [document.id for document in read]
            documents += read
        assert reader.skipped == len(problems)
        return Loaded(documents, problems, notes, reader.merged)

    return load


@pytest.fixture
def read(load):
    """Writes a file, and returns its texts and the lines that were reported."""

    def read(name, content, **options):
        loaded = load(name, content, **options)
        return loaded.texts, [problem.line for problem in loaded.problems]

    return read
