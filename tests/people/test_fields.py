import pytest

from semsieve import Document, InputError, PeopleFinder
from semsieve.people.fields.hierarchy import Hierarchy


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("Economics", "economics"),
        ("經濟學", "economics"),
        ("货币银行学", "economics/money and banking"),
        ("money-and-banking", "economics/money and banking"),
        ("economics/finance", "economics/finance"),
        ("政治经济学", "economics/political economy"),
        ("管理经济学", "economics/managerial economics"),
        ("物理", "natural science/physics"),
    ],
)
def test_a_field_is_found_by_any_of_its_names(name, path):
    assert Hierarchy.bundled().find(name).path == path


def test_every_bundled_field_has_a_chinese_name():
    assert [field.path for field in Hierarchy.bundled() if all(map(str.isascii, field.names))] == []


def test_a_misspelt_field_gets_a_suggestion():
    with pytest.raises(InputError, match="did you mean economics"):
        Hierarchy.bundled().find("econimics")


def test_a_users_hierarchy_names_the_fields_and_sub_fields(tmp_path):
    path = tmp_path / "fields.toml"
    tables = (
        '[bees]\nnames = "养蜂"\nterms = ["apiary"]\n[bees.honey]\nterms = "nectar, 蜂蜜"\n[wine]\nterms = ["vineyard"]'
    )
    path.write_text(tables, encoding="utf-8-sig")
    profiles = [
        Document("a", "Ann Cole", "She studies nectar in her apiary."),
        Document("b", "Tom Reed", "He keeps a vineyard."),
        Document("c", "Mary Lee", "She is an economist."),
    ]
    found = PeopleFinder(hierarchy=path).fit(profiles, field="养蜂").find(profiles)
    assert [(p.in_field, p.field, p.subfield) for p in found] == [
        (True, "bees", "honey"),
        (False, "wine", None),
        (False, None, None),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[bees\n", "not TOML"),
        ("", "no fields"),
        ("[bees]\nterm = ['a']", "unknown key 'term'"),
        ("[bees]\nterms = 3", "list"),
    ],
)
def test_a_faulty_hierarchy_is_explained(tmp_path, content, message):
    (tmp_path / "fields.toml").write_text(content)
    with pytest.raises(InputError, match=message):
        Hierarchy.load(tmp_path / "fields.toml")
