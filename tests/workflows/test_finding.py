import sqlite3

import pytest

from semsieve import Document, InputError, PeopleFinder
from semsieve.people.database.database import PeopleDatabase
from semsieve.workflows import finding, finding_ahead
from semsieve.workflows.finding import Question, find_people, retrain

ECONOMICS = Question(field="economics")
MARSH = "Helen Marsh is Professor of Economics at Northfield University. She works on monetary policy."
ZHANG = "张伟，东湖大学经济学院教授，研究方向：保险。"
RAMAN = "Priya Raman is a physicist at Easton University."


def documents(*texts):
    return [Document(f"page {number}", text=text) for number, text in enumerate(texts)]


@pytest.fixture
def database(tmp_path):
    with PeopleDatabase(tmp_path / "people.sqlite") as opened:
        yield opened


@pytest.fixture
def filled(database):
    find_people(documents(MARSH, ZHANG, RAMAN), database, ECONOMICS)
    return database


def names(database, **query):
    return sorted(entry.name for entry in database.search(**query))


def test_a_rerun_updates_what_changed_and_never_duplicates(filled):
    [before] = filled.named("Helen Marsh")
    outcome = find_people(
        documents(MARSH.replace("Northfield", "Westbrook"), ZHANG, "Nobody is here."), filled, ECONOMICS
    )
    assert (outcome.unchanged, outcome.about_nobody) == (1, 1)
    assert names(filled) == ["Helen Marsh", "张伟"]
    assert filled.get(before.id).institution == "Westbrook University"


@pytest.mark.parametrize(
    ("first", "second", "people"),
    [
        (MARSH, "Helen R. Marsh, Professor, Northfield University", 1),
        (MARSH, "Helen Marsh is Professor of Economics at Easton University.", 2),
        (MARSH, "Helen Marsh is Professor of Physics at Northfield University.", 2),
        (MARSH, "Helen Marsh is an economist.", 2),
        ("Adam Smith (1723–1790) was an economist.", "Adam Smith (born 1723) was a Scottish economist.", 1),
        (ZHANG, "張 偉，東湖大學教授。", 1),
        (ZHANG, "张伟，东湖大学物理学院教授。", 2),
        ("张伟，1960年生，东湖大学教授。", "张伟，1985年生，东湖大学讲师。", 2),
        ("张伟，男，东湖大学教授。", "张伟，女，东湖大学教授。", 2),
        ("张伟，经济学院教授。", "张伟，经济学院讲师。", 2),
    ],
)
def test_one_person_on_two_pages_is_merged_and_namesakes_are_not(database, first, second, people):
    find_people(documents(first, second), database, ECONOMICS)
    assert [len(entry.sources) for entry in database.search()] == ([2] if people == 1 else [1, 1])


def test_records_of_two_files_may_share_an_id(database):
    for name in ("Ann Cole", "Tom Reed"):
        find_people([Document("1", text="economist", fields={"id": 1, "name": name})], database, ECONOMICS)
    assert [(entry.name, entry.columns) for entry in database.search()] == [
        ("Ann Cole", {"id": 1}),
        ("Tom Reed", {"id": 1}),
    ]


def test_a_run_that_stops_midway_resumes(database, monkeypatch):
    monkeypatch.setattr(finding, "BATCH_DOCUMENTS", 1)
    pages = documents(MARSH, ZHANG, RAMAN)
    pages.insert(2, Document("shell", html="<script src=app.js></script>"))

    def stop(problem):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        find_people(pages, database, ECONOMICS, PeopleFinder(on_problem=stop))
    assert database.count() == 2
    assert find_people(pages, database, ECONOMICS, PeopleFinder(on_problem=id)).unchanged == 2
    assert database.count() == 3


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"field": "经济学"}, ["Helen Marsh", "张伟"]),
        ({"field": "finance"}, ["张伟"]),
        ({"field": "physics"}, ["Priya Raman"]),
        ({"occupation": "物理学家"}, ["Priya Raman"]),
        ({"institution": "東湖"}, ["张伟"]),
        ({"words": "MONETARY northfield"}, ["Helen Marsh"]),
        ({"words": "%' OR 1 --"}, []),
        ({"in_field": False}, ["Priya Raman"]),
    ],
)
def test_queries(filled, query, expected):
    assert names(filled, **query) == expected


