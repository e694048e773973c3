import random
import warnings

import numpy as np
import pytest

from semsieve import Document, Expander, InputError, SememeStore, read_documents
from semsieve.expander.indexing.index import Index
from semsieve.expander.reading.chunks import read_corpus
from semsieve.expander.reading.markup import read_markup

CITIES = frozenset({"Oslo", "San Jose", "Lima"})
LIST = "<ul><li>Oslo<li>San Jose<li>Lima</ul>"


def lists_in(*documents):
    """Each list as a set of names, with its label."""
    store = SememeStore.default()
    index = Index.build(read_corpus(documents, store.lexicon), store)
    rows, labels = index.lists.members.by_feature, index.lists.labels
    return {
        frozenset(index.spellings(rows.columns_of(np.array([row])))): index.spellings(labels[[row]])[0]
        * bool(label >= 0)
        for row, label in enumerate(labels)
    }


@pytest.mark.parametrize(
    "html",
    [
        LIST,
        "<ol><li>1. Oslo (Norway)<li>2. San Jose<sup>[12]</sup><li>3. Lima[a] - in Peru</ol>",
        "<p>Oslo<br>San Jose<br>Lima</p>",
        "<select><option>Oslo<option>San Jose<option>Lima</select>",
        "<p>We flew from <a>Oslo</a> to <a>San Jose</a> by way of <a>Lima</a>.</p>",
        "<table><tr><td>Oslo<td>San Jose<td>Lima</table>",
        "".join(f"<div><h3><a>{city}</a></h3><p>A fine place to stay.</p></div>" for city in sorted(CITIES)),
        '<li><span style="display:none">Zz</span>Oslo<li>San <i>Jose</i><script>x</script><li>Li&shy;ma',
    ],
)
def test_a_pages_structure_gives_clean_lists(html):
    assert CITIES in lists_in(Document(html=html))


def test_columns_follow_spanning_cells_and_carry_their_headers():
    html = """<table><tr><th>Year<th>City<th>Host
        <tr><td rowspan=2>1990<td>Oslo<td>Anna<tr><td>San Jose<td>Boris
        <tr><td colspan=2>none<td>Carla<tr><td>1992<td>Lima<td>Dora</table>"""
    found = lists_in(Document(html=html))
    assert (found[CITIES], found[frozenset({"Anna", "Boris", "Carla", "Dora"})]) == ("City", "Host")


