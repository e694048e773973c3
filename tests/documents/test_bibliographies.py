import json

import pytest

from benchmarks.reading_samples import BIBLIOGRAPHIES, atom, delimited, parquet, ris, rss
from semsieve.documents.bibliography.citations import Citation, citation_of
from semsieve.documents.reading import Reader
from semsieve.documents.writing import open_results
from semsieve.errors import InputError


def cited(loaded):
    return [citation_of(document.fields) for document in loaded.documents]


@pytest.mark.parametrize("name", BIBLIOGRAPHIES)
def test_every_export_gives_the_same_citations(load, papers, name):
    assert cited(load(name, BIBLIOGRAPHIES[name](papers))) == [
        Citation(
            p["title"],
            p["abstract"],
            p["keywords"],
            p["authors"],
            [p["institution"]],
            p["year"],
            p["doi"],
            "Letters",
            "",
        )
        for p in papers
    ]


def test_any_record_can_be_asked_for_its_citation():
    record = {
        "标题": "利率",
        "作者": "周明远，林晓",
        "单位": "东湖大学；",
        "年份": 2019,
        "DOI": "https://doi.org/10.1000/A",
    }
    assert citation_of(record) == Citation(
        "利率", "", [], ["周明远", "林晓"], ["东湖大学"], "2019", "10.1000/A", "", ""
    )


def test_wrapped_lines_go_on_and_listed_ones_do_not(load):
    wos = "PT J\nAU Marsh, H\n   Okafor, B\nTI Rates and\n   prices\nDE interest\n   rate; stress, financial\nER\nEF"
    pubmed = (
        "PMID- 1\nTI  - Rates and\n      prices\nAU  - Marsh H\nDP  - 2020\nMH  - *Diabetes, Type\n      2/therapy\n"
    )
    endnote = "Provider: A Press\n\nTY  - JOUR\nT1  - Rates and\nprices\nKW  - interest rate\ninflation\nER  -\n"
    assert [(c.title, c.authors, c.keywords) for c in cited(load("a", wos, "b", pubmed, "c", endnote))] == [
        ("Rates and prices", ["Marsh, H", "Okafor, B"], ["interest rate", "stress, financial"]),
        ("Rates and prices", ["Marsh H"], ["Diabetes, Type 2"]),
        ("Rates and prices", [], ["interest rate", "inflation"]),
    ]


def test_a_record_that_lost_a_line_is_still_read_and_an_empty_one_reported(load):
    loaded = load(
        "a.ris", "TY  - JOUR\nTI  - a\n\nTY  - JOUR\nPY  - 2020\nER  - \n\nTI  - b\nER  - \nTY  - JOUR\nTI  - c"
    )
    assert (loaded.titles, [problem.line for problem in loaded.problems]) == (["a", "b", "c"], [4])
    assert [document.id for document in loaded.documents] == ["a.ris:1", "a.ris:8", "a.ris:10"]
    assert "cut short" in loaded.notes[0]
    assert load("a.enw", "%0 Book\n%T a\n%X one\n\ntwo\n\n%T b\n").texts == ["a\none\n\ntwo", "b"]


def test_a_file_without_records_is_refused(load):
    for name in ("a.ris", "a.bib", "a.rss"):
        with pytest.raises(InputError, match=name):
            load(name, "Your session has expired.\n")


def test_bibtex_as_people_write_it(load):
    loaded = load(
        "a.bib",
        r"""% My references
        @string{jf = "Journal of Finance"}
        @Article{k, Title = "The {DNA} of \emph{R\&D}: 5% more $\alpha$", Journal = jf # " Letters", % checked
          % abstract = {An old one},
          Author = {M{\"u}ller, J. and {Barnes and Noble} and Fran\c{c}ois~Roy and others}, year = 2001, year = 2001}
        @book{broken, title = {never closed,
        @book{k, title = {The same key}, date = {2020-05}}
        """,
    )
    first, second = cited(loaded)
    assert (first.title, first.journal) == ("The DNA of R&D: 5% more α", "Journal of Finance Letters")
    assert first.authors == ["Müller, J.", "Barnes and Noble", "François Roy"]
    assert (second.title, second.year, [problem.line for problem in loaded.problems]) == ("The same key", "2020", [6])
    assert not first.abstract