def test_another_process_reads_the_same_people_and_problems(filled, monkeypatch):
    monkeypatch.setattr(finding, "BATCH_DOCUMENTS", 1)
    monkeypatch.setattr(finding_ahead, "_WORTHWHILE_DOCUMENTS", 0)
    pages, problems = [*documents(MARSH, ZHANG, RAMAN), Document("shell", html="<script></script>")], []
    with PeopleDatabase() as shared:
        find_people(pages, shared, ECONOMICS, PeopleFinder(on_problem=problems.append), processes=1)
        assert list(shared.search()) == list(filled.search())
    assert [problem.source for problem in problems] == ["shell"]


def test_asking_for_another_field_keeps_the_people_of_the_first(filled):
    find_people(documents(MARSH, ZHANG, RAMAN), filled, Question(field="physics"))
    assert names(filled, in_field=True) == ["Helen Marsh", "Priya Raman", "张伟"]
    assert names(filled, field="economics") == ["Helen Marsh", "张伟"]


def test_a_field_without_a_name_is_asked_for_by_one_of_its_seeds(database):
    find_people(
        documents("Ann Cole is a writer. She keeps hives for honey.", MARSH),
        database,
        Question(terms=["hives", "honey"]),
    )
    assert names(database, field="honey") == ["Ann Cole"]


def test_a_correction_outlasts_a_rerun_and_can_be_undone(filled):
    [raman] = filled.named("Priya Raman")
    filled.correct(raman.id, in_field=True, subfield="finance")
    find_people(documents(MARSH, ZHANG, f"{RAMAN} She studies optics."), filled, ECONOMICS)
    assert names(filled, field="finance", in_field=True) == ["Priya Raman", "张伟"]
    assert not filled.correct(raman.id).in_field


def test_corrections_teach_the_classifier(database, about):
    texts = [*about("finance", 30), *about("medicine", 30), *about("cooking", 30)]
    find_people(
        [Document(str(n), text=text, fields={"name": f"P {n}"}) for n, text in enumerate(texts)], database, ECONOMICS
    )
    cooks = [entry.id for entry in database.search() if int(entry.source) >= 60]
    assert sum(database.get(id).in_field for id in cooks[20:]) <= 2
    for id in cooks[:20]:
        database.correct(id, in_field=True)
    retrain(database)
    assert sum(database.get(id).in_field for id in cooks[20:]) >= 7


def test_a_deleted_person_is_erased_from_the_file_and_does_not_come_back(filled):
    paper = Document("p1", "Inflation", fields={"authors": ["Helen Marsh"], "institutions": ["Northfield University"]})
    find_people(documents(MARSH), filled, Question(field="economics", terms=["Helen Marsh"], papers=[paper]))
    filled.delete(filled.named("helen marsh")[0].id)
    find_people(documents(f"{MARSH} She is new here.", ZHANG, RAMAN), filled, Question(field="finance"))
    assert names(filled) == ["Priya Raman", "张伟"]
    assert b"helen" not in filled.path.read_bytes().lower()


@pytest.mark.parametrize(
    "script", ["CREATE TABLE mine (a)", "PRAGMA application_id = 1397977200; PRAGMA user_version = 99"]
)
def test_another_programs_database_and_a_newer_one_are_left_alone(tmp_path, script):
    path = tmp_path / "other.sqlite"
    connection = sqlite3.connect(path)
    connection.executescript(script)
    connection.close()
    before = path.read_bytes()
    with pytest.raises(InputError, match=r"another program|newer semsieve"):
        PeopleDatabase(path)
    assert path.read_bytes() == before
