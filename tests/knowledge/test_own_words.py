import pytest
import xlsxwriter

from semsieve import segment
from semsieve.errors import InputError
from semsieve.knowledge.store import SememeStore
from semsieve.knowledge.word_table import read_word_table
from semsieve.text.tagging import analyse
from semsieve.text.vocabulary import Tag

STORE = SememeStore.default()


def sememes(store, word):
    return [[sememe.name for sememe in sense.sememes] for sense in store.senses(word)]


@pytest.fixture(scope="module")
def own():
    words = {"央妈": "央行", "大妈行": "央妈", "Green Swan": ["risk", "金融"], "韭菜": "investor|投资者"}
    return STORE.with_words(words)


def test_a_synonym_has_the_senses_and_row_of_its_word_through_a_chain(own):
    assert own.senses("大媽行") == own.senses("央妈") == STORE.senses("央行")
    assert len(set(own.lexicon.vocabulary.rows_of(["大妈行", "央妈", "央行"]))) == 1


def test_sememes_replace_the_stores_senses_and_leave_other_words_alone(own):
    assert sememes(own, "韭菜") == [["investor"]] != sememes(STORE, "韭菜")
    assert sememes(own, "green swans") == [["risk", "finance"]]
    assert all(own.senses(word) == STORE.senses(word) for word in ("bank", "银行", "韭黄", "zebra"))


def test_own_words_stay_whole_and_are_found_as_neighbours(own):
    assert segment("大妈行说 green swans", store=own) == ["大妈行", "说", "green swans"]
    assert "央妈" in [match.word for match in own.nearest("央行", 5)]


def test_a_saved_store_keeps_its_own_words(own, tmp_path):
    own.save(tmp_path / "own.store")
    assert SememeStore.load(tmp_path / "own.store", mapped=False).senses("韭菜") == own.senses("韭菜")


def test_a_meaning_may_be_a_phrase_a_bare_sememe_or_another_spelling(tmp_path):
    rows = ["词语,含义,词性", "zorb,散户的投资,动词", "blick,charge (cost),n.", "wug,interest-rates,"]
    (tmp_path / "w.csv").write_text("\n".join(rows), encoding="utf-8")
    store = STORE.with_words(tmp_path / "w.csv")
    assert store.similarity("zorb", "投资") > 0.6
    assert sememes(store, "blick") == [["charge (cost)"]]
    assert store.senses("wug") == STORE.senses("interest rate")
    assert [word.tag for word in analyse(["zorb blick"], store.lexicon)[0]] == [Tag.VERB, Tag.NOUN]


def test_several_rows_are_several_senses(tmp_path):
    (tmp_path / "w.csv").write_text('word,sememes,same_as\nzorb,"ball, toy",\nzorb,,inflation\n')
    assert sememes(STORE.with_words(tmp_path / "w.csv"), "zorb") == [["ball", "toy"], *sememes(STORE, "inflation")]


@pytest.mark.parametrize(
    "text",
    [
        "央妈 = 央行\n# a remark\n\ngreen swan = risk, finance",
        "央妈\t央行\t\r\ngreen swan\trisk\tfinance\r\n",
        "央妈 => 央行  # a nickname\ngreen swan → risk, finance",
        'word,note,meaning\n央妈,"two\nlines, really",央行\ngreen swan,,"risk,\nfinance"',
        "央妈，央行\ngreen swan：risk、finance",
        'My words;\n;\nWord;Meaning\n央妈;央行\n"green swan";"risk; finance"\n;\n',
        "备注,词语,含义\n,央妈,央行\n2020,green swan,risk,finance",
    ],
)
def test_a_table_is_read_as_people_type_it(tmp_path, text):
    (tmp_path / "w.txt").write_bytes(text.encode())
    rows = [(row.word, row.meaning) for row in read_word_table(tmp_path / "w.txt")]
    assert rows == [("央妈", ("央行",)), ("green swan", ("risk", "finance"))]


def test_a_workbook_is_a_table_too(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "w.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["note", "word", "same as"])
        sheet.write_row(1, 1, ["央妈", "央行"])
    assert [(row.word, row.same_as) for row in read_word_table(tmp_path / "w.xlsx")] == [("央妈", ("央行",))]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("b", "no meaning"),
        ("b,mony|钱币", "did you mean money"),
        ("b,risk,finanse", "does not know 'finanse'"),
        ("央行,央妈", "put your own word first"),
        ("货币政策 300 n", "does not know"),
        ("IT,computing", "every 'it' in a text"),
        ('b,"risk', "never closed"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, row, message):
    (tmp_path / "w.csv").write_text(f"a,bank\n{row}\n", encoding="utf-8")
    with pytest.raises(InputError, match=rf"w\.csv:2: .*{message}"):
        STORE.with_words(tmp_path / "w.csv")
