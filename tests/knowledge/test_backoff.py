import pytest

from semsieve.knowledge.backoff import weighted_parts

DEFINED = {"贷款", "利率", "率", "高", "smart", "phone", "car", "ter", "linear"}


@pytest.mark.parametrize(
    ("word", "parts"),
    [
        ("高贷款利率", ["高", "贷款", "利率"]),
        ("某利率", ["利率"]),
        ("smartphone", ["smart", "phone"]),
        ("nonlinear", ["linear"]),
        ("carter", []),
        ("某某", []),
        ("", []),
    ],
)
def test_a_word_is_divided_into_its_longest_defined_parts(word, parts):
    assert [part for part, _ in weighted_parts(word, DEFINED.__contains__)] == parts


def test_the_head_and_longer_parts_get_larger_shares():
    shares = dict(weighted_parts("高贷款利率", DEFINED.__contains__))
    assert shares["利率"] > shares["贷款"] > shares["高"]
    assert sum(shares.values()) == pytest.approx(1)
