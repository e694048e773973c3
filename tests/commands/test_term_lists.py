import click
import pytest

from benchmarks.reading_samples import docx, xlsx
from semsieve.commands.options.term_lists import read_seeds, read_terms
from semsieve.errors import InputError


@pytest.mark.parametrize(
    ("content", "terms"),
    [
        ("货币政策 30 n\nmachine learning 12\n审计\n", ["货币政策", "machine learning", "审计"]),
        ("Windows 11\nvitamin c\n云计算 5\n传导 n\nbond\n", ["Windows 11", "vitamin c", "云计算", "传导", "bond"]),
        ("货币政策、审计；interest rate, bond，审计", ["货币政策", "审计", "interest rate", "bond"]),
        ("interest rate\t3\r\n", ["interest rate"]),
    ],
)
def test_term_files_as_jieba_and_people_write_them(tmp_path, content, terms):
    (tmp_path / "terms.txt").write_bytes(content.encode("gb18030"))
    with click.Context(click.Command("test")):
        assert read_terms([str(tmp_path / "terms.txt")]) == terms


def test_a_list_can_be_typed_but_a_mistyped_file_is_not_a_term():
    assert read_terms(["传导机制、TCP/IP", "bond"]) == ["传导机制", "TCP/IP", "bond"]
    with click.Context(click.Command("test")), pytest.raises(InputError, match="no such file"):
        read_terms(["absent.txt"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "1. 货币政策\n2. interest rate\n"),
        ("a.csv", "Our terms,\nCount,Term\n3,货币政策\n4,interest rate\n"),
        ("a.csv", "术语\n货币政策\ninterest rate\n"),
        ("a.jsonl", '{"name": "货币政策", "score": 1}\n{"name": "interest rate", "score": 0.5}\n'),
        ("a.json", '["货币政策",\n "interest rate"]'),
        ("a.xlsx", xlsx([["货币政策", 3], ["interest rate", 4]])),
        ("a.xlsx", xlsx([["name", "evidence"], ["货币政策", "a; b"], ["interest rate", "c"]])),
        ("a.docx", docx(["货币政策；", "interest rate"])),
    ],
    ids=range(8),
)
def test_lists_in_spreadsheets_documents_and_our_own_results(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    with click.Context(click.Command("test")):
        assert read_terms([str(tmp_path / name)]) == read_seeds([str(tmp_path / name)]) == ["货币政策", "interest rate"]


@pytest.mark.parametrize(
    ("arguments", "seeds"),
    [
        (["Canada, France；北京、上海\nPeru,Chad"], ["Canada", "France", "北京", "上海", "Peru", "Chad"]),
        (["Canada,", "France"], ["Canada", "France"]),
        (["Washington, D.C., 2,4-D, 1984"], ["Washington, D.C.", "2,4-D", "1984"]),
        (['"Paris, Texas", Rome'], ["Paris, Texas", "Rome"]),
        (["Paris, Texas", "Node.js"], ["Paris, Texas", "Node.js"]),
    ],
)
def test_seeds_as_people_type_them(arguments, seeds):
    assert read_seeds(arguments) == seeds
