import click
import pytest

from semsieve.commands.term_lists import read_terms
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
