import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from semsieve.cli import main


@pytest.fixture(autouse=True)
def beside_the_pages(examples_folder, tmp_path, monkeypatch):
    shutil.copytree(examples_folder / "people" / "pages", tmp_path / "pages")
    monkeypatch.chdir(tmp_path)


def people(*arguments, **options):
    return CliRunner().invoke(main, ["people", *arguments], catch_exceptions=False, **options)


def rows(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_economists_are_listed_once_each_without_contact_details():
    result = people("pages", "--field", "economics")
    assert {row["name"]: (row["subfield"], row["post"], row["institution"]) for row in rows(result)} == {
        "周明远": ("money and banking", "教授", "东湖大学经济学院"),
        "林岚": ("finance", "副教授", "东湖大学经济学院"),
        "张伟": ("accounting", "讲师", "东湖大学经济学院"),
        "许文清": (None, "教授", "东湖大学经济学院"),
        "Helen Marsh": ("money and banking", "Professor of Economics", "Northfield University"),
        "Grace Osei": ("finance", "Senior Lecturer", "Northfield University"),
    }
    assert len(rows(result)) == 6
    assert ".example" not in result.stdout
    assert "lin@donghu.example" in people("pages", "--contacts").stdout


def test_the_database_is_asked_exported_corrected_and_deleted_from():
    people("pages", "--field", "economics", "--db", "p.sqlite")
    people(str(Path("pages").resolve()), "--field", "economics", "--db", "p.sqlite")
    assert len(rows(people("--db", "p.sqlite", "--all"))) == 9
    assert [row["name"] for row in rows(people("--db", "p.sqlite", "--field", "金融学", "--institution", "东湖"))] == [
        "林岚"
    ]
    assert "2 people are called 张伟" in people("--db", "p.sqlite", "--delete", "张伟").stderr
    assert people("--db", "p.sqlite", "--delete", "Helen Marsh", "--confirm", "Tomas Okafor").exit_code == 0
    people("--db", "p.sqlite", "--search", "lecturer", "-o", "out.csv")
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["Tomas Okafor", "Grace Osei"]


def test_a_run_that_is_killed_resumes(about):
    with Path("many.jsonl").open("w") as file:
        for number, text in enumerate(about("finance", 800)):
            print(json.dumps({"name": f"Ann Cole{number}", "text": text}), file=file)
    arguments = ["many.jsonl", "--db", "p.sqlite"]
    # The process kills itself within its second batch, with the transaction open.
    script = (
        "import os, sys; from semsieve.cli import main; from semsieve.people.database import database as d\n"
        "store = d.replace_mentions; calls = iter(range(700))\n"
        "d.replace_mentions = lambda *a: os._exit(9) if next(calls, None) is None else store(*a)\n"
        "main(['people', *sys.argv[1:]])"
    )
    assert subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True).returncode == 9
    result = people(*arguments)
    assert "500 documents unchanged" in result.stderr
    assert len({row["name"] for row in rows(result)}) == len(rows(result)) == 800


def test_records_from_a_pipe_keep_their_own_columns():
    record = {"staff number": "007", "name": "Ann Cole", "bio": "She is an economist.", "email": "ann@x.example"}
    [row] = rows(people("-", "--field", "economics", input=json.dumps(record)))
    assert (row["name"], row["staff number"]) == ("Ann Cole", "007")
    assert "ann@" not in str(row)


def test_private_columns_are_left_out_unless_asked_for():
    private = {"Tel No": "4410", "homeAddress": "12 Elm Road", "身份证号": "A1234", "more": {"phone": "4411"}}
    record = json.dumps({"name": "Ann Cole", "Job Title": "Economist", **private})
    [row] = rows(people("-", input=record))
    assert row["Job Title"] == row["post"] == "Economist"
    assert not any(secret in str(row) for secret in ("441", "Elm", "A1234"))
    assert rows(people("-", "--contacts", input=record))[0].items() >= private.items()


def test_a_table_that_is_sorted_and_edited_updates_its_people():
    Path("t.csv").write_text("name,interests\nAnn Cole,inflation\nTom Reed,optics\nTom Reed,poetry\n")
    people("t.csv", "--field", "economics", "--db", "p.sqlite")
    Path("t.csv").write_text("name,interests\nTom Reed,optics\nTom Reed,poetry\nAnn Cole,surgery\n")
    people(str(Path("t.csv").resolve()), "--field", "economics", "--db", "p.sqlite")
    found = sorted((row["id"], row["interests"], row["in_field"]) for row in rows(people("--db", "p.sqlite", "--all")))
    assert found == [(1, ["surgery"], False), (2, ["optics"], False), (3, ["poetry"], False)]


def test_the_marked_seeds_say_what_a_dictionary_that_drifted_is_about():
    strays = [
        "手术",
        "肿瘤",
        "药物",
        "疫苗",
        "病理",
        "免疫",
        "医院",
        "患者",
        "疾病",
        "治疗",
        *(f"x{n}" for n in range(40)),
    ]
    Path("t.txt").write_text("\n".join([*(f"{term} 3" for term in strays), "金融 9 seed", "保险 2 seed"]), "utf-8")
    assert {row["question"] for row in rows(people("pages", "--terms", "t.txt"))} == {"economics/finance"}


def test_a_second_field_lists_only_its_own_people():
    people("pages", "--field", "economics", "--db", "p.sqlite")
    result = people("pages", "--field", "physics", "--db", "p.sqlite")
    assert {row["subfield"] for row in rows(result)} == {"physics"}
    assert f"; {len(rows(result))} in natural science/physics" in result.stderr


def test_labelled_profiles_are_read_from_a_file(about):
    with Path("known.csv").open("w", newline="") as file:
        labelled = [[text, subject] for subject in ("cooking", "space") for text in about(subject, 12)]
        csv.writer(file).writerows([["text", "trade"], *labelled])
    Path("new.csv").write_text("name,text\nAnn Cole,oven butter flour and sauce\nTom Reed,planet orbit and comet\n")
    result = people("new.csv", "--labelled", "known.csv", "--label", "trade", "--field", "cooking")
    assert [row["name"] for row in rows(result)] == ["Ann Cole"]


def test_a_page_that_needs_javascript_is_reported_and_the_rest_is_read():
    Path("pages/app.html").write_text("<html><body><div id=app></div><script src=a.js></script></body></html>")
    result = people("pages", "--field", "economics")
    assert (result.exit_code, len(rows(result))) == (1, 6)
    assert "app.html: this page shows its content only with JavaScript" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Give pages"),
        (["pages", "--field", "econimics", "--db", "p.sqlite"], "did you mean economics"),
        (["pages", "--like", "Helen Marshh"], "nobody called Helen Marshh"),
        (["--db", "p.sqlite"], "no such database"),
        (["pages", "--db", "pages/admissions.html"], "cannot open this as a people database"),
        (["pages", "--db", "p.csv", "-o", "p.csv"], "this is the database"),
        (["--db", "p.sqlite", "--terms", "a,b"], "--terms needs pages"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_no_file(arguments, message):
    result = people(*arguments)
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert message in result.stderr
    assert [path.name for path in Path().iterdir()] == ["pages"]
