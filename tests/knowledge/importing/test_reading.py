import csv
import gzip
import pickle
from zipfile import ZipFile

import pytest

from semsieve.errors import InputError
from semsieve.knowledge.importing.holdings import Entry
from semsieve.knowledge.importing.reading import read_hownet

FERRY = "{ship|船:{transport|运送:instrument={~}}}"
RECORDS = f"""\
NO.=000001
W_C=渡船
G_C=noun [du4 chuan2]
E_C=
W_E=ferry boat
G_E=noun
DEF={FERRY}
RMK=

NO.=000002
W_C=划
W_E=row
DEF={{drive|驾驭:patient={{ship|船}}

NO.=000003
W_C=桨
W_E=oar
"""
TREE = """\
- {entity|实体}
  ├ {animate|生物} {entity|实体:{alive|活着:experiencer={~}}}
  │ └ {human|人}
  └ {artifact|人工物}
    ├ {ship|船}
    └ {New Thing|新物}
"""


def read(*paths):
    problems, notes = [], []
    return read_hownet(paths, None, problems.append, notes.append), problems, notes


def written(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def test_the_counts_match_the_files(files):
    holdings, problems, notes = read(files)
    assert (len(holdings.entries), problems) == (7, [])
    assert [note.rpartition("/")[2] for note in notes] == ["glossary.dat: read 7 senses", "whole.dat: read 9 sememes"]


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
@pytest.mark.parametrize(("delimiter", "line_end"), [("/", "\r\n"), ("\t", "\n"), (" ", "\n")])
def test_a_glossary_is_the_same_however_it_was_saved(files, tmp_path, encoding, delimiter, line_end):
    rows = [line.split() for line in (files / "glossary.dat").read_text(encoding="utf-8-sig").splitlines()]
    content = line_end.join(map(delimiter.join, rows)).encode(encoding)
    (tmp_path / "any.gz").write_bytes(gzip.compress(content))
    assert read(tmp_path / "any.gz")[0].entries == read(files / "glossary.dat")[0].entries


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_files_that_a_spreadsheet_saved_again_are_the_same(files, tmp_path, delimiter, quoting):
    for name, header in (("glossary.dat", "word tag definition"), ("whole.dat", "id sememe parent")):
        rows = map(str.split, [header, *(files / name).read_text(encoding="utf-8-sig").splitlines()])
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([*row, ""] for row in rows)
    assert read(tmp_path)[:2] == (read(files)[0], [])


def test_a_word_and_its_definition_need_no_tag(tmp_path):
    holdings, problems, _ = read(written(tmp_path, "list.txt", f"渡船\t{FERRY}\n船夫\thuman|人,*drive|驾驭\n"))
    assert ([entry.meaning for entry in holdings.entries], problems) == ([FERRY, "human|人,*drive|驾驭"], [])


def test_a_malformed_line_is_reported_and_the_rest_is_read(files, tmp_path):
    text = (files / "glossary.dat").read_text(encoding="utf-8").replace("孩子        \tN    \t", "孩子")
    holdings, (problem,), notes = read(written(tmp_path, "glossary.dat", text))
    assert (problem.line, len(holdings.entries)) == (4, 6)
    assert notes[0].endswith("read 6 senses, skipped 1")


def test_records_give_both_words_and_broken_ones_their_first_line(tmp_path):
    holdings, problems, _ = read(written(tmp_path, "HowNet.txt", RECORDS))
    assert holdings.entries == [Entry(("渡船", "ferry boat"), "noun [du4 chuan2]", FERRY)]
    assert [(problem.line, problem.message) for problem in problems] == [
        (10, "the definition of 划 cannot be read: a { is never closed"),
        (15, "this record has no DEF= line"),
    ]


def test_indentation_draws_the_taxonomy(files, tmp_path):
    holdings, _, _ = read(files / "glossary.dat", written(tmp_path, "tree.txt", TREE, "gbk"))
    assert dict(holdings.parents) == {
        "entity|实体": "",
        "animate|生物": "entity|实体",
        "human|人": "animate|生物",
        "artifact|人工物": "entity|实体",
        "ship|船": "artifact|人工物",
        "New Thing|新物": "artifact|人工物",
    }


@pytest.mark.parametrize(
    "text",
    [
        "渡船\n船 运送 \n桨\n用具\n",
        "渡船\t船 运送\n桨\t用具\n",
        "渡船,船,运送\n桨,用具\n",
        '词语;义原\n"渡船";"船 运送"\n"桨";"用具"\n',
    ],
)
def test_flat_lists_have_one_line_or_two_for_a_word(tmp_path, text):
    holdings, problems, _ = read(written(tmp_path, "list.txt", text))
    assert (holdings.entries, problems) == ([Entry(("渡船",), "", ("船", "运送")), Entry(("桨",), "", ("用具",))], [])


def test_a_lost_line_does_not_shift_a_two_line_list(tmp_path):
    holdings, problems, _ = read(written(tmp_path, "list.txt", "\n他 我\n渡船\n\n桨\n用具 船\n帆\n部件 船\n"))
    assert [problem.line for problem in problems] == [2, 3]
    assert [entry.words for entry in holdings.entries] == [("桨",), ("帆",)]


def resources(folder, pickled):
    with ZipFile(folder / "resources.zip", "w") as archive:
        archive.writestr("HowNet_dict_complete", pickled)
        archive.writestr("sememe_triples_taxonomy.txt", "ship|船 hypernym New_Thing|新物\nbig|大 antonym small|小\n")
        archive.writestr("babel_data", b"never opened")
    return folder / "resources.zip"


def test_openhownets_archive_gives_senses_and_relations(tmp_path):
    record = {
        "No": "1",
        "ch_word": "渡船",
        "ch_grammar": "noun",
        "en_word": "ferry",
        "en_grammar": "noun",
        "Def": FERRY,
    }
    holdings, (problem,), _ = read(resources(tmp_path, pickle.dumps({"1": record, "2": {"No": "2"}})))
    assert holdings.entries == [Entry(("渡船", "ferry"), "noun", FERRY)]
    assert (holdings.parents, holdings.oppositions) == (
        [("ship|船", "New Thing|新物")],
        [("big|大", "small|小", "antonym")],
    )
    assert problem.line == 2


def test_a_pickle_that_names_a_function_is_refused_before_it_runs(tmp_path):
    marker = tmp_path / "ran"

    class Touch:
        def __reduce__(self):
            return open, (str(marker), "w")

    with pytest.raises(InputError, match="could run code"):
        read(resources(tmp_path, pickle.dumps({"1": Touch()})))
    assert not marker.exists()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Rates rose. Nobody cheered!\nWhy (not)?\n",
        '{"text": "a"}\n',
        "一\n二\n三\n四\n",
        "Read me first\nThese are my files\n",
    ],
)
def test_another_kind_of_file_is_refused(tmp_path, text):
    with pytest.raises(InputError, match=r"other\.txt: this is none of HowNet's formats"):
        read(written(tmp_path, "other.txt", text))


def test_a_taxonomy_alone_is_refused(files):
    with pytest.raises(InputError, match="define no words"):
        read(files / "whole.dat")