@pytest.mark.parametrize(
    ("text", "items", "label"),
    [
        ("We saw cities such as Oslo, San Jose and Lima last year.", CITIES, "cities"),
        ("They fly to Oslo (twice a day), San Jose, Lima and other cities.", CITIES, "cities"),
        ("Stops:\n- Oslo\n- San Jose\n- Lima\n", CITIES, "Stops"),
        ("## Stops\n\n* Oslo\n\n* San Jose\n\n* Lima\n", CITIES, "Stops"),
        ("Fish:\ncod\ntuna\neel\nStops:\nOslo\nSan Jose\nLima", CITIES, "Stops"),
        (
            "市场上每天都有很多新鲜的水果，比如苹果、香\n蕉、葡萄等水果，价格都比去年同期便宜了不少\n而且很甜。",
            {"苹果", "香蕉", "葡萄"},
            "水果",
        ),
        ("Our stops: Oslo; San Jose; Lima.", CITIES, ""),
        ("He likes McDonald's, Wendy's and Burger King.", {"McDonald", "Wendy", "Burger King"}, ""),
        ("获奖城市：成都；杭州；武汉；西安。", {"成都", "杭州", "武汉", "西安"}, ""),
        ("名单：张伟 王芳　李娜 岚峪科技", {"张伟", "王芳", "李娜", "岚峪科技"}, ""),
        ("①北京大学\n②清华大学\n③浙江大学", {"北京大学", "清华大学", "浙江大学"}, ""),
        ("张\u3000三\n李 四\n王小明", {"张三", "李四", "王小明"}, ""),
        ("| City | Size |\n|---|---|\n| Oslo | 1 |\n| San Jose | 2 |\n| Lima | 3 |", CITIES, "City"),
        ("Fish such as sea bass, cod and rainbow trout.", {"sea bass", "cod", "rainbow trout"}, "Fish"),
        ("Both the Bank of Italy and the Bank of Spain agreed.", {"Bank of Italy", "Bank of Spain"}, ""),
        ("He met John F. Kennedy and Lyndon B. Johnson there.", {"John F. Kennedy", "Lyndon B. Johnson"}, ""),
        ("市场上有苹果、香蕉、葡萄等水果。", {"苹果", "香蕉", "葡萄"}, "水果"),
        ("参会的有岚峪科技、芮珩科技和澜樾科技的代表。", {"岚峪科技", "芮珩科技", "澜樾科技"}, ""),
        ("他读过《红楼梦》《儒林外史》和《老残游记》。", {"红楼梦", "儒林外史", "老残游记"}, ""),
    ],
)
def test_running_text_gives_lists_with_the_right_boundaries(text, items, label):
    assert lists_in(Document(text=text))[frozenset(items)] == label


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", "cod\ntuna\neel\n\nOslo\nSan Jose\nLima\n"), ("a.csv", "city,size\nOslo,1\nSan Jose,2\nLima,3\n")],
)
def test_a_file_with_a_name_on_each_line_is_a_list(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert CITIES in lists_in(*read_documents(tmp_path / name))


@pytest.mark.parametrize(
    ("cities", "remark"),
    [
        (CITIES, "a long remark on the exports of this place in the last year"),
        ({"北京", "上海", "广州"}, "去年出口增长很快。今年的情况还要再看一看"),
    ],
)
def test_the_long_rows_of_a_table_are_not_taken_for_a_wrapped_paragraph(cities, remark):
    assert frozenset(cities) in lists_in(Document(text="\n".join(f"{city}\t{remark}" for city in sorted(cities))))


def test_short_sentences_stay_documents_of_their_own():
    assert Expander().fit(["We saw Oslo today.", "We saw Lima today.", "我们去了北京。", "Rome?"]).document_count == 4


@pytest.mark.parametrize(
    "text",
    [
        "He was born in Lyon, France.",
        "昨天，天气晴朗，游客很多。",
        "In Lyon, France; Rome, Italy.",
        "北京 天气 很 好 。",
    ],
)
def test_commas_alone_do_not_make_a_short_list(text):
    assert lists_in(Document(text=text)) == {}


@pytest.mark.parametrize(
    "html",
    [
        "<div>" * 20_000 + LIST,
        "<b>" * 5000 + "</b>" * 5000 + LIST,
        "<table><tr><td>" * 3000 + LIST,
        "<html><body>text</body></html>" + LIST,
        '<?xml version="1.0" encoding="gbk"?><meta charset=gbk>' + LIST,
        '<p a"b=1 c=">" /x>\x00\ud800<x"y><![CDATA[ x ]]><svg><sup>' + LIST,
        "<td rowspan=99999999999999 colspan=999999>" + LIST,
    ],
    ids=range(7),
)
def test_broken_and_deep_pages_lose_no_text(html):
    assert CITIES in lists_in(Document(html=html))


def test_the_text_of_a_page_has_a_line_for_each_block():
    page = read_markup("<title>T</title><style>p{}</style><p>a &lt;b&gt;\n  &amp; c<!-- d --></p>e<br>f")
    assert page.text.decode().strip().split("\n") == ["T", "a <b> & c", "e", "f"]


def test_a_table_of_50000_rows_is_one_set():
    html = "<table>" + "".join(f"<tr><td>Kx{row}z<td>{row}" for row in range(50_000))
    expansion = Expander().fit([Document(html=html)]).expand(["Kx1z", "Kx49999z"], limit=3)
    assert [entry.evidence[0].text.endswith("and 49,996 more") for entry in expansion] == [True] * 3


def test_a_long_set_is_not_cut_at_the_usual_number_of_candidates():
    towns = [f"Kx{row}z" for row in range(1500)]
    expansion = Expander().fit([Document(html="<li>".join(["", *towns]))]).expand(towns[:2])
    assert {entry.name for entry in expansion} == set(towns[2:])


def test_terms_stay_whole():
    text = "They sell salt and vinegar, cheese, paprika and bacon."
    assert "salt and vinegar" in {
        entry.name for entry in Expander(terms=["salt and vinegar"]).fit([text]).expand("cheese")
    }


def test_any_jumble_of_markup_and_punctuation_gives_entries_with_evidence():
    markup = "<ul> <li> </ul> <table> <tr> <td> <th> <a> </a> <sup> <br> <nav>"
    pieces = [*markup.split(), "Oslo", "Lima", "北京", *"、等().|ﬁİ“😀"]
    pieces += [" ", ", ", " and ", "such as ", "\n", "\t", "\xad", "The ", " of "]
    draw, entries = random.Random(0), []
    for _ in range(40):
        texts = ["".join(draw.choices(pieces, k=draw.randint(1, 60))) for _ in range(2)]
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            try:
                entries += Expander().fit([Document(html=texts[0]), texts[1]]).expand(["Oslo", "Lima"], 5, ["北京"])
            except InputError:
                continue
    assert len(entries) > 10
    assert all(entry.name and entry.evidence and 0 <= entry.score <= 1 for entry in entries)