@pytest.mark.parametrize("held", [0, 1 << 20])
def test_the_same_works_from_every_database_are_merged_and_counted(load, papers, monkeypatch, held):
    monkeypatch.setattr("semsieve.documents.reading._HELD_BYTES", held)
    loaded = load(*(part for name, write in BIBLIOGRAPHIES.items() for part in (name, write(papers))))
    assert [document.fields["copies"] for document in loaded.documents] == [len(BIBLIOGRAPHIES)] * 3
    assert loaded.merged == 3 * len(BIBLIOGRAPHIES) - 3


@pytest.mark.parametrize(
    ("change", "count"),
    [
        ({"title": "A translation", "doi": "https://doi.org/10.1000/B.2"}, 1),
        ({"title": "RATES & PRICES - PART 2.", "doi": "", "authors": ["Helen Marsh", "Okafor B"]}, 1),
        ({"doi": "10.1000/other"}, 2),
        ({"doi": "", "year": "2022"}, 2),
        ({"doi": "", "authors": ["Marsh, Helen", "Lee, Ann"]}, 2),
        ({"title": "Another chapter", "authors": ["Lee, Ann"]}, 2),
    ],
)
def test_what_counts_as_a_repeat(load, papers, change, count):
    loaded = load("a.ris", ris([papers[1], papers[1] | change]))
    assert (len(loaded.documents), loaded.merged) == (count, 2 - count)


@pytest.mark.parametrize("name", ["a.ris", "scopus.csv"])
def test_a_repeat_fills_a_missing_abstract_and_the_rest_are_marked(load, papers, monkeypatch, name):
    monkeypatch.setattr("semsieve.documents.reading._HELD_BYTES", 0)
    bare = BIBLIOGRAPHIES[name]([paper | {"abstract": ""} for paper in papers[:2]])
    loaded = load(name, bare, "b.ris", ris(papers[:1]))
    assert [citation.abstract for citation in cited(loaded)] == [papers[0]["abstract"], ""]
    assert [document.fields["no_abstract"] for document in loaded.documents] == [False, True]
    assert papers[0]["abstract"] in loaded.texts[0]
    assert "merged 1 repeated record" in loaded.notes[-1]


def test_rows_that_are_not_whole_works_are_never_merged(load):
    rows = [["title", "abstract", "doi", "sentence"], ["a", "b", "10.1/x", "one"], ["a", "b", "10.1/x", "two"]]
    assert len(load("a.csv", delimited(rows)).documents) == 2


def test_feed_items_are_merged_by_address_but_not_by_a_shared_page(load, papers):
    again = papers[0] | {"id": "x", "title": "New headline", "url": "http://www.example.org/00123?utm_source=rss"}
    assert load("a.atom", atom(papers), "b.rss", rss([again])).merged == 1
    episodes = [paper | {"url": "https://example.org/show"} for paper in papers]
    assert load("old.rss", rss(episodes[:2]), "new.rss", rss(episodes[::-1])).titles == [p["title"] for p in papers]


def test_half_a_feed_item_is_reported(load, papers):
    loaded = load("a.rss", rss(papers)[:-60])
    assert (len(loaded.documents), [problem.line for problem in loaded.problems]) == (2, [3])


def test_a_feed_reads_no_file_and_expands_no_entity(load, tmp_path):
    (tmp_path / "secret.txt").write_text("SECRET")
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">\n' for n in range(9))
    entities = (
        f'<!DOCTYPE rss [\n<!ENTITY x SYSTEM "{(tmp_path / "secret.txt").as_uri()}">\n<!ENTITY e0 "ha">\n{laughs}]>'
    )
    for prologue in (entities, entities.replace("\n", "")):
        (text,) = load("a.rss", f"{prologue}<rss><channel><item><title>a &x; &e9;</title></item></channel></rss>").texts
        assert "SECRET" not in text
        assert len(text) < 100


