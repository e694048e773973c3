import pytest

from semsieve import Classifier, PeopleFinder, SememeStore
from semsieve.people.fields.hierarchy import Hierarchy
from semsieve.people.profiles.occupations import GENERAL, OccupationReader, known_occupations


@pytest.fixture(scope="module")
def read():
    return OccupationReader(SememeStore.default()).read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Polish-born banker and economist", ("banker", "economist")),
        ("Ann Cole (born 1950) is an American novelist, poet and judge.", ("novelist", "poet", "judge")),
        ("Ann Cole is an author and historian.", ("historian", "author")),
        ("Ann Cole is Associate Professor of Physics at Easton University.", ("physicist", "professor")),
        ("Ann Cole was one of the most admired painters of her day.", ("painter",)),
        ("Ann Cole was an Italian long-distance runner.", ("long-distance runner",)),
        ("Ann Cole, a leading psychologist of her day, was best known for her mazes.", ("psychologist",)),
        ("Ann Cole has been Fellow in Politics at Easton College since 1982.", ("political scientist",)),
        ("Ann Cole is a Swedish glassblower.", ("glassblower",)),
        ("Ann Cole is a general equilibrium theorist.", ("theorist",)),
        ("著名经济学家、教育家", ("经济学家", "教育家")),
        ("周杰，台湾男歌手、演员和导演。", ("歌手", "演员", "导演")),
        ("張三，著名經濟學家。", ("经济学家",)),
        ("赵六，我国著名的桥梁工程专家。", ("桥梁工程专家",)),
    ],
)
def test_stated_occupations_are_read(read, text, expected):
    assert read(text, "Ann Cole") == expected


@pytest.mark.parametrize(
    "text",
    [
        "Ann Cole, the daughter of a banker, is a painter.",
        "Ann Cole is a painter whose father was a judge.",
        "Ann Cole is a painter. Her teacher was an economist.",
        "Ann Cole is a painter. Cole's husband is a surgeon.",
        "Her father was a banker. She is a painter.",
        "Ann Cole was a student of the economist John Hill and later a painter.",
        "Ann Cole, painter, studied under the mathematician John Hill.",
        "李明，画家，师从著名经济学家陈岱孙。",
        "李明，画家。父亲李大，著名医生。",
        "李明的父亲是一位律师，他本人是画家。",
        "李明，出生于医生家庭，其父为银行家，当代画家。",
    ],
)
def test_the_job_of_a_relative_or_teacher_is_not_the_persons(read, text):
    assert read(text, "Ann Cole") in [("painter",), ("画家",)]


def test_the_occupation_that_the_biography_bears_out_comes_first():
    text = "Ann Cole was a painter and economist. She studied inflation, monetary policy, wages and the business cycle."
    assert PeopleFinder().find([text])[0].occupations == ("economist", "painter")


def test_several_hundred_occupations_are_known_in_both_languages_and_belong_to_bundled_fields():
    known = set(known_occupations().values())
    assert len(known) >= 300
    assert all(occupation.english and occupation.chinese for occupation in known)
    assert {occupation.field for occupation in known} <= {"", GENERAL, *(field.path for field in Hierarchy.bundled())}


def test_a_trained_model_takes_over(about, tmp_path):
    model = Classifier().fit(about("cooking", 15) + about("music", 15), ["cook"] * 15 + ["bandsman"] * 15)
    model.save(tmp_path / "jobs.model")
    text = "Ann Cole is a writer. She plays guitar, piano and violin in a jazz band and an orchestra."
    assert PeopleFinder(occupations=tmp_path / "jobs.model").find([text])[0].occupations == ("bandsman",)
