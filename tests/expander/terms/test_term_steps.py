import pytest

from semsieve import Document, SememeStore
from semsieve.expander.terms.library import Library
from semsieve.expander.terms.search import Search


def counted(*texts, keywords=()):
    """Each candidate, with the number of texts that use it."""
    documents = [Document(text=text) for text in texts] + [Document(keywords=keywords)]
    candidates = Library.read(documents, SememeStore.default()).candidates
    return dict(zip(candidates.names.tolist(), candidates.passage_counts.tolist(), strict=True))


@pytest.mark.parametrize("term", ["内卷", "供给侧改革", "一带一路", "多环芳烃", "*ST股", "数字普惠金融"])
def test_a_word_that_the_segmenter_cuts_up_is_found_whole(term):
    found = counted(f"{term}，是近年的话题。", f"我们讨论了{term}。", f"关于{term}的文章很多。", f"他不懂：{term}！")
    assert found == {term: 4}


@pytest.mark.parametrize("term", ["balance of payments", "machine learning", "COVID-19", "type 2 diabetes", "M2"])
def test_an_english_term_is_found_without_its_fragments(term):
    assert counted(f"On the {term}.", f"We like {term}, too.", f"Is {term} in it?", f"For {term} or not") == {term: 4}


def test_case_hyphens_and_plurals_make_one_term():
    assert counted("The Interest Rates.", "An interest-rate, then.", "The interest rate.") == {"interest rate": 3}


def test_a_term_takes_its_commonest_spelling():
    texts = ["The Human Rights!", "On human rights.", "A human right?", "For human rights, too.", "Human Rights."]
    assert counted(*texts) == {"human rights": 5}


@pytest.mark.parametrize(
    ("pattern", "term"),
    [
        ("With {} mg enalapril.", "enalapril"),
        ("{}：利用神经网络。", "神经网络"),
        ("In {}, mild-to-moderate asthma.", "asthma"),
    ],
)
def test_no_term_starts_with_a_unit_a_leading_verb_or_half_a_compound(pattern, term):
    assert [name for name in counted(*map(pattern.format, range(10, 14)), term, f"{term}!") if term in name] == [term]


def test_a_pdfs_line_breaks_and_ligatures_cut_no_term():
    filler = "and so on, " * 5
    wrapped = f"{filler}the corporate\nﬁnance, {filler}the corporate fi-\nnance."
    assert counted(wrapped, "On corporate finance.")["corporate finance"] == 2


def test_a_phrase_never_spans_punctuation_or_texts():
    assert "inflation unemployment" not in counted("inflation, unemployment", "the inflation", "unemployment!")
    assert (
        counted("inflation. Targeting", "inflation", "targeting", keywords=["inflation targeting"])[
            "inflation targeting"
        ]
        == 1
    )


def test_a_keyword_is_counted_in_texts_but_not_within_a_longer_word():
    found = counted("M2 grew.", "The AM2 socket.", "广义货币M2增速", keywords=["M2", "*ST股", "ST股"])
    assert (found["M2"], found["*ST股"]) == (3, 1)
    assert "ST股" in found


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        *[("elections", [0, 1]), ("public policies", [2]), ("public_policy", [2]), ("news", [4]), ("AI", [5])],
        *[("c++", [6]), ("election new", []), ("taxes", [7]), ("plan", []), ("virus", [8]), ("货币 政策", [9])],
    ],
)
def test_a_seed_matches_whole_words_in_either_number(term, expected):
    texts = ["Elections", "an election", "new public-policy", "selection said", "news", "用AI写", "C++17 or C"]
    texts += ["a tax on planes", "viruses", "货币政策"]
    lexicon = SememeStore.default().lexicon
    assert Search.over(texts, lexicon.segmenter.folding).mentions(term, lexicon.vocabulary).texts.tolist() == expected