DATA_SETS = {"a.jsonl": lambda own: "\n".join(map(json.dumps, own)), "a.json": json.dumps, "a.parquet": parquet}


@pytest.mark.parametrize("held", [0, 1 << 20])
@pytest.mark.parametrize("name", DATA_SETS)
def test_papers_in_json_or_parquet_are_merged_as_in_any_other_format(load, papers, monkeypatch, name, held):
    monkeypatch.setattr("semsieve.documents.reading._HELD_BYTES", held)
    records = [papers[0] | {"abstract": ""}, *papers[1:], papers[0]]
    loaded = load(name, DATA_SETS[name](records), "b.json", json.dumps(papers[1:2]))
    assert [own.fields for own in loaded.documents] == [
        paper | {"copies": copies, "no_abstract": False} for paper, copies in zip(papers, [2, 2, 1], strict=True)
    ]
    assert loaded.documents[0].text == papers[0]["abstract"]


def test_a_table_of_the_size_of_a_data_set_is_streamed_and_says_so(load, papers, monkeypatch):
    monkeypatch.setattr("semsieve.documents.bibliography.tables._LARGEST_EXPORT", 100)
    loaded = load("a.json", json.dumps(papers * 2))
    assert len(loaded.documents) == 6
    assert "not merged" in loaded.notes[-1]


def test_records_without_titles_are_merged_by_their_abstracts(load):
    loaded = load("a.ris", "".join(f"TY  - JOUR\nAB  - {text}\nER  - \n" for text in "aba"))
    assert [(own.text, own.fields["copies"]) for own in loaded.documents] == [("a", 2), ("b", 1)]


@pytest.mark.parametrize("name", DATA_SETS)
@pytest.mark.parametrize("field", ["id", "question", "abstract"])
def test_rows_of_a_data_set_that_differ_are_all_kept_though_they_name_one_paper(load, papers, name, field):
    rows = [papers[1] | {field: value} for value in ("one", "two", "three")]
    loaded = load(name, DATA_SETS[name](rows[:2]), f"shard-{name}", DATA_SETS[name](rows[1:]))
    assert [(own.fields[field], own.fields["copies"]) for own in loaded.documents] == [
        ("one", 1),
        ("two", 2),
        ("three", 1),
    ]


def test_a_row_of_a_data_set_that_lacks_its_abstract_takes_in_only_one_of_two_that_differ(load, papers):
    loaded = load("a.json", json.dumps([papers[1] | {"abstract": text} for text in ("", "one", "two")]))
    assert [own.text for own in loaded.documents] == ["one", "two"]


def test_other_records_far_below_the_papers_of_a_file_are_not_merged_by_their_titles(load, papers):
    letters = [{"title": "Re: rates", "text": text} for text in ("Yes", "No")]
    long_papers = [papers[1] | {"doi": f"10.1/{number}", "abstract": "word " * 100_000} for number in range(4)]
    assert load("a.jsonl", DATA_SETS["a.jsonl"](long_papers + letters)).texts[4:] == ["Re: rates\nYes", "Re: rates\nNo"]


@pytest.mark.parametrize("output", ["out.csv", "out.jsonl"])
def test_papers_in_json_lines_are_written_as_they_were_spelled(tmp_path, output):
    line = '{"title": "Rates", "abstract": "They rose.", "doi": "10.1/a", "version": 1.10, "tags": ["a; b"]}'
    (tmp_path / "a.jsonl").write_text(f"{line}\n{line}\n")
    (batch,) = Reader(tmp_path / "a.jsonl").batches()
    with open_results(tmp_path / output) as writer:
        writer.write(batch.records(), [{}])
    expected = {"out.csv": '1.10,"[""a; b""]",2,false', "out.jsonl": line[:-1] + ',"copies":2,"no_abstract":false}'}
    assert (tmp_path / output).read_text(encoding="utf-8").strip().endswith(expected[output])
