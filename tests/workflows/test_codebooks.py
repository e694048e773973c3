import pytest

from semsieve import InputError
from semsieve.documents.reading import Reader
from semsieve.workflows.codebooks import with_codebook
from semsieve.workflows.coding import Coded, FieldFinder, as_listed, labels_in, read_coded

CODED = {"2221": ["Nurses"], "2211": ["Doctors"], "2341": ["Teachers"]}


def batches(path, text):
    path.write_text(text, "utf-8")
    return Reader(path, as_records=True).batches()


def read_codebook(batches):
    return with_codebook(Coded(), batches, None, "codes").classes


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("code,name", "{code},{name}"),
        ("code,name,", "{code},{name},"),
        ("Seq. No.,2017 NAICS US Code,2017 NAICS US Title", "{at},{code},{name}"),
        ("序号,职业代码,职业名称", "{at},{code},{name}"),
        ("occupation,isco", "{name},{code}"),
        ("Level,ISCO 08 Code,Title EN,status", "4,{code},{name},checked"),
        ("major code,major title,code,occupation title", "2,Professionals,{code},{name}"),
    ],
)
def test_codes_and_names_are_found_in_any_columns(tmp_path, header, row):
    rows = [row.format(at=at, code=code, name=name) for at, (code, [name]) in enumerate(CODED.items(), 1)]
    assert read_codebook(batches(tmp_path / "codes.csv", "\n".join([header, *rows]))) == CODED


@pytest.mark.parametrize("suffix", ["csv", "txt"])
def test_a_plain_list_needs_no_heading_and_may_have_codes(tmp_path, suffix):
    path = tmp_path / f"classes.{suffix}"
    assert [*read_codebook(batches(path, "Nurses\nDoctors\nTeachers\n"))] == ["Nurses", "Doctors", "Teachers"]
    assert read_codebook(batches(path, "2221 Nurses\n2211 Doctors\n2341 Teachers\n")) == CODED


def test_a_column_of_the_codes_names_is_left_out_despite_a_slip(tmp_path):
    rows = [f"job {at},{name if at else 'nurses'},{code}" for at, (code, [name]) in enumerate([*CODED.items()] * 20)]
    coded = read_coded(batches(tmp_path / "coded.csv", "\n".join(["title,code name,code", *rows])), "code")
    assert (coded.records.fields, coded.classes["2221"]) == (("title",), ["Nurses"])


def test_commas_part_only_labels_that_stand_alone_and_a_listed_name_stays_whole():
    rows = [{"code": cell} for cell in ("1", "2", "1, 2", "Trade; repair", "Cooks, chefs")]
    labels = as_listed(labels_in(rows, "code", "")[1], ["Trade; repair"])
    assert labels == [["1"], ["2"], ["1", "2"], ["Trade; repair"], ["Cooks, chefs"]]


@pytest.mark.parametrize(
    "text",
    [
        "code,name,parent\nH,Health,\nN,Nurses,H\nD,Doctors,H\nT,Teachers,",
        "Parent code,Code,Name\n0,H,Health\nH,N,Nurses\nH,D,Doctors\n0,T,Teachers",
        "code,name,parent\nH,Health,\nN,Nurses,Health\nD,Doctors,Health\nT,Teachers,",
        "id,code,name,parent_id\n1,H,Health,\n2,N,Nurses,1\n3,D,Doctors,1\n4,T,Teachers,",
        "代码,名称,上级代码\nN,Nurses,H\nD,Doctors,H\nT,Teachers,",
    ],
)
def test_a_column_of_parents_gives_the_groups(tmp_path, text):
    coded = with_codebook(Coded(), batches(tmp_path / "codes.csv", text), None, "codes")
    assert (coded.parents, coded.classes["N"]) == ({"N": "H", "D": "H"}, ["Nurses"])


def test_a_later_file_may_spell_a_column_otherwise_but_not_lack_it():
    finder = FieldFinder({"title": 1.0, "duties": 0.3}, (), "new", print)
    rows = [{"id": "1", "title": "cook", "duties": "soup"}, {"id": "2", "duties": "wiring"}, {"Title": "nurse"}]
    assert finder.records(rows).texts == ["cook", "soup", "", "wiring", "nurse", ""]
    with pytest.raises(InputError, match="have the column 'job' and lack 'title'"):
        finder.records([{"id": "4", "job": "driver", "duties": ""}])


def test_a_field_is_renamed_in_any_case():
    assert FieldFinder({"title": 1.0}, ["Title=job"], "new", print).records([{"a": "b c", "job": "cook"}]).texts == [
        "cook"
    ]


@pytest.mark.parametrize(("cells", "kept"), [("1 NA #N/A nan NULL 2", "1 2"), ("EU NA #N/A", "EU NA")])
def test_what_programs_write_for_a_missing_label_is_none(cells, kept):
    labels = labels_in([{"code": cell} for cell in cells.split()], "code", "")[1]
    assert [label for own in labels for label in own] == kept.split()


def test_labels_meet_the_codebook_with_their_names_after_them_or_it_is_another_codebook(tmp_path):
    path, text = tmp_path / "codes.csv", "code,name\n2221,Nurses\n2211,Doctors"
    coded = with_codebook(Coded(labels=[["2221 Nurses"], ["2211"]]), batches(path, text), "code", "codes")
    assert coded.labels == [["2221"], ["2211"]]
    with pytest.raises(InputError, match=r"none of the records' labels \(a, b\)"):
        with_codebook(Coded(labels=[["a"], ["b"]]), batches(path, text), "code", "codes")
